import math

import numpy as np
import pytest

from knngui.scene.mixtures import PRESETS
from knngui.scene.playground import cleared, with_data
from knngui.scene.points import Points
from knngui.ui.panels.curse import VIEWS
from knngui.ui.plot.marks import Bars, CardTable, Curve, Dots, Segments, Text
from tests.ui.reading import marks, share
from tests.ui.user import rgb


def test_the_cube_swallows_the_space_and_still_holds_about_k(user):
    user.keys("Ctrl+3")
    theme = user.page.theme
    tint = rgb(theme.pale(theme.colours.accent, 0.16))
    covered = {}
    for d, edge in (("2", "0.1"), ("10", "0.63"), ("100", "0.955"), ("1000", "0.9954")):
        user.press(f"d: {d}")
        assert user.page.figures["edge"] == edge
        inside = int(user.page.figures["inside"].split()[0])
        marked = [dots for dots in marks(user, Dots) if dots.colour == theme.colours.accent]
        assert sum(len(dots.xy) for dots in marked) == inside
        assert 3 <= inside <= 20
        covered[d] = (user.pixels() == tint).all(axis=2).sum()
    assert covered["10"] / covered["1000"] == pytest.approx(0.63**2, abs=0.04)
    assert user.page.figures["needed"] == "10¹⁰⁰¹"
    assert "no longer near" in user.caption


def test_the_table_follows_k_and_n_and_tells_the_edge_from_the_distance(user):
    user.keys("Ctrl+3")
    user.type("n", "100")
    user.type("k", "4")
    (table,) = marks(user, CardTable, plot=2)
    assert table.header[2] == "4th nearest*"
    assert table.rows[0][:2] == ("2", "0.2")
    assert table.rows[0][3] == "400"
    assert float(table.rows[3][2].split()[0]) > 12


@pytest.mark.parametrize("view", ["curse.neighbourhood", "curse.distances", "curse.failure"])
def test_k_of_n_or_more_says_what_is_needed(user, view):
    user.arrange(view=view, curse__n=10)
    assert "Raise n above 10, or lower k" in user.caption
    user.keys("Shift+K")
    assert "Raise n" not in user.caption


def test_all_squares_that_touch_the_surface_are_shaded_however_few_are_picked(user):
    user.arrange(view="curse.surface", curse__picks=1)
    theme = user.page.theme
    colours = theme.colours
    deep, outer = rgb(colours.paper), rgb(theme.pale(colours.alarm, 0.2))
    for place in (0.02, 0.52), (0.98, 0.52), (0.52, 0.02), (0.52, 0.98):
        assert user.colour_at(place) == outer
    assert user.colour_at((0.27, 0.52)) == deep
    for d, expected in (("1", "50%"), ("2", "75%"), ("3", "87.5%"), ("1000", "over 99.9999%")):
        user.press(f"d: {d}")
        assert user.page.figures["share"] == expected


def test_points_crowd_into_the_shell(user):
    user.arrange(view="curse.surface")
    user.press("Show: Shell")
    user.press("d: 10")
    assert user.page.figures["share"] == "65.1%"
    (dots,) = marks(user, Dots)
    drawn_in_shell = np.abs(dots.xy - 0.5).max(axis=1) >= 0.45
    assert np.array_equal(drawn_in_shell, dots.labels)
    assert share(user.page.figures["simulated"]) == pytest.approx(drawn_in_shell.mean(), abs=1e-3)
    user.type("Thickness", "0.01")
    assert user.page.figures["share"] == "18.3%"


def test_the_histogram_narrows_while_distances_keep_their_spread(user):
    user.arrange(view="curse.distances", curse__n=300)
    widths = []
    for d in ("2", "10", "1000"):
        user.press(f"d: {d}")
        widths.append(np.count_nonzero(marks(user, Bars)[0].top))
    assert widths[0] > widths[1] > 4 * widths[2]
    assert "vary by ±0.2" in user.caption
    user.type("p", "0.25")
    assert "a small p is no cure" in user.caption
    labels = {curve.label for curve in marks(user, Curve, plot=1)}
    assert labels >= {"p = 0.1", "p = 0.25", "p = 2", "p = ∞"}
    user.press("Show: Ring")
    assert np.hypot(*marks(user, Dots)[0].xy.T) == pytest.approx(0.9, abs=0.101)


