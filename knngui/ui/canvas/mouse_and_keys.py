"""Decides which action the mouse, the trackpad or a key means on a canvas (the widget of one plot).

`Gestures` then carries the action out. A plot's *frame* is the rectangle between its axes, and a
*handle* is a place there that can be grabbed. The *crosshair* is the keyboard's cursor. The *probe*
is the point that k-NN is asked about. It follows the cursor until the user *pins* it to one place.
"""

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

Key = Qt.Key
Button = Qt.MouseButton
Modifier = Qt.KeyboardModifier

ZOOM_STEP = 1.2
"""The factor by which one notch (one step of a mouse's wheel) zooms."""
_MOST_NOTCHES = 20
"""One event zooms by at most this many notches."""
_CTRL = key_name("Ctrl+")
_SHIFT = key_name("Shift+")
_ENTER = key_name("Return")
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
"""Each input and what it does, as the help lists them."""
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
"""The direction (x, y) of each arrow key on the screen, where y runs down."""
_HOVER_LIMIT = 5_000
"""With more handles than this, looking for one under the mouse is not worth the time."""
_LEAST_PINCH = 0.1
"""The least magnification that one event of a pinch may ask for. It prevents a division by 0."""


class MouseAndKeys(QObject):
    """The receiver of every canvas's events, which turns them into calls of `Gestures`."""

    def __init__(self, page_widget: LivePage, gestures: Gestures) -> None:
        super().__init__(page_widget)
        self._gestures = gestures
        self._handle_index = -1
        """Which of the handles in view the key N went to last."""
        self._scrolling = Scrolling()
        page_widget.input_received.connect(self._route)

    def _route(self, canvas: Canvas, event: QEvent) -> None:
        """Hand an event to the method for its kind."""
        if isinstance(event, QMouseEvent):
            self._mouse(canvas, event)
        elif isinstance(event, QWheelEvent):
            self._wheel(canvas, event)
        elif isinstance(event, QNativeGestureEvent):
            self._pinch(canvas, event)
        elif isinstance(event, QKeyEvent):
            # Qt offers a key that is not accepted to the widgets round the canvas.
            event.setAccepted(self._key(canvas, event))
        elif isinstance(event, QFocusEvent):
            self._focus(canvas, event)
        elif canvas.crosshair is None:  # The mouse has left the canvas.
            self._gestures.move(canvas, at=None)

    def _focus(self, canvas: Canvas, event: QFocusEvent) -> None:
        """Note whether Tab brought the focus. If the focus leaves, remove the crosshair."""
        by_tab = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        canvas.focused_by_key = event.reason() in by_tab
        if event.lostFocus() and canvas.crosshair is not None:
            self._drop_crosshair(canvas)
            self._gestures.move(canvas, at=None)
        canvas.viewport().update()

    def _wheel(self, canvas: Canvas, event: QWheelEvent) -> None:
        """Zoom for a mouse's wheel, and pan for two fingers on a trackpad."""
        pixels = self._scrolling.pixels(event)
        if pixels is None:
            notches = np.clip(event.angleDelta().y() / NOTCH, -_MOST_NOTCHES, _MOST_NOTCHES)
            # Turning the wheel forward gives positive notches, and a factor below 1 zooms in.
            self._gestures.zoom(float(ZOOM_STEP**-notches), canvas, event.position())
        elif not pixels.isNull():
            self._gestures.pan(pixels, canvas)

    def _pinch(self, canvas: Canvas, event: QNativeGestureEvent) -> None:
        """Zoom or pan for a trackpad gesture that the system has recognised."""
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            # Qt measures `event.position()` from the window here, and not from the canvas.
            at = canvas.viewport().mapFromGlobal(event.globalPosition())
            # A value of 0.02 means that the picture should become 2% larger.
            magnification = max(1 + event.value(), _LEAST_PINCH)
            self._gestures.zoom(1 / magnification, canvas, at)
        elif event.gestureType() == Qt.NativeGestureType.PanNativeGesture:
            self._gestures.pan(event.delta(), canvas)

    def _drop_crosshair(self, canvas: Canvas) -> None:
        """Hide the keyboard's cursor, and put down whatever it carries."""
        canvas.crosshair = None
        canvas.viewport().update()
        self._gestures.release()

    def _mouse(self, canvas: Canvas, event: QMouseEvent) -> None:
        """Act on a move, a press or a release of the mouse, which takes over from the keyboard."""
        gestures = self._gestures
        at = event.position()
        button = event.button()
        if canvas.crosshair is not None:
            self._drop_crosshair(canvas)
        if event.type() == QEvent.Type.MouseMove:
            gestures.move(canvas, at)
        elif event.type() == QEvent.Type.MouseButtonRelease:
            gestures.release()
        elif button == Button.LeftButton and event.modifiers() & Modifier.ShiftModifier:
            gestures.pin(canvas, at)
        elif button in (Button.LeftButton, Button.RightButton, Button.MiddleButton):
            with_control = bool(event.modifiers() & Modifier.ControlModifier)
            pan = button == Button.MiddleButton or (button == Button.LeftButton and with_control)
            gestures.press(canvas, at, delete=button == Button.RightButton, pan=pan)
        canvas.viewport().setCursor(self._cursor(canvas, at))

    def _cursor(self, canvas: Canvas, at: QPointF) -> QCursor | Qt.CursorShape:
        """Choose the mouse cursor that tells what a press at this position would do."""
        plot = canvas.shown
        if canvas.theme.bold:  # The theme for a projector.
            return _large_cursor(canvas.theme)
        # `on_press` is the plot's own answer to a press. Without it, a plot with a camera pans.
        if not plot.frame.rect.contains(at) or not (plot.on_press or plot.camera):
            return Qt.CursorShape.ArrowCursor
        if self._gestures.holding:  # Something has been picked up.
            return Qt.CursorShape.ClosedHandCursor
        if not plot.on_press or self._is_over_a_handle(canvas, at):
            return Qt.CursorShape.OpenHandCursor
        return Qt.CursorShape.CrossCursor

    def _is_over_a_handle(self, canvas: Canvas, at: QPointF) -> bool:
        """Tell whether a handle is within 9 pixels of `at`. With very many handles, say no."""
        handles = canvas.shown.handles  # Shape (n, 2), in the data's units.
        if len(np.asarray(handles)) > _HOVER_LIMIT:
            return False
        return self._gestures.pointer(canvas, at).nearest(handles, reach=9) is not None

    def _key(self, canvas: Canvas, event: QKeyEvent) -> bool:
        """Pan, move the crosshair or click at it. Return whether the key has a meaning here."""
        gestures = self._gestures
        key = Key(event.key())
        frame = canvas.shown.frame
        shift = bool(event.modifiers() & Modifier.ShiftModifier)
        at = canvas.crosshair or frame.rect.center()
        if key in _ARROWS and event.modifiers() & Modifier.ControlModifier:
            # To show more in the arrow's direction, the picture moves the other way.
            gestures.pan(QPointF(*_ARROWS[key]) * -PIXELS_A_NOTCH, canvas)
            return True
        if key in _ARROWS:
            pixels = 1 if shift else canvas.theme.px(12)
            at = at + QPointF(*_ARROWS[key]) * pixels
        elif key == Key.Key_N and not gestures.dragging:
            handle = self._next_handle(canvas, step=-1 if shift else 1)
            if handle:
                at = handle
        elif key in (Key.Key_Return, Key.Key_Enter, Key.Key_Delete, Key.Key_Backspace):
            # The first press only shows the crosshair. Enter in a text field sends the focus here,
            # and a second Enter by mistake must not click.
            if canvas.crosshair is not None:
                delete = key in (Key.Key_Delete, Key.Key_Backspace)
                self._click(canvas, at, delete, shift)
        else:
            return False
        # Show the crosshair at its new place, kept inside the frame.
        x = min(max(at.x(), frame.left), frame.left + frame.width)
        y = min(max(at.y(), frame.top), frame.top + frame.height)
        canvas.crosshair = QPointF(x, y)
        gestures.move(canvas, canvas.crosshair, least=0)  # Even one pixel counts as a drag.
        canvas.viewport().update()
        return True

    def _click(self, canvas: Canvas, at: QPointF, delete: bool, shift: bool) -> None:
        """Click by keyboard. What a click picks up is carried until the next click puts it down."""
        if shift:
            self._gestures.pin(canvas, at)
        elif delete or not self._gestures.holding:
            self._gestures.press(canvas, at, delete)
            if self._gestures.holding:
                return
        self._gestures.release()

    def _next_handle(self, canvas: Canvas, step: int) -> QPointF | None:
        """Return the position of the next (1) or the previous (−1) handle in view, if any."""
        rect = canvas.shown.frame.rect
        x, y = canvas.shown.frame.to_pixels(canvas.shown.handles).T  # Each has shape (n,).
        inside = (x > rect.left()) & (x < rect.right()) & (y > rect.top()) & (y < rect.bottom())
        if not inside.any():
            return None
        self._handle_index = (self._handle_index + step) % int(inside.sum())
        index = np.flatnonzero(inside)[self._handle_index]
        return QPointF(x[index], y[index])


@cache
def _large_cursor(theme: Theme) -> QCursor:
    """Make a cursor that can be seen from the back of a hall: a red ring with a dot in it."""
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # A wider line in the background colour goes first, so that the red shows on any picture.
        for colour, width in ((theme.colours.paper, 7), (theme.colours.alarm, 4)):
            painter.setPen(QPen(QColor(colour), width))
            for radius in (26, 1):  # The ring and the dot.
                painter.drawEllipse(QPointF(32, 32), radius, radius)
    return QCursor(pixmap, 32, 32)  # The cursor points with its centre.
