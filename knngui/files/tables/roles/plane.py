"""Two columns of a table as the playground's points."""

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
_ROWS_TO_JUDGE_BY = 500


def choose_plane(
    table: Table,
    x: str | None = None,
    y: str | None = None,
    label: str | None = None,
    features: Sequence[str] = (),
    regression: bool | None = False,
) -> Roles:
    """x, y and the label, as given or suggested. The axes are among `features`, if there are any.

    A table with one measurement has only x. A row with a gap has no place, and so is skipped.
    """
    with about(table.name):
        at_x, at_y, at, *among = find_columns(table, [x, y, label, *features])
        given = [each for each in (at_x, at_y) if each is not None]
        pool = [each for each in among if each is not None]
        roles = choose_label(table, at, given + pool, regression)
        picked_from = 0
        if len(given) < 2:
            pool = [each for each in pool or _measurements(table, roles) if each not in given]
            axes, picked_from = _suggest_axes(table, roles, pool, given)
            given = axes[::-1] if at_y is not None else axes
        _check_numbers(table, given)
    return roles.but(features=tuple(given), skip_gaps=True, picked_from=picked_from)


def _measurements(table: Table, roles: Roles) -> list[int]:
    """The default features that hold numbers. If they are fewer than two, others have to help."""
    found, columns = reasons(table, roles), table.columns
    numeric = [at for at, each in enumerate(columns) if _holds_numbers(each) and at != roles.label]
    usual = [at for at in numeric if at not in found]
    if len(usual) > 2 and usual[0] == 0 and _counts_the_rows(columns[0]):
        usual = usual[1:]
    if len(usual) < 2:
        usual = [at for at in numeric if found.get(at) not in ("id", "split")]
    return usual or list(with_defaults(table, roles).features)


def _holds_numbers(column: Column) -> bool:
    return column.kind == "number" and column.given > 0


def _counts_the_rows(column: Column) -> bool:
    """Whether a column counts up. Even in a few rows, that seldom makes a good axis."""
    if len(column) < 3 or names_an_axis(column.name) or not looks_like_id(column):
        return False
    return bool((np.diff(column.values.astype(float)) == 1).all())


def _suggest_axes(
    table: Table, roles: Roles, pool: list[int], given: list[int]
) -> tuple[list[int], int]:
    """The columns called x and y, or else the pair that parts the classes best.

    With them comes the number of columns from which the classes picked them, or else 0.
    """
    numeric = [at for at in pool if table.columns[at].kind == "number"]
    named = [at for name in "xy" for at in numeric if folded(table.titles[at]) == name]
    places = given + (named if len(given + named) >= 2 else numeric)
    label = table.columns[roles.label]
    if len(places) <= 2 or roles.label in given + pool or label.distinct > 10 * FEW:
        return places[:2] or pool[:1], 0
    rows = np.array(spread(len(table), _ROWS_TO_JUDGE_BY))
    labels = np.nan_to_num(label.as_kind("word").values[rows], nan=-1).astype(np.intp)
    pair = best_pair(points_of(table, roles, places, rows), labels, 0 if given else None)
    return [places[at] for at in pair], len(places)


def _check_numbers(table: Table, axes: Sequence[int]) -> None:
    for column in (table.columns[at] for at in axes):
        if column.kind == "word" or not column.given:
            numeric = [
                each.mention
                for at, each in enumerate(table.columns)
                if _holds_numbers(each) and not is_named_id(table, at)
            ]
            advice = f"For x and y, choose from {some(numeric)}." if numeric else ELSEWHERE
            kind = FileError if numeric else NotForPlayground
            raise kind(f"There are no numbers in {column.mention}. {advice}")


def check_plane(table: Table, roles: Roles) -> None:
    """Raise an error unless the playground can hold these columns."""
    _check_numbers(table, roles.features)
    if len(table) > MAX_POINTS:
        raise NotForPlayground(f"The playground's limit is {MAX_POINTS:,} rows. {ELSEWHERE}")
    label = table.columns[roles.label]
    count = label.distinct
    if not (count > MAX_CLASSES and implies_regression(label)):
        values = columns_of(table, roles)[roles.label].values
        count = len(np.unique(values[rows_of(table, roles).training]))
    if count > MAX_CLASSES:
        few = [
            each.mention
            for at, each in enumerate(table.columns)
            if 1 < each.distinct <= MAX_CLASSES
            if at not in roles.features and not is_named_id(table, at)
        ]
        raise NotForPlayground(
            f"The label, {quoted(label.title)}, has {count:,} different values, and the "
            f"playground's limit is {MAX_CLASSES} classes. {ELSEWHERE}"
            + f" Or choose from {some(few)}."
            * bool(few)
        )


def is_obvious(table: Table, roles: Roles) -> bool:
    """Whether the table has no other columns, and only one of them can be the label."""
    axes, label = [table.columns[at] for at in roles.features], table.columns[roles.label]
    if len(axes) + 1 < sum(not is_blank(column) for column in table.columns):
        return False
    if label_strength(label.name) or [folded(axis.name) for axis in axes] == ["x", "y"]:
        return True
    rivals = label.kind == "number" and any(a.is_whole and a.distinct <= FEW for a in axes)
    return not (rivals or (0 in roles.features and _counts_the_rows(table.columns[0])))


def with_task(playground: Playground, task: Task) -> Playground:
    """The playground with a task's rows as its points. The rows of one column lie on a line."""
    xy = np.pad(task.points, ((0, 0), (0, 2 - task.points.shape[1])))
    x, y, *_ = *task.names.columns, ""
    codes, labels = np.unique(task.targets, return_inverse=True)
    classes = tuple(task.names.classes[code] for code in codes)
    filled = with_data(playground, Points(xy, labels), classes, (x, y))
    if not (places := colours_named(classes)):
        return filled
    styles = zip(filled.classes, places, strict=True)
    return filled.but(classes=tuple(style.but(colour=at, marker=at) for style, at in styles))
