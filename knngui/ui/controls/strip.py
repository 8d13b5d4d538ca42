"""A plain widget with no axes, for a headline, a caption or a small drawing.

The widget paints *marks*, which are the shapes and words of `ui/plot/marks`.
"""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from knngui.scene.base import Box
from knngui.text.speech import signs_in_words
from knngui.ui.controls.base import name_label
from knngui.ui.jobs.same import same
from knngui.ui.plot.frame import Frame
from knngui.ui.plot.marks import Mark
from knngui.ui.plot.marks.context import PaintContext, paint_marks
from knngui.ui.theme import Theme


class Strip(QLabel):
    """A widget that paints marks, in pixels from its top left corner.

    The widget is a `QLabel` only so that screen readers find its text, which is never painted.
    """

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        name_label(self, name)
        # The length of the unpainted text must not decide the widget's width.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._marks: Sequence[Mark] = ()
        self._theme = Theme()

    def display(self, marks: Sequence[Mark], theme: Theme, text: str) -> None:
        """Show these marks, with `text` for screen readers. Unchanged marks are not repainted."""
        if not same((marks, theme), (self._marks, self._theme)):
            self._marks = marks
            self._theme = theme
            self.setText(text)
            self.setAccessibleName(signs_in_words(text))
            self.update()

    def draw(self, painter: QPainter) -> None:
        """Paint the marks with any painter, on the screen or into a file."""
        # This is the number of real pixels to one of Qt's pixels, such as 2 on a sharp screen.
        ratio = painter.deviceTransform().m11()
        width, height = max(1, self.width()), max(1, self.height())
        # A `Frame` turns the marks' coordinates into pixels. Here they are pixels already.
        box = Box(left=0, right=width, bottom=height, top=0)
        frame = Frame(box, left=0, top=0, width=width, height=height, ratio=ratio)
        paint_marks(PaintContext(painter, frame, self._theme), self._marks)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter)
