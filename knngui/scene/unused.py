"""Finds the user's data that a scene holds but shows nowhere, and leaves them out.

A scene is often handed to a class, and nobody expects it to carry data that cannot be seen.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.datasets.images import images_of
from knngui.scene.loss import Regression
from knngui.scene.playground import Playground
from knngui.scene.points import Points
from knngui.scene.real_data import OWN, DataSettings
from knngui.scene.scene import Scene
from knngui.scene.tables import OwnTable


class Unused(NamedTuple):
    """A table, or one `column` of it. With no table, it is points that lie behind lesson steps."""

    table: str | None = None
    column: str | None = None


class _InUse(NamedTuple):
    """What the views and the steps of a scene show."""

    columns: dict[OwnTable, set[int]]
    """For each table that is in use, the places of its columns that are."""
    points: set[Points]


def unused_data(scene: Scene) -> list[Unused]:
    """All that `without_unused_data` would leave out."""
    in_use, found = _in_use(scene), []
    for each in _scenes(scene):
        for table in each.data.tables:
            if table not in in_use.columns:
                found.append(Unused(table.name))
                continue
            for place, name in enumerate(table.dataset.names):
                if place not in in_use.columns[table]:
                    found.append(Unused(table.name, name))
        if not in_use.points.issuperset(_own_points(each.playground, each.loss.regression)):
            found.append(Unused())
    return list(dict.fromkeys(found))


def without_unused_data(scene: Scene) -> Scene:
    """The scene with only the data that its views and its steps use. Each shows what it did."""
    in_use = _in_use(scene)
    trimmed = {table: _trimmed(table, places) for table, places in in_use.columns.items()}

    def cleaned(each: Scene) -> Scene:
        playground, regression = each.playground, each.loss.regression
        if not in_use.points.issuperset(_own_points(playground)):
            playground = Playground()
        if not in_use.points.issuperset(_own_points(regression)):
            regression = Regression()
        data = _cleaned_data(each.data, in_use, trimmed)
        return each.but(playground=playground, loss=each.loss.but(regression=regression), data=data)

    lesson = tuple(step.but(scene=cleaned(step.scene)) for step in scene.lesson)
    return cleaned(scene).but(lesson=lesson)


def _scenes(scene: Scene) -> list[Scene]:
    return [scene, *(step.scene for step in scene.lesson)]


def _own_points(*panels: Playground | Regression) -> list[Points]:
    """The points of these panels that did not begin as an example."""
    points = []
    for panel in panels:
        example = panel.recipe if isinstance(panel, Playground) else panel.curve
        if example is None and len(panel.points):
            points.append(panel.points)
    return points


def _in_use(scene: Scene) -> _InUse:
    """Every view of the user's own scene counts, since a tab shows it. A step has one view."""
    in_use = _InUse({}, {scene.playground.points, scene.loss.regression.points})
    panels = [scene.data]
    for step in scene.lesson:
        if step.scene.shows_data:
            panels.append(step.scene.data)
        if step.scene.shows_pairs:
            in_use.points.add(step.scene.loss.regression.points)
        if step.scene.uses_playground:
            in_use.points.add(step.scene.playground.points)
    for data in panels:
        # An image is drawn whole, also where its pixels are not ticked. A built-in table
        # keeps all its columns, and so its test table has to.
        whole = data.source != OWN or (data.as_images and images_of(data.dataset) is not None)
        places = range(len(data.dataset.columns)) if whole else data.ticked
        if data.own and data.source == OWN:
            in_use.columns.setdefault(data.own, set()).update(places)
        if data.test and data.measure == "test":
            in_use.columns.setdefault(data.test, set()).update(places)
    for data in panels:  # A test table has the same columns as its training table.
        if data.own and data.test and data.source == OWN and data.measure == "test":
            in_use.columns[data.test] |= in_use.columns[data.own]
            in_use.columns[data.own] = in_use.columns[data.test]
    return in_use


def _trimmed(table: OwnTable, places: set[int]) -> OwnTable:
    if len(places) == len(table.dataset.columns):
        return table
    return OwnTable(table.name, table.dataset.with_columns(sorted(places)))


def _cleaned_data(
    data: DataSettings, in_use: _InUse, trimmed: dict[OwnTable, OwnTable]
) -> DataSettings:
    """Real data's settings with the `trimmed` tables, and without those that are not in use."""
    own = trimmed.get(data.own) if data.own else None
    test = trimmed.get(data.test) if data.test else None
    changes: dict[str, object] = {}
    if data.own and data.source == OWN:
        kept = sorted(in_use.columns.get(data.own, ()))
        if not set(data.ticked) <= set(kept):  # This is a step that shows another panel.
            return DataSettings(own=own)
        changes["unticked"] = tuple(new for new, old in enumerate(kept) if old in data.unticked)
        column_of = data.dataset.column_of
        typed = data.typed if len(data.typed) == len(column_of) else ()
        in_kept = np.isin(column_of, kept)
        changes["typed"] = tuple(value for at, value in enumerate(typed) if in_kept[at])
    training = own.dataset if own and data.source == OWN else data.dataset
    if test is None or test.dataset.columns != training.columns:
        test = None
        changes["measure"] = "leave-one-out" if data.measure == "test" else data.measure
    return data.but(own=own, test=test, **changes)
