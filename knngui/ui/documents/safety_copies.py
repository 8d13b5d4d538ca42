"""Copies of unsaved work on disk, from which the work is restored after a crash.

Each copy belongs to the window that holds its *lock*: a small file that only one program can hold
at a time. A copy whose window is gone is an *orphan*.
"""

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
    """A folder that holds a scene (all data and settings), and tells which file the work began as.

    The file's fingerprint, a hash of its content, is kept too. So a later save can tell whether the
    file has changed.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._scene = folder / "work.knn"
        self._origin = folder / "origin"
        self._fingerprint = folder / "fingerprint"
        self._lock = QLockFile(f"{folder}.lock")
        # By default Qt may take an old lock as abandoned. 0 turns that off, since a window can
        # stay open for any time.
        self._lock.setStaleLockTime(0)

    def claim(self) -> bool:
        """Take the lock, unless a running window has it. Tell whether this window now has it."""
        lock = self._lock
        if lock.isLocked() or lock.tryLock(0):  # The 0 is the time to wait for the lock.
            return True
        # Qt cannot tell whether a lock is abandoned if its file is empty or names another computer.
        # Trying to remove it is safe: the system refuses that while its holder is still running.
        return lock.removeStaleLockFile() and lock.tryLock(0)

    def release(self) -> None:
        """Give up the lock, and leave the copy on disk for a later start."""
        self._lock.unlock()

    @property
    def written(self) -> float:
        """The time of the last write, in seconds since 1970. It is 0 if nothing was written."""
        with suppress(OSError):
            return self._scene.stat().st_mtime
        return 0.0

    @property
    def document(self) -> Document:
        """The file that the work belongs to. The work counts as unsaved."""
        origin = _text(self._origin)
        path = Path(origin) if origin else None
        return Document(saved=None, origin=path, fingerprint=_text(self._fingerprint))

    def read(self) -> Scene:
        """Read the scene back from the disk."""
        return read_scene(self._scene, self.folder)

    def write(self, scene: Scene, document: Document) -> None:
        """Write the scene, and note which file it belongs to."""
        origin = str(document.origin) if document.origin else None
        notes = {self._origin: origin, self._fingerprint: document.fingerprint}
        changed = {path: note for path, note in notes.items() if _text(path) != note}
        with explaining("write", self.folder):
            # With the mode 0o700, other users of this computer cannot read the copies.
            self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.claim():  # The lock comes first, so that no other window sees an orphan.
                raise FileError(f"Cannot write in {self.folder.parent}.")
            self.folder.mkdir(exist_ok=True)
            # Old notes are deleted before the scene is written, and new ones are written after it.
            # After a crash in between, the work has no name, so it never replaces the wrong file.
            for path in changed:
                path.unlink(missing_ok=True)
            write_scene(self._scene, scene, self.folder)
        for path, note in changed.items():
            with replacing(path) as temporary:
                temporary.write_bytes(os.fsencode(note or ""))

    def discard(self) -> None:
        """Delete the copy from the disk."""
        shutil.rmtree(self.folder, ignore_errors=True)
        self.release()


def _text(path: Path) -> str | None:
    """Return a small file's text, or None if the file is empty or cannot be read."""
    with suppress(OSError, ValueError):
        return os.fsdecode(path.read_bytes()) or None
    return None


def new_safety_copy(home: Path) -> SafetyCopy:
    """Make a window's own copy, under a random name. Nothing is on disk until it is written."""
    return SafetyCopy(home / os.urandom(8).hex())


def orphans(home: Path) -> list[SafetyCopy]:
    """Claim the copies of windows that are gone, and list them with the newest first."""
    copies = [SafetyCopy(folder) for folder in home.glob("*/")]
    claimed = [copy for copy in copies if copy.claim()]
    for copy in claimed:
        if not copy.written:  # The folder holds no scene, so there is nothing to restore.
            copy.discard()
    written = [copy for copy in claimed if copy.written]
    return sorted(written, key=lambda copy: copy.written, reverse=True)
