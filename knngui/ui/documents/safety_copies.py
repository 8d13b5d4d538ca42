"""Copies of unsaved work on disk. Each belongs to the one window that holds its lock."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from knngui.files.atomic import replacing
from knngui.files.scenes import read_scene, write_scene
from knngui.scene.scene import Scene
from knngui.table.errors import FileError, explaining
from knngui.ui.state.document import Document


class SafetyCopy:
    """A folder with a scene, its data, and the name and fingerprint of the file it began as."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._scene, self._origin = folder / "work.knn", folder / "origin"
        self._fingerprint = folder / "fingerprint"
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(0)  # Only the death of its holder frees a lock, never its age.

    def claim(self) -> bool:
        """Take the lock, unless a living window has it."""
        lock = self._lock
        # Qt trusts a lock that is empty or from another host name, but the system knows better:
        # it lets nobody remove one whose holder lives.
        return (
            lock.isLocked() or lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))
        )

    def release(self) -> None:
        self._lock.unlock()

    @property
    def written(self) -> float:
        """When the scene was last written, in seconds since 1970; 0 if it never was."""
        with suppress(OSError):
            return self._scene.stat().st_mtime
        return 0.0

    @property
    def document(self) -> Document:
        origin = _text(self._origin)
        return Document(None, Path(origin) if origin else None, _text(self._fingerprint))

    def read(self) -> Scene:
        return read_scene(self._scene, self.folder)

    def write(self, scene: Scene, document: Document) -> None:
        notes = {self._origin: document.origin, self._fingerprint: document.fingerprint}
        changed = {
            path: note for path, note in notes.items() if _text(path) != (note and str(note))
        }
        with explaining("write", self.folder):
            self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.claim():  # The lock comes first, so that no other window sees an orphan.
                raise FileError(f"Cannot write in {self.folder.parent}.")
            self.folder.mkdir(exist_ok=True)
            for path in changed:  # A kill must not leave one file's work under another's name.
                path.unlink(missing_ok=True)
            write_scene(self._scene, scene, self.folder)
        for path, note in changed.items():
            with replacing(path) as temporary:
                temporary.write_bytes(os.fsencode(note or ""))

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.release()


def _text(path: Path) -> str | None:
    with suppress(OSError, ValueError):
        return os.fsdecode(path.read_bytes()) or None
    return None


def new_draft(home: Path) -> SafetyCopy:
    """A draft of its own for a window. Nothing is on disk until it is written."""
    return SafetyCopy(home / os.urandom(8).hex())


def orphans(home: Path) -> list[SafetyCopy]:
    """Claim the drafts of windows that are gone, newest first."""
    claimed = [draft for draft in map(SafetyCopy, home.glob("*/")) if draft.claim()]
    for draft in claimed:
        if not draft.written:
            draft.discard()
    return sorted((d for d in claimed if d.written), key=lambda d: d.written, reverse=True)
