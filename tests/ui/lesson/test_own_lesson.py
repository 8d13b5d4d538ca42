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

WITH_POINTS = [step.scene.view for step in built_in_lesson()].index("playground")
"""The index of a built-in step in which a click places a point."""


def titles(user):
    return [step.title for step in user.window.store.own.lesson]


def back_to_the_window(user):
    user.press("Close")


def add_step(user, title, caption=""):
    user.keys("Ctrl+L")
    QTest.keyClicks(user.find("Title", QLineEdit), title)
    QTest.keyClicks(user.find("Step caption", QPlainTextEdit), caption)


def click_row(user, name, text):
    rows = user.find(name, QListWidget)
    (item,) = rows.findItems(text, Qt.MatchExactly)
    rows.scrollToItem(item)
    QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(item).center())
    return rows


def add_built_in(user, *names):
    """Press these steps, chapters or buttons in the chooser, and add what is then ticked."""

    def choose(chooser):
        for name in (*names, "Add the steps"):
            chooser.press(name)

    with answering(user.window, choose):
        user.press("Add built-in steps")


def shows_regions(user):
    return any(isinstance(mark, Areas) for mark in user.page.plots[0].marks)


def test_a_lesson_is_written_saved_reopened_and_presented(user, tmp_path):
    add_step(user, "Five", "With k = {k} it errs on {leave_one_out_error}.")
    QTest.keyClicks(user.find("Question", QLineEdit), "Where is the boundary?")
    bar = user.find("What the step shows").tabBar()
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(2).center())
    QTest.keyClick(click_row(user, "Kept controls", "k"), Qt.Key_Space)
    back_to_the_window(user)
    user.keys("Ctrl+3")
    add_step(user, "Far")
    QTest.keyClicks(user.find("Chapter", QLineEdit), "Curse")
    user.press("Move up")
    assert titles(user) == ["Far", "Five"]
    back_to_the_window(user)
    user.save_as(tmp_path / "mine.knn")
    user.window.documents.new()
    assert titles(user) == []

    user.window.open(tmp_path / "mine.knn")
    user.keys("F5")
    assert user.window.isFullScreen()
    assert user.page.theme.bold
    assert user.find("Step number").text() == "Step 1 of 2  ·  Curse"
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
    assert user.scene.playground.rule.k == 5
    assert not user.window.store.dirty


def test_the_built_in_lesson_can_be_the_start_and_a_deletion_can_be_undone(user):
    user.keys("Ctrl+Shift+L")
    add_built_in(user, "All")
    assert user.window.store.own.lesson == built_in_lesson()
    first, second, third, *rest = built_in_lesson()
    click_row(user, "Steps", f"2. {second.title}  (begins “{second.chapter}”)")
    assert user.scene.view == second.scene.view
    user.press("Delete")
    assert user.window.store.own.lesson == (first, third.but(chapter=second.chapter), *rest)
    back_to_the_window(user)
    user.keys("Ctrl+Z")
    assert user.window.store.own.lesson == built_in_lesson()


def test_captions_stay_text(user):
    markup = '<img src="x.png"><a href="file:///x">{nothing} {0.__class__}</a>'
    user.arrange(lesson=(Step(Scene(), markup, markup, r"\frac{"),))
    user.keys("PgDown")
    user.settle()
    for name, text in ("Step title", markup), ("Step text", f"{markup}\n\\frac{{"):
        label = user.find(name, QLabel)
        assert (label.text(), label.textFormat()) == (text, Qt.PlainText)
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
    user.save_as(tmp_path / "a.knn")
    user.keys("PgDown")
    user.click((2, 2))
    user.keys("PgDown")
    assert user.window.isWindowModified()
    with answering(user.window, answer):
        assert user.window.documents.save()
        assert user.window.documents.save()
    assert not user.window.isWindowModified()
    user.keys("PgUp")
    assert len(user.scene.playground.points) == points
    saved = read_scene(tmp_path / "a.knn").lesson
    assert [len(step.scene.playground.points) for step in saved] == [points, 60]


def test_closing_asks_about_points_placed_in_a_built_in_step_but_not_about_k(user):
    user.window.documents.asks_before_closing = True
    user.window.player.jump(WITH_POINTS)
    user.keys("K")
    assert user.window.documents.may_close()
    user.click((2, 1))
    with answering(user.window, "Add to my lesson", "Cancel"):
        assert not user.window.documents.may_close()
    user.window.documents.asks_before_closing = False
    (kept,) = user.window.store.own.lesson
    assert kept.scene.playground == user.scene.playground


