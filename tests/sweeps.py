"""Shortens the long simulations, for tests that are about something else."""

import pickle
from functools import partial
from itertools import islice

import pytest

from knngui.model.bayes import convergence
from knngui.ui.panels.bayes import risk_over_n
from knngui.ui.plot.page import Page

SWEEPS_OVER_D = ("curse noise", "curse surface", "data over d")
"""The names of the jobs that take seconds to fill in a curve over the dimension."""


def remembering(function):
    """Like `functools.cache`, for arguments that hold arrays."""
    results = {}

    def remembered(*arguments, **keywords):
        key = pickle.dumps((arguments, keywords))
        if key not in results:
            results[key] = function(*arguments, **keywords)
        return results[key]

    return remembered


_grow_once = remembering(convergence._grow)


@pytest.fixture
def few_samples(monkeypatch):
    """Risk over n is simulated on two samples, and the tests share each sample's result."""
    monkeypatch.setattr(convergence, "_grow", _grow_once)
    monkeypatch.setattr(risk_over_n, "convergence", partial(convergence.convergence, repeats=2))


def _first_results(job, *arguments):
    yield from islice(job(*arguments), 2)


@pytest.fixture
def short_sweeps(monkeypatch, few_samples):
    """Each curve over d ends after two results. The figures at the present d do not need more."""
    ask = Page.ask

    def ask_for_less(page, name, *request, **keywords):
        if name in SWEEPS_OVER_D:
            request = (_first_results, *request)
        return ask(page, name, *request, **keywords)

    monkeypatch.setattr(Page, "ask", ask_for_less)
