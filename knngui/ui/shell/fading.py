"""Hides buttons during a presentation, until the mouse moves."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QGraphicsOpacityEffect, QWidget

STILLNESS = 3000
"""Milliseconds without a move of the mouse after which the buttons go."""


class Fading(QObject):
    """An object that makes widgets transparent while the mouse rests in a presentation.

    The widgets keep their room, so nothing else moves. Their keyboard shortcuts still work.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._effects: dict[QWidget, QGraphicsOpacityEffect] = {}
        self._is_presenting = False
        self._pointer: QPointF | None = None
        self.timer = QTimer(self, singleShot=True, interval=STILLNESS)
        """Runs while the widgets are on show in a presentation."""
        self.timer.timeout.connect(self._mouse_rested)
        application = QApplication.instance()
        if isinstance(application, QApplication):
            # When the lesson's outline closes, a button has the keyboard's focus for a moment.
            # A queued connection calls `_focus_moved` later, so that moment does not show buttons.
            application.focusChanged.connect(self._focus_moved, Qt.ConnectionType.QueuedConnection)

    def add(self, widget: QWidget) -> None:
        """Make a widget one of those that fade."""
        effect = QGraphicsOpacityEffect(widget, opacity=0)
        self._effects[widget] = effect
        widget.setGraphicsEffect(effect)
        self._apply()

    def follow(self, is_presenting: bool) -> None:
        """Start or stop hiding the widgets."""
        if is_presenting == self._is_presenting:
            return
        self._is_presenting = is_presenting
        self.timer.stop()
        self._apply()
        # The handle is the system's own window, which gets every move of the mouse over any widget.
        # Once the filter is installed, Qt shows the handle's events to `eventFilter` first.
        if handle := self._window.windowHandle():
            if is_presenting:
                handle.installEventFilter(self)
            else:
                handle.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Show the widgets when the mouse moves. Returning False lets the event go on as usual."""
        if not isinstance(event, QMouseEvent) or event.type() != QEvent.Type.MouseMove:
            return False
        # Some systems report a move when only the picture under the mouse has changed.
        if event.globalPosition() != self._pointer:
            self._pointer = event.globalPosition()
            self._wake()
        return False

    def _focus_moved(self) -> None:
        """Show the widgets when Tab reaches one of them, so that the user can see it."""
        focus = QApplication.focusWidget()
        if focus is not None and any(widget.isAncestorOf(focus) for widget in self._effects):
            self._wake()

    def _wake(self) -> None:
        """Show the widgets, and start counting the time until they fade again."""
        if self._is_presenting:
            self.timer.start()
            self._apply()

    def _mouse_rested(self) -> None:
        """Hide the widgets, unless the user is still working with one."""
        if QApplication.mouseButtons() or QApplication.activePopupWidget():
            self.timer.start()  # A slider is held, or a list is open.
        else:
            self.timer.stop()
        self._apply()

    def _apply(self) -> None:
        """Hide or show the widgets. An enabled effect makes its widget fully transparent."""
        for effect in self._effects.values():
            effect.setEnabled(self._is_presenting and not self.timer.isActive())
