"""The Columns view: what k-NN is given, changed in place by the mouse and by keys."""

import json
import re

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from knngui.cli import main
from knngui.files.scenes import write_scene
from knngui.scene.data import OWN
from knngui.table.table import table_of
from knngui.ui.panels.data.column_list import ColumnList
from knngui.ui.panels.data.fitting import class_styles
from knngui.ui.theme import LIGHT
from tests.ui.documents.dialogs import answering
from tests.ui.user import LEFT, pixels_of, rgb

TICK, NAME, KIND, ROLE, REMARK, GAPS, PICTURE, SHARE = range(8)
ID, SEX, AGE, FARE, DECK, ALIVE, OUTCOME = range(7)


def passengers():
    """Sex tells the outcome in nine rows of ten, and the fare is large noise."""
    random, rows = np.random.default_rng(0), ["Id,sex,age,fare,deck,alive,outcome"]
    for row in range(60):
        lived = (row % 2 == 0) != (row % 10 == 3)
        age = "" if row % 6 == 5 else 20 + row % 3
        cells = f"p{row}", "fm"[row % 2], age, f"{random.uniform(0, 500):.2f}", "C" * (row < 5)
        rows.append(",".join(map(str, (*cells, int(lived), "lived" if lived else "died"))))
    return "\n".join(rows)


@pytest.fixture
def table(user, tmp_path):
    """The table on screen, once the passengers are opened in Real data. No dialog comes."""
    (path := tmp_path / "ship.csv").write_text(passengers())
    user.arrange(view="data.errors", data__source="iris", data__rule__k=5)
    with answering(user.window):
        user.window.documents.open_asking(path)
    user.settle()
    return user.find("Columns table")


def cell(user, row, column):
    user.settle()
    return user.find("Columns table").model().index(row, column).data()


def click(user, row, column, modifier=Qt.NoModifier):
    user.settle()
    table = user.find("Columns table")
    place = table.visualRect(table.model().index(row, column)).center()
    QTest.mouseClick(table.viewport(), LEFT, modifier, place)


def pick(user, row, column, text):
    click(user, row, column)
    menu = QApplication.activePopupWidget()
    action = next(action for action in menu.actions() if action.text() == text)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    user.come_back()


def test_each_column_has_its_kind_role_reason_gaps_and_share(user, table):
    rows = [[cell(user, row, column) for column in (NAME, KIND, ROLE, GAPS)] for row in range(7)]
    assert rows == [
        ["Id", "word", "id", ""],
        ["sex", "word", "feature", ""],
        ["age", "number", "feature", "10"],
        ["fare", "number", "feature", ""],
        ["deck", "word", "unused", "55"],
        ["alive", "number", "unused", ""],
        ["outcome", "class", "label", ""],
    ]
    remarks = [cell(user, row, REMARK) for row in (FARE, DECK, ALIVE)]
    assert remarks == ["decides the distance", "mostly empty", "copy of the label"]
    assert [cell(user, row, SHARE) for row in (SEX, FARE, DECK)] == ["<1%", "100%", ""]
    picture = table.viewport().grab(table.visualRect(table.model().index(SEX, PICTURE)))
    colours = {tuple(each) for each in pixels_of(picture.toImage()).reshape(-1, 3).tolist()}
    assert {rgb(LIGHT.classes[0]), rgb(LIGHT.classes[1])} <= colours


def test_one_click_takes_the_standardised_set_up(user, table):
    given = user.page.figures
    assert given["baseline_error"] == "40.0%"
    assert float(given["other_error"][:-1]) < float(given["error"][:-1])
    assert '"fare" has over 99% of the variance' in user.caption
    user.press("Errors")
    assert user.page.figures | given == user.page.figures
    assert '"fare" has over 99% of the variance' in user.caption
    user.press("Scaling: Standardised")
    taken = user.page.figures
    assert (taken["error"], taken["other_error"]) == (given["other_error"], given["error"])
    assert "fare" not in user.caption


def test_a_copy_of_the_label_is_said_to_give_it_away(user, table):
    click(user, ALIVE, TICK)
    assert '"alive" alone gives "outcome" away' in user.caption
    assert cell(user, ALIVE, REMARK) == "gives the label away"


def test_noise_alone_does_no_better_than_guessing(user):
    noise = table_of("noise", np.arange(40)[:, None], np.arange(40) % 2, classes=("a", "b"))
    user.arrange(view="data.columns", data=user.scene.data.with_source(OWN, noise))
    assert "no better than guessing" in user.caption


def test_unticking_a_column_with_gaps_brings_its_rows_back_as_one_undo_step(user, table):
    user.choose("Gaps", "Skip their rows")
    assert user.page.figures["n"] == "50"
    assert "Skipped 10 rows" in user.find("Notes on the table").accessibleDescription()
    user.come_back()
    click(user, AGE, TICK)
    assert (user.page.figures["n"], cell(user, AGE, ROLE)) == ("60", "unused")
    user.keys("Ctrl+Z")
    assert (user.page.figures["n"], cell(user, AGE, ROLE)) == ("50", "feature")


