"""The widget that shows one plot: pyqtgraph's view box and axes, and an item with the marks.

The *view box* holds the range that is in view, and zooms and pans it. A *mark* is one thing on the
plot, such as a curve. Marks are painted on the *paper* (the background), from the lowest to the
topmost, inside the *frame* (the rectangle between the axes). The *backdrop* is an image of the
lowest marks, kept while they do not change.

Here, `scene()` is Qt's container of the items, and the *viewport* is the widget that it paints on.
"""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QGraphicsView, QWidget

from knngui.scene.base import Box
from knngui.ui.canvas.axes import AxisItem, border_pen
from knngui.ui.canvas.backdrop import Backdrop
from knngui.ui.jobs.same import same
from knngui.ui.plot.marks import Mark
from knngui.ui.plot.marks.context import PaintContext, paint_marks
from knngui.ui.plot.marks.labels import CurveLabels
from knngui.ui.plot.marks.words import fitted, write_line
from knngui.ui.plot.page import Plot
from knngui.ui.theme import Theme


def _paint_marks(painter: QPainter, plot: Plot, marks: Sequence[Mark]) -> None:
    """Paint some of a plot's marks, cut off at the edges of its frame."""
    painter.setClipRect(plot.frame.rect)
    paint_marks(PaintContext(painter, plot.frame, plot.page.theme), marks)


def _paint_from(painter: QPainter, plot: Plot, depth: int) -> None:
    """Paint all but a plot's lowest `depth` marks, and then its labels, border and title."""
    _, _, width, height = plot.geometry
    _paint_marks(painter, plot, [*plot.marks[depth:], CurveLabels(plot.marks)])
    # Allow painting on the whole canvas again. Qt's SVG writer would not notice if this were done
    # with `painter.restore()`.
    painter.setClipRect(QRectF(0, 0, width, height))
    if plot.axes:
        painter.setPen(border_pen(plot.page.theme))
        painter.drawRect(plot.frame.rect)
    if plot.title:
        _paint_title(painter, plot, width)


def _paint_title(painter: QPainter, plot: Plot, width: int) -> None:
    """Paint the title above the frame. A long one starts farther left, or in smaller type."""
    theme = plot.page.theme
    margin = theme.px(16)
    # The title's line is 22 pixels high, and ends 3 pixels above the frame.
    above = QRectF(0, plot.frame.top - theme.px(25), width, theme.px(22))
    font = fitted(theme.font(size=15, bold=True), plot.title, width - margin)
    left = min(plot.frame.left, width - QFontMetricsF(font).horizontalAdvance(plot.title))
    above.setLeft(max(left, margin))
    write_line(PaintContext(painter, plot.frame, theme), above, plot.title, font, theme.colours.ink)


def _unchanged(before: Sequence[Mark], after: Sequence[Mark]) -> int:
    """Count the marks that are the same in two lists, from the lowest to the first that differs."""
    count = 0
    while count < min(len(before), len(after)) and same(before[count], after[count]):
        count += 1
    return count


