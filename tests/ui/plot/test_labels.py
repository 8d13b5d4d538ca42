import numpy as np
from PySide6.QtGui import QImage, QPainter

from knngui.scene.base import Box
from knngui.ui.plot.frame import Frame
from knngui.ui.plot.marks import InfiniteLine, Text
from knngui.ui.plot.marks.context import PaintContext, paint_marks
from knngui.ui.plot.marks.labels import CurveLabels
from knngui.ui.theme import Theme
from tests.ui.user import pixels_of


def inked(marks):
    image = QImage(400, 200, QImage.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        paint_marks(PaintContext(painter, Frame(Box(0, 1, 0, 1), 0, 0, 400, 200), Theme()), marks)
    return (pixels_of(image) < 200).any(axis=2)


def test_a_line_s_label_keeps_clear_of_text(qapp):
    rule = InfiniteLine("y", 0.5, "#000000", label="Bayes error")
    text = Text((1, 0.5), "in the\nway of\nthe label", anchor=(1, 0.5))
    assert (inked([CurveLabels([rule])]) & inked([text])).any()
    columns = np.flatnonzero(inked([CurveLabels([rule, text])]).any(axis=0))
    assert columns.max() < np.flatnonzero(inked([text]).any(axis=0)).min()
