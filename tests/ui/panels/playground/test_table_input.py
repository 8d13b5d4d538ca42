"""What is typed or pasted into a table of points arrives unchanged, or is refused."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.documents.dialogs import answering
from tests.ui.panels.student import click_cell, table, write


@pytest.fixture
def user(user):
    user.press("Type your own")
    user.settle()
    return user


def points(user):
    playground = user.scene.playground
    names = [playground.classes[label].name for label in playground.points.labels]
    return [(*xy, name) for xy, name in zip(playground.points.xy.tolist(), names, strict=True)]


def paste(user, text):
    """Paste wherever the focus is. No dialog may open."""
    QApplication.clipboard().setText(text)
    with answering(user.window):
        user.keys("Ctrl+V")
    user.settle()


@pytest.mark.parametrize("typed", [[], ["9, 9, A"]])
def test_pasted_rows_take_the_columns_of_the_table(user, typed):
    write(user, *typed)
    paste(user, "1\t2\t0\n2\t3\t0\n3\t5\t0\n")
    paste(user, "0\t1\t2\n0.5\t1.5\t0\n")
    assert points(user)[len(typed) :] == [
        *[(1, 2, "0"), (2, 3, "0"), (3, 5, "0")],
        *[(0, 1, "2"), (0.5, 1.5, "0")],
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n3 4",
        "A 1 2\nA 3 4",
        "class,y,x\nA,2,1\nA,4,3",
        "id,x,y,class\n7,1,2,A\n8,3,4,A",
        "A: (1, 2), (3, 4)",
        "x 1 3\ny 2 4\nclass A A",
    ],
)
def test_added_rows_may_be_laid_out_otherwise(user, text):
    write(user, "9, 9, A")
    paste(user, text)
    assert points(user) == [(9, 9, "A"), (1, 2, "A"), (3, 4, "A")]


@pytest.mark.parametrize("text", ["1,2,3,A\n4,5,6,B", "1,2,A\n3,?,B\n5,6,A", "1,2,A\n3,4,\n5,6,A"])
def test_no_row_is_added_unless_all_fit(user, text):
    write(user, "9, 9, A")
    paste(user, text)
    assert points(user) == [(9, 9, "A")]
    assert "Every pasted row must be like 1, 2, A." in user.words


def test_added_pairs_keep_their_order_and_their_first_row(user):
    user.window.show_view("loss.regression")
    user.press("Type your own")
    user.settle()
    write(user, "0,5 1,5")
    paste(user, "0\t1\n2.5\t3.5\n")
    paste(user, "x 4 6\ny 5 7\n")
    pairs = user.scene.loss.regression.points.xy.tolist()
    assert pairs == [[0.5, 1.5], [0, 1], [2.5, 3.5], [4, 5], [6, 7]]


def test_points_listed_by_class_go_to_the_playground(user):
    before = user.scene.data
    paste(user, "Red: (0, 1), (2, 3)\nBlue: (4, 4), (5, 1)")
    assert points(user) == [(0, 1, "Red"), (2, 3, "Red"), (4, 4, "Blue"), (5, 1, "Blue")]
    assert (user.scene.view, user.scene.data) == ("playground", before)


@pytest.mark.parametrize(
    ("text", "point"),
    [("0, 1, Red", (0, 1, "Red")), ("(0, 1) Red", (0, 1, "Red")), ("0,5 1,5 A", (0.5, 1.5, "A"))],
)
def test_a_first_row_of_two_numbers_ends_a_line(user, text, point):
    write(user, "1, A")
    user.press("Remove all the points")
    user.settle()
    write(user, text)
    assert points(user) == [point]
    assert not user.scene.playground.on_a_line


def test_a_row_is_split_where_its_writer_meant(user):
    write(user, "0,5 1,5 A", "1,2 A", "3 4,5 Iris setosa", "(5, 6, A)", "7, 8, B (big)")
    assert points(user) == [
        *[(0.5, 1.5, "A"), (1, 2, "A"), (3, 4.5, "Iris setosa")],
        *[(5, 6, "A"), (7, 8, "B (big)")],
    ]


def test_on_a_line_a_row_in_the_last_class_cell_begins_the_next_point(user):
    write(user, "1, A", "0,5 A", "2", "3, B")
    assert points(user) == [(1, 0, "A"), (0.5, 0, "A"), (2, 0, "A"), (3, 0, "B")]


@pytest.mark.parametrize(
    ("first", "second"), [("1, A", "0, 1, Red"), ("1, A", "0,5 1,5 A"), ("1, 2, A", "1, 2, 3, A")]
)
def test_a_value_too_many_never_becomes_part_of_a_class(user, first, second):
    write(user, first, second)
    assert len(points(user)) == 1
    assert f"Type it like {first}" in user.words


def test_a_row_in_an_earlier_class_cell_is_refused(user):
    write(user, "1, 2, A", "3, 4, B")
    click_cell(user, 0, 3)
    write(user, "5, 6, C")
    assert points(user) == [(1, 2, "A"), (3, 4, "B")]
    assert "Type a row in its first cell." in user.words


def test_several_rows_stay_selected_when_the_picture_is_drawn(user):
    write(user, "1, 2, A", "3, 4, B", "5, 6, A")
    click_cell(user, 0, 1)
    click_cell(user, 1, 1, Qt.ShiftModifier)
    user.settle()
    user.keys("Delete")
    assert points(user) == [(5, 6, "A")]


@pytest.fixture
def no_delay_after_a_click():
    """Whatever Qt puts off until a double click is ruled out happens at the next event."""
    usual = QApplication.doubleClickInterval()
    QApplication.setDoubleClickInterval(0)
    yield
    QApplication.setDoubleClickInterval(usual)


@pytest.mark.usefixtures("no_delay_after_a_click")
@pytest.mark.parametrize("column", [0, 1, 4])
def test_no_digit_is_lost_after_a_click_on_the_empty_row(user, column):
    write(user, "1, 2, A")
    user.press("Remove all the points")
    click_cell(user, 0, column)
    QTest.keyClicks(QApplication.focusWidget(), "1")
    user.settle()
    write(user, "234")
    assert user.scene.playground.points.xy.tolist() == [[1234, 0]]


def test_no_digit_is_lost_before_the_cleared_table_is_drawn(user):
    write(user, "1, 2, A")
    QTest.mouseClick(user.find("Remove all the points"), Qt.LeftButton)
    QTest.keyClicks(QApplication.focusWidget(), "1")
    user.settle()
    write(user, "234")
    assert user.scene.playground.points.xy.tolist() == [[1234, 0]]


def test_long_titles_are_shown_whole_on_two_lines(user):
    paste(user, "Hours studied\tHours slept\tclass\n1\t2\tA\n3\t4\tB\n")
    view = table(user)
    header, metrics = view.horizontalHeader(), view.horizontalHeader().fontMetrics()
    for column, title in (1, "Hours studied"), (2, "Hours slept"):
        shown = view.model().headerData(column, Qt.Horizontal)
        assert shown.split() == title.split()
        assert metrics.size(0, shown).width() <= header.sectionSize(column)
        assert metrics.size(0, shown).height() <= header.height()
