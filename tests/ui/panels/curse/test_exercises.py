"""Textbook exercises on the cube and the ball are solved by buttons and fields alone."""

import pytest
from PySide6.QtCore import QPoint

from knngui.scene.base import put
from knngui.scene.scene import Scene
from knngui.ui.panels.views import view_for
from knngui.ui.plot.marks import Formula, Text
from knngui.ui.plot.page import HiddenLayers, Page
from knngui.ui.theme import Theme
from tests.ui.reading import marks


def second_line(user):
    assert len(marks(user, Formula, plot=2)) == 1
    return marks(user, Text, plot=2)[0].text


def answers(user, figure, *dimensions):
    found = []
    for d in dimensions:
        user.type("d", str(d))
        found.append(user.page.figures[figure])
    return found


def test_the_edge_from_counts_and_from_a_share(user):
    user.arrange(view="curse.neighbourhood", curse__d=10.0)
    user.press("Show the working")
    assert second_line(user) == "ℓ = (10/1,000)^(1/10) = 0.630957"
    user.press("Given: From a share")
    assert "k/n" not in repr(marks(user, Formula, plot=1))
    assert answers(user, "edge", 1, 2, 100) == ["0.1", "0.316228", "0.977237"]
    user.type("Share", "1")
    assert user.page.figures["edge"] == "1"
    user.type("Share", "1e-100")
    assert user.page.figures["edge"] == "0.1"


def test_the_share_and_the_n_of_an_edge(user):
    user.arrange(view="curse.neighbourhood")
    user.press("Unknown: Find share")
    assert answers(user, "share", 1, 2, 1000, 100) == ["0.1", "0.01", "10⁻¹⁰⁰⁰", "10⁻¹⁰⁰"]
    assert second_line(user) == "share = 0.1¹⁰⁰ = 10⁻¹⁰⁰"
    user.press("Unknown: Find n")
    assert answers(user, "needed", 1, 1000, 2) == ["100", "10¹⁰⁰¹", "1,000"]
    user.type("Edge ℓ", "0.3")
    assert second_line(user) == "n = 10 / 0.3², rounded up = 112"
    user.type("Edge ℓ", "0")
    assert user.scene.curse.edge == 0.3


def test_the_d_buttons_stay_still_when_the_unknown_changes(user):
    user.arrange(view="curse.neighbourhood")
    before = user.find("d: 100").mapToGlobal(QPoint())
    user.press("Unknown: Find share")
    user.settle()
    assert user.find("d: 100").mapToGlobal(QPoint()) == before


def test_the_ball(user):
    user.arrange(view="curse.surface")
    user.press("Show: Ball in cube")
    shares = answers(user, "share", 1, 2, 10, 1000)
    assert shares == ["1", "0.785398", "0.00249039", "2.8743×10⁻¹¹⁸⁷"]
    assert user.page.figures["simulated"] == "0 of 1,000"
    user.press("Show: Nearest in ball")
    user.type("n", "500")
    assert answers(user, "nearest", 10) == ["0.517792"]
    median, spread = map(float, user.page.figures["simulated"].split(" ± "))
    assert median == pytest.approx(0.517792, abs=spread / 2)


def test_the_mean_distance_between_two_points(user):
    user.arrange(view="curse.distances", curse__n=30, curse__d=10.0)
    assert "mean 1.267474" in user.words


@pytest.mark.parametrize(("unknown", "figure"), [("share", "share"), ("n", "needed")])
def test_covering_the_figure_covers_the_answer_in_the_working(qapp, unknown, figure):
    scene = put(Scene("curse.neighbourhood"), "curse.unknown", unknown)
    page = Page(1000, 600, 1.0, Theme(), {}, HiddenLayers(covered=[figure]))
    view_for(scene.view).draw(scene, page)
    assert page.plots[2].marks[-1].text.endswith("= ?")
