"""Opens a scene or a table, whichever a file is.

A *scene* is everything that the window shows, and is saved as a .knn file. A table's *route* says
which view will show it, and which of its columns are the features and the label.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from knngui.files.destinations import PAIRS_VIEW_NAME, Destination, Request
from knngui.files.scenes import is_scene, read_scene
from knngui.files.tables.options import Options
from knngui.scene.data import OWN
from knngui.scene.scene import Scene

if TYPE_CHECKING:
    from knngui.files.routing import Route
    from knngui.files.tables.reading import Reading


@dataclass(frozen=True)
class Opened:
    """A scene and where it came from. `route` is set if that was a table."""

    scene: Scene
    path: Path | None = None
    route: "Route | None" = None

    @property
    def reading(self) -> "Reading | None":
        """The table as it was read, with notes for the user. This is None for a saved scene."""
        return self.route.reading if self.route else None


def open_file(path: Path, request: Request | None = None, options: Options | None = None) -> Opened:
    """Open a saved scene, or a table in a new scene. Columns in doubt are taken as suggested.

    `request` holds the user's choice of view and columns, and `options` say how to read the cells.
    """
    if is_scene(path):
        return Opened(read_scene(path), path)
    # The imports are here, so that the app starts faster when it opens no table.
    from knngui.files.routing import route_table
    from knngui.files.tables.layout.cells import read_cells

    route = route_table(read_cells(path, options), request or Request())
    return Opened(with_table(Scene(), route), path, route)


def with_table(scene: Scene, route: "Route") -> Scene:
    """Return the scene with a table on show in the panel that its `route` has chosen.

    If the table could not be read, this raises the route's error.
    """
    from knngui.files.tables.roles.pairs import with_pairs
    from knngui.files.tables.roles.plane import with_task

    reading = route.reading_or_raise()
    if route.place is Destination.REAL_DATA:
        # OWN stands for the user's own table, as opposed to a built-in one.
        data = scene.data.with_source(OWN, reading.table, reading.roles)
        return scene.but(view=scene.view if scene.shows_data else "data.neighbours", data=data)
    if route.place is Destination.PAIRS:
        loss = scene.loss.but(regression=with_pairs(scene.loss.regression, reading.task))
        return scene.but(view=PAIRS_VIEW_NAME, loss=loss)
    # What is left is the playground, which draws the rows as points on a plane. `picked_from` says
    # from how many columns its two axes were picked.
    playground = with_task(scene.playground, reading.task).but(picked_from=route.roles.picked_from)
    return scene.but(view="playground", playground=playground)
