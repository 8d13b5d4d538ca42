"""Putting a lecture together: choosing, arranging and wording its steps."""

import time

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from knngui.files.scenes import write_scene
from knngui.scene.lesson import chapters, copies, without
from knngui.scene.scene import MAX_STEPS, Scene, Step
from knngui.ui.lesson.chooser import StepChooser
from knngui.ui.lesson.new_steps import step_showing
from knngui.ui.lesson.player import built_in_lesson
from knngui.ui.panels.unknown_names import unknown_names_in_step
from knngui.ui.theme import Theme
from tests.ui.documents.dialogs import answering
from tests.ui.lesson.test_editing import edit, first_step, go_to_the_start_of
from tests.ui.lesson.test_own_lesson import add_built_in, click_row, titles
from tests.ui.lesson.test_slides import deck
from tests.ui.user import LEFT, pixels_of, rgb


def middle_of(user, row):
    steps = user.find("Steps")
    return steps.visualItemRect(steps.item(row)).center()


def click(user, row, modifier=Qt.NoModifier):
    QTest.mouseClick(user.find("Steps").viewport(), LEFT, modifier, middle_of(user, row))


def drag(user, row, in_front_of):
    viewport, end = user.find("Steps").viewport(), middle_of(user, in_front_of) - QPoint(0, 4)
    QTest.mousePress(viewport, LEFT, pos=middle_of(user, row))
    QTest.mouseMove(viewport, end)
    QTest.mouseRelease(viewport, LEFT, pos=end)


def letters(text):
    return [Step(Scene(), letter) for letter in text]


def test_a_lecture_of_five_pages_and_four_live_steps_is_built_and_presented(user, tmp_path):
    (tmp_path / "talk.pdf").write_bytes(deck(repeats=3))
    user.keys("Ctrl+Shift+L")
    with answering(user.window, tmp_path / "talk.pdf"):
        user.press("Add slides from a PDF")
    assert user.find_all("Step caption")
    assert not any(map(user.find_all, ["Question", "Formula", "What the step shows"]))
    click(user, 5)
    user.keys("Del")
    live = [step.title for step in built_in_lesson() if step.scene.view == "slides.vote"][:3]
    click(user, 0)
    add_built_in(user, *live)
    drag(user, 3, in_front_of=6)
    drag(user, 2, in_front_of=4)
    click(user, 6)
    user.press("Set up a live view of your own")
    user.press("Add this view")
    red, blue = "Red page", "Blue page"
    lecture = [red, live[0], blue, live[1], red, live[2], blue, "Playground", red]
    assert titles(user) == lecture
    user.press("Present your lesson")
    assert user.window.isFullScreen()
    seen = {}
    for _ in range(3 * len(lecture)):
        seen[user.window.player.index] = user.window.player.step.title
        user.keys("PgDown")
    assert list(seen.values()) == lecture


def test_the_chooser_opens_before_its_pictures_and_then_draws_them(user):
    chooser = StepChooser(user.window, letters("AB"), Theme())

    def watch(dialog):
        last = dialog.find("Picture of B")
        assert last.pixmap().isNull()
        deadline = time.perf_counter() + 60
        while last.pixmap().isNull():
            assert time.perf_counter() < deadline
            QApplication.processEvents()
        assert (pixels_of(last.pixmap().toImage()) != rgb("white")).any(axis=2).mean() > 0.02
        QTest.mouseClick(last, LEFT)
        dialog.press("Add the steps")

    with answering(user.window, watch):
        assert chooser.choose("here") == [1]


def test_a_chapter_is_added_whole_and_cancel_adds_nothing(user):
    user.keys("Ctrl+Shift+L")
    chapter = chapters(built_in_lesson())[2]
    with answering(user.window, lambda chooser: [chooser.press(n) for n in ("All", "Cancel")]):
        user.press("Add built-in steps")
    add_built_in(user, f"Chapter: {chapter.title}")
    assert titles(user) == [built_in_lesson()[index].title for index in chapter.steps]
    user.keys("Ctrl+Z")
    assert titles(user) == []


def test_a_chapter_s_title_goes_to_the_first_of_its_steps_that_is_left():
    a, b, c, d = letters("ABCD")
    lesson = (a.but(chapter="One"), b, c.but(extra=True), d.but(chapter="Two"))
    assert without(Scene(lesson=lesson), [0, 1, 3]).lesson == (c.but(chapter="One", extra=True),)
    assert copies(lesson, [2], with_chapters=True) == [c.but(chapter="One")]
    assert copies(lesson, [0, 3], with_chapters=False) == [a, d]


