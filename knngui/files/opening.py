"""Opens a scene or a table, whichever a file is."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from knngui.files.scenes import is_scene, read_scene
from knngui.files.tables.options import Options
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
    features: Sequence[str] = (),
    options: Options | None = None,
) -> Opened:
    """A saved scene, or a new one with a table's points. Columns not given are suggested."""
    if is_scene(path):
        return Opened(read_scene(path), path)
    # A start with no table should not wait for the reader to load.
    from knngui.files.tables.plane import choose_plane, read_plane, with_dataset
    from knngui.files.tables.table import read_table

    table = read_table(path, options)
    reading = read_plane(table, choose_plane(table, x, y, label, features))
    scene = Scene()
    playground = with_dataset(scene.playground, reading.dataset)
    return Opened(scene.but(playground=playground), path, reading)
