"""Saves unsaved work in the background, and offers it back after a crash or a kill."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from knngui.files.errors import FileError
from knngui.files.opening import Opened
from knngui.scene.base import same_work
from knngui.scene.scene import Scene
from knngui.ui.controls.messages import ask, complain
from knngui.ui.documents.drafts import Draft, new_draft, orphans

if TYPE_CHECKING:
    from knngui.ui.shell.window import MainWindow

DELAY = 700
"""Milliseconds from a change to its copy on disk, which is also the least time between copies."""


class Recovery(QObject):
    """Keeps one window's draft in the folder `home`, which all windows share."""

    _failed = Signal(str)

    def __init__(self, window: "MainWindow", home: Path) -> None:
        super().__init__(window)
        self._window, self._home = window, home
        self._draft = new_draft(home)
        self._kept: Scene | None = None
        self._warned = False
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._job: Future[None] | None = None
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self._save)
        self._failed.connect(self._warn)
        window.store.changed.connect(self.save_soon)

    def save_soon(self) -> None:
        if not self._timer.isActive():  # Starting it again would let a long drag put it off.
            self._timer.start()

    def offer(self) -> None:
        """Ask about the work that earlier runs left behind, until some is restored."""
        for draft in orphans(self._home):
            name = f" on {draft.origin.name}" if draft.origin else ""
            when = time.strftime("%d %B at %H:%M", time.localtime(draft.written)).lstrip("0")
            question = (
                f"Restore your unsaved work{name}?",
                f"knngui stopped before it was saved. The last change was on {when}.",
            )
            answer = ask(self._window, *question, "Restore", "Discard", "Later")
            if answer is False:
                draft.discard()
                continue
            if not (answer and self._restore(draft)):
                draft.release()
            return

    def close(self, keep: bool) -> None:
        """Finish. With `keep`, unsaved work stays on disk for the next start."""
        self._window.store.changed.disconnect(self.save_soon)
        self._timer.stop()
        self._worker.shutdown()
        if keep and self._window.store.dirty:
            self._write(self._window.store.own, self._window.documents.origin)
            self._draft.release()
        else:
            self._draft.discard()

    def _restore(self, draft: Draft) -> bool:
        try:
            scene = draft.read()
        except FileError as error:
            complain(self._window, f"The work in {draft.folder} cannot be restored. {error}")
            return False
        self._worker.submit(self._draft.discard).result()
        self._draft, self._kept = draft, scene
        self._window.documents.begin_with(Opened(scene))
        self._window.documents.belong_to(draft.origin)
        self._window.store.mark_saved(None)
        return True

    def _save(self) -> None:
        if self._job and not self._job.done():
            self._timer.start()
            return
        store, kept = self._window.store, self._kept
        if not store.dirty:
            if kept is not None:
                self._kept, self._job = None, self._worker.submit(self._draft.discard)
        elif kept is None or not same_work(kept, store.own):
            self._kept = store.own
            self._job = self._worker.submit(self._write, store.own, self._window.documents.origin)

    def _write(self, scene: Scene, origin: Path | None) -> None:
        try:
            self._draft.write(scene, origin)
        except FileError as error:
            self._failed.emit(str(error))

    def _warn(self, reason: str) -> None:
        if not self._warned:
            self._warned = True
            self._window.notify(f"Your work is not being kept in the background: save it. {reason}")
