"""Opens a scene or a table, whichever a file is."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from knngui.files.errors import FileError
from knngui.files.scenes import is_scene, read_scene
from knngui.scene.scene import Scene

if TYPE_CHECKING:
    from knngui.files.tables.reading import Reading


@dataclass(frozen=True)
class Opened:
    """A scene and where it came from. `reading` is set if that was a table."""

    scene: Scene
    path: Path | None = None
    reading: "Reading | None" = None


def open_file(
    path: Path,
    x: str | None = None,
    y: str | None = None,
    label: str | None = None,
    decimal: str = "",
) -> Opened:
    """A saved scene, or a new one with a table's points. Columns not given are suggested."""
    if is_scene(path):
        if (x, y, label) != (None, None, None):
            raise FileError(f"{path.name} is a scene: only a table has columns to choose.")
        return Opened(read_scene(path), path)
    # A start with no table should not wait for the reader to load.
    from knngui.files.tables.choice import choose
    from knngui.files.tables.reading import read_points
    from knngui.files.tables.table import read_table

    table = read_table(path)
    choice = choose(table, x, y, label)._replace(decimal=decimal)
    reading = read_points(table, choice)
    scene = Scene()
    return Opened(scene.but(playground=reading.into(scene.playground)), path, reading)
