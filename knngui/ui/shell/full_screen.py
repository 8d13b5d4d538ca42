"""Takes a window to the full screen and back, even where the system answers late or wrongly.

Wayland is a display system of Linux, and Weston is one program that provides it.
"""

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

FULL = Qt.WindowState.WindowFullScreen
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
        self._waiting.timeout.connect(self._answered)

    def show(self, wanted: bool) -> None:
        """Fill the screen, or go back to how the window was."""
        self._wanted = wanted
        if wanted == self._asked or self._waiting.isActive():
            return
        window = self._window
        self._asked = wanted
        if wanted:
            self._state_before = window.windowState()
            self._size_before = window.size()
        if handle := window.windowHandle():
            handle.installEventFilter(self)  # A widget hears only of answers that surprise it.
        if self._state_before & FULL:  # It filled the screen before, so nothing has to change.
            return
        self._waiting.start(PATIENCE if window.isFullScreen() != wanted else 0)
        # A maximised window stays so underneath, or Weston ends the program on the way back.
        window.setWindowState((self._state_before | FULL) if wanted else self._state_before)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange:
            QTimer.singleShot(0, self, self._reported)  # By then the widget knows, too.
        return False

    def _reported(self) -> None:
        """Handle a change of the window's state: the answer to a request, or the user's own."""
        if self._window.isFullScreen() == self._asked:
            if self._waiting.isActive():
                self._waiting.stop()
                self._answered()
        elif self._asked and not self._waiting.isActive():
            self.left.emit()

    def _answered(self) -> None:
        """Finish a request, and make the next one if the app's wish has changed meanwhile."""
        if self._window.windowState() == Qt.WindowState.WindowNoState:
            self._window.resize(
                self._size_before
            )  # Weston hands back less, by the size of the frame.
        self.show(self._wanted)
