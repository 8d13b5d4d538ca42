"""Runs a long read or write on another thread, while a dialog shows progress and offers Cancel."""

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
"""A file with fewer bytes than this is read so quickly that a progress bar would only flash."""
_POLL_MILLISECONDS = 30
"""How often the dialog looks at the progress of the work."""
_BAR_STEPS = 1_000
"""The number of steps from an empty progress bar to a full one."""


def waiting(
    parent: QWidget, name: str, size: int, read: Callable[[], Result], verb: str = "Reading"
) -> Result:
    """Call `read` and return its result, with a progress bar if the file is large.

    `size` is the file's size in bytes. The dialog shows `verb` and `name`, as in "Reading a.csv…".
    Raises `Interrupted` if the user cancels.
    """
    if size < QUICK_BYTES:
        return read()
    shares_done = [0.0]  # The other thread appends its progress, from 0 to 1.
    cancelled = False

    def work() -> Result:
        """Call `read` on the other thread, where it can report progress and notice Cancel."""
        with interruptible(lambda: cancelled), reporting(shares_done.append):
            return read()

    dialog = _Progress(parent, verb, name)
    pool = ThreadPoolExecutor(max_workers=1)
    result = pool.submit(work)

    def poll() -> None:
        """Close the dialog if the work has ended, or else show how far it has come."""
        if result.done():
            dialog.accept()
        else:
            dialog.follow(shares_done[-1])

    timer = QTimer(dialog, interval=_POLL_MILLISECONDS)
    timer.timeout.connect(poll)
    timer.start()
    cancelled = not dialog.exec()  # This waits until `poll` or the user closes the dialog.
    timer.stop()
    dialog.deleteLater()
    pool.shutdown(wait=False)  # A cancelled read ends by itself, when it next looks at `cancelled`.
    if cancelled:
        raise Interrupted
    return result.result()


def waiting_for_file(parent: QWidget, path: Path, read: Callable[[], Result]) -> Result:
    """Call `read` and return its result, with a progress bar if `path` is a large file."""
    with explaining("open", path):  # This turns the system's error into a readable `FileError`.
        size = path.stat().st_size
    return waiting(parent, path.name, size, read)


@contextmanager
def complaining(parent: QWidget) -> Iterator[None]:
    """Catch a failed read or write in a `with` block, and show why. A cancelled one is silent."""
    try:
        yield
    except FileError as error:
        complain(parent, str(error))
    except Interrupted:
        pass


class _Progress(QDialog):
    """A dialog with a progress bar and a Cancel button."""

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
        label.setMinimumWidth(40 * label.fontMetrics().averageCharWidth())  # Room for 40 letters.
        layout = QVBoxLayout(self)
        for widget in (label, self._bar, buttons):
            layout.addWidget(widget)

    def follow(self, share: float) -> None:
        """Show the share of the work that is done, from 0 to 1.

        While the share is 0, the maximum is 0 too. Qt's bar then only shows that work goes on.
        """
        self._bar.setMaximum(_BAR_STEPS if share else 0)
        self._bar.setValue(round(_BAR_STEPS * share))
