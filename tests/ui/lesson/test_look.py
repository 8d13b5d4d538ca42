"""The picture dominates a step, and its one caption holds still."""

import pytest

from knngui.scene.scene import Scene, Step
from knngui.ui.lesson.stage import Stage
from knngui.ui.lesson.words import StepCaption
from knngui.ui.theme import Theme
from tests.ui.user import pixels_of

TEXT = "It errs on {training_error} of its points. " * 4
STEP = Step(Scene(), "One", TEXT, "x^2", "Well?", controls=("k", "playback"))


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
@pytest.mark.parametrize("presenting", [False, True])
def test_the_picture_has_most_of_the_window_and_stays_put(user, size, presenting):
    user.arrange(lesson=(STEP,))
    user.keys("F5" if presenting else "PgDown")
    user.window.resize(*size)
    user.settle()
    asked = user.canvas().geometry()
    user.keys("PgDown", "K")
    user.settle()
    assert (user.window.size().toTuple(), user.canvas().geometry()) == (size, asked)
    assert asked.width() * asked.height() > 0.6 * size[0] * size[1]


def test_there_is_one_caption(user):
    user.arrange(lesson=(STEP.but(question=""), Step(Scene(), "No words")))
    for key, of_the_step in (("PgDown", True), ("Ctrl+2", False), ("PgDown", False)):
        user.keys(key)
        assert bool(user.page.sentence) != of_the_step
        assert bool(user.find_all("Step text")) == of_the_step


def test_a_figure_that_grows_moves_no_word_on_another_line(user):
    user.arrange(lesson=(Step(Scene(), "One", "{k} " + "and so on " * 24),))
    user.keys("PgDown")
    user.settle()
    strip, pictures = user.find("Step text"), []
    for figure in ("1", "1,000 ± 200, which is very long"):
        strip.display(
            [StepCaption(Stage(user.window.player.step, False), {"k": figure})], Theme(), ""
        )
        pictures.append(pixels_of(strip.grab().toImage()))
    (changed,) = (pictures[0] != pictures[1]).any(axis=(1, 2)).nonzero()
    assert 0 < changed.max() < strip.height() / 2


@pytest.mark.parametrize("width", [1024, 1280])
def test_the_editor_stands_beside_the_picture_and_shows_titles_not_ids(user, width):
    user.window.resize(width, 768)
    user.arrange(lesson=(STEP,))
    user.keys("PgDown", "Ctrl+Shift+L")
    user.settle()
    editor, canvas = user.find("Lesson editor"), user.canvas()
    assert (
        canvas.mapToGlobal(canvas.rect().topRight()).x()
        < editor.mapToGlobal(editor.rect().topLeft()).x()
    )
    assert canvas.width() > width / 2
    caption = user.find("Step caption")
    assert caption.toPlainText().startswith("It errs on {Training error}")
    caption.clear()
    user.choose("Live figures", "Leave-one-out error")
    assert caption.toPlainText() == "{Leave-one-out error}"
    assert user.window.store.own.lesson[0].text == "{leave_one_out_error}"


def test_a_plot_that_is_left_out_gives_its_room_to_the_others(user):
    whole = Step(Scene("curse.surface"), "One", "Words.")
    user.arrange(lesson=(whole, whole.but(scene=whole.scene.but(), omitted=("table_card",))))
    heights = []
    for _ in range(2):
        user.keys("PgDown")
        heights.append({plot.id: plot.geometry[3] for plot in user.page.plots})
    assert heights[0]["share_chart"] < heights[1]["share_chart"] == heights[1]["canvas"]
