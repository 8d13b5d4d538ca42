"""Checking answers by hand: who is left out, the folds, the arithmetic, the units, the best k."""

import pytest

from knngui.ui.panels.common.table import Numbers
from knngui.ui.plot.marks import Curve
from tests.ui.panels.student import click_cell, copied, rows, votes, write
from tests.ui.reading import marks

PLUS, MINUS = ("0, 1", "1, 3", "2, 0", "3, 3"), ("4, 1", "5, 3", "3, 1", "6, 0")


@pytest.fixture
def user(user):
    user.press("Type your own")
    write(user, *(f"{at}, +" for at in PLUS), *(f"{at}, -" for at in MINUS))
    user.type("k", "3")
    return user


@pytest.mark.parametrize(
    "click", [lambda user: user.click((3, 3)), lambda user: click_cell(user, 3, 1)]
)
def test_a_click_leaves_a_point_out_under_a_query_and_another_brings_the_query_back(user, click):
    user.type("Query", "3, 3")
    assert "on point 4, which votes for itself: click it to leave it out" in user.caption
    click(user)
    assert "2–1: “-”, but it is “+”: a mistake" in user.caption
    assert votes(user) == dict.fromkeys([2, 6, 7], "1")
    click(user)
    assert (votes(user)[4], user.find("Query").text()) == ("1", "3, 3")


def test_editing_a_row_keeps_the_query_and_its_button_clears_it(user):
    user.type("Query", "2, 2")
    click_cell(user, 0, 1)
    write(user, "0.5")
    assert (rows(user)[0][4], user.find("Query").text()) == ("1.803", "2, 2")
    user.press("Clear the query")
    assert (user.scene.playground.probe, user.find("Query").text()) == (None, "")


def test_the_table_gives_the_folds_that_are_left_out_together(user):
    user.choose("Error by", "4 folds")
    click_cell(user, 0, 0)
    folds = [row[4] for row in rows(user)]
    assert sorted(folds) == list("11223344")
    assert [row[5] == "left out" for row in rows(user)] == [fold == folds[0] for fold in folds]


def test_the_working_under_scaling_can_be_followed(user):
    user.type("Query", "3, 1.5")
    user.press("Units, scaling and a line")
    user.type("x₁ times", "100")
    assert [row[4] for row in rows(user)[5:7]] == ["200.006", "0.500"]
    assert "Scaled x₁ = x₁ × 100" in copied(user, "text")
    user.press("Min–max scaling")
    lines = copied(user, "text").splitlines()
    assert lines[2:6] == [
        "Scaled x₁ = (x₁ − 0) / 6",
        "Scaled x₂ = (x₂ − 0) / 3",
        "Scaled query = (0.5, 0.5)",
        "Point 7: d = √(0² + 0.166667²) = 0.166667",
    ]
    assert lines[9].split() == ["7", "3", "1", "0.5", "0.333333", "0.166667", "-", "1"]
    assert copied(user, "LaTeX").isascii()


@pytest.mark.parametrize("button", ["Type your own", "Remove all the points"])
def test_new_points_start_in_plain_units(user, button):
    user.press("Units, scaling and a line")
    user.type("x₁ times", "100")
    user.press("Min–max scaling")
    user.press("Examples")
    user.press(button)
    user.settle()
    write(user, "1, A", "10, B")
    user.type("Query", "2.2")
    assert [row[3] for row in rows(user)] == ["1.200", "7.800"]
    assert marks(user, Numbers, 0)[0].prefix == "#"


def test_a_short_error_curve_is_whole_and_names_every_best_k(user):
    user.press("Error curve")
    plot, errors = user.page.plots[-1], marks(user, Curve, -1)[1].y
    assert plot.title == "Best k = 5 or 6"
    assert plot.frame.box.top >= max(errors) == 1
    assert [text for _, text in plot.axes[0].ticks] == list("12345678")


def test_the_playground_leads_to_regression(user):
    user.press("Regression: predict a number")
    assert user.scene.view == "loss.regression"
