"""Paints a plot's axis with pyqtgraph, in the theme's type and with the ticks of an `Axis`."""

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
    """What to paint. pyqtgraph sets it to None at every change."""

    def __init__(self, side: Literal["bottom", "left"], view_box: pg.ViewBox) -> None:
        super().__init__(side, linkView=view_box)
        self._style: object = None
        self.setFlag(self.GraphicsItemFlag.ItemUsesExtendedStyleOption)  # For `exposedRect`.
        self.enableAutoSIPrefix(False)
        self.setZValue(view_box.zValue() - 1)  # The grid lies under the marks.
        self.setStyle(maxTickLevel=0, tickAlpha=255, autoExpandTextSpace=False)
        self.setTickDensity(1.45 if side == "left" else 1.3)

    def display(self, axis: Axis, plot: Plot) -> None:
        """Take on an axis's ticks and title, and move into the plot's margin."""
        theme = plot.page.theme
        frame = plot.frame.rect
        _, _, width, height = plot.geometry
        upright = self.orientation == "left"
        length = (frame.height() if upright else frame.width()) / (theme.scale * theme.lettering)
        # pyqtgraph offers several levels of round values. The first is the coarsest.
        ticks, title = axis.marked(lambda low, high: self.tickValues(low, high, length)[0], length)
        self.setTicks([ticks])

        # The title is centred on the frame, so the canvas's nearer edge limits its room.
        if upright:
            room = 2 * min(frame.center().y(), height - frame.center().y())
            rect = _margin_at_the_left(frame, theme, ticks)
        else:
            room = 2 * min(frame.center().x(), width - frame.center().x())
            margin_height = theme.px(39 * theme.lettering)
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
        self.resizeEvent()  # It centres the title.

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
        """Enlarge pyqtgraph's rectangle, or it would drop the first and the last label."""
        rect: QRectF = super().boundingRect()
        return rect.adjusted(-200, -50, 200, 50)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, *_: object) -> None:
        """Paint the ticks and their labels directly.

        pyqtgraph would replay a `QPicture`, which takes its size from the screen, even in a file.
        """
        inside = self.mapRectFromItem(self.linkedView(), self.linkedView().rect())
        if not self.grid and inside.adjusted(-3, -3, 3, 3).contains(option.exposedRect):
            return  # Only the marks have changed, as in a drag.
        if self.picture is None:
            line, strokes, labels = self.generateDrawSpecs(painter)
            edge = self.scene().width() - self.x()
            for rect, _, _ in labels:  # No label may pass the canvas's right edge.
                rect.moveRight(min(rect.right(), edge))
            self.picture = line, strokes, labels
        painter.setClipRect(self.boundingRect())  # Qt's SVG still has that of the item before.
        self.drawPicture(painter, *self.picture)


def _margin_at_the_left(frame: QRectF, theme: Theme, ticks: Ticks) -> QRectF:
    """Return the rectangle beside a frame that holds these ticks' labels, and a title."""
    metrics = QFontMetricsF(theme.font(SMALL * theme.lettering))
    widest_label = max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)
    room_for_title = theme.px(33 * theme.lettering)
    left = max(0, frame.left() - widest_label - room_for_title)
    return QRectF(left, frame.top(), frame.left() - left, frame.height())


def border_pen(theme: Theme) -> QPen:
    """Make the pen for a plot's border. Unlike pyqtgraph's pens, it scales in a file."""
    return QPen(QColor(theme.colours.edge), round(theme.scale))
