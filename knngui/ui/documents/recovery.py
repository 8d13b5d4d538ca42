"""Saves unsaved work in the background, and offers it back after a crash or a kill."""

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
from knngui.ui.documents.safety_copies import SafetyCopy, new_draft, orphans
from knngui.ui.state.document import Document
from knngui.ui.state.store import Store
from knngui.ui.theme.numbers import counted

DELAY = 700
"""Milliseconds from a change to its copy on disk, which is also the least time between copies."""


class Recovery(QObject):
    """Keeps one window's draft in the folder `home`, which all windows share."""

    told = Signal(str)

    def __init__(self, window: QWidget, store: Store, documents: Documents, home: Path) -> None:
        super().__init__(window)
        self._window, self._store, self._documents, self._home = window, store, documents, home
        self._draft = new_draft(home)
        self._kept: tuple[Scene, Document] | None = None
        self._failing = False
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._job: Future[None] | None = None
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self._save)
        store.changed.connect(self._save_soon)
        documents.changed.connect(self._save_soon)

    def offer(self) -> None:
        """Ask about each copy that earlier runs left behind, until one is restored."""
        waiting = orphans(self._home)
        while waiting:
            draft = waiting.pop(0)
            answer = ask(
                self._window, *_question(draft, len(waiting)), "Restore", "Discard", "Later"
            )
            if answer is False:
                draft.discard()
            elif answer and self._restore(draft):
                break
            else:
                draft.release()
        for draft in waiting:
            draft.release()
        if waiting:
            self.told.emit(
                f"{counted(len(waiting), 'more copy', 'more copies')} of unsaved work can be "
                "restored. Start knngui again: it opens another window, and offers that work."
            )

    def close(self, keep: bool) -> None:
        """Finish. With `keep`, unsaved work stays on disk for the next start."""
        self._timer.blockSignals(True)
        self._worker.shutdown()
        if keep and self._documents.unsaved:
            self._write(self._documents.work, self._store.document)
            self._draft.release()
        else:
            self._draft.discard()

    def _restore(self, draft: SafetyCopy) -> bool:
        try:
            scene = draft.read()
        except FileError as error:
            complain(self._window, f"The work in {draft.folder} cannot be restored. {error}")
            return False
        self._worker.submit(self._draft.discard).result()
        self._draft, self._kept = draft, (scene, draft.document)
        self._documents.resume(scene, draft.document)
        return True

    def _save_soon(self) -> None:
        if not self._timer.isActive():  # Starting it again would let a long drag put it off.
            self._timer.start()

    def _save(self) -> None:
        if self._job and not self._job.done():
            self._timer.start()
        elif self._documents.unsaved:
            work = self._documents.work, replace(self._store.document, saved=None)
            if self._failing or not (self._kept and _same(self._kept, work)):
                self._kept, self._job = work, self._worker.submit(self._write, *work)
        elif self._kept:
            self._kept, self._job = None, self._worker.submit(self._draft.discard)

    def _write(self, scene: Scene, document: Document) -> None:
        try:
            self._draft.write(scene, document)
        except FileError as error:
            if not self._failing:
                self.told.emit(f"Your work is not being kept in the background: save it. {error}")
            self._failing = True
        else:
            self._failing = False


def _same(a: tuple[Scene, Document], b: tuple[Scene, Document]) -> bool:
    return same_work(a[0], b[0]) and vars(a[1]) == vars(b[1])


def _question(draft: SafetyCopy, others: int) -> tuple[str, str]:
    origin = draft.document.origin
    when = time.strftime("%d %B at %H:%M", time.localtime(draft.written)).lstrip("0")
    more = f" After this one, {counted(others, 'older copy is', 'older copies are')} waiting."
    return (
        f"Restore your unsaved work{f' on {origin.name}' if origin else ''}?",
        f"knngui stopped before it was saved. The last change was on {when}.{more * bool(others)}",
    )
