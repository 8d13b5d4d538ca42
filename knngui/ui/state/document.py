"""The file that the work on screen belongs to."""

from dataclasses import dataclass, field
from pathlib import Path

from knngui.scene.scene import Scene
from knngui.scene.unused import Unused


@dataclass(eq=False)
class Document:
    """A record of which file the work belongs to, and of what was last saved.

    Opening a file starts a new record, and undo brings back the one before. Saving updates it.
    """

    saved: Scene | None
    """What is safe on disk, or needs no saving. None if the work is nowhere else."""
    origin: Path | None = None
    """The scene or table that the work began as, which gives it its name."""
    fingerprint: str | None = None
    """The scene file's fingerprint when it was last read or written, to notice outside changes."""
    keeps: dict[tuple[Path, Unused], bool] = field(default_factory=dict)
    """The user's answers on whether a file is to hold some data that nothing uses."""
