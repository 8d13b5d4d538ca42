"""Takes a window to the full screen and back, on systems that answer late or not quite."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

FULL = Qt.WindowState.WindowFullScreen
PATIENCE = 3000
"""Milliseconds after which the system is taken to have ignored a request."""


class FullScreen(QObject):
    """Asks for one change at a time: on Wayland, Qt drops a request that overtakes an answer."""

    left = Signal()
    """The user has left the full screen by the system's own means."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._wanted = self._asked = False
        self._state, self._size = Qt.WindowState.WindowNoState, QSize()
        """What to come back to."""
        self._waiting = QTimer(self, singleShot=True)
        self._waiting.timeout.connect(self._answered)

    def show(self, wanted: bool) -> None:
        """Fill the screen, or go back to how the window was."""
        self._wanted = wanted
        if wanted == self._asked or self._waiting.isActive():
            return
        window, self._asked = self._window, wanted
        if wanted:
            self._state, self._size = window.windowState(), window.size()
        if handle := window.windowHandle():
            handle.installEventFilter(self)  # A widget hears only of answers that surprise it.
        if self._state & FULL:
            return
        self._waiting.start(PATIENCE if window.isFullScreen() != wanted else 0)
        # A maximised window stays so underneath, or Weston ends the program on the way back.
        window.setWindowState(self._state | FULL if wanted else self._state)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange:
            QTimer.singleShot(0, self, self._reported)  # By then the widget knows, too.
        return False

    def _reported(self) -> None:
        if self._window.isFullScreen() == self._asked:
            if self._waiting.isActive():
                self._waiting.stop()
                self._answered()
        elif self._asked and not self._waiting.isActive():
            self.left.emit()

    def _answered(self) -> None:
        if self._window.windowState() == Qt.WindowState.WindowNoState:
            self._window.resize(self._size)  # Weston hands back less, by the size of the frame.
        self.show(self._wanted)
