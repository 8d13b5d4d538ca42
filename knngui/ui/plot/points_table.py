"""A table of points: what its cells show, and what typing in them does to the scene."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from knngui.model.arrays import Ints
from knngui.model.knn.working import Working, WorkingRow
from knngui.scene.base import get, put
from knngui.scene.points import Points, bounds, holding
from knngui.scene.scene import Scene
from knngui.table.errors import quoted
from knngui.table.typed_numbers import typed_number
from knngui.table.typed_rows import cells_of, is_number
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.row_figures import distance_text, vote_text
from knngui.ui.theme.numbers import number, typed

if TYPE_CHECKING:
    from knngui.files.tables.added import Joined


def _coordinate_text(value: float) -> str:
    """Short enough for a narrow column, but what was typed with few digits keeps them all."""
    if round(value, 3) == value:
        return number(value, 6)
    return number(value, 3 if abs(value) >= 1 else 2 if abs(value) >= 0.1 else 1)


@dataclass(frozen=True)
class PointsTable(ABC):
    """Points go by their index, and the index after the last is a new point's.

    The first column is a point's number, and the `fields` that can be typed come next.
    """

    name: ClassVar[str]
    """The table's accessible name."""
    path: ClassVar[str]
    """Where the scene has the settings with `points`, `camera`, `selected` and `table`."""

    points: Points
    fields: tuple[str, ...]
    axes: int
    """How many of the fields are coordinates."""
    selected: int | None
    working: Working | None
    """The query's working, with the distance of every point."""
    pinned: bool
    """Whether the query stays where it is when the cursor moves."""
    _: KW_ONLY
    folds: Ints | None = None
    """Each point's fold (n,), counted from 0, while folds estimate the error."""

    @property
    @abstractmethod
    def example(self) -> str:
        """A row as it might be typed."""

    @abstractmethod
    def appended(self, scene: Scene, text: str) -> Scene:
        """With the rows of a pasted table after the present ones."""

    @property
    def joined(self) -> "Joined":
        """This table's columns, which pasted rows take."""
        from knngui.files.tables.added import Joined  # A start need not load the reader.

        return Joined(self.fields[: self.axes], len(self.fields) > self.axes, self.example)

    @property
    def header(self) -> tuple[str, ...]:
        return "#", *self.fields, *["fold"] * (self.folds is not None), "distance", "vote"

    def cells(self, index: int) -> list[Cell]:
        distance = vote = ""
        if working := self.working:
            row = working.row(index)
            distance, vote = self._distance(row, working.rule.p), vote_text(working, row)
            if 0 < row.share < 1:
                vote += " tie"
        fold = [] if self.folds is None else [str(self.folds[index] + 1)]
        return [str(index + 1), *self.values(index), *fold, distance, vote]

    def votes(self, index: int) -> bool:
        """Whether this point has a share of the k places."""
        return self.working is not None and index in self.working.index

    def _distance(self, row: WorkingRow, p: float) -> str:
        far, decimals = row.distance, self._decimals
        if np.isnan(far):
            return "left out"
        if decimals is None or 0 < far < 10**-decimals:
            return distance_text(far, p, 4)
        return f"{far:.{decimals}f}"

    @cached_property
    def _decimals(self) -> int | None:
        """The same for all distances, unless they are counts or need powers of ten."""
        working = self.working
        if working is None or working.all_distances is None or working.rule.p == 0:
            return None
        farthest = np.nanmax(working.all_distances)
        if not 1e-2 <= farthest < 1e7:
            return None
        power = int(np.floor(np.log10(farthest)))
        return max(3 - power, min(3, 5 - power), 0)

    def values(self, index: int) -> list[Cell]:
        """A point's fields."""
        place = self.points.xy[index, : self.axes].tolist()
        return [*map(_coordinate_text, place)]

    def exact(self, index: int, field: int) -> str:
        """A field as it is edited."""
        return typed(self.points.xy[index, field], 15)

    def understood(self, index: int, field: int, text: str) -> tuple[int, int, list[str]]:
        """The point and the first field that a cell's text is meant for, and each field's text.

        A row's first cell takes all of it, such as (1, 2) A. A place that is typed for the last
        point's class begins the next point.
        """
        cells, n = cells_of(text, self.axes), len(self.points)
        if field < self.axes and len(cells) == 1:
            return index, field, cells
        if len(cells) < 2 or (field < self.axes and index < n and is_number(text)):
            return index, field, [text.strip()]
        if index == n or field == 0:
            return index, 0, cells
        a_place = all(map(is_number, cells[: self.axes]))
        if a_place and (index, field) == (n - 1, self.axes):
            return n, 0, cells
        return index, field, [text.strip()]

    def advice(self) -> str:
        """What to tell someone whose row has too many values."""
        return f"Type it like {self.example}. With decimal commas, put ; between the values."

    def written(self, scene: Scene, index: int, field: int, texts: Sequence[str]) -> Scene:
        """With a point's fields from `field` on as typed, and the point selected and in view."""
        if field + len(texts) > len(self.fields):
            raise ValueError(f"That row has {len(texts)} values. {self.advice()}")
        settings = get(scene, self.path)
        before = points = settings.points
        if index == len(before):
            points = before.added((0, 0), getattr(settings, "label", 0))
        place = points.xy[index].tolist()
        for axis, text in zip(range(field, self.axes), texts, strict=False):
            if not is_number(text):
                raise ValueError(f"{quoted(text)} is not a number.")
            place[axis] = typed_number(text)
        points = points.moved(index, tuple(place))
        # A view that fits the points goes on doing so, until the user moves it.
        fits = len(before) == 0 or settings.camera == bounds(before.xy)
        camera = bounds(points.xy) if fits else holding(settings.camera, points.xy, place)
        return put(scene, self.path, settings.but(points=points, camera=camera, selected=index))

    def clicked(self, scene: Scene, index: int) -> Scene:
        """What a plain click on a point's row does, besides selecting it."""
        return scene

    def without(self, scene: Scene, indices: Ints) -> Scene:
        settings = get(scene, self.path)
        left = settings.points.without(indices)
        return put(scene, self.path, settings.but(points=left, selected=None))