def test_noise_scatters_the_neighbours_and_the_surface_brings_them_back(user):
    def reach():
        spokes = marks(user, Segments)[-1]
        return np.hypot(*(spokes.ends - spokes.starts).T).mean()

    user.arrange(view="curse.failure")
    assert user.canvas().hasFocus()
    assert "k = 10 the regions of k = 9" in user.words
    assert share(user.page.figures["error"]) < 0.18
    assert reach() < 0.3
    user.press("d: 1000")
    assert share(user.page.figures["error"]) > 0.44
    assert reach() > 1
    assert "Bayes error is still 14.5%" in user.caption
    user.press("Further coordinates: Sheet")
    assert share(user.page.figures["error"]) < 0.18
    assert reach() < 0.4
    assert "stays near" in user.caption


def test_the_caption_claims_no_failure_when_small_noise_does_no_harm(user):
    user.arrange(view="curse.failure", curse__n=200, curse__d=100.0, curse__spread=0.01)
    assert "stays near" in user.caption
    assert "no better" not in user.caption


def test_a_click_moves_the_query(user):
    user.arrange(view="curse.failure", curse__n=200)
    for place, winner in (((1.3, 1.3), "Blue"), ((1.3, -1.3), "Orange")):
        user.click(place)
        assert user.page.figures["vote"].endswith(winner)


def test_the_bayes_panels_distribution_brings_its_own_floor_and_ceiling(user):
    components = PRESETS["Unequal priors"](0)
    user.arrange(view="curse.failure", curse__n=100, bayes__components=components)
    user.choose("Data", "Bayes panel's P")
    assert user.page.figures["bayes_error"] == "11.2%"
    assert user.page.figures["baseline"] == "20.0%"


def test_the_playgrounds_points_have_no_bayes_error(user):
    user.arrange(view="curse.failure", curse__n=50, curse__d=10.0)
    user.choose("Data", "Playground")
    assert "bayes_error" not in user.page.figures
    assert "no Bayes error" in user.caption
    user.arrange(playground=cleared(user.scene.playground))
    assert "0 points, and k = 10 needs at least 11" in user.caption
    user.arrange(playground=with_data(user.scene.playground, Points(np.arange(40).reshape(20, 2))))
    assert "all of one class" in user.caption


@pytest.mark.parametrize(("n", "k", "p"), [(2, 1, 0.1), (201, 200, math.inf), (12, 11, 1e300)])
def test_extreme_settings_give_plain_numbers(user, n, k, p):
    user.arrange(curse__n=n, curse__rule__k=k, curse__rule__p=p, curse__near_surface="shell")
    for view in VIEWS:
        for d in (1.0, 2.5, 1000.0):
            user.arrange(view=view.key, curse__d=d)
            user.window.grab()
            words = " ".join([user.caption, *user.page.figures.values()])
            assert user.caption
            assert not any(bad in words for bad in ("nan", "inf", "…"))


def test_a_simulated_share_is_not_passed_off_as_the_exact_one_nor_put_above_100(user):
    user.arrange(view="curse.surface")
    assert "75% of the sub-cubes touch the surface.\nOf 20 picked at random, 18 do." in user.caption
    user.press("d: 1000")
    assert user.page.figures["simulated"] == "20 of 20"


def test_between_two_dimensions_the_title_says_so_and_the_markers_match_the_figures(user):
    user.arrange(view="curse.surface", curse__d=1.35)
    assert user.page.plots[0].title == "From segment to square"
    simulated, exact = (dots.xy[0] for dots in marks(user, Dots, plot=1))
    assert tuple(exact) == (1, share(user.page.figures["share"]))
    assert simulated == pytest.approx((1, share(user.page.figures["simulated"])))


def test_in_a_small_window_labels_have_room_and_flags_hide_no_bar(user):
    user.window.resize(900, 600)
    user.arrange(view="curse.distances", curse__n=300, curse__d=1000.0)
    (histogram, chart), px = user.page.plots, user.page.theme.px
    flags, (bars,) = marks(user, Text), marks(user, Bars)
    rows = histogram.frame.to_pixels([flag.at for flag in flags])[:, 1]
    assert np.diff(rows).min() >= 1.2 * px(flags[0].size)
    for pole in marks(user, Segments):
        x, foot = pole.starts
        assert foot == bars.top[int(x / 0.02)] > 0
    assert chart.frame.rect.right() - chart.frame.to_pixels((1000, 0))[0, 0] > px(70)


def test_the_query_keeps_its_vote_when_the_same_points_are_prepared_again(user):
    user.arrange(view="curse.failure", curse__source="playground", curse__rule__k=3)
    vote = user.page.figures["vote"]
    user.arrange(playground__axes=("height", "weight"))
    assert user.page.figures["vote"] == vote != "…"
