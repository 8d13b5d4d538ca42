"""The file that the work on screen belongs to."""

from dataclasses import dataclass
from pathlib import Path

from knngui.scene.scene import Scene


@dataclass(eq=False)
class Document:
    """Opening a file starts a new one, and undo brings back the one before. Saving updates it."""

    saved: Scene | None
    """What is safe on disk, or needs no saving. None if the work is nowhere else."""
    origin: Path | None = None
    """The scene or table that the work began as, which gives it its name."""
    fingerprint: str | None = None
    """That of a scene file, when it was last read or written."""