def test_a_kind_and_a_role_are_changed_by_the_mouse(user, table):
    pick(user, AGE, KIND, "Word")
    assert user.scene.data.setup.task.words == (0, 1)
    pick(user, FARE, ROLE, "Label")
    roles = user.scene.data.roles
    assert (roles.label, roles.regression, roles.guessed) == (FARE, True, False)
    assert OUTCOME in roles.features
    assert "mean squared error" in user.page.readouts[0].label
    user.keys("Ctrl+Z")
    assert cell(user, OUTCOME, ROLE) == "label"
    assert cell(user, AGE, KIND) == "word"


def test_they_are_changed_by_keys_and_for_all_selected_rows(user, table):
    user.window.page_widget.focus_picture()
    assert table.hasFocus()
    user.keys("Down", "Down", "Shift+Down", "Space")
    assert user.scene.data.roles.features == (SEX,)
    user.keys("Up", "Right", "Right", "Right", "Return")
    for key in (Qt.Key_Down, Qt.Key_Return):  # From Unused, the menu goes round to Feature.
        QTest.keyClick(QApplication.activePopupWidget(), key)
    assert user.scene.data.roles.features == (SEX, AGE)


@pytest.mark.parametrize(
    ("row", "column", "text", "cause"),
    [
        (SEX, KIND, "Number", 'no numbers in "sex"'),
        (OUTCOME, KIND, "Number", "holds classes"),
        (OUTCOME, ROLE, "Unused", "needs a label"),
        (SEX, ROLE, "Split", "cannot split"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(user, table, row, column, text, cause):
    before = user.scene
    pick(user, row, column, text)
    assert cause in user.words
    assert user.scene is before


def test_the_last_feature_cannot_be_unticked(user, table):
    click(user, SEX, NAME)
    click(user, FARE, NAME, Qt.ShiftModifier)
    click(user, AGE, TICK)
    assert "No feature is chosen" in user.words
    assert cell(user, AGE, ROLE) == "feature"


def test_a_guessed_label_is_called_one_and_a_candidate_is_one_click_away(user, table):
    user.arrange(data__roles=user.scene.data.roles.but(guessed=True, candidates=(SEX,)))
    assert (cell(user, OUTCOME, REMARK), cell(user, SEX, REMARK)) == ("a guess", "may be the label")
    user.press("Other label: sex")
    assert cell(user, SEX, ROLE) == "label"
    assert "guess." not in user.words


def test_rows_go_by_their_id_and_a_query_is_typed_in_words(user, table):
    user.press("Neighbours")
    user.type("Row", "p5")
    assert user.find("Query").text().startswith("m, ?, ")
    user.type("Row", "7")
    assert 'row in use has "7" in "Id"' in user.words
    user.type("Query", "f, 20, 1/2")
    assert user.find("Query").text() == "f, 20, 1/2"
    assert user.page.working.query.tolist() == [0, 20, 0.5]
    (listed, *_) = user.canvas("Nearest rows").shown.marks
    assert (listed.header[0], listed.rows[0][0][0]) == ("Id", "p")


def test_classes_that_are_named_for_colours_get_them():
    assert [style.colour for style in class_styles(("red", "Blue"))] == [5, 0]


def test_only_the_rows_in_view_of_a_wide_table_are_made(user, monkeypatch):
    made, cells = set(), ColumnList.cells
    monkeypatch.setattr(ColumnList, "cells", lambda self, row: made.add(row) or cells(self, row))
    points = np.random.default_rng(0).normal(size=(6, 2_000))
    wide = table_of("wide", points, np.arange(6) % 2, classes=("a", "b"))
    user.arrange(view="data.columns", data=user.scene.data.with_source(OWN, wide))
    user.window.page_widget.focus_picture()
    user.keys("Ctrl+End")
    user.window.grab()
    assert 2_000 in made
    assert len(made) < 60


def test_an_export_has_the_rows(user, table, tmp_path):
    write_scene(tmp_path / "a.knn", user.scene)
    assert main(["export", str(tmp_path / "a.knn"), "-o", str(tmp_path / "a.svg")]) == 0
    assert "decides the distance" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_the_report_has_the_same_figures_and_sentence(user, table, tmp_path, capsys):
    assert main(["report", str(tmp_path / "ship.csv"), "-k", "5", "--json"]) == 0
    report, figures = json.loads(capsys.readouterr().out), user.page.figures
    assert (report["deciding_column"], report["gives_label_away"]) == ("fare", [])
    assert f"{report['standardised_error']:.1%}" == figures["other_error"]
    assert report["baseline_error"] == pytest.approx(0.4)
    assert user.caption.startswith(report["diagnosis"])
    assert main(["report", str(tmp_path / "ship.csv"), "--features", "alive,age"]) == 0
    printed = capsys.readouterr().out
    assert re.search(r"plain guessing +0.4000 \(24 of 60\)", printed)
    assert '"alive" alone gives "outcome" away' in printed
