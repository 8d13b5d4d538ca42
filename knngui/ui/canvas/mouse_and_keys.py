"""What the mouse, the trackpad and each key do on a canvas."""

from functools import cache

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QCursor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPen,
    QPixmap,
    QWheelEvent,
)

from knngui.ui.canvas.canvas import Canvas
from knngui.ui.canvas.gestures import Gestures
from knngui.ui.canvas.live_page import LivePage
from knngui.ui.canvas.scrolling import NOTCH, PIXELS_A_NOTCH, Scrolling
from knngui.ui.controls.keys import key_name
from knngui.ui.theme import Theme

Key, Button, Modifier = Qt.Key, Qt.MouseButton, Qt.KeyboardModifier

ZOOM_STEP = 1.2
_CTRL, _SHIFT, _ENTER = map(key_name, ("Ctrl+", "Shift+", "Return"))
CANVAS_INPUT = (
    ("Click", "Add a point, or whatever the chosen tool does"),
    ("Drag; right-click", "Move a point or a handle; delete it"),
    ("Shift-click", "Pin the probe; on the pin, free it"),
    ("Wheel or pinch", "Zoom"),
    ("Two fingers", f"Pan, as do {_CTRL}drag, middle-drag and {_CTRL}Arrows"),
    (f"Arrows; {_SHIFT}Arrows", "Move the cursor; by one pixel"),
    (f"N; {_SHIFT}N", "Go to the next point or handle; to the previous"),
    (_ENTER, "Click at the cursor; on a point, pick it up or put it down"),
    (f"Delete; {_SHIFT}{_ENTER}", "Delete what is at the cursor; pin the probe there"),
)
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_HOVER_LIMIT = 5_000
"""With more handles than this, looking for one under the mouse is not worth the time."""


