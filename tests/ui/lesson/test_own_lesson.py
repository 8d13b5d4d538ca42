"""Writing a lesson, saving it, and teaching from it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QLineEdit, QListWidget, QPlainTextEdit

from knngui.files.scenes import read_scene, write_scene
from knngui.scene.scene import Scene, Step
from knngui.ui.lesson.player import built_in_lesson
from knngui.ui.plot.marks import Areas
from knngui.ui.plot.marks.formula import typeset
from tests.ui.documents.dialogs import answering
from tests.ui.user import LEFT


def titles(user):
    return [step.title for step in user.window.store.own.lesson]


def back_to_the_window(user, qtbot):
    user.press("Close")
    with qtbot.waitActive(user.window):
        user.window.activateWindow()


def add_step(user, title, caption=""):
    user.keys("Ctrl+L")
    QTest.keyClicks(user.find("Title", QLineEdit), title)
    QTest.keyClicks(user.find("Step caption", QPlainTextEdit), caption)


def click_row(user, name, text):
    rows = user.find(name, QListWidget)
    (item,) = rows.findItems(text, Qt.MatchExactly)
    QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(item).center())
    return rows


def shows_regions(user):
    return any(isinstance(mark, Areas) for mark in user.page.plots[0].marks)


def test_a_lesson_is_written_saved_reopened_and_presented(user, qtbot, tmp_path):
    add_step(user, "Five", "With k = {k} it errs on {leave_one_out_error}.")
    QTest.keyClicks(user.find("Question", QLineEdit), "Where is the boundary?")
    QTest.keyClick(click_row(user, "Covered", "regions"), Qt.Key_Space)
    back_to_the_window(user, qtbot)
    user.keys("Ctrl+3")
    add_step(user, "Far")
    user.press("Move up")
    assert titles(user) == ["Far", "Five"]
    back_to_the_window(user, qtbot)
    user.window.documents.belong_to(tmp_path / "mine.knn")
    user.keys("Ctrl+S")
    user.window.documents.new()
    assert titles(user) == []

    user.window.open(tmp_path / "mine.knn")
    user.keys("F5")
    assert user.window.isFullScreen()
    assert user.page.theme.bold
    assert (user.find("Step title").text(), user.scene.view.split(".")[0]) == ("Far", "curse")
    user.keys("PgDown")
    assert not shows_regions(user)
    assert user.find("Step text").text() == "Where is the boundary?"
    user.keys("PgDown", "K", "K")
    assert shows_regions(user)
    error = user.page.figures["leave_one_out_error"]
    assert user.find("Step text").text() == f"With k\xa0=\xa07 it errs on {error}."
    assert user.find_all("k slider")
    assert not user.find_all("Compare")
    user.keys("Esc")
    assert not user.window.isFullScreen()
    assert user.scene.playground.k == 5
    assert not user.window.store.dirty


def test_the_built_in_lesson_can_be_the_start_and_a_deletion_can_be_undone(user, qtbot):
    user.keys("Ctrl+Shift+L")
    user.press("Add built-in steps")
    assert user.window.store.own.lesson == built_in_lesson()
    click_row(user, "Steps", f"2. {built_in_lesson()[1].title}")
    assert user.scene.view == built_in_lesson()[1].scene.view
    user.press("Delete")
    assert user.window.store.own.lesson == (built_in_lesson()[0], *built_in_lesson()[2:])
    back_to_the_window(user, qtbot)
    user.keys("Ctrl+Z")
    assert user.window.store.own.lesson == built_in_lesson()


def test_captions_stay_text(user):
    markup = '<img src="x.png"><a href="file:///x">{nothing} {0.__class__}</a>'
    user.arrange(lesson=(Step(Scene(), markup, markup, r"\frac{"),))
    user.keys("PgDown")
    user.settle()
    for name in ("Step title", "Step text"):
        label = user.find(name, QLabel)
        assert (label.text(), label.textFormat()) == (markup, Qt.PlainText)
    assert not user.window.grab().isNull()


@pytest.mark.parametrize(
    "latex", [r"\href{x}{y}", r"\def\a{\a\a}\a", r"\newcommand{\a}{\a}\a", r"\left("]
)
def test_a_formula_cannot_link_or_loop(qapp, latex):
    assert typeset(latex, "#000000") is None
    assert typeset("x^2", "#000000") is not None


@pytest.mark.parametrize(("answer", "points"), [("Keep", 61), ("Don’t keep", 60)])
def test_saving_asks_once_about_changes_to_a_step(user, tmp_path, answer, points):
    user.arrange(lesson=(Step(Scene(), "One"), Step(Scene(), "Two")))
    user.window.documents.belong_to(tmp_path / "a.knn")
    user.keys("PgDown")
    user.click((2, 2))
    user.keys("PgDown")
    with answering(user.window, answer):
        assert user.window.documents.save()
        assert user.window.documents.save()
    saved = read_scene(tmp_path / "a.knn").lesson
    assert [len(step.scene.playground.points) for step in saved] == [points, 60]


def test_closing_asks_about_points_placed_in_a_built_in_step_but_not_about_k(user):
    user.window.documents.asks_before_closing = True
    user.keys("PgDown", "K")
    assert user.window.documents.may_close()
    user.click((5, 3))
    with answering(user.window, "Keep", "Cancel"):
        assert not user.window.documents.may_close()
    user.window.documents.asks_before_closing = False
    (kept,) = user.window.store.own.lesson
    assert kept.scene.loss == user.scene.loss


def test_presenting_puts_the_editor_away(user, qtbot):
    user.keys("Ctrl+L")
    user.window.player.toggle_presenting()
    assert not user.find_all("Lesson editor")


def test_a_deleted_step_does_not_come_back_with_its_changes(user):
    user.arrange(lesson=(Step(Scene(), "One"), Step(Scene(), "Two")))
    user.keys("PgDown")
    user.click((2, 2))
    user.keys("Ctrl+Shift+L")
    click_row(user, "Steps", "1. One")
    user.press("Delete")
    assert user.window.player.changes.unkept(user.window.store.own) == []


def test_a_step_that_is_reset_has_no_changes_even_if_some_were_declined(user):
    user.arrange(lesson=(Step(Scene(), "One"),))
    user.keys("PgDown", "K")
    user.window.player.changes.decline()
    user.keys("R")
    assert user.window.player.changes.unkept(user.window.store.own) == []


def test_playing_with_a_built_in_step_leaves_its_copy_alone(user, qtbot):
    user.keys("Ctrl+Shift+L")
    user.press("Add built-in steps")
    back_to_the_window(user, qtbot)
    user.window.menus.actions["Start the built-in lesson"].trigger()
    user.keys("K")
    assert user.scene != built_in_lesson()[0].scene
    user.window.menus.actions["Start your lesson"].trigger()
    assert user.scene == built_in_lesson()[0].scene


@pytest.mark.parametrize("unsaved_work", [False, True])
def test_a_lesson_that_is_opened_starts_at_its_first_step(user, tmp_path, unsaved_work):
    for week in "12":
        steps = tuple(Step(Scene(), week + part) for part in "abc")
        write_scene(tmp_path / f"{week}.knn", Scene(lesson=steps))
    user.window.open(tmp_path / "1.knn")
    user.keys("PgDown", "PgDown", "Esc", *["K"] * unsaved_work)
    user.window.open(tmp_path / "2.knn")
    user.keys("PgDown")
    assert user.window.player.step.title == "2a"
