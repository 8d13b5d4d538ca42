"""The playground's table of points, in which each point has a class as well as coordinates.

A *field* is a column that can be typed in, and `axes` is the number of coordinates: 2, or 1 for
points on a line. A point can be *left out*: it is then the query, and does not vote. Every edit of
the points first *puts it back* among the voters.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from knngui.model.arrays import Ints
from knngui.model.knn.holding_out import shuffled_folds
from knngui.model.knn.scaling import dominant_axis
from knngui.scene.base import MAX_NAME
from knngui.scene.playground import Playground, cleared, on_a_line, with_class_named
from knngui.scene.points import Points, bounds
from knngui.scene.scene import Scene
from knngui.scene.typed_points import TypedFields
from knngui.table.errors import quoted
from knngui.table.typed_rows import cells_of, is_number
from knngui.ui.panels.common.classes import class_key
from knngui.ui.panels.common.editable_table import EditablePointsTable
from knngui.ui.panels.common.probe import Probe
from knngui.ui.panels.common.table import working_for_table
from knngui.ui.panels.playground import query
from knngui.ui.plot.marks import Key
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import Page


@dataclass(frozen=True)
class PlaygroundTable(EditablePointsTable):
    """The points table of the playground. Its last field is the class."""

    name = "Points table"
    path = "playground"

    keys: Sequence[Key]
    """The name and the marker of each class."""

    @property
    def example(self) -> str:
        return "1, 2, A" if self.axes == 2 else "1, A"

    def field_cells(self, index: int) -> list[Cell]:
        """Return a point's coordinates, and then its class."""
        return [*super().field_cells(index), self.keys[self.points.labels[index]]]

    def text_to_edit(self, index: int, field: int) -> str:
        """Return a coordinate with all its digits, or the name of the point's class."""
        if field < self.axes:
            return super().text_to_edit(index, field)
        return self.keys[int(self.points.labels[index])].text

    def after_clicking(self, scene: Scene, index: int) -> Scene:
        """Leave the clicked point out, or put it back, just as a click on the picture does."""
        playground = scene.playground
        if query.left_out_row(playground) == index:
            return scene.but(playground=query.put_back(playground))
        return scene.but(playground=query.leaving_out(playground, index))

    def after_deleting(self, scene: Scene, indices: Ints) -> Scene:
        """Return the scene without these points. If none remains, the playground is cleared."""
        scene = scene.but(playground=query.put_back(scene.playground))
        playground = super().after_deleting(scene, indices).playground
        if len(playground.points) == 0:
            playground = cleared(playground)
        return scene.but(playground=playground)

    def after_typing(self, scene: Scene, typed: TypedFields) -> Scene:
        """Return the scene with a point's coordinates and class as they were typed."""
        scene = scene.but(playground=query.put_back(scene.playground))
        axes = self._axes_for(typed.texts)
        if axes != self.axes:  # Change between a line and a plane, and then type the row there.
            playground = on_a_line(scene.playground, axes == 1)
            table = replace(self, axes=axes, fields=_fields(playground))
            return table.after_typing(scene.but(playground=playground), typed)

        playground = super().after_typing(scene, typed).playground
        # The texts begin at `first_field`. A text after the last coordinate is the class.
        typed_coordinates = self.axes - typed.first_field
        if len(typed.texts) > typed_coordinates:
            playground = self._with_class(playground, typed.point, name=typed.texts[-1])
        # If the view is just the box around the points, also decide whether to stretch it.
        if playground.camera == bounds(playground.points.xy):
            playground = _fitted(playground)
        return scene.but(playground=playground)

    def _with_class(self, playground: Playground, index: int, name: str) -> Playground:
        """Put one point into the class of this name. Refuse a name that looks like a whole row."""
        # The name "1, 2" has two numbers, but "1,5" is one number with a decimal comma.
        numbers = [value for value in cells_of(name, self.axes) if is_number(value)]
        if len(numbers) > 1 and not is_number(name):
            raise ValueError(f"{quoted(name)} is no class. Type a row in its first cell.")
        # The class is chosen without this point, so a class that only it has counts as unused.
        points = playground.points
        others = playground.but(points=points.without([index]))
        named = with_class_named(others, name[:MAX_NAME])
        return named.but(points=points.relabelled(index, named.label))

    def _axes_for(self, texts: Sequence[str]) -> int:
        """Return how many coordinates the points have, once a row with these texts is typed.

        The first row of an empty table decides: "1, A" begins a line, and "1, 2, A" begins a plane.
        """
        if len(self.points):
            return self.axes
        if len(texts) == 2 and _is_word(texts[1]):
            return 1
        if len(texts) == 3 and is_number(texts[1]):
            return 2
        return self.axes

    def advice(self) -> str:
        """Return what to tell someone who has typed a row with too many values."""
        if self.axes == 2:
            return super().advice()
        return f"Type it like {self.example}, or untick “Points on a line”."

    def after_pasting(self, scene: Scene, text: str) -> Scene:
        """Return the scene with the pasted points added, in classes of the pasted names."""
        pasted = self.pasted_rows_reader.read(text)
        playground = query.put_back(scene.playground)
        old = playground.points
        xy = np.pad(pasted.coordinates, ((0, 0), (0, 2 - self.axes)))  # On a line, y is 0.
        labels = np.full(len(xy), playground.label)
        for label, name in enumerate(pasted.classes):
            playground = with_class_named(playground, name)
            labels[pasted.labels == label] = playground.label
            # Give the class a point for the moment, so that the next name cannot take this class.
            playground = playground.but(points=playground.points.added(xy[0], playground.label))
        points = Points(np.vstack([old.xy, xy]), np.append(old.labels, labels))
        return scene.but(playground=_fitted(playground.but(points=points)))


def _fields(playground: Playground) -> tuple[str, ...]:
    """Return the titles of the columns that can be typed in."""
    return *playground.axes_in_use, "class"


def _is_word(text: str) -> bool:
    """Tell whether a text has no digit in it."""
    return not any(map(str.isnumeric, text))


def _fitted(playground: Playground) -> Playground:
    """Fit the view to the points, and stretch it if one axis spreads far more than the other."""
    xy = playground.points.xy
    return playground.but(camera=bounds(xy), stretched=dominant_axis(xy) is not None)


def points_table_of(page: Page, playground: Playground, probe: Probe | None) -> PlaygroundTable:
    """Make the table of the present points, with their distances from the probe if there is one."""
    n = len(playground.points)
    folds = playground.folds_in_use  # How many groups are left out in turn, or None.
    return PlaygroundTable(
        points=playground.points,
        fields=_fields(playground),
        axes=len(playground.axes_in_use),
        selected=playground.selection(),
        working=working_for_table(page, probe.working if probe else None, n),
        # Pinned means that the query is fixed, and does not follow the cursor.
        pinned=playground.probe is not None or query.left_out_row(playground) is not None,
        keys=[class_key(page.theme, style) for style in playground.classes],
        folds=shuffled_folds(n, folds) if folds else None,
    )
