"""Tells the user of an unexpected exception, once, and lets the lecture go on."""

import platform
import sys
import traceback
from types import TracebackType

import PySide6
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from knngui.ui.controls.messages import Role, message_box


class UnexpectedErrors(QObject):
    """The handler of exceptions that nothing else caught. It shows them in one box.

    `report` serves as `sys.excepthook`, the function that Python calls for such an exception.
    """

    _happened = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._seen: set[object] = set()
        self._box: QMessageBox | None = None
        # A queued connection calls `_show` later, when Qt has finished its present work. The
        # exception may have come in the middle of painting, when no box can safely be opened.
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """Print and show an exception, unless one of its kind has come from that line before."""
        # A fault in drawing happens again at every redraw, so repeats must be recognised.
        # Each place is a function and a line number, on the way to the exception.
        places = [(call.f_code, line) for call, line in traceback.walk_tb(trace)]
        fault = (kind, tuple(places[-1:]))  # The last place, if any, is where it was raised.
        if fault in self._seen:
            return
        self._seen.add(fault)
        details = "".join(traceback.format_exception(kind, error, trace))
        print(details, file=sys.stderr)
        self._happened.emit(details)

    def _show(self, details: str) -> None:
        """Add a traceback to the box's details, which begin with the versions, and show the box."""
        if self._box is None:
            self._box = self._new_box()
        self._box.setDetailedText(f"{self._box.detailedText() or _versions()}\n\n{details}")
        self._box.show()

    def _new_box(self) -> QMessageBox:
        """Make the box. It does not block the window, so the user can carry on."""
        box = message_box(
            self._window,
            "Something went wrong inside knngui.",
            "Your scene is safe, and you can carry on. If the picture looks wrong, undo the last "
            "step. To report the fault, copy the details.",
        )
        box.setIcon(QMessageBox.Icon.Warning)
        box.setModal(False)
        copy = box.addButton("Copy details", Role.ActionRole)
        close = box.addButton("Carry on", Role.AcceptRole)
        copy.clicked.disconnect()  # Qt makes every button close the box, but this one must not.
        copy.clicked.connect(lambda: QApplication.clipboard().setText(box.detailedText()))
        box.setDefaultButton(close)
        box.setEscapeButton(close)
        return box


def _versions() -> str:
    """Return the versions of knngui, Python, PySide6 and the system, for a bug report."""
    from knngui.version import version

    return (
        f"{version()}, Python {platform.python_version()}, "
        f"PySide6 {PySide6.__version__}, {platform.platform()}"
    )
