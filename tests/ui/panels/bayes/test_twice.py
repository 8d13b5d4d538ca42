import pytest

from knngui.ui.plot.marks import Dots
from tests.ui.user import RIGHT


@pytest.fixture
def teacher(user):
    user.arrange(view="bayes.twice")
    return user


def agrees(user):
    figures = user.page.figures
    share, _, error = figures["simulated"][:-1].partition("±")
    return abs(float(share) - float(figures["exact"][:-1])) <= 3 * float(error or 0)


def test_the_coin_stays_under_its_bound_as_theta_is_dragged(teacher):
    assert (teacher.page.figures["exact"], teacher.page.figures["twice"]) == ("32.0%", "40.0%")
    teacher.drag((0.5, 0.5), (0.1, 0.5))
    assert (teacher.page.figures["exact"], teacher.page.figures["twice"]) == ("18.0%", "20.0%")
    assert agrees(teacher)


def test_pairs_of_tosses_accumulate(teacher):
    teacher.window.playback.scrub(1)
    teacher.keys(".", ".")
    assert "of 3 simulated pairs" in teacher.caption
    card = next(plot for plot in teacher.page.plots if plot.name == "Tosses")
    assert sum(len(mark.xy) for mark in card.marks if isinstance(mark, Dots)) == 6


def test_the_error_at_the_sites_settles_on_the_coins_value(teacher):
    teacher.press("Step: 2 Sites")
    assert teacher.page.figures["exact"] == "32.0%"
    for _ in range(3):
        assert agrees(teacher)
        teacher.press("Toss again")
    teacher.press("Each site has its own bias")
    assert teacher.page.figures["exact"] != "32.0%"
    assert agrees(teacher)


def test_a_short_run_above_the_bound_is_explained(teacher):
    teacher.arrange(bayes__coins__step="sites", bayes__coins__rounds=1)
    assert "1 of 1" in teacher.caption
    assert "bounds only the limit" in teacher.caption


def test_the_vote_nears_the_bayes_error(teacher):
    teacher.press("Step: 3 Vote")
    assert teacher.page.figures["exact"] == "23.5%"
    teacher.keys("Shift+K")
    assert teacher.page.figures["exact"] == "26.2%"
    assert "vote as k = 3" in teacher.caption
    teacher.type("k", "101")
    assert teacher.page.figures["exact"] == teacher.page.figures["bayes_error"] == "20.0%"
    assert agrees(teacher)


@pytest.mark.parametrize("step", ["coin", "sites", "vote"])
def test_a_coin_with_one_side_never_errs(teacher, step):
    teacher.arrange(bayes__coins__step=step, bayes__coins__theta=1.0, bayes__coins__sites=1)
    assert teacher.page.figures["simulated"] == "0.0%"
    assert teacher.pixels().std() > 0


def test_no_chance_is_marked_above_100_percent(user):
    user.arrange(view="bayes.twice")
    ticks, _ = user.page.plots[0].axes[1].marked(lambda *_: (0.1, [0.9, 1.0, 1.1]), 500)
    assert ticks[-1] == (1, "100%")


def test_a_right_click_on_the_chart_leaves_theta_alone(teacher):
    teacher.click((0.3, 0.5), RIGHT)
    assert teacher.scene.bayes.coins.theta == 0.8
