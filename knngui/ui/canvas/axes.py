"""Paints a plot's axis with pyqtgraph, in the theme's fonts and with the ticks of an `Axis`.

A *canvas* is the widget of one plot. The plot's *frame* is the rectangle in which its *marks*, such
as dots and curves, are painted. The axes lie in the margins round the frame. pyqtgraph's *view box*
holds the range of the data that is in view.

The *theme* holds the colours and sizes. `theme.px` enlarges a length to suit the window, and
`theme.lettering` is a further factor for text on a projector.
"""

import html
from typing import Any, Literal

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QStyleOptionGraphicsItem

from knngui.ui.plot.axis import Axis, Ticks
from knngui.ui.plot.marks.words import elided, fitted
from knngui.ui.plot.page import Plot
from knngui.ui.theme import BODY, SMALL, Theme


class AxisItem(pg.AxisItem):  # type: ignore[misc]
    """One axis of a canvas, which lies in the margin beside the plot and follows its range."""

    picture: Any
    """The axis's line, ticks and labels, ready to paint. pyqtgraph sets it to None at a change."""

    def __init__(self, side: Literal["bottom", "left"], view_box: pg.ViewBox) -> None:
        super().__init__(side, linkView=view_box)
        self._style: object = None
        """The arguments of the last `_restyle`, which is not repeated while they stay the same."""
        # With this flag, Qt tells `paint` which part needs painting, in `option.exposedRect`.
        self.setFlag(self.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.enableAutoSIPrefix(False)  # pyqtgraph must not rescale the labels, as in 1000 = 1 k.
        self.setZValue(view_box.zValue() - 1)  # The grid lies under the marks.
        # Only the main ticks are painted, fully opaque, and the labels never widen the margin.
        self.setStyle(maxTickLevel=0, tickAlpha=255, autoExpandTextSpace=False)
        # A density above 1 gives more ticks than pyqtgraph would choose by itself.
        self.setTickDensity(1.45 if side == "left" else 1.3)

    def display(self, axis: Axis, plot: Plot) -> None:
        """Show the ticks and the title of `axis`, and move this item into the plot's margin."""
        theme = plot.page.theme
        frame = plot.frame.rect
        _, _, width, height = plot.geometry
        upright = self.orientation == "left"
        # The length is measured as if the text had its usual size, so larger text gets fewer ticks.
        length = (frame.height() if upright else frame.width()) / (theme.scale * theme.lettering)
        # pyqtgraph offers several lists of round values for ticks. The first has the widest gaps.
        ticks, title = axis.marked(lambda low, high: self.tickValues(low, high, length)[0], length)
        self.setTicks([ticks])

        # The title is centred on the frame, so the canvas's nearer edge limits its room.
        if upright:
            room = 2 * min(frame.center().y(), height - frame.center().y())
            rect = _margin_at_the_left(frame, theme, ticks)
        else:
            room = 2 * min(frame.center().x(), width - frame.center().x())
            margin_height = theme.px(39 * theme.lettering)  # Room for the labels and the title.
            rect = QRectF(frame.left(), frame.bottom(), frame.width(), margin_height)
        style = (theme, plot.gridded, title, room)
        if style != self._style:
            self._style = style
            self._restyle(theme, plot.gridded, title, room)
        elif rect == self.geometry():
            return
        self.setMinimumSize(rect.size())
        self.setMaximumSize(rect.size())
        self.setGeometry(rect)
        self.resizeEvent()  # pyqtgraph centres the title in this method.

    def _restyle(self, theme: Theme, gridded: bool, title: str, room: float) -> None:
        """Set the fonts, the pens and the grid, and fit the title into `room` pixels."""
        colours = theme.colours
        font = fitted(theme.font((BODY - 1) * theme.lettering), title, room)
        pen = QPen(QColor(colours.grid), 1) if gridded else border_pen(theme)
        self.setStyle(tickFont=theme.font(SMALL * theme.lettering), tickLength=theme.px(4))
        self.setStyle(tickTextOffset=theme.px(3))
        self.setGrid(255 if gridded else False)  # 255 is the grid's opacity: solid.
        self.setPen(None)
        self.setTickPen(pen)
        self.setTextPen(colours.muted)
        self.label.setFont(font)
        text = html.escape(elided(font, title, room))
        self.setLabel(text, **{"color": colours.ink, "white-space": "pre"})

    def boundingRect(self) -> QRectF:
        """Return the rectangle in which the axis may paint, with generous room on every side.

        pyqtgraph drops labels that pass this rectangle, as the first and the last label would.
        """
        rect: QRectF = super().boundingRect()
        return rect.adjusted(-200, -50, 200, 50)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, *_: object) -> None:
        """Paint the ticks and their labels directly.

        pyqtgraph would record the painting in a `QPicture` and replay it. But such a recording
        takes its sizes from the screen, which is wrong for an exported file.
        """
        inside = self.mapRectFromItem(self.linkedView(), self.linkedView().rect())
        if not self.grid and inside.adjusted(-3, -3, 3, 3).contains(option.exposedRect):
            return  # Only the inside of the frame needs painting, and this axis has no grid there.
        if self.picture is None:
            line, strokes, labels = self.generateDrawSpecs(painter)
            edge = self.scene().width() - self.x()
            for rect, _, _ in labels:  # No label may pass the canvas's right edge.
                rect.moveRight(min(rect.right(), edge))
            self.picture = line, strokes, labels
        # The clip is the area to which painting is limited. Without this line, Qt's SVG writer
        # would keep the clip of the item that was painted before.
        painter.setClipRect(self.boundingRect())
        self.drawPicture(painter, *self.picture)


def _margin_at_the_left(frame: QRectF, theme: Theme, ticks: Ticks) -> QRectF:
    """Return the rectangle beside a frame that holds these ticks' labels, and a title."""
    metrics = QFontMetricsF(theme.font(SMALL * theme.lettering))
    widest_label = max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)
    room_for_title = theme.px(33 * theme.lettering)
    left = max(0, frame.left() - widest_label - room_for_title)
    return QRectF(left, frame.top(), frame.left() - left, frame.height())


def border_pen(theme: Theme) -> QPen:
    """Make the pen for a plot's border.

    Its line grows with the picture in an exported file, which the lines of pyqtgraph's pens do not.
    """
    return QPen(QColor(theme.colours.edge), round(theme.scale))
