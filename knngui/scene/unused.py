"""Finds the user's data that a scene holds but shows nowhere, and leaves them out.

A scene is often handed to a class, and nobody expects it to carry data that cannot be seen.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from knngui.scene.data import OWN, DataSettings
from knngui.scene.loss import Regression
from knngui.scene.playground import Playground
from knngui.scene.points import Points
from knngui.scene.scene import Scene
from knngui.table.column import Column
from knngui.table.images import images_of
from knngui.table.roles import plain_roles
from knngui.table.table import Table


class Unused(NamedTuple):
    """A table, or one `column` of it. With no table, it is points that lie behind lesson steps."""

    table: str | None = None
    column: str | None = None


class _InUse(NamedTuple):
    """What the views and the steps of a scene show."""

    columns: dict[Table, set[int]]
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
            for place, column in enumerate(table.columns):
                if place not in in_use.columns[table] and _holds_anything(column):
                    found.append(Unused(table.name, column.title))
        if (file := _with_hidden_labels(each.data)) and file in in_use.columns:
            found.append(Unused(file.name, file.titles[each.data.roles_in_use.label]))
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
        data = _without_hidden_labels(_cleaned_data(each.data, in_use, trimmed))
        return each.but(playground=playground, loss=each.loss.but(regression=regression), data=data)

    lesson = tuple(step.but(scene=cleaned(step.scene)) for step in scene.lesson)
    return cleaned(scene).but(lesson=lesson)


def _holds_anything(column: Column) -> bool:
    return column.given > 0 or any(text.strip() for text in column.texts)


def _with_hidden_labels(data: DataSettings) -> Table | None:
    """The file to answer, if it has labels. No view shows them, and they may be an answer key."""
    file = data.to_answer
    if file is None or file == data.test:
        return None
    return file if _holds_anything(file.columns[data.roles_in_use.label]) else None


def _without_hidden_labels(data: DataSettings) -> DataSettings:
    if (file := _with_hidden_labels(data)) is None:
        return data
    columns, label = list(file.columns), data.roles_in_use.label
    columns[label] = replace(columns[label], cells=np.full(len(file), np.nan))
    return data.but(to_answer=Table(file.name, columns, file.lines, file.encoding))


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
        roles = data.roles_in_use
        whole = data.source != OWN or (data.as_images and images_of(data.table, roles) is not None)
        places = range(len(data.table.columns)) if whole else roles.used
        if data.own and data.source == OWN:
            in_use.columns.setdefault(data.own, set()).update(places)
        for other in filter(None, (data.test, data.to_answer)):
            in_use.columns.setdefault(other, set()).update(places)
    for data in panels:  # All the tables of one panel keep the same columns.
        if data.source == OWN:
            shared = set().union(*(in_use.columns[table] for table in data.tables))
            in_use.columns.update(dict.fromkeys(data.tables, shared))
    return in_use


def _trimmed(table: Table, places: set[int]) -> Table:
    return table if len(places) == len(table.columns) else table.with_columns(sorted(places))


def _cleaned_data(data: DataSettings, in_use: _InUse, trimmed: dict[Table, Table]) -> DataSettings:
    """Real data's settings with the `trimmed` tables, and without those that are not in use."""
    own = trimmed.get(data.own) if data.own else None
    changes: dict[str, object] = {"own_roles": None, "uncovered": data.uncovered}
    kept = list(range(len(data.table.columns))) if data.test or data.to_answer else []
    if data.own:
        own_kept = sorted(in_use.columns.get(data.own, ()))
        on_show = data.source == OWN
        roles = (data.roles if on_show else data.own_roles) or plain_roles(data.own)
        if not set(roles.used) <= set(own_kept):  # No view shows the table with these roles.
            if on_show:
                return DataSettings()
            own = None
        elif on_show:
            kept = own_kept
            typed = tuple(data.typed[at] for at in kept) if data.typed else ()
            changes |= {"roles": data.roles and roles.among(kept), "typed": typed}
        else:
            changes["own_roles"] = data.own_roles and roles.among(own_kept)
    for name, table in {"test": data.test, "to_answer": data.to_answer}.items():
        if table:
            fits = sorted(in_use.columns.get(table, ())) == kept
            changes[name] = trimmed[table] if fits else None
    return data.but(own=own, **changes)
