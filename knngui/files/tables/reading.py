"""Takes labelled points from three columns of a table, and says what it left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, groupby

import numpy as np

from knngui.files.errors import DecimalsInDoubt, FileError, about, quoted
from knngui.files.tables.cells import folded
from knngui.files.tables.choice import Choice
from knngui.files.tables.labels import COLOURS, read_labels
from knngui.files.tables.numbers import Ambiguous, read_numbers, usual_unit
from knngui.files.tables.profiles import profiles
from knngui.files.tables.table import Table
from knngui.model.arrays import Floats, Ints
from knngui.scene.base import MAX_CLASSES
from knngui.scene.playground import Playground, with_data
from knngui.scene.points import Points

_MOST_RUNS = 20
_MOST_SPELLINGS = 5_000
"""So many cannot be ten classes, and it would take seconds to compare them."""


@dataclass(frozen=True)
class Reading:
    """The points of a table, with the names of their classes and axes."""

    table: Table
    choice: Choice
    points: Points
    names: tuple[str, ...]
    columns: tuple[str, str, str]
    """The titles of x, y and the label."""
    skipped: list[int]
    """The lines of the data rows that could not be used."""
    notes: tuple[str, ...]
    """Sentences on what the user might not expect, beginning with the skipped rows."""

    def remarks(self) -> list[str]:
        """A sentence that names the columns, and then the notes."""
        x, y, label = self.columns
        return [f"Took {x} as x, {y} as y and {label} as the label.", *self.notes]

    def into(self, playground: Playground) -> Playground:
        """The playground with these points in place of its own."""
        filled = with_data(playground, self.points, self.names, self.columns[:2])
        if not all(folded(name) in COLOURS for name in self.names):
            return filled
        places = [COLOURS.index(folded(name)) for name in self.names]
        styles = zip(filled.classes, places, strict=True)
        return filled.but(classes=tuple(style.but(colour=at, marker=at) for style, at in styles))


def read_points(table: Table, choice: Choice) -> Reading:
    """The rows that have a number for x, a number for y and a label."""
    with about(table.name):
        if len(set(choice.columns)) < 3:
            raise FileError("One column is chosen twice. Choose three different columns.")
        xy = np.column_stack([_coordinates(table, at, choice.decimal) for at in choice.columns[:2]])
        placed = ~(np.isnan(xy[:, 0]) | np.isnan(xy[:, 1]))
        cells = list(compress(table.column(choice.label), placed.tolist()))
        if (spellings := len(set(cells))) > _MOST_SPELLINGS:
            raise FileError(_too_many_classes(table, choice, spellings))
        found, names = read_labels(cells)
        if len(names) > MAX_CLASSES:
            raise FileError(_too_many_classes(table, choice, len(names)))
        if not names:
            x, y, label = map(table.mention, choice.columns)
            raise FileError(f"No row has numbers in {x} and {y} and also a label in {label}.")
    usable = placed.copy()
    usable[placed] = found >= 0
    points, lines = Points(xy[usable], found[found >= 0]), np.array(table.lines)
    skipped = sorted(table.misfits + lines[~usable].tolist())
    notes = (*_left_out(table, skipped), *_lone_spellings(points, names, lines[usable]))
    x, y, label = map(table.title, choice.columns)
    return Reading(table, choice, points, names, (x, y, label), skipped, notes)


def _left_out(table: Table, skipped: list[int]) -> Iterator[str]:
    if skipped:
        rows = f"{len(skipped):,} row{'s' * (len(skipped) > 1)}"
        yield f"Skipped {rows} with a missing or unreadable value: {listed(skipped)}."
    if table.sheet:
        yield f"Read the sheet {quoted(table.sheet)}."
    if table.asides:
        yield f"Left out as titles, units, totals or notes: {listed(table.asides)}."


def _lone_spellings(points: Points, names: tuple[str, ...], lines: Ints) -> Iterator[str]:
    if len(points) < 20:  # Among so few, a class of one is no surprise.
        return
    for label in np.flatnonzero(np.bincount(points.labels) == 1):
        (line,) = lines[points.labels == label]
        yield f"Only line {line} is in class {quoted(names[label])}: is it misspelt?"


def listed(lines: list[int]) -> str:
    """Ascending line numbers as "lines 2, 5–9 and 14", cut off after a number of runs."""
    groups = groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0])
    runs = [[line for _, line in group] for _, group in groups]
    parts = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_MOST_RUNS]]
    if len(runs) > _MOST_RUNS:
        parts.append(f"{sum(map(len, runs[_MOST_RUNS:])):,} more")
    joined = f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else parts[0]
    return f"line{'s' * (len(lines) > 1)} {joined}"


def _coordinates(table: Table, column: int, decimal: str) -> Floats:
    cells, unit = table.column(column), usual_unit(table.sample(column))
    try:
        values = read_numbers(cells, unit or "", table.marks, decimal)
    except Ambiguous as doubt:
        cell = cells[doubt.index].strip()
        raise DecimalsInDoubt(
            f"On line {table.lines[doubt.index]}, {quoted(cell)} in {table.mention(column)} may "
            "mean thousands or decimals. Choose the decimal mark."
        ) from doubt
    if np.isnan(values).all():
        numeric = [each.index for each in profiles(table) if each.numeric and not each.is_id]
        advice = (
            f"For x and y, choose from {_some(table, numeric)}."
            if len(numeric) > 1
            else "The table has no two columns of numbers: choose one with two measurements."
        )
        raise FileError(f"There are no numbers in {table.mention(column)}. {advice}")
    return values


def _too_many_classes(table: Table, choice: Choice, count: int) -> str:
    others = [
        column.index
        for column in profiles(table)
        if column.categorical and column.distinct > 1 and column.index not in choice.columns
    ]
    advice = (
        f"For the label, choose from {_some(table, others)}."
        if others
        else "Choose a label column with fewer values, or merge some classes."
    )
    return (
        f"The label, {table.mention(choice.label)}, has {count:,} different values, and the limit "
        f"is {MAX_CLASSES} classes. {advice}"
    )


def _some(table: Table, columns: list[int]) -> str:
    return ", ".join(map(table.mention, columns[:6])) + ", …" * (len(columns) > 6)
