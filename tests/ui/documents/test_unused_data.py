"""A saved scene holds no data that cannot be seen in it, unless the user says so."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from knngui.cli import main
from knngui.files.scenes import read_scene
from knngui.table.roles import Roles
from tests.ui.documents.dialogs import answering

SECRET = "987654"


@pytest.fixture
def private(user, tmp_path):
    """A table that is open in Real data, and whose column `pay` is private."""
    rows = [f"{row % 7}.5,{row % 5}.25,{SECRET}.{row + 10},{'ab'[row % 2]}" for row in range(24)]
    path = tmp_path / "staff.csv"
    path.write_text("\n".join(["height,width,pay,class", *rows]), encoding="utf-8")
    user.arrange(view="data.errors")
    user.window.open(path)
    user.arrange(view="data.errors")
    return path


def test_a_table_that_nothing_shows_is_named_and_left_out(user, private, tmp_path):
    user.choose("Data", "Iris")
    user.come_back()
    user.keys("Ctrl+L")
    handout = tmp_path / "handout.knn"
    with answering(user.window, lambda box: QTest.keyClick(box.window, Qt.Key_Return)):
        assert not user.save_as(handout), "Enter must choose neither answer"
    with answering(user.window, "Leave out") as texts:
        assert user.save_as(handout)
    assert 'the table "staff.csv"' in texts[0]
    assert SECRET not in handout.read_text(encoding="utf-8")
    assert len(read_scene(handout).lesson) == 1
    assert user.window.documents.work.data.own.name == "staff.csv"
    with answering(user.window):  # The answer is remembered.
        assert user.window.documents.save()
    assert SECRET not in handout.read_text(encoding="utf-8")


def test_keeping_is_remembered_by_the_file_but_not_for_another(user, private, tmp_path):
    user.choose("Data", "Iris")
    mine = tmp_path / "mine.knn"
    with answering(user.window, "Keep"):
        assert user.save_as(mine)
    user.window.open(mine)
    with answering(user.window):
        assert user.window.documents.save()
    assert SECRET in mine.read_text(encoding="utf-8")
    with answering(user.window, "Esc"):
        assert not user.save_as(tmp_path / "handout.knn")
    assert not (tmp_path / "handout.knn").exists()


def test_an_unticked_column_is_left_out_and_the_figures_stay(user, private, tmp_path):
    user.arrange(data__roles=Roles((0, 1), 3))
    figures = user.page.figures
    handout = tmp_path / "handout.knn"
    with answering(user.window, "Leave out") as texts:
        assert user.save_as(handout)
    assert 'the column "pay" of "staff.csv"' in texts[0]
    assert SECRET not in handout.read_text(encoding="utf-8")
    user.window.open(handout)
    assert user.page.figures == figures


def test_what_a_step_shows_is_saved_with_no_question(user, private, tmp_path):
    user.come_back()
    user.keys("Ctrl+L")
    user.choose("Data", "Iris")
    with answering(user.window):
        assert user.save_as(tmp_path / "a.knn")
    assert read_scene(tmp_path / "a.knn").lesson[0].scene.data.title == "staff.csv"


def test_points_behind_a_step_of_another_panel_are_left_out(user, tmp_path):
    (path := tmp_path / "two.csv").write_text(f"x,y,class\n{SECRET},1,a\n2,3,b\n")
    user.window.open(path)
    user.arrange(view="bayes")
    user.come_back()
    user.keys("Ctrl+L")
    user.arrange(view="playground")
    user.choose("Example", "Moons")
    with answering(user.window, "Leave out"):
        assert user.save_as(tmp_path / "a.knn")
    assert SECRET not in (tmp_path / "a.knn").read_text(encoding="utf-8")


def test_export_leaves_them_out_and_says_so(user, private, tmp_path, capsys):
    user.arrange(data__roles=Roles((0, 1), 3))
    mine = tmp_path / "mine.knn"
    with answering(user.window, "Keep"):
        assert user.save_as(mine)
    out = tmp_path / "out.knn"
    assert main(["export", str(mine), "-o", str(out)]) == 0
    assert 'the column "pay" of "staff.csv"' in capsys.readouterr().out
    assert SECRET not in out.read_text(encoding="utf-8")
    assert json.loads(out.read_bytes())["scene"]["keeps_unused"] is False
    assert main(["export", str(mine), "-o", str(mine)]) == 2
    assert SECRET in mine.read_text(encoding="utf-8")


def test_a_copied_script_holds_only_the_ticked_columns(user, private):
    user.arrange(data__roles=Roles((0, 1), 3))
    user.press("Copy as Python")
    assert "6.5" in QApplication.clipboard().text()
    assert SECRET not in QApplication.clipboard().text()