def test_several_steps_are_dragged_and_deleted_each_as_one_undo_step(user):
    edit(user, *letters("ABCDE"))
    click(user, 2)
    click(user, 4, Qt.ControlModifier)
    drag(user, 2, in_front_of=1)
    assert titles(user) == list("ACEBD")
    user.press("Move down")
    assert titles(user) == list("ABCED")
    user.keys("Del")
    assert titles(user) == list("ABD")
    for before in ("ABCED", "ACEBD", "ABCDE"):
        user.keys("Ctrl+Z")
        assert titles(user) == list(before)


def test_a_held_delete_key_deletes_once(user):
    edit(user, *letters("ABCD"))
    click(user, 1, Qt.ShiftModifier)
    user.hold("Del", 3)
    assert titles(user) == list("CD")


def test_a_full_lesson_refuses_another_step(user):
    edit(user, *letters("A" * MAX_STEPS))
    user.press("Add a text step")
    assert set(titles(user)) == {"A"}
    assert "at most 200" in user.find("Notice").text().replace("\xa0", " ")


def test_a_new_step_shows_only_what_its_author_used(user):
    user.keys("K", "Ctrl+L", "Esc", "PgDown")
    assert first_step(user).controls == ("k",)
    assert [readout.value for readout in user.page.readouts] == ["6"]


def test_an_untouched_view_gives_a_step_with_no_controls():
    for step in built_in_lesson():
        assert step_showing(Scene(step.scene.view), None).controls == ()
        assert unknown_names_in_step(step_showing(step.scene, None)) == []


def test_a_step_retaken_in_another_view_names_nothing_of_the_old_one(user):
    user.keys("K", "Ctrl+L", "Ctrl+3")
    user.press("Retake")
    assert first_step(user).scene.view.startswith("curse")
    assert unknown_names_in_step(first_step(user)) == []


def test_a_text_step_is_drawn_as_it_is_typed(user):
    user.keys("Ctrl+Shift+L")
    user.press("Add a text step")
    sample, before = first_step(user), user.pixels()
    field = go_to_the_start_of(user, "Text of the step")
    user.keys("Ctrl+A")
    QTest.keyClicks(field, "# Risk")
    assert user.scene.slides.text == first_step(user).scene.slides.text == "# Risk"
    assert (user.pixels() != before).any()
    assert field.hasFocus()
    assert user.window.player.unkept == []
    assert not any(map(user.find_all, ["Question", "Live figures", "Play the animation"]))
    user.press("Undo")
    assert first_step(user) == sample


def test_a_step_is_ticked_as_an_extra(user):
    edit(user, *letters("AB"))
    click_row(user, "Steps", "2. B")
    user.press("Extra")
    assert [step.extra for step in user.window.store.own.lesson] == [False, True]
    assert user.find("Steps").item(1).text() == "1.1. B  (extra)"


def test_a_released_caption_looks_the_same_once_edited_and_then_takes_markup(user):
    edit(user, Step(Scene(), "One", "Pay $x$ for **{k}**", plain=True))
    user.settle()
    before = user.find("Step text").grab().toImage()
    field = go_to_the_start_of(user, "Step caption")
    QTest.keyClicks(field, "a")
    user.keys("Backspace")
    user.settle()
    assert user.find("Step text").grab().toImage() == before
    QTest.keyClicks(field, "**Now** ")
    user.settle()
    assert user.find("Step text").text().replace("\xa0", " ") == "Now Pay $x$ for **5**"


@pytest.mark.parametrize("formula", [r"$\frac{training_error}{n}$", r"$\text{Training error}$"])
def test_braces_in_a_formula_are_no_figures(user, formula):
    edit(user, Step(Scene(), "One", formula + " {training_error}"))
    field = go_to_the_start_of(user, "Step caption")
    assert field.toPlainText() == formula + " {Training error}"
    QTest.keyClicks(field, "So ")
    assert first_step(user).text == f"So {formula} {{training_error}}"


def test_a_step_that_sweeps_k_shows_k(user):
    user.press("Sweep: Sweep k")
    user.keys("Ctrl+L")
    assert "k" in first_step(user).omitted
    user.press("Play the animation")
    assert first_step(user).play
    assert "k" not in first_step(user).omitted


def test_an_opened_lecture_is_offered_in_place_of_the_built_in_lesson(user, tmp_path):
    write_scene(tmp_path / "talk.knn", Scene(lesson=tuple(letters("AB"))))
    user.window.open(tmp_path / "talk.knn")
    user.settle()
    assert not user.find_all("Take the lesson")
    user.press("Your lesson")
    assert user.window.player.step.title == "A"
