"""pyqtgraph's axis, in the theme's type and with the wording of an `Axis`."""

import html
from typing import Any, Literal

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QStyleOptionGraphicsItem

from knngui.ui.plot.axis import Axis
from knngui.ui.plot.marks.words import elided, fitted
from knngui.ui.plot.page import Plot
from knngui.ui.theme import BODY, SMALL, Theme


class AxisItem(pg.AxisItem):  # type: ignore[misc]
    """Follows a view box, and lies in the margin that the plot leaves beside it."""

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
        theme, rect, (width, height) = plot.page.theme, plot.frame.rect, plot.geometry[2:]
        upright = self.orientation == "left"
        length = (rect.height() if upright else rect.width()) / (theme.scale * theme.lettering)
        ticks, title = axis.marked(lambda low, high: self.tickValues(low, high, length)[0], length)
        self.setTicks([ticks])
        if upright:
            room = 2 * min(rect.center().y(), height - rect.center().y())
            metrics = QFontMetricsF(theme.font(SMALL * theme.lettering))
            widest = max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)
            rect.setRight(rect.left())
            rect.setLeft(max(0, rect.left() - widest - theme.px(33 * theme.lettering)))
        else:
            room = 2 * min(rect.center().x(), width - rect.center().x())
            rect.setTop(rect.bottom())
            rect.setHeight(theme.px(39 * theme.lettering))
        if (style := (theme, plot.gridded, title, room)) != self._style:
            self._style = style
            self._restyle(*style)
        elif rect == self.geometry():
            return
        self.setMinimumSize(rect.size())
        self.setMaximumSize(rect.size())
        self.setGeometry(rect)
        self.resizeEvent()  # It centres the title.

    def _restyle(self, theme: Theme, gridded: bool, title: str, room: float) -> None:
        colours, font = theme.colours, fitted(theme.font((BODY - 1) * theme.lettering), title, room)
        pen = QPen(QColor(colours.grid), 1) if gridded else border_pen(theme)
        self.setStyle(tickFont=theme.font(SMALL * theme.lettering), tickLength=theme.px(4))
        self.setStyle(tickTextOffset=theme.px(3))
        self.setGrid(255 if gridded else False)
        self.setPen(None)
        self.setTickPen(pen)
        self.setTextPen(colours.muted)
        self.label.setFont(font)
        text = html.escape(elided(font, title, room))
        self.setLabel(text, **{"color": colours.ink, "white-space": "pre"})

    def boundingRect(self) -> QRectF:
        """pyqtgraph drops a label that leaves this, as the first and the last would."""
        rect: QRectF = super().boundingRect()
        return rect.adjusted(-200, -50, 200, 50)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, *_: object) -> None:
        """pyqtgraph replays a `QPicture`, which takes its size from the screen, even in a file."""
        inside = self.mapRectFromItem(self.linkedView(), self.linkedView().rect())
        if not self.grid and inside.adjusted(-3, -3, 3, 3).contains(option.exposedRect):
            return  # Only the marks have changed, as in a drag.
        if self.picture is None:
            line, strokes, labels = self.generateDrawSpecs(painter)
            edge = self.scene().width() - self.x()
            for rect, _, _ in labels:
                rect.moveRight(min(rect.right(), edge))
            self.picture = line, strokes, labels
        painter.setClipRect(self.boundingRect())  # Qt's SVG still has that of the item before.
        self.drawPicture(painter, *self.picture)


def border_pen(theme: Theme) -> QPen:
    """Unlike pyqtgraph's own pens, it grows with the picture in a file."""
    return QPen(QColor(theme.colours.edge), round(theme.scale))
