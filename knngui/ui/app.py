"""What the `knngui` command adds to a window: a memory, a safety net and a clean way out."""

import signal
import socket
import sys
from pathlib import Path

from PySide6.QtCore import QSettings, QSocketNotifier, QStandardPaths, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from knngui.files.opening import Opened
from knngui.ui.documents.mishaps import Mishaps
from knngui.ui.documents.preferences import remember
from knngui.ui.documents.recovery import Recovery
from knngui.ui.window import MainWindow

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


class Session:
    """One window from start to end. `folder` holds what is kept between runs."""

    def __init__(
        self, opened: Opened, folder: Path, size: tuple[int, int] | None = None, dark: bool = False
    ) -> None:
        self.window = window = MainWindow()
        self.stopped_by: int | None = None
        window.documents.asks_before_closing = True
        settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat, window)
        self._keep_geometry = remember(window, settings, dark)
        self.recovery = Recovery(window, folder / "recovery")
        self.mishaps = Mishaps(window)
        if size:
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.resize(*size)
        window.show()
        window.documents.begin_with(opened)
        QTimer.singleShot(0, window, self.recovery.offer)

    def stop(self, number: int) -> None:
        """Close without a question, as a signal asks. Unsaved work is kept for the next start."""
        self.stopped_by = number
        self.window.documents.asks_before_closing = False
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()
        self.window.close()
        QApplication.exit()

    def end(self) -> None:
        """Tidy up after the window has closed."""
        self.window.stage.runner.close()
        self.recovery.close(keep=self.stopped_by is not None)
        self._keep_geometry()


def run_window(opened: Opened, size: tuple[int, int] | None = None, dark: bool = False) -> None:
    """Show a window until it is closed. There must be a `QApplication` already."""
    QApplication.setApplicationName("knngui")
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    session = Session(opened, Path(folder), size, dark)
    QApplication.setWindowIcon(session.window.windowIcon())
    sys.excepthook = session.mishaps.report

    # Python hears a signal only while it runs, so the signal also wakes Qt's loop by a socket.
    heard, told = socket.socketpair()
    with heard, told:
        told.setblocking(False)
        signal.set_wakeup_fd(told.fileno())
        for name in filter(lambda name: hasattr(signal, name), STOP_SIGNALS):
            if name == "SIGINT" or signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
                signal.signal(getattr(signal, name), lambda *_: None)
        notifier = QSocketNotifier(heard.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: session.stop(heard.recv(1)[0]))
        QApplication.exec()
        notifier.setEnabled(False)
        signal.set_wakeup_fd(-1)
    session.end()
    if session.stopped_by is not None:
        sys.exit(128 + session.stopped_by)
