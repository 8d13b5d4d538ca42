"""Tells the desktop the app's name, and receives the files that the desktop hands to the app."""

import ctypes
import os
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

APP_ID = "knngui"
"""The app's name for the system.

On Linux it also names the `.desktop` file, in which the display system Wayland finds the app's
title and icon.
"""
_MORE_FILES_WAIT = 100
"""The milliseconds for which a file from the desktop waits, in case more files follow."""


class Application(QApplication):
    """Qt's application object, with knngui's name and a signal for files from the desktop."""

    file_arrived = Signal(Path)
    """On a Mac, a file was opened from Finder or dropped on the Dock's icon."""

    def __init__(self) -> None:
        # A Mac also sends an event for each file on the command line, which would open it twice.
        # Qt drops those events if it finds the files among its arguments.
        file_arguments = [argument for argument in sys.orig_argv[1:] if os.path.exists(argument)]
        super().__init__([APP_ID, *file_arguments])
        self.setApplicationName(APP_ID)
        self.setDesktopFileName(APP_ID)
        is_packaged = getattr(sys, "frozen", False)  # A packaged app has its own program file.
        if sys.platform == "win32" and not is_packaged:
            # Without an id of its own, the window would appear in the taskbar as Python.
            ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(APP_ID)
        self._file = Path()
        self._delay = QTimer(self, singleShot=True, interval=_MORE_FILES_WAIT)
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
        # An open dialog asks about the present work, so a new file must not replace that work yet.
        if self.activeModalWidget():
            self._delay.start()
        else:
            self.file_arrived.emit(self._file)
