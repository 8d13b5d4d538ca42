"""Finds the user's data that a scene holds but shows nowhere, and leaves them out.

A scene is all that the app shows and saves. It is often handed to students, and nobody expects it
to carry data that cannot be seen. It may hold a lesson, each of whose steps has a scene too.

The Real data panel holds up to three tables: the user's `own`, a `test` table, and rows
`to_answer`. Roles say which columns are the features and which is the label. A "place" is
a column's index.
"""

from collections.abc import Collection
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
    """One thing that a scene holds but does not show: a `table`, or one `column` of it.

    With no table, it stands for the user's points in lesson steps whose views show something else.
    """

    table: str | None = None
    column: str | None = None


class _InUse(NamedTuple):
    """The data that the views and the steps of a scene show."""

    columns: dict[Table, set[int]]
    """For each table that is in use, the indices of the columns that are in use."""
    points: set[Points]


def unused_data(scene: Scene) -> list[Unused]:
    """Return all that `without_unused_data` would leave out, each thing once."""
    in_use = _in_use(scene)
    unused = []
    for held_scene in _scenes(scene):
        data = held_scene.data
        for table in data.tables:
            unused += _unused_in_table(table, in_use)
        # A table that is in use may still have labels that no view shows.
        labelled = _with_hidden_labels(data)
        if labelled and labelled in in_use.columns:
            unused.append(Unused(labelled.name, labelled.titles[data.roles_in_use.label]))
        own_points = _own_points(held_scene.playground, held_scene.loss.regression)
        if not in_use.points.issuperset(own_points):
            unused.append(Unused())
    return list(dict.fromkeys(unused))


def without_unused_data(scene: Scene) -> Scene:
    """Return the scene with only the data that its views and steps use. They look as before."""
    in_use = _in_use(scene)
    trimmed = {table: _trimmed(table, places) for table, places in in_use.columns.items()}

    def cleaned(held_scene: Scene) -> Scene:
        """Return the user's scene, or a step's, with defaults in place of its unused data."""
        playground = held_scene.playground
        regression = held_scene.loss.regression
        if not in_use.points.issuperset(_own_points(playground)):
            playground = Playground()
        if not in_use.points.issuperset(_own_points(regression)):
            regression = Regression()
        data = _without_hidden_labels(_cleaned_data(held_scene.data, in_use, trimmed))
        return held_scene.but(
            playground=playground, loss=held_scene.loss.but(regression=regression), data=data
        )

    lesson = tuple(step.but(scene=cleaned(step.scene)) for step in scene.lesson)
    return cleaned(scene).but(lesson=lesson)


def _unused_in_table(table: Table, in_use: _InUse) -> list[Unused]:
    """Return the whole table if it is not in use, or else its unused columns that are not empty."""
    if table not in in_use.columns:
        return [Unused(table.name)]
    return [
        Unused(table.name, column.title)
        for place, column in enumerate(table.columns)
        if place not in in_use.columns[table] and _holds_anything(column)
    ]


def _holds_anything(column: Column) -> bool:
    """Tell whether any cell of the column has a value or a text."""
    # `given` counts the cells that have a value.
    return column.given > 0 or any(text.strip() for text in column.texts)


def _with_hidden_labels(data: DataSettings) -> Table | None:
    """Return the table of rows to answer if it has labels, or else None.

    No view shows those labels, and they may be an answer key.
    """
    file = data.to_answer
    if file is None or file == data.test:  # A test table needs its labels.
        return None
    return file if _holds_anything(file.columns[data.roles_in_use.label]) else None


def _without_hidden_labels(data: DataSettings) -> DataSettings:
    """Return the settings with the labels erased from the table of rows to answer."""
    file = _with_hidden_labels(data)
    if file is None:
        return data
    columns = list(file.columns)
    label = data.roles_in_use.label
    columns[label] = replace(columns[label], cells=np.full(len(file), np.nan))
    return data.but(to_answer=Table(file.name, columns, file.lines, file.encoding))


