"""What the window shows while an exact picture is overdue."""

import time

import numpy as np
import pytest

from knngui.ui.jobs.run import Run
from knngui.ui.plot.marks import Boundary
from tests.ui.user import MIDDLE, pixels_of

PICTURE_JOBS = {"regions_of", "comparison", "cells_of", "map_of"}


@pytest.fixture
def held(monkeypatch):
    """Exact pictures take for as long as this list has something in it."""
    held, perform = [], Run.perform

    def perform_slowly(run, hold):
        is_exact_picture = run.step == 1 and run.request[0].__name__ in PICTURE_JOBS
        while held and is_exact_picture and not run.cancelled:
            time.sleep(0.002)
        perform(run, hold)

    monkeypatch.setattr(Run, "perform", perform_slowly)
    return held


def pan_to_a_draft(user, qtbot, held):
    def only_drafts_remain():
        page = user.window.page_widget.page
        lines = [mark for mark in page.plots[0].marks if isinstance(mark, Boundary)]
        fresh = all(answer.fresh for answer in page.answers.values())
        return fresh and lines and all(line.grid.step > 1 for line in lines)

    user.settle()
    held.append(True)
    user.drag((0, 0), (0.3, 0.2), button=MIDDLE)
    qtbot.waitUntil(lambda: bool(only_drafts_remain()), timeout=30_000)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"playground__layers__shading": True, "playground__rule__weights": "distance"},
        {"playground__layers__voronoi": True},
        {"view": "bayes.distribution"},
    ],
)
def test_a_draft_looks_like_the_exact_picture_that_follows_it(user, qtbot, held, settings):
    user.arrange(**settings)
    pan_to_a_draft(user, qtbot, held)
    draft = pixels_of(user.canvas().viewport().grab().toImage()).astype(int)
    held.clear()
    gaps = np.abs(draft - user.pixels()).max(axis=2)
    assert 0 < gaps.mean() < 3
    plot = user.page.plots[0]
    assert {mark.grid for mark in plot.marks if hasattr(mark, "grid")} == {plot.frame.grid}


def test_compare_takes_no_figure_from_a_draft(user, qtbot, held):
    user.press("Compare")
    user.type("k", "1")
    pan_to_a_draft(user, qtbot, held)
    assert user.window.page_widget.page.figures["disagreement"] == "…"
    held.clear()
    assert user.page.figures["disagreement"].endswith("%")
