"""Chooses two columns of a table as the axes of the playground, which draws the rows as points.

The *roles* say which columns are the features (here the axes) and the label. A column's *place* is
its index, from 0. `column.distinct` is its number of different values, and `column.given` is how
many of its cells have a value.
"""

from collections.abc import Sequence

import numpy as np

from knngui.files.tables.formats.rows import spread
from knngui.files.tables.names import label_strength, names_an_axis
from knngui.files.tables.roles.choice import choose_label, with_defaults
from knngui.files.tables.roles.finding import find_columns
from knngui.files.tables.roles.label import FEW, implies_regression
from knngui.files.tables.roles.reasons import is_blank, is_named_id, looks_like_id, reasons
from knngui.model.data.axes import best_pair
from knngui.model.knn.task import Task
from knngui.scene.base import MAX_CLASSES, MAX_POINTS
from knngui.scene.classes import colours_named
from knngui.scene.playground import Playground, with_data
from knngui.scene.points import Points
from knngui.table.cells import folded
from knngui.table.column import Column
from knngui.table.errors import FileError, NotForPlayground, about, quoted, some
from knngui.table.roles import Roles, columns_of
from knngui.table.table import Table
from knngui.table.tasks import points_of, rows_of

ELSEWHERE = "The Real data panel and `knngui report` take it."
"""The end of a message that refuses a table. It says where the table can be opened."""
_ROWS_TO_JUDGE_BY = 500
"""The best pair of axes is looked for in a sample of so many rows."""
_MOST_CLASSES_TO_JUDGE_BY = 10 * FEW
"""For a label with more different values than this, the first columns are taken as axes."""


def choose_plane(
    table: Table,
    x: str | None = None,
    y: str | None = None,
    label: str | None = None,
    features: Sequence[str] = (),
    regression: bool | None = False,
) -> Roles:
    """Return roles with x, y and the label, each as it is given or else as suggested.

    Suggested axes are among `features`, if there are any. A table with one measurement has only x.
    A row with a gap (a missing value) cannot be drawn, and so is skipped.
    """
    with about(table.name):
        places = find_columns(table, [x, y, label, *features])
        x_place, y_place, label_place = places[:3]
        given = [place for place in (x_place, y_place) if place is not None]
        pool = [place for place in places[3:] if place is not None]
        roles = choose_label(table, label_place, given + pool, regression)
        picked_from = 0
        if len(given) < 2:
            if not pool:
                pool = _measurements(table, roles)
            pool = [place for place in pool if place not in given]
            axes, picked_from = _suggest_axes(table, roles, pool, given)
            # In `axes` the given axis comes first. If the user gave it as y, it must be second.
            given = axes[::-1] if y_place is not None else axes
        _check_numbers(table, given)
    return roles.but(features=tuple(given), skip_gaps=True, picked_from=picked_from)


def _measurements(table: Table, roles: Roles) -> list[int]:
    """Return the places of the columns of numbers that could be axes.

    These are the ones that are features by default. If that gives fewer than two, columns that are
    usually left out count too, except ids and splits (which mark the test rows).
    """
    reason_of = reasons(table, roles)
    columns = table.columns
    numeric = [
        place
        for place, column in enumerate(columns)
        if _holds_numbers(column) and place != roles.label
    ]
    usual = [place for place in numeric if place not in reason_of]
    if len(usual) > 2 and usual[0] == 0 and _counts_the_rows(columns[0]):
        usual = usual[1:]
    if len(usual) < 2:
        usual = [place for place in numeric if reason_of.get(place) not in ("id", "split")]
    return usual or list(with_defaults(table, roles).features)


def _holds_numbers(column: Column) -> bool:
    """Tell whether a column is one of numbers, and is not empty."""
    return column.kind == "number" and column.given > 0


def _counts_the_rows(column: Column) -> bool:
    """Tell whether a column counts 1, 2, 3. Even in a few rows, that seldom makes a good axis."""
    if len(column) < 3 or names_an_axis(column.name) or not looks_like_id(column):
        return False
    return bool((np.diff(column.values.astype(float)) == 1).all())


