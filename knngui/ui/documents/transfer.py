"""Files, cells and images that arrive by drag and drop, or from the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QWidget

from knngui.ui.controls.messages import complain

_DRAGS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


class Transfer(QObject):
    """The receiver of all that is dropped anywhere on the window, or pasted into it."""

    def __init__(
        self,
        window: QWidget,
        take_file: Callable[[Path], None],
        take_text: Callable[[str], None],
        take_image: Callable[[QImage], None],
    ) -> None:
        super().__init__(window)
        self._window = window
        self._take_file = take_file
        self._take_text = take_text
        self._take_image = take_image
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def paste(self) -> None:
        """Take the file, the table or the image that is on the clipboard."""
        if take := self._taker(QApplication.clipboard().mimeData()):
            take()
        else:
            complain(
                self._window,
                "There is no table to paste, and no image. Copy one in another program.",
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Accept a drag over the window if it carries something usable, and take its drop."""
        if event.type() not in _DRAGS or not isinstance(event, QDropEvent):
            return False
        take = self._taker(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)  # A move would delete it at its source.
        event.setAccepted(take is not None)
        if take and event.type() == QEvent.Type.Drop:
            # Later, so that the other program does not hang while a dialog is open here.
            QTimer.singleShot(0, self, take)
        return True

    def _taker(self, data: QMimeData | None) -> Callable[[], None] | None:
        """Return a function that takes these data into the window, or None if they are no use."""
        if data is None:
            return None
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if len(paths) > 1:
            return partial(complain, self._window, "A window shows one file: give one at a time.")
        if paths:
            return partial(self._take_file, paths[0])
        # A spreadsheet offers a picture of its cells too, and a browser the address of its image.
        if data.hasImage() and len(data.text().strip().splitlines()) <= 1:
            return partial(self._take_image, QImage(data.imageData()))
        return partial(self._take_text, data.text()) if data.text().strip() else None
