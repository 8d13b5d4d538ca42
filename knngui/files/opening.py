"""Opens a scene or a table, whichever a file is."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from knngui.files.errors import NotForPlayground
from knngui.files.scenes import is_scene, read_scene
from knngui.files.tables.options import Options
from knngui.scene.real_data import OWN
from knngui.scene.scene import Scene
from knngui.scene.tables import OwnTable

if TYPE_CHECKING:
    from knngui.files.tables.reading import Reading

PAIRS = "loss.regression"
"""The view that takes pairs (x, y)."""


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
    whole: bool | None = False,
    regression: bool | None = None,
    pairs: bool = False,
) -> Opened:
    """A saved scene, or a new one with a table. Columns not given are suggested.

    The table goes into the playground, or `whole` into Real data. With None it goes there only if
    the playground cannot take it. With `pairs`, two columns of numbers go to the regression view.
    """
    if is_scene(path):
        return Opened(read_scene(path), path)
    # A start with no table should not wait for the reader to load.
    from knngui.files.tables.choice import choose
    from knngui.files.tables.pairs import read_pairs
    from knngui.files.tables.plane import choose_plane, read_plane
    from knngui.files.tables.reading import read_dataset
    from knngui.files.tables.table import read_table

    table = read_table(path, options)
    if pairs and (found := read_pairs(table)):
        return Opened(with_table(Scene(), found, whole=False), path, found)
    if not whole:
        try:
            reading = read_plane(table, choose_plane(table, x, y, label, features))
            return Opened(with_table(Scene(), reading, whole=False), path, reading)
        except NotForPlayground:
            if whole is not None:
                raise
    if x is None and y is None:
        reading = read_dataset(table, choose(table, features, label, regression))
    else:
        reading = read_dataset(table, choose_plane(table, x, y, label, (), regression))
    return Opened(with_table(Scene(), reading, whole=True), path, reading)


def with_table(scene: Scene, reading: "Reading", whole: bool) -> Scene:
    """Showing a table: in the playground, as the regression's pairs, or `whole` in Real data."""
    if whole:
        data = scene.data.with_source(OWN, OwnTable(reading.table.name, reading.dataset))
        return scene.but(view=scene.view if scene.shows_data else "data.neighbours", data=data)
    from knngui.files.tables.pairs import with_pairs
    from knngui.files.tables.plane import with_dataset

    if reading.dataset.regression:
        loss = scene.loss.but(regression=with_pairs(scene.loss.regression, reading.dataset))
        return scene.but(view=PAIRS, loss=loss)
    filled = with_dataset(scene.playground, reading.dataset)
    playground = filled.but(picked_from=reading.choice.picked_from)
    return scene.but(view="playground", playground=playground)