class MarksItem(pg.GraphicsWidget):  # type: ignore[misc]
    """The item that paints all of a plot's marks, its border and its title."""

    plot: Plot
    only_lowest: int | None = None
    """While the backdrop is drawn, the number of marks that belong to it."""

    def paint(self, painter: QPainter, *_: object) -> None:
        """Paint everything, or only the backdrop's marks while the backdrop is being drawn."""
        if self.only_lowest is None:
            _paint_from(painter, self.plot, depth=0)
        else:
            _paint_marks(painter, self.plot, self.plot.marks[: self.only_lowest])


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """The widget that shows one `Plot`.

    It acts on no input itself, but passes each event on by `input_received(canvas, event)`.
    """

    input_received = pg.QtCore.Signal(object, object)

    def __init__(self, plot: Plot, parent: QWidget) -> None:
        super().__init__(parent)
        self.shown = plot
        self.crosshair: QPointF | None = None
        """The position of the cursor that the arrow keys move, or None while it is hidden."""
        self.focused_by_key = False
        """Whether the canvas got the keyboard's focus by Tab, and not by a click."""
        self.stale: QRect | None = None
        """The part of the canvas that has changed since the last `refresh`, if any."""
        self._layout: object = None
        """All that the layout depended on when it was last made."""
        self.view_box = pg.ViewBox(enableMenu=False)
        self._axes = AxisItem("bottom", self.view_box), AxisItem("left", self.view_box)
        self._marks = MarksItem()
        self._backdrop = Backdrop()
        for item in (self.view_box, *self._axes, self._marks):
            self.addItem(item)
        self.setAccessibleName(plot.name)
        # A file that is dropped here is left to the window, which opens it.
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        # On a screen scaled by, say, 150%, Qt's own background would show along two edges.
        self.viewport().setAutoFillBackground(False)
        # The next two lines save time, by painting the paper only once. Qt need not paint the
        # widget behind this one, and need not keep its own image of the background.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        # Qt must not repaint whenever an item changes, because `refresh` decides when to do so.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)

    @property
    def theme(self) -> Theme:
        """The theme of the plot that is shown."""
        return self.shown.page.theme

    @property
    def box(self) -> Box:
        """The view box's range, in the data's units.

        A zoom or a pan changes this at once, while `shown` has the old range until `display`.
        """
        across, up = self.view_box.viewRange()
        return Box(*across, *up)

    @box.setter
    def box(self, box: Box) -> None:
        self.view_box.setRange(xRange=box[:2], yRange=box[2:], padding=0)

    def display(self, plot: Plot) -> None:
        """Make `plot` the one that is shown, and note in `stale` which part looks different.

        The screen changes only after the next `refresh`.
        """
        before = self.shown
        self.shown = plot
        self._marks.plot = plot
        layout = (plot.geometry, plot.frame, plot.axes, plot.title, self.theme)
        if plot.frame.box != self.box:  # The plot shows another range of the data.
            self.box = plot.frame.box
        if not same(layout, self._layout):
            if before.page.theme != self.theme or self._layout is None:
                self.setBackground(self.theme.colours.paper)
            self._layout = layout
            self._lay_out(plot)
            self._backdrop.follow(unchanged=0)
            self.stale = self.rect()
            return
        unchanged = _unchanged(before.marks, plot.marks)
        some_mark_changed = unchanged < max(len(before.marks), len(plot.marks))
        if some_mark_changed:
            self._backdrop.follow(unchanged)
            if self.stale is None:
                self.stale = plot.frame.rect.toRect()

    def refresh(self) -> None:
        """Ask Qt to repaint the part that has changed, if there is one."""
        if self.stale is not None:
            self.viewport().update(self.stale)
            self.stale = None

    def _lay_out(self, plot: Plot) -> None:
        """Move the canvas, its view box and its axes to where the plot wants them."""
        _, _, width, height = plot.geometry
        self.setGeometry(*plot.geometry)
        self.scene().setSceneRect(0, 0, width, height)
        self.view_box.setGeometry(plot.frame.rect)
        self._marks.resize(width, height)
        for index, item in enumerate(self._axes):
            item.setVisible(plot.axes is not None)
            if plot.axes:
                item.display(plot.axes[index], plot)

    def draw(self, painter: QPainter) -> None:
        """Paint the whole canvas with any painter, such as that of an exported file."""
        self.scene().render(painter, self.scene().sceneRect(), self.scene().sceneRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the backdrop and the marks above it. With no backdrop, let Qt paint everything."""
        if self._backdrop.depth == 0:
            super().paintEvent(event)
            return
        with QPainter(self.viewport()) as painter:
            self._backdrop.paint(painter, self.size(), self._draw_backdrop)
            _paint_from(painter, self.shown, self._backdrop.depth)
            self.drawForeground(painter, QRectF(event.rect()))

    def _draw_backdrop(self, painter: QPainter) -> None:
        """Paint what the backdrop's image holds: the paper, the axes and the lowest marks."""
        # The image is slightly larger than the widget, so the paper is too.
        painter.fillRect(self.rect().adjusted(-2, -2, 2, 2), self.backgroundBrush())
        self._marks.only_lowest = self._backdrop.depth
        try:
            self.draw(painter)
        finally:
            self._marks.only_lowest = None

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        """Show the keyboard's focus by a border and a crosshair. Exports have neither of these."""
        if not self.hasFocus() or not (self.focused_by_key or self.crosshair):
            return
        context = PaintContext(painter, self.shown.frame, self.theme)
        painter.setPen(context.pen(self.theme.colours.accent, width=2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(context.frame.rect)
        if self.crosshair is not None:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            centre = QPointF(self.crosshair.toPoint())
            # The four arms leave a gap in the middle, where the place itself can be seen.
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                arm = QPointF(dx, dy) * self.theme.px(6)
                painter.drawLine(centre + arm, centre + arm * 3.0)

    def _forward(self, event: QEvent) -> None:
        """Send an event on by `input_received`. Each of Qt's handlers below is this method."""
        self.input_received.emit(self, event)

    mousePressEvent = mouseDoubleClickEvent = mouseMoveEvent = mouseReleaseEvent = _forward
    wheelEvent = keyPressEvent = leaveEvent = focusInEvent = focusOutEvent = _forward

    def viewportEvent(self, event: QEvent) -> bool:
        """Pass a trackpad's pinch on too. Qt has no handler of its own for that."""
        if event.type() != QEvent.Type.NativeGesture:
            return bool(super().viewportEvent(event))
        self._forward(event)
        return True
