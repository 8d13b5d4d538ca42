"""The lesson editor loses no words and no steps, adds none unasked, and gives no answer away."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QTabWidget

from knngui.files.scenes import read_scene
from knngui.scene.scene import MAX_CAPTION, Scene, Step
from knngui.ui.lesson.covering import GIVENS, results_of
from knngui.ui.lesson.player import built_in_lesson
from knngui.ui.panels.views import view_for
from tests.ui.documents.dialogs import answering
from tests.ui.lesson.test_own_lesson import WITH_POINTS, click_row, shows_regions, titles
from tests.ui.user import LEFT

FIELDS = [("Step caption", "text"), ("Question", "question")]


def edit(user, *steps):
    """Open the editor on a lesson of these steps, and choose the first."""
    user.arrange(lesson=steps)
    user.keys("Ctrl+Shift+L")
    click_row(user, "Steps", f"1. {steps[0].title}")


def first_step(user):
    return user.window.store.own.lesson[0]


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.keys("Ctrl+V")
    QApplication.clipboard().clear()


def go_to_the_start_of(user, name):
    field = user.find(name)
    field.setFocus()
    user.keys("Ctrl+Home", "Home")
    return field


@pytest.mark.parametrize(("name", "field"), FIELDS)
def test_a_paste_that_does_not_fit_is_refused_and_undo_still_works(user, name, field):
    written = "word " * 114 + "{leave_one_out_error} END"
    edit(user, Step(Scene(), "One", **{field: written}))
    go_to_the_start_of(user, name)
    paste(user, "ab")
    paste(user, "0123456789")
    assert getattr(first_step(user), field) == "ab" + written
    assert "7 characters too long" in user.find("Notice").text().replace("\xa0", " ")
    user.keys("Ctrl+Z")
    assert getattr(first_step(user), field) == written


@pytest.mark.parametrize(("name", "field"), FIELDS)
def test_typing_stops_when_the_field_is_full_and_keeps_its_place(user, name, field):
    written = "x" * (MAX_CAPTION - 6) + "END"
    edit(user, Step(Scene(), "One", **{field: written}))
    QTest.keyClicks(go_to_the_start_of(user, name), "abcde")
    assert getattr(first_step(user), field) == "abc" + written
    user.keys("Backspace")
    assert getattr(first_step(user), field) == "ab" + written


def test_a_refused_paste_gives_back_the_words_that_it_would_replace(user):
    edit(user, Step(Scene(), "One", "Short."))
    caption = go_to_the_start_of(user, "Step caption")
    user.keys("Ctrl+A")
    paste(user, "x" * (MAX_CAPTION + 1))
    assert (caption.toPlainText(), first_step(user).text) == ("Short.", "Short.")


def test_repeated_deletes_go_forward_and_stop_at_the_end(user):
    edit(user, *(Step(Scene(), title) for title in "ABCDE"))
    click_row(user, "Steps", "3. C")
    user.press("Delete")
    user.press("Delete")
    assert titles(user) == ["A", "B", "E"]
    user.press("Delete")
    user.press("Delete")
    assert titles(user) == ["A", "B"]
    assert not user.find("Delete", QPushButton).isEnabled()


def press_enter(dialog):
    QTest.keyClick(dialog.window.focusWidget(), Qt.Key_Return)


def change_a_step_of_each_lesson(user):
    user.arrange(lesson=(Step(Scene(), "Mine"),))
    for built_in, index in (False, 0), (True, WITH_POINTS):
        user.window.player.start(built_in, index)
        user.click((2, 1))
    user.keys("Esc")


def test_enter_at_save_neither_adds_a_built_in_step_nor_loses_its_point(user, tmp_path):
    change_a_step_of_each_lesson(user)
    with answering(user.window, press_enter, press_enter):
        assert not user.save_as(tmp_path / "a.knn")
    assert titles(user) == ["Mine"]
    assert len(user.window.player.unkept) == 2


@pytest.mark.parametrize(("answer", "steps"), [("Add to my lesson", 2), ("Don’t keep", 1)])
def test_saving_asks_about_a_built_in_step_by_itself(user, tmp_path, answer, steps):
    change_a_step_of_each_lesson(user)
    with answering(user.window, press_enter, answer) as texts:
        assert user.save_as(tmp_path / "a.knn")
    assert built_in_lesson()[WITH_POINTS].title in texts[1]
    saved = read_scene(tmp_path / "a.knn").lesson
    assert (len(saved), len(saved[0].scene.playground.points)) == (steps, 61)
    assert not user.window.isWindowModified()


def test_a_new_question_covers_its_answer_until_the_reveal(user):
    edit(user, Step(Scene(), "One"))
    QTest.keyClicks(user.find("Question"), "How often does it err?")
    assert not shows_regions(user)
    assert [readout.value for readout in user.page.readouts[:3]] == ["?", "?", "5"]
    user.press("Next step")
    assert shows_regions(user)
    assert "?" not in [readout.value for readout in user.page.readouts]


def test_a_question_that_is_removed_takes_its_cover_with_it(user):
    edit(user, Step(Scene(), "One"))
    QTest.keyClicks(go_to_the_start_of(user, "Question"), "?")
    assert first_step(user).hidden
    user.keys("Backspace")
    assert not first_step(user).asks


def test_a_cover_that_the_author_chose_stays(user):
    edit(user, Step(Scene(), "One"))
    QTest.keyClicks(user.find("Question"), "Why")
    QTest.keyClick(click_row(user, "Covered", "Regions"), Qt.Key_Space)
    QTest.keyClicks(user.find("Question"), "?")
    assert shows_regions(user)
    assert "leave_one_out_error" in first_step(user).hidden


def test_a_question_retaken_in_another_view_covers_the_answer_there(user):
    edit(user, Step(Scene(), "One", question="How long?", hidden=("regions",)))
    user.keys("Ctrl+3")
    user.press("Retake")
    assert user.scene.view.startswith("curse")
    assert {readout.value for readout in user.page.readouts} == {"?", "2"}  # Only d shows.


@pytest.mark.parametrize("key", GIVENS)
def test_the_givens_of_a_view_are_things_that_it_draws(key):
    assert view_for(key).key == key
    assert set(GIVENS[key]) <= set(view_for(key).contents.hideable)


def test_the_default_cover_includes_what_each_built_in_question_covers():
    for step in built_in_lesson():
        assert set(step.hidden) <= set(results_of(step.scene)), step.title


def offered_to_leave_out(user):
    bar = user.find("What the step shows", QTabWidget).tabBar()
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(1).center())
    rows = user.find("Left out")
    return [rows.item(row).text() for row in range(rows.count())]


@pytest.mark.parametrize("on_screen", [True, False])
def test_leave_out_offers_neither_the_main_plot_nor_a_replaced_caption(user, on_screen):
    edit(user, Step(Scene(view="slides.code"), "End", "My own words."))
    if not on_screen:
        user.press("Leave the lesson")
    user.settle()
    assert offered_to_leave_out(user) == []


def test_the_caption_of_a_view_can_be_left_out(user):
    edit(user, Step(Scene(view="slides.code"), "End"))
    assert user.page.sentence
    assert offered_to_leave_out(user) == ["Caption"]
    QTest.keyClick(click_row(user, "Left out", "Caption"), Qt.Key_Space)
    assert not user.page.sentence


def test_all_controls_brings_the_tabs_back_while_presenting(user):
    user.arrange(lesson=(Step(Scene(), "One"),))
    user.keys("F5")
    assert not user.find_all("Real data", QPushButton)
    user.press("All controls")
    user.press("Real data")
    assert user.scene.shows_data
    user.press("Playground")
    user.press("All controls")
    assert not user.find_all("Real data", QPushButton)
