"""The file that the work on screen belongs to.

The work is a scene: one frozen value that holds all that the app shows.
"""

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
    """The scene as it was last saved, or one that needs no saving. None if no copy exists."""
    origin: Path | None = None
    """The scene or table that the work began as, which gives it its name."""
    fingerprint: str | None = None
    """A short code for the file as last read or written. It differs if another program edits it."""
    keeps: dict[tuple[Path, Unused], bool] = field(default_factory=dict)
    """For a file and some data that no view shows: whether the user chose to save those data."""
