"""The playground's table of points, in which a point has a class too."""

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
from knngui.table.errors import quoted
from knngui.table.typed_rows import cells_of, is_number
from knngui.ui.panels.common.classes import class_key
from knngui.ui.panels.common.probe import Probe
from knngui.ui.panels.common.table import working_for_table
from knngui.ui.panels.playground import query
from knngui.ui.plot.marks import Key
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import Page
from knngui.ui.plot.points_table import PointsTable


@dataclass(frozen=True)
class PointSheet(PointsTable):
    name = "Points table"
    path = "playground"

    keys: Sequence[Key]

    @property
    def example(self) -> str:
        return "1, 2, A" if self.axes == 2 else "1, A"

    def values(self, index: int) -> list[Cell]:
        return [*super().values(index), self.keys[self.points.labels[index]]]

    def exact(self, index: int, field: int) -> str:
        if field < self.axes:
            return super().exact(index, field)
        return self.keys[int(self.points.labels[index])].text

    def clicked(self, scene: Scene, index: int) -> Scene:
        """As on the picture: the point is left out, or put back."""
        playground = scene.playground
        if query.left_out_row(playground) == index:
            return scene.but(playground=query.put_back(playground))
        return scene.but(playground=query.leaving_out(playground, index))

    def without(self, scene: Scene, indices: Ints) -> Scene:
        voting = scene.but(playground=query.put_back(scene.playground))
        left = super().without(voting, indices).playground
        return scene.but(playground=left if len(left.points) else cleared(left))

    def written(self, scene: Scene, index: int, field: int, texts: Sequence[str]) -> Scene:
        scene = scene.but(playground=query.put_back(scene.playground))
        axes = self._axes_for(texts)
        if axes != self.axes:
            playground = on_a_line(scene.playground, axes == 1)
            sheet = replace(self, axes=axes, fields=_fields(playground))
            return sheet.written(scene.but(playground=playground), index, field, texts)
        playground = super().written(scene, index, field, texts).playground
        for name in texts[self.axes - field :]:
            if sum(map(is_number, cells_of(name, self.axes))) > 1 and not is_number(name):
                raise ValueError(f"{quoted(name)} is no class. Type a row in its first cell.")
            points = playground.points
            others = playground.but(points=points.without([index]))
            named = with_class_named(others, name[:MAX_NAME])
            playground = named.but(points=points.relabelled(index, named.label))
        if playground.camera == bounds(playground.points.xy):
            playground = _fitted(playground)
        return scene.but(playground=playground)

    def _axes_for(self, texts: Sequence[str]) -> int:
        """A table's first row decides: 1, A begins a line, and 1, 2, A begins a plane."""
        if len(self.points):
            return self.axes
        if len(texts) == 2 and _is_word(texts[1]):
            return 1
        if len(texts) == 3 and is_number(texts[1]):
            return 2
        return self.axes

    def advice(self) -> str:
        if self.axes == 2:
            return super().advice()
        return f"Type it like {self.example}, or untick “Points on a line”."

    def appended(self, scene: Scene, text: str) -> Scene:
        added, playground = self.joined.read(text), query.put_back(scene.playground)
        xy, old = np.pad(added.coordinates, ((0, 0), (0, 2 - self.axes))), playground.points
        labels = np.full(len(xy), playground.label)
        for label, name in enumerate(added.classes):
            playground = with_class_named(playground, name)
            labels[added.labels == label] = playground.label
            # Once it has a point, the next name cannot take this class.
            playground = playground.but(points=playground.points.added(xy[0], playground.label))
        points = Points(np.vstack([old.xy, xy]), np.append(old.labels, labels))
        return scene.but(playground=_fitted(playground.but(points=points)))


def _fields(playground: Playground) -> tuple[str, ...]:
    return *playground.axes_in_use, "class"


def _is_word(text: str) -> bool:
    return not any(map(str.isnumeric, text))


def _fitted(playground: Playground) -> Playground:
    xy = playground.points.xy
    return playground.but(camera=bounds(xy), stretched=dominant_axis(xy) is not None)


def sheet_of(page: Page, playground: Playground, probe: Probe | None) -> PointSheet:
    points, axes = playground.points, len(playground.axes_in_use)
    folds = playground.folds_in_use
    return PointSheet(
        points,
        _fields(playground),
        axes,
        playground.selection(),
        working_for_table(page, probe.working if probe else None, len(points)),
        playground.probe is not None or query.left_out_row(playground) is not None,
        [class_key(page.theme, style) for style in playground.classes],
        folds=shuffled_folds(len(points), folds) if folds else None,
    )
