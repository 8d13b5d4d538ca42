"""Runs a long read or write off the window's thread, behind a progress bar that can cancel it."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QProgressBar, QVBoxLayout, QWidget

from knngui.model.interrupt import Interrupted, interruptible, reporting
from knngui.table.errors import FileError, explaining
from knngui.ui.controls.messages import complain

Result = TypeVar("Result")

QUICK_BYTES = 3 * 10**6
"""Less than this is read in a blink, and a bar would only flash."""


def waiting(
    parent: QWidget, name: str, size: int, read: Callable[[], Result], verb: str = "Reading"
) -> Result:
    """The result of reading `size` bytes of a file. Raises `Interrupted` if the user cancels."""
    if size < QUICK_BYTES:
        return read()
    shares, cancelled = [0.0], False

    def work() -> Result:
        with interruptible(lambda: cancelled), reporting(shares.append):
            return read()

    dialog = _Progress(parent, verb, name)
    pool = ThreadPoolExecutor(1)
    result = pool.submit(work)
    timer = QTimer(dialog, interval=30)
    timer.timeout.connect(lambda: dialog.accept() if result.done() else dialog.follow(shares[-1]))
    timer.start()
    cancelled = not dialog.exec()
    timer.stop()
    dialog.deleteLater()
    pool.shutdown(wait=False)  # A cancelled read ends by itself, at its next checkpoint.
    if cancelled:
        raise Interrupted
    return result.result()


def waiting_for_file(parent: QWidget, path: Path, read: Callable[[], Result]) -> Result:
    """Like `waiting`, with the name and the size of the file at `path`."""
    with explaining("open", path):
        size = path.stat().st_size
    return waiting(parent, path.name, size, read)


@contextmanager
def complaining(parent: QWidget) -> Iterator[None]:
    """Show why a read or a write has failed, unless the user has cancelled it."""
    try:
        yield
    except FileError as error:
        complain(parent, str(error))
    except Interrupted:
        pass


class _Progress(QDialog):
    def __init__(self, parent: QWidget, verb: str, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(verb)
        self.setAccessibleName(verb)
        self._bar = QProgressBar(maximum=0, textVisible=False)
        self._bar.setAccessibleName("Share read" if verb == "Reading" else "Share done")
        buttons = QDialogButtonBox()
        cancel = buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        cancel.setAccessibleName("Cancel")
        buttons.rejected.connect(self.reject)
        label = QLabel(f"{verb} {name}…", textFormat=Qt.TextFormat.PlainText)
        label.setMinimumWidth(40 * label.fontMetrics().averageCharWidth())
        layout = QVBoxLayout(self)
        for widget in (label, self._bar, buttons):
            layout.addWidget(widget)

    def follow(self, share: float) -> None:
        """Until some share is known, the bar only shows that work goes on."""
        self._bar.setMaximum(1_000 if share else 0)
        self._bar.setValue(round(1_000 * share))
