"""The one plot widget. pyqtgraph holds the view and the axes; the marks paint over it."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPen, QWheelEvent
from PySide6.QtWidgets import QGraphicsView, QWidget

from knngui.ui.axis import Ticks
from knngui.ui.marks import Mark
from knngui.ui.marks.easel import Easel, paint_marks
from knngui.ui.marks.labels import CurveLabels
from knngui.ui.marks.words import write, write_line
from knngui.ui.page import Plot
from knngui.ui.same import same
from knngui.ui.theme import BODY, SMALL, Theme

_ONE_LINE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine


class _TickAxis(pg.AxisItem):  # type: ignore[misc]
    """Paints without pyqtgraph's cached QPicture, which is rescaled wrongly in exported files."""

    picture: Any

    def paint(self, painter: QPainter, *_: object) -> None:
        if self.picture is None:
            painter.setFont(self.style["tickFont"])
            self.picture = self.generateDrawSpecs(painter)
        if self.picture is not None:
            painter.setFont(self.style["tickFont"])
            for pen, start, end in self.picture[1]:
                painter.setPen(pen)
                painter.drawLine(start, end)
            painter.setPen(self.textPen())
            for rect, flags, text in self.picture[2]:
                painter.drawText(rect, int(flags), text)


class Canvas(pg.PlotWidget):  # type: ignore[misc]
    """Shows one `Plot`. It emits its input, as `touched(canvas, event)`, and acts on none."""

    touched = pg.QtCore.Signal(object, object)

    def __init__(self, plot: Plot, parent: QWidget) -> None:
        axes = {side: _TickAxis(side) for side in ("left", "bottom")}
        super().__init__(parent, axisItems=axes, enableMenu=False)
        self.shown = plot
        self.crosshair: QPointF | None = None
        """The keyboard's cursor."""
        self.ringed = False
        """Whether the focus came by key, and so must be shown."""
        self.stale: QRect | None = None
        self._layout: object = None
        self._ticks: list[tuple[Ticks, str]] = []
        self.setAccessibleName(plot.name)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.plotItem.hideButtons()
        self.plotItem.disableAutoRange()

    @property
    def theme(self) -> Theme:
        return self.shown.page.theme

    def display(self, plot: Plot) -> None:
        """Take on a plot. What looks different is `stale` until the next `refresh`."""
        before, self.shown = self.shown, plot
        layout = (plot.geometry, plot.frame, plot.axes, plot.title, self.theme)
        if not same(layout, self._layout):
            if before.page.theme != self.theme or self._layout is None:
                self._restyle()
            self._layout = layout
            self._lay_out()
            self.stale = self.rect()
        elif self.stale is None and not same(before.marks, plot.marks):
            self.stale = plot.frame.rect.toRect()

    def refresh(self) -> None:
        if self.stale is not None:
            self.viewport().update(self.stale)
            self.stale = None

    def _restyle(self) -> None:
        theme = self.theme
        self.setBackground(theme.colours.paper)
        for side in ("left", "bottom"):
            axis = self.plotItem.getAxis(side)
            axis.setPen(QPen(QColor(theme.colours.edge), theme.scale))
            axis.setTextPen(QPen(QColor(theme.colours.muted)))
            axis.setStyle(
                tickFont=theme.font(SMALL),
                tickLength=theme.px(4),
                tickTextOffset=theme.px(3),
                tickAlpha=255,
                hideOverlappingLabels=False,
                textFillLimits=[(0, 9)],
            )

    def _lay_out(self) -> None:
        plot, item, px = self.shown, self.plotItem, self.theme.px
        frame, (_, _, width, height) = plot.frame, plot.geometry
        self.setGeometry(*plot.geometry)
        self._ticks = []
        if plot.axes:
            rooms = frame.width // px(62), frame.height // px(36)
            self._ticks = [axis.marked(room) for axis, room in zip(plot.axes, rooms, strict=True)]
        for index, side in enumerate(("bottom", "left")):
            item.getAxis(side).setTicks([list(self._ticks[index][0]) if plot.axes else []])
        item.getAxis("left").setWidth(frame.left)
        item.getAxis("bottom").setHeight(max(0, height - frame.top - frame.height))
        item.layout.setContentsMargins(0, frame.top, max(0, width - frame.left - frame.width), 0)
        item.layout.activate()
        item.vb.setRange(xRange=frame.box[:2], yRange=frame.box[2:], padding=0)

    def draw(self, painter: QPainter, ratio: float, vector: bool = False) -> None:
        """Paint the whole canvas elsewhere, as for a file."""
        for side in ("left", "bottom"):
            axis = self.plotItem.getAxis(side)
            painter.translate(axis.scenePos())
            axis.paint(painter)
            painter.translate(-axis.scenePos())
        easel = Easel(painter, self.shown.frame, self.theme, vector)
        self._paint(easel)
        self._paint_titles(easel)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        painter.save()
        try:
            painter.resetTransform()
            easel = Easel(painter, self.shown.frame, self.theme)
            self._paint(easel)
            if not easel.frame.rect.adjusted(-3, -3, 3, 3).contains(rect):
                self._paint_titles(easel)
            self._paint_focus(easel)
        finally:
            painter.restore()

    def _paint(self, easel: Easel) -> None:
        plot, painter, rect = self.shown, easel.painter, easel.frame.rect
        if plot.gridded:
            self._paint_grid(easel)
        marks: list[Mark] = [*plot.marks, CurveLabels(plot.marks)]
        painter.save()
        try:
            painter.setClipRect(rect)
            paint_marks(easel, marks)
        finally:
            painter.restore()
        if plot.axes:
            painter.setPen(QPen(QColor(self.theme.colours.edge), round(self.theme.scale)))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect)

    def _paint_grid(self, easel: Easel) -> None:
        rect, box = easel.frame.rect, easel.frame.box
        across, down = easel.frame.pixel
        xs = [rect.left() + (at - box.left) / across for at, _ in self._ticks[0][0]]
        ys = [rect.top() + (at - box.top) / down for at, _ in self._ticks[1][0]]
        lines = [QLineF(x, rect.top(), x, rect.bottom()) for x in xs]
        lines += [QLineF(rect.left(), y, rect.right(), y) for y in ys]
        easel.painter.setPen(QPen(QColor(self.theme.colours.grid), 1))
        easel.painter.drawLines([line for line in lines if rect.contains(line.center())])

    def _paint_titles(self, easel: Easel) -> None:
        theme, rect, painter = self.theme, easel.frame.rect, easel.painter
        ink, line = theme.colours.ink, theme.px(22)
        if title := self.shown.title:
            font = theme.font(15, bold=True)
            painter.setFont(font)
            spill = painter.fontMetrics().horizontalAdvance(title) - (self.width() - rect.left())
            left = max(theme.px(16), rect.left() - max(0, spill))
            above = QRectF(left, rect.top() - theme.px(25), self.width() - left, line)
            write_line(easel, above, title, font, ink)
        if self._ticks:
            below = QRectF(rect.left(), rect.bottom() + theme.px(24), rect.width(), line)
            write(easel, below, self._ticks[0][1], theme.font(BODY - 1), ink, _ONE_LINE)
            painter.save()
            metrics = QFontMetricsF(theme.font(SMALL))
            widest = max(
                (metrics.horizontalAdvance(text) for _, text in self._ticks[1][0]), default=0
            )
            painter.translate(max(0, rect.left() - widest - theme.px(36)), rect.center().y())
            painter.rotate(-90)
            reach = min(rect.center().y(), self.height() - rect.center().y())
            beside = QRectF(-reach, 0, 2 * reach, line)
            write(easel, beside, self._ticks[1][1], theme.font(BODY - 1), ink, _ONE_LINE)
            painter.restore()

    def _paint_focus(self, easel: Easel) -> None:
        if not self.hasFocus() or not (self.ringed or self.crosshair):
            return
        easel.painter.setPen(easel.pen(self.theme.colours.accent, 2))
        easel.painter.setBrush(Qt.BrushStyle.NoBrush)
        easel.painter.drawRect(easel.frame.rect)
        if self.crosshair is not None:
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                arm = QPointF(dx, dy) * self.theme.px(6)
                easel.painter.drawLine(self.crosshair + arm, self.crosshair + arm * 3.0)

    def _forward(self, event: QMouseEvent | QWheelEvent | QKeyEvent | QEvent) -> None:
        self.touched.emit(self, event)

    mousePressEvent = mouseDoubleClickEvent = mouseMoveEvent = mouseReleaseEvent = _forward
    wheelEvent = keyPressEvent = leaveEvent = focusInEvent = focusOutEvent = _forward
