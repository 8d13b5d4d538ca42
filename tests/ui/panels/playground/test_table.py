"""The table of points, and the Query field."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from knngui.scene.points import Points
from knngui.ui.export.offscreen import Output, offscreen_page
from knngui.ui.theme import Theme
from tests.ui.panels.student import click_cell, rows, table, write


@pytest.fixture
def user(user):
    user.press("Type your own")
    write(user, "1, 1, A", "2, 3, B")
    return user


def listed(user):
    return [row[1:4] for row in rows(user)]


def in_view(user, at):
    user.settle()
    return user.canvas().shown.frame.rect.contains(user.position(at))


def test_a_row_is_typed_whole_or_cell_by_cell(user):
    write(user, "-1", "1/2", "b", then="Tab")
    write(user, "(4, 5) Red", "0,5; 1,5; A", "7 8", "", "9,9", "8,8", "")
    assert listed(user)[2:] == [
        ["−1", "0.5", "B"],
        ["4", "5", "Red"],
        ["0.5", "1.5", "A"],
        *([x, y, "A"] for x, y in ("78", "99", "88")),
    ]
    assert [style.colour for style in user.scene.playground.classes] == [0, 1, 5]
    assert user.find("Points table") is table(user)


def test_the_table_and_the_picture_follow_each_other_and_undo(user):
    user.drag((2, 3), (1.5, 2))
    assert (listed(user)[1], table(user).currentIndex().row()) == (["1.5", "2", "B"], 1)
    click_cell(user, 0, 2)
    assert user.scene.playground.selected == 0
    write(user, "-40")
    assert user.scene.playground.points.xy[0].tolist() == [1, -40]
    assert in_view(user, (1, -40))
    user.keys("Ctrl+Z")
    assert listed(user)[0] == ["1", "1", "A"]
    click_cell(user, 0, 0)
    user.keys("Delete")
    assert listed(user) == [["1.5", "2", "B"]]


@pytest.mark.parametrize(("text", "cause"), [("abc", '"abc" is not a number'), ("inf", "within")])
def test_a_bad_cell_is_refused_and_changes_nothing(user, text, cause):
    before = user.scene.playground.points
    write(user, text)
    assert cause in user.words
    assert user.scene.playground.points == before


def test_a_paste_adds_at_the_last_row_and_else_replaces(user):
    QApplication.clipboard().setText("x\ty\tclass\n5\t6\tC\n7\t8\tD\n0\t0\tA\n")
    user.keys("Ctrl+V")
    assert listed(user)[2:] == [["5", "6", "C"], ["7", "8", "D"], ["0", "0", "A"]]
    click_cell(user, 0, 1)
    user.keys("Ctrl+V")
    assert len(listed(user)) == 3
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert len(listed(user)) == 2


def test_a_query_outside_the_view_brings_the_view_and_a_bad_one_is_refused(user):
    user.type("Query", "100, -50")
    assert in_view(user, (100, -50))
    assert in_view(user, (1, 1))
    for text, cause in ("3", "needs 2"), ("3, x", "must be a number"), ("point 3", "1 to 2"):
        user.type("Query", text)
        assert cause in user.words
    user.type("Query", "")
    user.settle()
    assert user.scene.playground.probe is None
    assert user.find("Query").accessibleDescription().startswith("The place to classify")


def test_among_many_points_the_nearest_come_first_and_the_right_one_is_edited(user):
    xy = np.column_stack([np.arange(40.0), np.arange(40) % 7])
    user.arrange(playground__points=Points(xy, np.arange(40) % 2))
    user.type("Query", "30, 2")
    assert [row[0] for row in rows(user, 3)] == ["31", "30", "32"]
    click_cell(user, 0, 1)
    click_cell(user, 1, 1, Qt.ShiftModifier)
    user.keys("Delete")
    assert {*xy[:, 0]} - {*user.scene.playground.points.xy[:, 0]} == {29, 30}


def test_an_exported_picture_has_the_table(user):
    user.type("Query", "1, 2")
    with offscreen_page(Output((1000, 600), Theme())) as offscreen:
        (drawn,) = offscreen.settle(user.scene).plots[-1].marks
    assert [row[4] for row in drawn.rows] == ["1.000", "1.414"]


def test_a_first_row_of_one_number_and_a_class_begins_a_line(user):
    user.press("Remove all the points")
    user.settle()
    write(user, "0.5, A", "3, B")
    assert [row[1:3] for row in rows(user)] == [["0.5", "A"], ["3", "B"]]
    assert user.scene.playground.on_a_line
