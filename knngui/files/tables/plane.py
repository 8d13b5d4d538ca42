"""Two columns of a table as the playground's points."""

from collections.abc import Sequence

import numpy as np

from knngui.table.errors import FileError, NotForPlayground, about, quoted, some
from knngui.table.cells import folded
from knngui.files.tables.choice import Choice, find_columns
from knngui.files.tables.labels import COLOURS, read_labels
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.names import label_strength
from knngui.files.tables.parsing import parse
from knngui.files.tables.profile import FEW
from knngui.files.tables.reading import Reading, read_dataset
from knngui.files.tables.suggestions import suggest_features, suggest_labels
from knngui.model.datasets.axes import best_pair
from knngui.model.datasets.dataset import Dataset
from knngui.scene.base import MAX_CLASSES, MAX_POINTS
from knngui.scene.playground import Playground, with_data
from knngui.scene.points import Points

ELSEWHERE = "The Real data panel and `knngui report` take it."
_ROWS_TO_JUDGE_BY = 500


def choose_plane(
    table: Cells,
    x: str | None = None,
    y: str | None = None,
    label: str | None = None,
    features: Sequence[str] = (),
    regression: bool | None = False,
) -> Choice:
    """x, y and the label, as given or suggested. The axes are among `features`, if there are any.

    A table with one measurement has only x.
    """
    with about(table.name):
        at_x, at_y, at, *among = find_columns(table, [x, y, label, *features])
        given = [each for each in (at_x, at_y) if each is not None]
        pool = [each for each in among if each is not None]
        at, *others = [at] if at is not None else suggest_labels(table, given + pool, regression)
        picked_from = 0
        if len(given) < 2:
            pool = [
                each for each in pool or suggest_features(table, at, least=2) if each not in given
            ]
            axes, picked_from = _suggest_axes(table, at, pool, given)
            given = axes[::-1] if at_y is not None else axes
        _check_numbers(table, given)
    return Choice(tuple(given), at, regression, tuple(others), picked_from=picked_from)


def _suggest_axes(
    table: Cells, label: int, pool: list[int], given: list[int]
) -> tuple[list[int], int]:
    """The columns called x and y, or else the pair that parts the classes best.

    With them comes the number of columns from which the classes picked them, or else 0.
    """
    numeric = [at for at in pool if table.columns[at].numeric]
    named = [at for name in "xy" for at in numeric if folded(table.header[at]) == name]
    columns = given + (named if len(given + named) >= 2 else numeric)
    if len(columns) <= 2 or label in given + pool or table.columns[label].distinct > 10 * FEW:
        return columns[:2] or pool[:1], 0
    points, cells = parse(table.sample(_ROWS_TO_JUDGE_BY), columns, [label])
    labels = read_labels(cells[label], table.options).codes
    return [columns[at] for at in best_pair(points, labels, 0 if given else None)], len(columns)


def _check_numbers(table: Cells, axes: Sequence[int]) -> None:
    numeric = [c.mention for c in table.columns if c.numeric and c.filled and not c.is_id]
    for column in (table.columns[at] for at in axes):
        if not (column.numeric and column.filled):
            advice = f"For x and y, choose from {some(numeric)}." if numeric else ELSEWHERE
            kind = FileError if numeric else NotForPlayground
            raise kind(f"There are no numbers in {column.mention}. {advice}")


def read_plane(table: Cells, choice: Choice) -> Reading:
    """A reading that the playground can hold."""
    with about(table.name):
        _check_numbers(table, choice.features)
        if len(table) > MAX_POINTS:
            raise NotForPlayground(f"The playground's limit is {MAX_POINTS:,} rows. {ELSEWHERE}")
    reading = read_dataset(table, choice._replace(regression=choice.regression or None))
    dataset = reading.dataset
    if dataset.regression or len(dataset.classes) > MAX_CLASSES:
        few = [c for c in table.columns if 1 < c.distinct <= MAX_CLASSES and not c.is_id]
        others = some([c.mention for c in few if c.index not in choice.features])
        raise NotForPlayground(
            f"{table.name}: The label, {quoted(dataset.label)}, has "
            f"{len(np.unique(dataset.target)):,} different values, and the playground's limit is "
            f"{MAX_CLASSES} classes. {ELSEWHERE}" + f" Or choose from {others}." * bool(others)
        )
    return reading


def is_obvious(reading: Reading) -> bool:
    """Whether there are no other columns, nothing was guessed, and only one can be the label."""
    table, choice = reading.table, reading.choice
    chosen = [table.columns[at] for at in (*choice.features, choice.label) if at is not None]
    *axes, label = chosen
    guessed = any(note.option for note in reading.notes if note.option != "label")
    if guessed or len(chosen) < sum(bool(c.name or c.filled) for c in table.columns):
        return False
    if label_strength(label.name) or [folded(axis.name) for axis in axes] == ["x", "y"]:
        return True
    rivals = label.numeric and any(axis.whole and axis.distinct <= FEW for axis in axes)
    return not (rivals or any(axis.like_id for axis in axes))


def with_dataset(playground: Playground, dataset: Dataset) -> Playground:
    """With a dataset of two dimensions in place of its points. One dimension lies on a line."""
    xy = np.pad(dataset.features, ((0, 0), (0, 2 - len(dataset.dimensions))))
    x, y, *_ = *dataset.dimensions, ""
    filled = with_data(playground, Points(xy, dataset.target), dataset.classes, (x, y))
    places = [COLOURS.index(name) for name in map(folded, dataset.classes) if name in COLOURS]
    if len(set(places)) < len(dataset.classes):  # Not every class names a colour of its own.
        return filled
    styles = zip(filled.classes, places, strict=True)
    return filled.but(classes=tuple(style.but(colour=at, marker=at) for style, at in styles))