class MouseAndKeys(QObject):
    """Routes every canvas's events to the gestures."""

    def __init__(self, page_widget: LivePage, gestures: Gestures) -> None:
        super().__init__(page_widget)
        self._gestures, self._handle_index = gestures, -1
        self._scrolling = Scrolling()
        page_widget.input_received.connect(self._route)

    def _route(self, canvas: Canvas, event: QEvent) -> None:
        if isinstance(event, QMouseEvent):
            self._mouse(canvas, event)
        elif isinstance(event, QWheelEvent):
            self._wheel(canvas, event)
        elif isinstance(event, QNativeGestureEvent):
            self._pinch(canvas, event)
        elif isinstance(event, QKeyEvent):
            event.setAccepted(self._key(canvas, event))
        elif isinstance(event, QFocusEvent):
            tabs = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
            canvas.focused_by_key = event.reason() in tabs
            if event.lostFocus() and canvas.crosshair is not None:
                self._drop_crosshair(canvas)
                self._gestures.move(canvas, None)
            canvas.viewport().update()
        elif canvas.crosshair is None:
            self._gestures.move(canvas, None)

    def _wheel(self, canvas: Canvas, event: QWheelEvent) -> None:
        if (pixels := self._scrolling.pixels(event)) is None:
            notches = np.clip(event.angleDelta().y() / NOTCH, -20, 20)
            self._gestures.zoom(float(ZOOM_STEP**-notches), canvas, event.position())
        elif not pixels.isNull():
            self._gestures.pan(pixels, canvas)

    def _pinch(self, canvas: Canvas, event: QNativeGestureEvent) -> None:
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            # Qt leaves this event's own position in the window's coordinates.
            at = canvas.viewport().mapFromGlobal(event.globalPosition())
            self._gestures.zoom(1 / max(1 + event.value(), 0.1), canvas, at)
        elif event.gestureType() == Qt.NativeGestureType.PanNativeGesture:
            self._gestures.pan(event.delta(), canvas)

    def _drop_crosshair(self, canvas: Canvas) -> None:
        canvas.crosshair = None
        canvas.viewport().update()
        self._gestures.release()

    def _mouse(self, canvas: Canvas, event: QMouseEvent) -> None:
        gestures, at, button = self._gestures, event.position(), event.button()
        if canvas.crosshair is not None:
            self._drop_crosshair(canvas)
        if event.type() == QEvent.Type.MouseMove:
            gestures.move(canvas, at)
        elif event.type() == QEvent.Type.MouseButtonRelease:
            gestures.release()
        elif button == Button.LeftButton and event.modifiers() & Modifier.ShiftModifier:
            gestures.pin(canvas, at)
        elif button in (Button.LeftButton, Button.RightButton, Button.MiddleButton):
            control = button == Button.LeftButton and event.modifiers() & Modifier.ControlModifier
            pan = button == Button.MiddleButton or bool(control)
            gestures.press(canvas, at, button == Button.RightButton, pan)
        canvas.viewport().setCursor(self._cursor(canvas, at))

    def _cursor(self, canvas: Canvas, at: QPointF) -> QCursor | Qt.CursorShape:
        plot, shape = canvas.shown, Qt.CursorShape
        if canvas.theme.bold:
            return _large_cursor(canvas.theme)
        if not plot.frame.rect.contains(at) or not (plot.on_press or plot.camera):
            return shape.ArrowCursor
        if self._gestures.holding:
            return shape.ClosedHandCursor
        few = len(np.asarray(plot.handles)) <= _HOVER_LIMIT
        grabs = few and self._gestures.pointer(canvas, at).nearest(plot.handles, 9) is not None
        return shape.OpenHandCursor if grabs or not plot.on_press else shape.CrossCursor

    def _key(self, canvas: Canvas, event: QKeyEvent) -> bool:
        gestures, key, frame = self._gestures, Key(event.key()), canvas.shown.frame
        shift = bool(event.modifiers() & Modifier.ShiftModifier)
        at = canvas.crosshair or frame.rect.center()
        if key in _ARROWS and event.modifiers() & Modifier.ControlModifier:
            gestures.pan(QPointF(*_ARROWS[key]) * -PIXELS_A_NOTCH, canvas)
            return True
        if key in _ARROWS:
            at = at + QPointF(*_ARROWS[key]) * (1 if shift else canvas.theme.px(12))
        elif key == Key.Key_N and not gestures.dragging:
            at = self._next_handle(canvas, -1 if shift else 1) or at
        elif key in (Key.Key_Return, Key.Key_Enter, Key.Key_Delete, Key.Key_Backspace):
            # The first press only shows the cursor: Enter may be a stray one from a field.
            if canvas.crosshair is not None:
                self._click(canvas, at, key in (Key.Key_Delete, Key.Key_Backspace), shift)
        else:
            return False
        x = min(max(at.x(), frame.left), frame.left + frame.width)
        y = min(max(at.y(), frame.top), frame.top + frame.height)
        canvas.crosshair = QPointF(x, y)
        gestures.move(canvas, canvas.crosshair, least=0)
        canvas.viewport().update()
        return True

    def _click(self, canvas: Canvas, at: QPointF, delete: bool, shift: bool) -> None:
        if shift:
            self._gestures.pin(canvas, at)
        elif delete or not self._gestures.holding:
            self._gestures.press(canvas, at, delete)
            if self._gestures.holding:
                return
        self._gestures.release()

    def _next_handle(self, canvas: Canvas, step: int) -> QPointF | None:
        rect = canvas.shown.frame.rect
        x, y = canvas.shown.frame.to_pixels(canvas.shown.handles).T
        inside = (x > rect.left()) & (x < rect.right()) & (y > rect.top()) & (y < rect.bottom())
        if not inside.any():
            return None
        self._handle_index = (self._handle_index + step) % int(inside.sum())
        index = np.flatnonzero(inside)[self._handle_index]
        return QPointF(x[index], y[index])


@cache
def _large_cursor(theme: Theme) -> QCursor:
    """A cursor that can be found from the back row."""
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for colour, width in ((theme.colours.paper, 7), (theme.colours.alarm, 4)):
            painter.setPen(QPen(QColor(colour), width))
            for radius in (26, 1):
                painter.drawEllipse(QPointF(32, 32), radius, radius)
    return QCursor(pixmap, 32, 32)
