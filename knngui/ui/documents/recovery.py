"""Saves unsaved work in the background, and offers it back after a crash or a kill.

The work is a *scene*: one frozen value with all data and settings. A `Document` records which file
it belongs to. A *safety copy* is a folder with both, and is an *orphan* if its window is gone.
"""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from knngui.scene.base import same_work
from knngui.scene.scene import Scene
from knngui.table.errors import FileError
from knngui.ui.controls.messages import ask, complain
from knngui.ui.documents.documents import Documents
from knngui.ui.documents.safety_copies import SafetyCopy, new_safety_copy, orphans
from knngui.ui.state.document import Document
from knngui.ui.state.store import Store
from knngui.ui.theme.numbers import counted

DELAY = 700
"""Milliseconds from a change to its copy on disk, which is also the least time between copies."""


class Recovery(QObject):
    """The keeper of one window's safety copy, in the folder `home` that all windows share."""

    told = Signal(str)
    """Gives a message for the user."""

    def __init__(self, window: QWidget, store: Store, documents: Documents, home: Path) -> None:
        super().__init__(window)
        self._window = window
        self._store = store
        self._documents = documents
        self._home = home
        self._copy = new_safety_copy(home)
        self._kept: tuple[Scene, Document] | None = None
        """The work that the copy on disk holds."""
        self._failing = False
        """Whether the last write has failed."""
        self._worker = ThreadPoolExecutor(max_workers=1)
        """The thread that writes and deletes. There is only one, so that these stay in order."""
        self._job: Future[None] | None = None
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self._save)
        store.changed.connect(self._save_soon)
        documents.changed.connect(self._save_soon)

    def offer(self) -> None:
        """Ask about each copy that earlier runs left behind, until one is restored."""
        waiting = orphans(self._home)
        while waiting:
            copy = waiting.pop(0)
            question = _question(copy, others=len(waiting))
            answer = ask(self._window, *question, yes="Restore", no="Discard", later="Later")
            if answer is False:  # The user chose Discard.
                copy.discard()
            elif answer and self._restore(copy):
                break
            else:  # The user chose Later, or the copy cannot be read. It stays on disk.
                copy.release()  # This unlocks it, so that a later start can offer it again.
        for copy in waiting:
            copy.release()
        if waiting:
            self.told.emit(
                f"{counted(len(waiting), 'more copy', 'more copies')} of unsaved work can be "
                "restored. Start knngui again: it opens another window, and offers that work."
            )

    def close(self, keep: bool) -> None:
        """Stop saving. With `keep`, unsaved work stays on disk for the next start."""
        self._timer.blockSignals(True)  # Unlike `stop`, this holds if a change restarts the timer.
        self._worker.shutdown()  # This waits for a write that is under way.
        if keep and self._documents.unsaved:
            self._write(self._documents.work, self._store.document)
            self._copy.release()
        else:
            self._copy.discard()

    def _restore(self, copy: SafetyCopy) -> bool:
        """Bring a copy's work into the window, and go on saving there. Tell whether it worked."""
        try:
            scene = copy.read()
        except FileError as error:
            complain(self._window, f"The work in {copy.folder} cannot be restored. {error}")
            return False
        # The restored copy replaces this window's own, which is deleted after any running write.
        self._worker.submit(self._copy.discard).result()
        self._copy = copy
        self._kept = scene, copy.document
        self._documents.resume(scene, copy.document)
        return True

    def _save_soon(self) -> None:
        """Save after `DELAY`, unless a save is already planned."""
        # If every change restarted the timer, nothing would be saved during a long drag.
        if not self._timer.isActive():
            self._timer.start()

    def _save(self) -> None:
        """Write the unsaved work in the background, or delete the copy if all work is saved."""
        if self._job and not self._job.done():
            self._timer.start()  # The thread is still busy, so try again later.
        elif self._documents.unsaved:
            # The thread gets a copy of the document, because a save changes the original.
            work = self._documents.work, replace(self._store.document, saved=None)
            is_kept = self._kept is not None and _same(self._kept, work)
            if self._failing or not is_kept:
                self._kept = work
                self._job = self._worker.submit(self._write, *work)
        elif self._kept:
            self._kept = None
            self._job = self._worker.submit(self._copy.discard)

    def _write(self, scene: Scene, document: Document) -> None:
        """Write the copy. Of several failures in a row, only the first is told to the user."""
        try:
            self._copy.write(scene, document)
        except FileError as error:
            if not self._failing:
                self.told.emit(f"Your work is not being kept in the background: save it. {error}")
            self._failing = True
        else:
            self._failing = False


def _same(a: tuple[Scene, Document], b: tuple[Scene, Document]) -> bool:
    """Tell whether two pairs hold the same work, for the same file."""
    scene_a, document_a = a
    scene_b, document_b = b
    return same_work(scene_a, scene_b) and vars(document_a) == vars(document_b)


def _question(copy: SafetyCopy, others: int) -> tuple[str, str]:
    """Return the question about a copy, and its explanation.

    `others` is the number of copies that wait after this one.
    """
    origin = copy.document.origin
    # The day's leading zero is removed, which gives "3 May at 14:05".
    when = time.strftime("%d %B at %H:%M", time.localtime(copy.written)).lstrip("0")
    work = f"your unsaved work on {origin.name}" if origin else "your unsaved work"
    more = f"knngui stopped before it was saved. The last change was on {when}."
    if others:
        more += f" After this one, {counted(others, 'older copy is', 'older copies are')} waiting."
    return f"Restore {work}?", more
