"""Predicting y from typed, pasted or opened pairs."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.panels.student import copied, rows, votes, write

PAIRS = [[1, 2], [2, 4], [4, 5], [7, 12]]


@pytest.fixture
def user(user):
    user.window.show_view("loss.regression")
    return user


def answer_at(user, x):
    user.type("Query", x)
    user.settle()
    return float(user.find("Query").accessibleDescription().split(". ")[0])


def test_typed_pairs_give_the_worked_answers(user):
    user.press("Type your own")
    write(user, *(f"{x}, {y}" for x, y in PAIRS))
    assert [answer_at(user, x) for x in "34"] == pytest.approx([11 / 3, 16 / 3], abs=5e-4)
    assert votes(user) == {2: "1", 3: "1", 1: "½ tie", 4: "½ tie"}
    assert "rests on that tie" in user.caption
    assert "Answer: 5.333333333, the mean" in copied(user, "text")
    user.press("Weights: 1/d")
    assert [answer_at(user, x) for x in "34"] == [4, 5]
    user.type("Query", "3, 6")
    assert "has squared loss 4" in user.caption


def test_a_table_of_two_numbers_opens_as_pairs(user, tmp_path):
    text = "hours,mark\n" + "".join(f"{x},{y}\n" for x, y in PAIRS)
    (tmp_path / "marks.csv").write_text(text, encoding="utf-8")
    user.window.documents.open_asking(tmp_path / "marks.csv")
    assert (user.scene.view, user.scene.loss.regression.curve) == ("loss.regression", None)
    assert user.scene.loss.regression.points.xy.tolist() == PAIRS
    QApplication.clipboard().setText("5\t6\n7\t8\n9\t1\n")
    user.keys("Ctrl+V")
    user.press("Table of pairs")
    assert [row[1:3] for row in rows(user)] == [["5", "6"], ["7", "8"], ["9", "1"]]
    user.keys("Ctrl+Z", "Ctrl+Z")
    user.window.open(tmp_path / "marks.csv")
    assert user.scene.loss.regression.points.xy.tolist() == PAIRS