def _scenes(scene: Scene) -> list[Scene]:
    """Return the scene itself, and the scene of each step of its lesson."""
    return [scene, *(step.scene for step in scene.lesson)]


def _own_points(*panels: Playground | Regression) -> list[Points]:
    """Return the points of those panels whose points did not begin as an example."""
    points = []
    for panel in panels:
        # A playground's `recipe` and a regression's `curve` say which example made the points.
        example = panel.recipe if isinstance(panel, Playground) else panel.curve
        if example is None and len(panel.points):
            points.append(panel.points)
    return points


def _in_use(scene: Scene) -> _InUse:
    """Return the columns and the points that the scene shows anywhere.

    Every view of the user's own scene counts, since a tab shows it. A step has only one view.
    """
    in_use = _InUse({}, {scene.playground.points, scene.loss.regression.points})
    panels = [scene.data]
    for step in scene.lesson:
        if step.scene.shows_data:  # A view of the Real data panel.
            panels.append(step.scene.data)
        if step.scene.shows_pairs:  # The regression view.
            in_use.points.add(step.scene.loss.regression.points)
        if step.scene.uses_playground:
            in_use.points.add(step.scene.playground.points)
    for data in panels:
        places = _columns_on_show(data)
        if data.own and data.source == OWN:
            in_use.columns.setdefault(data.own, set()).update(places)
        for other in filter(None, (data.test, data.to_answer)):
            in_use.columns.setdefault(other, set()).update(places)
    for data in panels:  # All the tables of one panel keep the same columns.
        if data.source == OWN:
            shared = set().union(*(in_use.columns[table] for table in data.tables))
            in_use.columns.update(dict.fromkeys(data.tables, shared))
    return in_use


def _columns_on_show(data: DataSettings) -> Collection[int]:
    """Return the indices of the columns that the Real data panel needs with these settings."""
    roles = data.roles_in_use
    every_column = range(len(data.table.columns))
    if data.source != OWN:  # A built-in table keeps all its columns, so its test table has to.
        return every_column
    if data.as_images and images_of(data.table, roles) is not None:
        return every_column  # An image is drawn whole, also where its pixels are not features.
    return roles.used  # The columns that have any role.


def _trimmed(table: Table, places: set[int]) -> Table:
    """Return the table with only the columns at these indices."""
    return table if len(places) == len(table.columns) else table.with_columns(sorted(places))


def _cleaned_data(data: DataSettings, in_use: _InUse, trimmed: dict[Table, Table]) -> DataSettings:
    """Return Real data's settings with the `trimmed` tables, and without the tables not in use.

    `trimmed` maps each table in use to a copy with only its used columns. Trimming renumbers the
    columns, so the roles and the typed query are renumbered too. If the table on show is itself
    unused, the default settings are returned.
    """
    own = trimmed.get(data.own) if data.own else None
    # `but` would hide the test error when the tables change, unless `uncovered` is given too.
    changes: dict[str, object] = {"own_roles": None, "uncovered": data.uncovered}
    # The columns that the table on show keeps. The test rows and those to answer must match them.
    kept = list(range(len(data.table.columns))) if data.test or data.to_answer else []

    if data.own:
        own_kept = sorted(in_use.columns.get(data.own, ()))
        on_show = data.source == OWN
        chosen_roles = data.roles if on_show else data.own_roles
        roles = chosen_roles or plain_roles(data.own)
        if not set(roles.used).issubset(own_kept):  # No view shows the table with these roles.
            if on_show:
                return DataSettings()
            own = None
        elif on_show:
            kept = own_kept
            changes["roles"] = roles.among(kept) if chosen_roles else None
            changes["typed"] = tuple(data.typed[place] for place in kept) if data.typed else ()
        elif chosen_roles:
            changes["own_roles"] = roles.among(own_kept)

    for name, table in {"test": data.test, "to_answer": data.to_answer}.items():
        if table:
            # Such a table stays only if it keeps the same columns as the table on show.
            fits = sorted(in_use.columns.get(table, ())) == kept
            changes[name] = trimmed[table] if fits else None
    return data.but(own=own, **changes)
