"""knngui as the desktop knows it: its name, and the files that the desktop hands to it."""

import ctypes
import os
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

APP_ID = "knngui"
"""Also the name of the desktop file, by which Wayland finds the title and the icon."""


class Application(QApplication):
    """Qt's application object, with knngui's name and a signal for files from the desktop."""

    file_arrived = Signal(Path)
    """On a Mac, a file was opened from Finder or dropped on the Dock's icon."""

    def __init__(self) -> None:
        # A Mac hands over the command line's files too, unless Qt is told of them.
        file_arguments = [argument for argument in sys.orig_argv[1:] if os.path.exists(argument)]
        super().__init__([APP_ID, *file_arguments])
        self.setApplicationName(APP_ID)
        self.setDesktopFileName(APP_ID)
        if sys.platform == "win32" and not getattr(sys, "frozen", False):
            # Or else the taskbar takes the window for one of Python's.
            ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(APP_ID)
        self._file = Path()
        self._delay = QTimer(self, singleShot=True, interval=100)
        self._delay.timeout.connect(self._pass_on)

    def event(self, event: QEvent) -> bool:
        """Note a file from the desktop, and wait a moment in case more files follow."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self._file = Path(event.file())  # A window shows one file: of several, the last.
            self._delay.start()
            return True
        return super().event(event)

    def _pass_on(self) -> None:
        """Send `file_arrived`, or wait longer while a dialog is open."""
        if self.activeModalWidget():  # The question on screen is about the present work.
            self._delay.start()
        else:
            self.file_arrived.emit(self._file)