def _suggest_axes(
    table: Table, roles: Roles, pool: list[int], given: list[int]
) -> tuple[list[int], int]:
    """Complete the `given` axes from a `pool` of columns.

    The axes are the columns called x and y, or else the pair that separates the classes best. The
    second result is the number of columns from which such a pair was picked, or else 0.
    """
    numeric = [place for place in pool if table.columns[place].kind == "number"]
    named = [place for name in "xy" for place in numeric if folded(table.titles[place]) == name]
    places = given + (named if len(given + named) >= 2 else numeric)
    label = table.columns[roles.label]
    has_too_many_classes = label.distinct > _MOST_CLASSES_TO_JUDGE_BY
    if len(places) <= 2 or roles.label in given + pool or has_too_many_classes:
        # There is no choice to make, or no fair way to make it, so take the first columns. With no
        # column of numbers, return another one, which the caller then refuses by its name.
        return places[:2] or pool[:1], 0
    rows = np.array(spread(len(table), _ROWS_TO_JUDGE_BY))  # a sample from all over the table
    # Each row's class as an index, with −1 for a row that has no label.
    labels = np.nan_to_num(label.as_kind("word").values[rows], nan=-1).astype(np.intp)
    # The last argument is the index in `places` of an axis that must be in the pair.
    pair = best_pair(points_of(table, roles, places, rows), labels, 0 if given else None)
    return [places[place] for place in pair], len(places)


def _check_numbers(table: Table, axes: Sequence[int]) -> None:
    """Refuse an axis that holds no numbers, and say which columns do."""
    for column in (table.columns[place] for place in axes):
        if column.kind == "word" or not column.given:
            numeric = [
                other.mention
                for place, other in enumerate(table.columns)
                if _holds_numbers(other) and not is_named_id(table, place)
            ]
            advice = f"For x and y, choose from {some(numeric)}." if numeric else ELSEWHERE
            error_type = FileError if numeric else NotForPlayground
            raise error_type(f"There are no numbers in {column.mention}. {advice}")


def check_plane(table: Table, roles: Roles) -> None:
    """Raise an error unless the playground can hold these columns."""
    _check_numbers(table, roles.features)
    if len(table) > MAX_POINTS:
        raise NotForPlayground(f"The playground's limit is {MAX_POINTS:,} rows. {ELSEWHERE}")
    label = table.columns[roles.label]
    count = label.distinct
    # A label such as a price has many values that are not classes. It is refused below in any case.
    is_measurement = count > MAX_CLASSES and implies_regression(label)
    if not is_measurement:  # Count only the classes of the rows that will be drawn.
        values = columns_of(table, roles)[roles.label].values
        count = len(np.unique(values[rows_of(table, roles).training]))
    if count > MAX_CLASSES:
        few = [
            column.mention
            for place, column in enumerate(table.columns)
            if 1 < column.distinct <= MAX_CLASSES
            if place not in roles.features and not is_named_id(table, place)
        ]
        advice = f" Or choose from {some(few)}." if few else ""
        raise NotForPlayground(
            f"The label, {quoted(label.title)}, has {count:,} different values, and the "
            f"playground's limit is {MAX_CLASSES} classes. {ELSEWHERE}{advice}"
        )


def is_obvious(table: Table, roles: Roles) -> bool:
    """Tell whether the choice of columns is so clear that the user need not be asked.

    It is clear if the table has no other columns, and only one of them can be the label.
    """
    axes = [table.columns[place] for place in roles.features]
    label = table.columns[roles.label]
    if len(axes) + 1 < sum(not is_blank(column) for column in table.columns):
        return False
    has_label_name = label_strength(label.name) > 0  # such as "class" or "species"
    if has_label_name or [folded(axis.name) for axis in axes] == ["x", "y"]:
        return True
    if label.kind == "number" and any(axis.is_whole and axis.distinct <= FEW for axis in axes):
        return False  # That axis could be the label just as well.
    an_axis_numbers_the_rows = 0 in roles.features and _counts_the_rows(table.columns[0])
    return not an_axis_numbers_the_rows


def with_task(playground: Playground, task: Task) -> Playground:
    """Return the playground with a task's rows as its points. With one feature, y is 0."""
    xy = np.pad(task.points, ((0, 0), (0, 2 - task.points.shape[1])))
    titles = task.names.columns
    x = titles[0]
    y = titles[1] if len(titles) > 1 else ""
    # Keep only the classes that some row has, and number them again from 0.
    codes, labels = np.unique(task.targets, return_inverse=True)
    classes = tuple(task.names.classes[code] for code in codes)
    filled = with_data(playground, Points(xy, labels), classes, (x, y))
    places = colours_named(classes)  # A class that is called Red is drawn in red.
    if not places:
        return filled
    styles = zip(filled.classes, places, strict=True)
    return filled.but(
        classes=tuple(style.but(colour=index, marker=index) for style, index in styles)
    )