def test_presenting_puts_the_editor_away(user):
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
    assert user.window.player.unkept == []


def test_a_step_that_is_reset_has_no_changes(user):
    user.arrange(lesson=(Step(Scene(), "One"),))
    user.keys("PgDown", "K")
    assert user.window.player.unkept
    user.keys("R")
    assert user.window.player.unkept == []


def test_playing_with_a_built_in_step_leaves_its_copy_alone(user):
    user.keys("Ctrl+Shift+L")
    add_built_in(user, "All")
    back_to_the_window(user)
    user.window.player.start(built_in=True, index=WITH_POINTS)
    user.keys("K")
    assert user.scene != built_in_lesson()[WITH_POINTS].scene
    user.window.player.start(built_in=False, index=WITH_POINTS)
    assert user.scene == built_in_lesson()[WITH_POINTS].scene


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


def ks(lesson):
    return [step.scene.playground.rule.k for step in lesson]


@pytest.mark.parametrize("from_the_step", [False, True])
def test_extending_a_lesson_changes_no_earlier_step(user, tmp_path, from_the_step):
    user.keys("K", "Ctrl+L")
    back_to_the_window(user)
    user.keys(*["PgDown"] * from_the_step, "Ctrl+Shift+L")
    for _ in range(3):
        user.window.page_widget.focus_picture()
        user.keys("K", "Ctrl+L")
    with answering(user.window):
        assert user.save_as(tmp_path / "a.knn")
    assert ks(read_scene(tmp_path / "a.knn").lesson) == [6, 7, 8, 9]


def test_a_new_step_takes_over_only_the_changes_that_it_shows(user):
    user.arrange(lesson=(Step(Scene(), "One"),))
    user.keys("PgDown", "K", "Ctrl+3", "K", "Ctrl+L")
    (change,) = user.window.player.unkept
    assert (change.step.title, change.scene.playground.rule.k, change.scene.curse.rule.k) == (
        "One",
        6,
        10,
    )
    assert user.window.store.own.lesson[1].scene.curse.rule.k == 11


def test_the_window_says_where_a_change_goes_and_a_step_changes_only_by_keep(user):
    user.arrange(lesson=(Step(Scene(), "One"), Step(Scene(), "Two")))
    user.keys("Ctrl+Shift+L")
    assert "your own scene" in user.find("What the window shows").text()
    click_row(user, "Steps", "2. Two")
    user.window.page_widget.focus_picture()
    assert user.find("Where changes go").text().startswith("This is your step 2")
    assert not user.find_all("Keep the changes")
    user.keys("K")
    assert user.find("Where changes go").text().startswith("You have changed your step 2")
    assert ks(user.window.store.own.lesson) == [5, 5]
    user.press("Keep the changes")
    assert ks(user.window.store.own.lesson) == [5, 6]
    assert (user.window.player.unkept, user.window.store.own.playground.rule.k) == ([], 5)


def test_retake_goes_to_the_step_on_screen(user):
    user.arrange(lesson=(Step(Scene(), "One"), Step(Scene(), "Two")))
    user.keys("PgDown", "Ctrl+Shift+L")
    user.window.page_widget.focus_picture()
    user.keys("PgDown", "K")
    user.press("Retake")
    assert (ks(user.window.store.own.lesson), user.window.player.unkept) == ([5, 6], [])


def test_a_step_that_plays_by_itself_is_not_changed_by_that(user):
    user.arrange(lesson=(Step(Scene(), "One", play=True),))
    user.keys("PgDown", "PgDown")
    user.window.playback.advance(2)
    user.keys("Space")
    assert (user.scene.playground.rule.p != 2, user.window.player.unkept) == (True, [])


def test_a_kept_built_in_step_can_be_changed_and_kept_again(user):
    player = user.window.player
    penguins = [step.title for step in built_in_lesson()].index("Scaling gives each axis a say")
    for built_in, index, place in (True, penguins, (7, 7.5)), (False, 0, (6.2, 7.5)):
        player.start(built_in, index)
        user.click(place)
        user.press("Keep the changes")
        assert player.unkept == []
    (step,) = user.window.store.own.lesson
    assert (
        len(step.scene.playground.points)
        == len(built_in_lesson()[penguins].scene.playground.points) + 2
    )


def test_a_step_shows_a_kept_section_open_and_without_its_heading(user):
    user.arrange(lesson=(Step(Scene(), "One", controls=("more_layers",)),))
    user.keys("PgDown")
    assert not user.find_all("Voronoi cells, grid and more")
    user.press("Voronoi cells")
    assert user.scene.playground.layers.voronoi
