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
        window.installEventFilter(self)  # Qt now shows the window's events to `eventFilter` first.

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
        """Accept a drag over the window if it carries something usable, and take its drop.

        Returning True tells Qt that the event is handled, so the window does not get it.
        """
        if event.type() not in _DRAGS or not isinstance(event, QDropEvent):
            return False
        take = self._taker(event.mimeData())
        # After a move, and not a copy, the other program would delete what was dragged.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(take is not None)
        if take and event.type() == QEvent.Type.Drop:
            # The other program waits until this method returns, and `take` may open a dialog.
            # So a timer of 0 ms calls `take` just afterwards.
            QTimer.singleShot(0, self, take)
        return True

    def _taker(self, data: QMimeData | None) -> Callable[[], None] | None:
        """Return a function that takes these data into the window, or None if they are no use.

        `data` holds what was dragged or copied, often in several forms: files, text, an image.
        """
        if data is None:
            return None
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if len(paths) > 1:
            return partial(complain, self._window, "A window shows one file: give one at a time.")
        if paths:
            return partial(self._take_file, paths[0])
        # Text and an image often come together. A spreadsheet gives lines of cells with a picture
        # of them, so the text is meant. A browser gives an image with one line, its address.
        if data.hasImage() and len(data.text().strip().splitlines()) <= 1:
            return partial(self._take_image, QImage(data.imageData()))
        return partial(self._take_text, data.text()) if data.text().strip() else None
