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
    file_arrived = Signal(Path)
    """On a Mac, a file was opened from Finder or dropped on the Dock's icon."""

    def __init__(self) -> None:
        # A Mac hands over the command line's files too, unless Qt is told of them.
        super().__init__([APP_ID, *filter(os.path.exists, sys.orig_argv[1:])])
        self.setApplicationName(APP_ID)
        self.setDesktopFileName(APP_ID)
        if sys.platform == "win32" and not getattr(sys, "frozen", False):
            # Or else the taskbar takes the window for one of Python's.
            ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(APP_ID)
        self._file = Path()
        self._soon = QTimer(self, singleShot=True, interval=100)
        self._soon.timeout.connect(self._pass_on)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._file = Path(event.file())  # A window shows one file: of several, the last.
            self._soon.start()
            return True
        return super().event(event)

    def _pass_on(self) -> None:
        if self.activeModalWidget():  # The question on screen is about the present work.
            self._soon.start()
        else:
            self.file_arrived.emit(self._file)
