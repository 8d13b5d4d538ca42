"""The words of each animated built-in step are true at every moment of its animation.

A caption may state a trend, which is checked over the whole run, and quote live figures, which
are checked against what the words beside them say.
"""

import re
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from knngui.model.curse.dimensions import DIMENSIONS, whole
from knngui.scene.base import put
from knngui.ui.panels.view import PLAYBACK
from knngui.ui.panels.views import timeline_of
from knngui.ui.plot.marks import Areas
from knngui.ui.plot.marks.paragraphs import filled_in
from tests.ui.invariants import AtOnce
from tests.ui.lesson.test_claims import STEPS, WithoutSweeps, edges, marks, page_of

pytestmark = pytest.mark.usefixtures("qapp")
CHECKS = {}


def checks(title):
    """Name the step that a function checks."""

    def register(check):
        CHECKS[title] = check
        return check

    return register


class Moment:
    """One frame: its page, its caption, and by name the number with which a figure begins."""

    def __init__(self, step, page):
        self.page, self.caption = page, filled_in(step.text, page.figures)

    def __getitem__(self, name):
        return float(re.search(r"[\d,.]+", self.page.figures[name])[0].replace(",", ""))


class WithOneRiskSweep(AtOnce):
    """The sweep of risk over n is slow, so all moments share its first result."""

    def __init__(self):
        super().__init__()
        self._sweep = None

    def ask(self, name, request, pace=None):
        if name != "risk over n":
            return super().ask(name, request)
        self._sweep = self._sweep or WithoutSweeps().ask(name, request)
        return self._sweep


@cache
def shared_runner():
    """Steps on the same data share their sweeps."""
    return WithOneRiskSweep()


def moments_of(step):
    """Every frame that has figures of its own, to the slider's end."""
    timeline = timeline_of(step.scene)
    scenes = [put(step.scene, timeline.path, each) for each in timeline.stops or timeline.values]
    return [Moment(step, page_of(step.title, scene, shared_runner())) for scene in scenes]


def series(moments, name):
    return [moment[name] for moment in moments]


def never_falls(values, by_more_than=0):
    return (np.maximum.accumulate(values) - values).max() <= by_more_than


@pytest.mark.parametrize(
    "title", [title for title, step in STEPS.items() if step.play or PLAYBACK in step.controls]
)
def test_an_animated_step_is_true_at_every_moment(title):
    moments = moments_of(STEPS[title])
    for moment in moments:
        assert not re.search(r"\{\w+\}|…", moment.caption)
    CHECKS[title](moments)


def test_the_frames_between_two_values_of_d_quote_the_figures_of_one_of_them():
    frames = timeline_of(STEPS["How near is near?"].scene).values
    assert {whole(d) for d in frames} == set(DIMENSIONS)


@checks("Each answer costs n × d")
def work_is_n_times_d(moments):
    for moment in moments:
        assert moment["work"] == moment["n"] * moment["d"]


@checks("A larger k smooths the boundary")
def every_larger_k_has_a_shorter_boundary_than_k_1(moments):
    for moment in moments[1:]:
        one, more = marks(moment.page, Areas)
        assert sum(edges(more)) < sum(edges(one))


@checks("Why a test set works")
def losses_stay_around_the_risk(moments):
    for moment in moments:
        risk, tested = moment["risk"], moment["repeats"] * moment["test_size"]
        standard_error = (risk * (100 - risk) / tested) ** 0.5
        assert abs(moment["mean_loss"] - risk) < 3 * standard_error


@checks("In the limit, at most twice the best")
def the_nearest_closes_in_and_the_risk_settles_under_the_bound(moments):
    assert all(later < earlier for earlier, later in pairwise(series(moments, "distance")))
    for moment in moments:
        assert moment["limit"] < moment["twice"]
        assert moment["risk_1"] < moment["twice"] or moment["n"] < 100
    assert moments[-1]["risk_1"] == pytest.approx(moments[-1]["limit"], abs=0.5)


@checks("Let k grow, but slower than n")
def the_root_of_n_nears_the_bayes_error_and_half_of_n_does_not(moments):
    last = moments[-1]
    assert moments[0]["risk_root"] > last["risk_root"]
    assert last["risk_root"] == pytest.approx(last["bayes_error"], abs=0.5)
    assert min(series(moments, "risk_half")) > last["bayes_error"] + 4


@checks("More votes come nearer to the best")
def the_error_falls_to_the_bayes_error(moments):
    errors = series(moments, "exact")
    assert never_falls(errors[::-1])
    assert errors[0] > errors[-1] == moments[-1]["bayes_error"]


@checks("Nearly all is near the surface")
def the_share_is_that_of_missing_the_middle_on_some_axis(moments):
    for moment in moments:
        inside = (moment["inner"] / moment["cuts"]) ** moment["d"]
        assert moment["share"] == pytest.approx(100 * (1 - inside), abs=0.5)


@checks("How near is near?")
def the_edge_grows_with_d(moments):
    assert never_falls(series(moments, "edge"))
    for moment in moments:
        share = moment["k"] / moment["n"]
        assert moment["edge"] == pytest.approx(share ** (1 / moment["d"]), abs=0.005)
        if "nearly everything" in moment.caption:
            assert moment["edge"] > 0.9


@checks("All distances look alike")
def the_nearest_loses_its_lead(moments):
    assert never_falls(series(moments, "contrast"), by_more_than=0.02)
    for moment in moments:
        if "hardly nearer" in moment.caption:
            assert moment["contrast"] > 0.8


@checks("Coordinates of noise defeat k-NN")
def noise_raises_the_error_but_not_the_best_possible(moments):
    assert never_falls(series(moments, "error"), by_more_than=4)
    assert len(set(series(moments, "bayes_error"))) == 1
    for moment in moments:
        if "the rest are noise" in moment.caption:
            assert moment["d"] > 2


@checks("The way out: data on a sheet")
def the_error_stays_near_the_best(moments):
    for moment in moments:
        assert moment["error"] < moment["bayes_error"] + 3
        if "curved" in moment.caption:
            assert moment["d"] > 2


def pixels_named_with_the_error(moment):
    """The real pixels and those of noise that the sentence with the present error names."""
    error = re.escape(moment.page.figures["error"])
    pattern = rf"With (\d+) of 64 real pixels and ([\d,]+) of noise, \S+ errs on {error}"
    real, noise = re.search(pattern, moment.caption).groups()
    return int(real), int(noise.replace(",", ""))


@checks("Handwritten digits escape the curse")
def only_a_small_error_is_called_small(moments):
    for moment in moments:
        assert float(re.search(r"only ([\d.]+)%", moment.caption)[1]) < 2
        assert sum(pixels_named_with_the_error(moment)) == moment["d"]


@checks("Real pixels help, and noise undoes that")
def real_pixels_lower_the_error_and_noise_raises_it(moments):
    for moment in moments:
        assert sum(pixels_named_with_the_error(moment)) == moment["d"]
    falling = [moment["error"] for moment in moments if moment["noise"] == 0]
    rising = [moment["error"] for moment in moments if moment["d"] >= 64]
    assert never_falls(falling[::-1], by_more_than=2)
    assert never_falls(rising, by_more_than=0.5)
    assert falling[0] > falling[-1] == moments[0]["real_error"] < rising[-1] / 10
