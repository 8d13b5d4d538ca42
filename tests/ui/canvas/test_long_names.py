"""A long name is cut short, and takes nothing from the names beside it."""

import pytest
from PySide6.QtGui import QImage, QPainter

from knngui.scene.base import Box
from knngui.ui.canvas.headline import Headline
from knngui.ui.plot.frame import Frame
from knngui.ui.plot.marks import CardTable, Key
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.page import Readout
from knngui.ui.theme import Theme

LONG, SHORT = "W" * 200, ("Setosa", "Blue", "Green", "Gentoo", "Adelie")
NAMES = (*SHORT[:3], LONG, *SHORT[3:], LONG)


class Recorder(QPainter):
    def __init__(self, image):
        super().__init__(image)
        self.written = {}

    def drawText(self, at, text):
        self.written[text] = self.fontMetrics().boundingRect(text).translated(at.toPoint())


@pytest.mark.parametrize(
    "mark",
    [
        Headline([Readout("Error", "5%", None)], [Key(name, "#000000") for name in NAMES], None),
        Headline([Readout(name, "5%", None) for name in NAMES], [], None),
        CardTable((), [NAMES]),
    ],
    ids=["legend", "figures", "table"],
)
def test_short_names_stay_whole_and_apart_beside_long_ones(qapp, mark):
    image = QImage(700, 60, QImage.Format_RGB32)
    with Recorder(image) as painter:
        mark.paint(PaintContext(painter, Frame(Box(0, 700, 60, 0), 0, 0, 700, 60), Theme()))
    assert set(SHORT) <= set(painter.written)
    assert any(text.startswith("W") and "…" in text for text in painter.written)
    for text, rect in painter.written.items():
        assert 0 <= rect.left() < rect.right() <= 700
        assert [other for other, r in painter.written.items() if r.contains(rect.center())] == [
            text
        ]
