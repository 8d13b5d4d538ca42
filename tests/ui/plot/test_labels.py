import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter

from knngui.scene.base import Box
from knngui.ui.plot.frame import Frame
from knngui.ui.plot.marks import Curve, InfiniteLine, Text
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


def placed(marks, width=400):
    """Each label's rectangle and font."""
    context = PaintContext(None, Frame(Box(0, 1, 0, 1), 0, 0, width, 200), Theme())
    return {line.label: (rect, font) for line, rect, font in CurveLabels(marks).placed(context)}


def test_labels_stand_where_their_curves_can_be_told_apart(qapp):
    x = np.linspace(0, 1, 50)
    falling = Curve(x, 0.5 + 0.4 * np.exp(-8 * x), "#000000", label="vote of k")
    floor = InfiniteLine("y", 0.5, "#000000", label="Bayes error")
    for marks in ([falling, floor], [floor, falling]):
        labels = placed(marks)
        assert labels["vote of k"][0].bottom() < 100 < labels["Bayes error"][0].top()


def test_labels_at_the_ends_keep_their_curves_order_apart_and_inside(qapp):
    rng = np.random.default_rng(0)
    for _ in range(50):
        ends = rng.normal(rng.random(), 0.05, rng.integers(1, 7)).clip(0, 1)
        curves = [
            Curve([0, 0.8], [0.5, end], "#000000", label=f"k = {index}", label_at="end")
            for index, end in enumerate(ends)
        ]
        labels = placed(curves)
        rects = [labels[f"k = {index}"][0] for index in np.argsort(-ends, kind="stable")]
        edges = [0, *(edge for rect in rects for edge in (rect.top(), rect.bottom())), 200]
        assert (np.diff(edges) > -1e-6).all()
        assert all(320 < rect.left() < rect.right() < 400 for rect in rects)


@pytest.mark.parametrize("width", [130, 400])
def test_a_label_is_wrapped_and_not_cut_on_a_narrow_plot(qapp, width):
    label = "always the commonest class"
    rect, font = placed([InfiniteLine("y", 0.5, "#000000", label=label)], width)[label]
    needed = QFontMetricsF(font).boundingRect(rect, Qt.TextWordWrap, label)
    assert needed.width() <= rect.width() <= width
    assert needed.height() <= rect.height()


def test_a_line_s_label_keeps_clear_of_text(qapp):
    rule = InfiniteLine("y", 0.5, "#000000", label="Bayes error")
    text = Text((1, 0.5), "in the\nway of\nthe label", anchor=(1, 0.5))
    assert (inked([CurveLabels([rule])]) & inked([text])).any()
    columns = np.flatnonzero(inked([CurveLabels([rule, text])]).any(axis=0))
    assert columns.max() < np.flatnonzero(inked([text]).any(axis=0)).min()
