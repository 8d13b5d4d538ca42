"""A caption keeps its author's lines, and wraps and runs as its script demands."""

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from knngui.scene.base import Box
from knngui.scene.markup import text_of
from knngui.scene.scene import Scene, Step
from knngui.ui.lesson.stage import Stage
from knngui.ui.lesson.words import StepCaption, caption_height, setting
from knngui.ui.plot.frame import Frame
from knngui.ui.plot.marks.context import PaintContext, paint_marks
from knngui.ui.theme import Theme
from tests.ui.user import pixels_of

pytestmark = pytest.mark.usefixtures("qapp")
WIDTH = 800


def stage_of(text):
    return Stage(Step(Scene(), "One", text), asking=False)


def ink_of(text, **figures):
    """Which pixels (rows, columns) of the painted caption are dark."""
    stage = stage_of(text)
    height = caption_height(stage.step, Theme(), WIDTH)
    image = QImage(WIDTH, height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        frame = Frame(Box(0, 1, 1, 0), 0, 0, WIDTH, height)
        paint_marks(PaintContext(painter, frame, Theme()), [StepCaption(stage, figures)])
    return pixels_of(image).max(axis=2) < 128


def lines_of(stage):
    paragraphs = setting(stage, Theme(), WIDTH).paragraphs
    return [text_of(line, {}) for lines in paragraphs for line in lines]


def count_lines(ink):
    inked_rows = ink.any(axis=1).astype(int)
    return np.count_nonzero(np.diff(inked_rows) == 1)


def place_of_change(text, **figures):
    """The mean column at which the caption changes when figures change from 0."""
    zeros = {"a": "0", "b": "0"}
    changed = ink_of(text, **zeros) != ink_of(text, **(zeros | figures))
    return changed.nonzero()[1].mean()


@pytest.mark.parametrize("count", [1, 3, 4, 5, 8])
def test_each_typed_line_is_a_line(count):
    assert count_lines(ink_of("\n".join(["Line"] * count))) == count


def test_very_many_lines_leave_the_picture_room_and_lose_no_word():
    stage = stage_of("\n".join(str(number) for number in range(40)))
    shown = " ".join(lines_of(stage))
    assert shown.replace("·", "").split() == stage.words.split()
    assert caption_height(stage.step, Theme(), WIDTH) < 180


@pytest.mark.parametrize("phrase", ["最近的点投票{k}次。", "𠮷😀{k}", "w"])
def test_text_without_spaces_wraps_and_keeps_its_figures_whole(phrase):
    text = phrase * (150 // len(phrase))
    lines = lines_of(stage_of(text))
    assert len(lines) > 1
    assert "".join(lines) == text
    assert sum(line.count("{k}") for line in lines) == text.count("{k}")


def test_hebrew_starts_at_the_right_and_english_at_the_left():
    hebrew, english = "ראשון {a} שני k-NN שלישי {b} סוף", "First {a} then {b} last"
    assert place_of_change(hebrew, a="7") > place_of_change(hebrew, b="7") > WIDTH / 2
    assert place_of_change(english, a="7") < place_of_change(english, b="7") < WIDTH / 2


def test_a_figure_keeps_its_own_order_amid_hebrew():
    text = "שגיאה {a} בערך"
    plain = ink_of(text, a="00 ± 00")
    value, error = (ink_of(text, a=figure) != plain for figure in ("77 ± 00", "00 ± 77"))
    assert value.nonzero()[1].mean() < error.nonzero()[1].mean()
