"""Copies of unsaved work on disk. Each belongs to the one window that holds its lock."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from knngui.files.atomic import replacing
from knngui.files.errors import FileError, explaining
from knngui.files.scenes import read_scene, write_scene
from knngui.scene.scene import Scene


class Draft:
    """A folder with a scene and the name of the file that it began as."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._scene, self._origin = folder / "work.knn", folder / "origin"
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(0)  # Only the death of its holder frees a lock, never its age.

    def claim(self) -> bool:
        """Take the lock, unless a living window has it."""
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    @property
    def written(self) -> float:
        """When the scene was last written, in seconds since 1970; 0 if it never was."""
        with suppress(OSError):
            return self._scene.stat().st_mtime
        return 0.0

    @property
    def origin(self) -> Path | None:
        with suppress(OSError, ValueError):
            if name := os.fsdecode(self._origin.read_bytes()):
                return Path(name)
        return None

    def read(self) -> Scene:
        return read_scene(self._scene)

    def write(self, scene: Scene, origin: Path | None) -> None:
        with explaining("write", self.folder):
            self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.claim():  # The lock comes first, so that no other window sees an orphan.
                raise FileError(f"Cannot write in {self.folder.parent}.")
            self.folder.mkdir(exist_ok=True)
        if origin != self.origin:
            # A kill in between must not leave one file's work under another's name.
            with explaining("write", self._origin):
                self._origin.unlink(missing_ok=True)
        write_scene(self._scene, scene)
        if origin != self.origin:
            with replacing(self._origin) as temporary:
                temporary.write_bytes(os.fsencode(origin or ""))

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.release()


def new_draft(home: Path) -> Draft:
    """A draft of its own for a window. Nothing is on disk until it is written."""
    return Draft(home / os.urandom(8).hex())


def orphans(home: Path) -> Iterator[Draft]:
    """The drafts of windows that are gone, newest first, each claimed as its turn comes."""
    drafts = [Draft(folder) for folder in home.glob("*/")]
    for draft in sorted(drafts, key=lambda draft: draft.written, reverse=True):
        if draft.claim():
            if draft.written:
                yield draft
            else:
                draft.discard()
