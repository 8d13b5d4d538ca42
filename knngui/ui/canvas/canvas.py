"""The one plot widget. pyqtgraph holds the view; the axes and the marks paint over it."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QGraphicsView, QWidget

from knngui.ui.canvas.axes import Axes
from knngui.ui.jobs.same import same
from knngui.ui.plot.marks import Mark
from knngui.ui.plot.marks.context import PaintContext, paint_marks
from knngui.ui.plot.marks.labels import CurveLabels
from knngui.ui.plot.page import Plot
from knngui.ui.theme import Theme


class Canvas(pg.PlotWidget):  # type: ignore[misc]
    """Shows one `Plot`. It emits its input, as `touched(canvas, event)`, and acts on none."""

    touched = pg.QtCore.Signal(object, object)

    def __init__(self, plot: Plot, parent: QWidget) -> None:
        super().__init__(parent, enableMenu=False)
        self.shown = plot
        self.crosshair: QPointF | None = None
        """The keyboard's cursor."""
        self.ringed = False
        """Whether the focus came by key, and so must be shown."""
        self.stale: QRect | None = None
        self._layout: object = None
        self._axes = Axes.of(plot)
        self.setAccessibleName(plot.name)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        # On a screen scaled by a fraction, Qt's own fill shows along two edges.
        self.viewport().setAutoFillBackground(False)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.plotItem.hideButtons()
        # pyqtgraph's own axes are slow to follow a pan, and scale badly in files.
        for side in ("left", "bottom"):
            self.plotItem.getAxis(side).unlinkFromView()
            self.plotItem.hideAxis(side)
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
                self.setBackground(self.theme.colours.paper)
            self._layout = layout
            self._lay_out()
            self.stale = self.rect()
        elif self.stale is None and not same(before.marks, plot.marks):
            self.stale = plot.frame.rect.toRect()

    def refresh(self) -> None:
        if self.stale is not None:
            self.viewport().update(self.stale)
            self.stale = None

    def _lay_out(self) -> None:
        plot, item = self.shown, self.plotItem
        frame, (_, _, width, height) = plot.frame, plot.geometry
        self.setGeometry(*plot.geometry)
        self._axes = Axes.of(plot)
        right, below = width - frame.left - frame.width, height - frame.top - frame.height
        item.layout.setContentsMargins(frame.left, frame.top, max(0, right), max(0, below))
        item.layout.activate()
        item.vb.setRange(xRange=frame.box[:2], yRange=frame.box[2:], padding=0)

    def draw(self, painter: QPainter, ratio: float, vector: bool = False) -> None:
        """Paint the whole canvas elsewhere, as for a file."""
        context = PaintContext(painter, self.shown.frame, self.theme, vector)
        self._axes.paint_margins(context)
        self._paint_inside(context)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        painter.save()
        try:
            painter.resetTransform()
            context = PaintContext(painter, self.shown.frame, self.theme)
            if not context.frame.rect.adjusted(-3, -3, 3, 3).contains(rect):
                self._axes.paint_margins(context)
            self._paint_inside(context)
            self._paint_focus(context)
        finally:
            painter.restore()

    def _paint_inside(self, context: PaintContext) -> None:
        plot, painter = self.shown, context.painter
        if plot.gridded:
            self._axes.paint_grid(context)
        marks: list[Mark] = [*plot.marks, CurveLabels(plot.marks)]
        painter.save()
        try:
            painter.setClipRect(context.frame.rect)
            paint_marks(context, marks)
        finally:
            painter.restore()
        self._axes.paint_border(context)

    def _paint_focus(self, context: PaintContext) -> None:
        if not self.hasFocus() or not (self.ringed or self.crosshair):
            return
        context.painter.setPen(context.pen(self.theme.colours.accent, 2))
        context.painter.setBrush(Qt.BrushStyle.NoBrush)
        context.painter.drawRect(context.frame.rect)
        if self.crosshair is not None:
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                arm = QPointF(dx, dy) * self.theme.px(6)
                context.painter.drawLine(self.crosshair + arm, self.crosshair + arm * 3.0)

    def _forward(self, event: QMouseEvent | QWheelEvent | QKeyEvent | QEvent) -> None:
        self.touched.emit(self, event)

    mousePressEvent = mouseDoubleClickEvent = mouseMoveEvent = mouseReleaseEvent = _forward
    wheelEvent = keyPressEvent = leaveEvent = focusInEvent = focusOutEvent = _forward
