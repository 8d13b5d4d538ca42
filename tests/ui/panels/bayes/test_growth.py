from itertools import islice

import pytest

from knngui.model.bayes.convergence import convergence
from knngui.scene.bayes import BayesSettings, with_preset
from knngui.scene.mixtures import Component
from knngui.ui.panels.bayes import risk_over_n
from knngui.ui.plot.marks import Dots
from tests.ui.user import RIGHT


def mean(user, name):
    return float(user.page.figures[name].split()[0].removesuffix("%"))


def test_on_ripleys_mixture_half_of_n_fails_and_1nn_meets_its_limit(user):
    user.arrange(view="bayes.data")
    figures = user.page.figures
    assert [figures[name] for name in ("bayes_error", "limit", "twice")] == [
        "8.9%",
        "13.0%",
        "17.9%",
    ]
    assert mean(user, "risk_1") == pytest.approx(13, abs=0.6)
    assert "near its limit" in user.caption
    assert "n/2 reaches for far points" in user.caption
    far = mean(user, "distance")

    user.click((10, 0.2))
    assert mean(user, "risk_1") > 17.9
    assert "holds only as n → ∞" in user.caption
    assert mean(user, "distance") > 10 * far

    user.keys("Space")
    user.window.playback.advance(7)
    user.keys("Space")
    assert 100 < user.scene.bayes.size < 1000
    assert user.window.store.undo_text is None


def test_the_bar_the_headline_and_the_sample_name_one_n(user):
    user.arrange(view="bayes.data")
    playback = user.window.playback

    def shown():
        user.settle()
        title = next(plot.title for plot in user.page.plots if plot.name == "Growing sample")
        return playback.timeline.text(user.scene.bayes.size), user.page.figures["n"], title

    user.arrange(bayes__size=810)
    assert shown() == ("560", "560", "One sample of 560, growing")
    playback.scrub(810)
    assert shown() == ("1,000", "1,000", "One sample of 1,000")
    playback.step(-1)
    assert shown() == ("560", "560", "One sample of 560")


def test_the_caption_blames_no_k_that_does_no_harm(user):
    user.arrange(view="bayes.data", bayes=with_preset(BayesSettings(), "Two Gaussians"))
    assert "little harm" in user.caption


def test_a_single_class_makes_no_errors(user):
    user.arrange(view="bayes.data", bayes=BayesSettings((Component(label=2),)))
    assert mean(user, "risk_1") == 0
    assert "never errs" in user.caption


def test_between_two_sizes_the_markers_are_where_the_figures_say(user):
    user.arrange(view="bayes.data", bayes__size=25)
    spots = [mark.xy[0] for mark in user.page.plots[0].marks if isinstance(mark, Dots)]
    assert {n for n, _ in spots} == {18}
    assert f"√n errs {100 * spots[1][1]:.1f}%" in user.caption


def test_no_simulated_figure_is_quoted_from_one_sample(user, monkeypatch):
    monkeypatch.setattr(risk_over_n, "convergence", lambda *given: islice(convergence(*given), 1))
    user.arrange(view="bayes.data")
    assert "%" not in user.page.figures["risk_1"] + user.caption
    assert user.page.figures["limit"] == "13.0%"


def test_a_right_click_on_a_chart_leaves_n_alone(user):
    user.arrange(view="bayes.data")
    user.click((100, 0.2), RIGHT)
    assert user.scene.bayes.size == 10_000


def test_an_even_k_is_said_to_vote_as_the_one_below(user):
    user.arrange(view="bayes.data", bayes__rule__k=4)
    assert "k = 4 the regions of k = 3" in user.words
