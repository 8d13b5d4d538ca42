import numpy as np
import pytest

from knngui.model import Rule
from knngui.scene.bayes import BayesSettings, with_preset
from knngui.scene.mixtures import Component
from knngui.ui.export.curves import observations
from knngui.ui.panels.bayes.resamples import ResampledLines
from knngui.ui.plot.marks import Curve, Dots, Hatch
from tests.ui.reading import marks, share


@pytest.fixture
def teacher(user):
    user.arrange(view="bayes.knn", bayes=with_preset(BayesSettings(n=40), "Two Gaussians"))
    return user


def test_the_figures_are_those_of_the_sample_on_show(teacher):
    teacher.click((1, 0.1), on="Loss over k")
    figures, bayes = teacher.page.figures, teacher.scene.bayes
    assert (bayes.rule.k, figures["training_error"], figures["bayes_error"]) == (1, "0.0%", "15.9%")
    risk = bayes.mixture().risk(bayes.points.task().knn(bayes.rule))
    assert float(figures["risk"][:-1]) == pytest.approx(100 * risk, abs=0.1)
    test, error = map(float, figures["test_error"][:-1].split("±"))
    assert abs(test - 100 * risk) < 3 * error
    teacher.keys("K")
    assert "the regions of k = 1" in teacher.caption


def test_the_stripes_lie_just_where_the_two_disagree(teacher):
    teacher.type("p", "1")
    (stripes,) = marks(teacher, Hatch)
    xs, ys = stripes.grid.xs[::7], stripes.grid.ys[::7]
    answers = teacher.scene.bayes.points.task().knn(teacher.scene.bayes.rule).regions(xs, ys)
    assert stripes.inside.any()
    np.testing.assert_array_equal(stripes.inside[::7, ::7], answers != (xs > 0))


def test_the_probe_sets_the_vote_beside_the_posterior(teacher):
    teacher.hover((1, 0))
    voters = teacher.scene.bayes.points.task().knn(teacher.scene.bayes.rule).neighbours([(1, 0)])[0]
    share = teacher.scene.bayes.points.labels[voters].mean()
    card = next(plot for plot in teacher.page.plots if plot.name == "Vote and posterior")
    assert card.marks[0].rows[1][1:] == [f"{share:.0%}", "88%"]
    assert "best answer" in teacher.caption


@pytest.mark.parametrize("seed", range(3))
def test_resampled_boundaries_are_restless_at_k_1_and_calm_at_large_k(user, seed):
    bayes = BayesSettings(rule=Rule(25), seed=seed, overlay="resamples")
    user.arrange(view="bayes.knn", bayes=bayes)
    calm, restless = (
        np.count_nonzero(marks(user, ResampledLines, plot)[0].boundaries.ink) for plot in (0, 1)
    )
    assert restless > 2 * calm > 0
    assert share(user.page.figures["varies_1"]) > 2.5 * share(user.page.figures["varies"]) > 0


def test_playing_the_resamples_puts_each_under_both_pictures(teacher):
    teacher.choose("Overlay", "20 resamples")
    first = teacher.scene.bayes.points.xy
    np.testing.assert_array_equal(marks(teacher, Dots)[0].xy, first)
    teacher.press("Step forward")
    left, right = (marks(teacher, Dots, plot)[0].xy for plot in (0, 1))
    assert np.array_equal(left, right)
    assert not np.array_equal(left, first)


def test_the_sample_is_seeded_and_goes_to_the_playground(teacher):
    first = teacher.scene.bayes.points
    teacher.press("Resample")
    assert teacher.scene.bayes.points != first
    teacher.keys("Ctrl+Z")
    teacher.press("Edit in playground")
    assert (teacher.scene.view, teacher.scene.playground.points) == ("playground", first)
    assert "bayes_error" not in teacher.page.figures


def test_a_sample_that_misses_a_class_is_said_to(teacher):
    teacher.type("n", "1")
    assert "The sample misses" in teacher.caption
    assert teacher.page.figures["risk"] == "50.0%"


def test_with_one_class_nothing_is_blamed_on_stripes_and_no_labels_pile_up(user):
    user.arrange(view="bayes.knn", bayes=BayesSettings((Component(label=1),)))
    assert "never errs" in user.caption
    assert "stripes" not in user.caption
    assert user.page.figures["test_error"] == "0.0%"
    assert {mark.label for mark in user.page.plots[-1].marks if isinstance(mark, Curve)} == {""}
    assert {y for _, series, *_, y in observations(user.page) if series == "true risk"} == {0}
