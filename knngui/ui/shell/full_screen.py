"""Takes a window to the full screen and back, even where the system answers late or wrongly.

Wayland is a display system of Linux, and Weston is one program that provides it.
"""

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

FULL = Qt.WindowState.WindowFullScreen
"""One of the flags of a window's state. `state & FULL` tests it, and `state | FULL` adds it."""
PATIENCE = 3000
"""Milliseconds after which the system is taken to have ignored a request."""


class FullScreen(QObject):
    """The switch that puts a window on the full screen and brings it back.

    It asks the system for one change at a time: on Wayland, Qt drops a request that is made before
    the last one was answered.
    """

    left = Signal()
    """The user has left the full screen by the system's own means."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._wanted = False
        """Whether the app wants the full screen."""
        self._asked = False
        """Whether the last request to the system was for the full screen."""
        self._state_before = Qt.WindowState.WindowNoState
        self._size_before = QSize()
        """The window's state and size before the full screen, to come back to."""
        self._waiting = QTimer(self, singleShot=True)
        """A timer that is active while a request waits for the system's answer."""
        self._waiting.timeout.connect(self._answered)

    def show(self, wanted: bool) -> None:
        """Fill the screen, or go back to how the window was."""
        self._wanted = wanted
        if wanted == self._asked or self._waiting.isActive():
            return  # If a request is still open, `_answered` will call this method again.
        window = self._window
        self._asked = wanted
        if wanted:
            self._state_before = window.windowState()
            self._size_before = window.size()
        # The handle is the system's own window behind the widget, and gets every answer. The widget
        # is told only of a state that it did not expect. So `eventFilter` watches the handle.
        if handle := window.windowHandle():
            handle.installEventFilter(self)
        if self._state_before & FULL:  # The window filled the screen before, so nothing changes.
            return
        # If the window is already as wanted, there is no answer to wait for.
        self._waiting.start(PATIENCE if window.isFullScreen() != wanted else 0)
        # `FULL` is added to the old state, so that a maximised window keeps that flag. Otherwise
        # Weston ends the program when the window leaves the full screen.
        window.setWindowState((self._state_before | FULL) if wanted else self._state_before)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """See each event of the handle, and note changes of state. False lets the event go on."""
        if event.type() == QEvent.Type.WindowStateChange:
            # A timer of 0 ms fires after this event, when the widget has the new state too.
            QTimer.singleShot(0, self, self._reported)
        return False

    def _reported(self) -> None:
        """Handle a change of the window's state: the answer to a request, or the user's own."""
        if self._window.isFullScreen() == self._asked:
            if self._waiting.isActive():
                self._waiting.stop()
                self._answered()
        elif self._asked and not self._waiting.isActive():  # The app did not ask for this change.
            self.left.emit()

    def _answered(self) -> None:
        """Finish a request, and make the next one if the app's wish has changed meanwhile."""
        if self._window.windowState() == Qt.WindowState.WindowNoState:
            # The window is back to normal. Weston returns it too small, by the size of its borders.
            self._window.resize(self._size_before)
        self.show(self._wanted)
