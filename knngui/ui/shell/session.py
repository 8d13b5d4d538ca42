"""One run of the window, from its start to its exit status.

A *signal* here is the operating system's request to stop, such as Ctrl+C. `Opened` holds the data
and settings that the window shows first.
"""

import sys
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from knngui.files.opening import Opened
from knngui.ui.documents.recovery import Recovery
from knngui.ui.shell.application import Application
from knngui.ui.shell.preferences import remember
from knngui.ui.shell.signals import on_stop_signal
from knngui.ui.shell.unexpected import UnexpectedErrors
from knngui.ui.shell.window import MainWindow

_SIGNAL_EXIT_BASE = 128
"""By convention, a program that a signal stops exits with this plus the signal's number."""


class Session:
    """One run of the window, with its stored preferences and its recovery of unsaved work.

    `folder` holds what is kept between runs. `size` (a width and a height) and `dark` overrule the
    stored preferences.
    """

    def __init__(
        self, opened: Opened, folder: Path, size: tuple[int, int] | None = None, dark: bool = False
    ) -> None:
        window = MainWindow()
        self.window = window
        self.stopped_by: int | None = None
        """The number of the signal that closed the window, such as that of Ctrl+C, if one did."""
        window.documents.asks_before_closing = True
        settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat, window)
        self._keep_geometry = remember(window, window.appearance, settings, dark)
        window.documents.recent.settings = settings
        self.recovery = Recovery(window, window.store, window.documents, folder / "recovery")
        self.recovery.told.connect(window.notify)
        self.unexpected_errors = UnexpectedErrors(window)
        if size:  # The window may have been restored as maximised, which must be undone first.
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.resize(*size)
        window.show()
        window.documents.begin_with(opened)
        window.practice.progress.keep_in(settings)  # The exercises' scores last between runs.
        # Draw the first picture now. The question about unsaved work from an earlier run comes
        # afterwards: a timer of 0 ms fires as soon as Qt begins to handle events.
        window.page_widget.flush()
        QTimer.singleShot(0, window, self.recovery.offer)

    def stop(self, number: int) -> None:
        """Close without a question, as the signal with this number asks.

        Unsaved work is kept for the next start.
        """
        self.stopped_by = number
        self.window.documents.asks_before_closing = False
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()
        self.window.close()
        QApplication.exit()

    def end(self) -> None:
        """Stop computing and store the preferences, after the window has closed.

        Unsaved work is kept only after a signal. Otherwise the user has saved or discarded it.
        """
        self.window.page_widget.suspend()
        self.recovery.close(keep=self.stopped_by is not None)
        self._keep_geometry()


def run_window(opened: Opened, size: tuple[int, int] | None = None, dark: bool = False) -> None:
    """Show a window until it is closed. There must be an `Application` already."""
    application = QApplication.instance()
    assert isinstance(application, Application)
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    session = Session(opened, Path(folder), size, dark)
    application.file_arrived.connect(session.window.documents.open_asking)
    QApplication.setWindowIcon(session.window.windowIcon())
    sys.excepthook = session.unexpected_errors.report  # Python calls it for an uncaught exception.
    with on_stop_signal(session.stop):
        QApplication.exec()
    session.end()
    if session.stopped_by is not None:
        sys.exit(_SIGNAL_EXIT_BASE + session.stopped_by)
