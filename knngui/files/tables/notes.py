"""Sentences on what a reading took, left out or guessed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knngui.table.errors import quoted, some
from knngui.files.source import CODE_PAGES
from knngui.files.tables.choice import Choice
from knngui.files.tables.labels import Labels
from knngui.files.tables.layout.cells import Cells
from knngui.model.arrays import Floats
from knngui.model.datasets.dataset import Dataset
from knngui.scene.playground import why_optimistic

UNUSABLE = "Skipped {} with a missing or unreadable value: {}."
UNLABELLED = "Set aside {} with no label: {}."
_MOST_RUNS = 20
_CODE = re.compile(r"-9+(\.9+)?|9{3,}(\.9+)?")


class Note(NamedTuple):
    """`option` names the option, if any, with which the user can overrule what `text` tells."""

    text: str
    option: str = ""


def columns_taken(dataset: Dataset) -> str:
    """Which columns are the features and the label."""
    label = f"{dataset.label} as the {'number to predict' if dataset.regression else 'label'}"
    names = [f"{c.name} ({len(c.words)} words)" if c.words else c.name for c in dataset.columns]
    if len(names) == len(dataset.dimensions) == 2:
        return f"Took {names[0]} as x, {names[1]} as y and {label}."
    return f"Took {some(names)} as the feature{'s' * (len(names) > 1)}, and {label}."


def note_on_rows(words: str, lines: list[int]) -> Iterator[Note]:
    """`UNUSABLE` or `UNLABELLED` for the rows on some lines, if there are any."""
    if lines:
        yield Note(words.format(f"{len(lines):,} row{'s' * (len(lines) > 1)}", listed(lines)))


def notes_on(
    table: Cells, choice: Choice, dataset: Dataset, words: dict[int, Labels]
) -> Iterator[Note]:
    """What was guessed, left out or found odd."""

    def mentions(places: tuple[int, ...]) -> str:
        return some([table.columns[at].mention for at in places])

    if len(table.sheets) > 1:
        yield Note(f"Read the sheet {quoted(table.sheet)}, of {len(table.sheets)}.", "sheet")
    if table.encoding in CODE_PAGES and not table.options.encoding:
        guess = f"{table.encoding} ({CODE_PAGES[table.encoding]})"
        yield Note(f"The text is not UTF-8, and was taken for {guess}.", "encoding")
    yield from map(Note, table.notes)
    if table.layout.asides:
        yield Note(f"Left out as titles, units, totals or notes: {listed(table.layout.asides)}.")
    if choice.other_labels:
        yield Note(f"The label could also be {mentions(choice.other_labels)}.", "label")
    if choice.picked_from:
        yield Note(why_optimistic(choice.picked_from))
    if choice.left_out:
        yield Note(
            f"Left out as ids, words or often empty: {mentions(choice.left_out)}.", "features"
        )
    for at, found in words.items():
        if found.merged and not table.options.labels:
            groups = some([" = ".join(map(quoted, group)) for group in found.merged], most=4)
            yield Note(f"In {table.columns[at].mention}, took {groups}.", "labels")
    if choice.label in words and (gone := words[choice.label].missing):
        yield Note(f"Took the label {some([quoted(each) for each in gone])} for missing.", "labels")
    if len(dataset) >= 20:  # Among fewer, a class of one is no surprise.
        lone = [name for name, count in dataset.counts.items() if count == 1]
        for name in lone if len(lone) <= 3 else ():
            (line,) = dataset.lines[dataset.target == dataset.classes.index(name)]
            yield Note(f"Only line {line} is in class {quoted(name)}: is it misspelt?")
    yield from _codes_for_missing(dataset)


def _codes_for_missing(dataset: Dataset) -> Iterator[Note]:
    """Values such as −999 that stand far from the rest of their column."""
    if not len(dataset):
        return
    columns = [*dataset.features.T, dataset.target]
    # NumPy is slow to reduce a few long columns unless each lies in one piece.
    features = np.asarray(dataset.features, order="F" if len(columns) < 20 else None)
    ends = [[*end(features, axis=0), end(dataset.target)] for end in (np.min, np.max)]
    found: dict[str, list[str]] = {}
    for name, values, *extremes in zip(
        [*dataset.dimensions, dataset.label], columns, *ends, strict=True
    ):
        for value in extremes:
            if _CODE.fullmatch(code := f"{value:.12g}") and _stands_apart(value, values):
                found.setdefault(code, []).append(quoted(name))
    for code, names in found.items():
        yield Note(f"{code} stands far from the rest of {some(names)}: is it missing?", "missing")


def _stands_apart(code: float, values: Floats) -> bool:
    rest = values[values != code]
    if len(rest) < 3:
        return False
    low, high = rest.min(), rest.max()
    return bool(code <= -99 < 0 <= low or max(low - code, code - high) > 2 * (high - low))


def listed(lines: list[int]) -> str:
    """Ascending line numbers as "lines 2, 5–9 and 14", cut off after a number of runs."""
    numbers = np.array(lines)
    runs = np.split(numbers, np.flatnonzero(np.diff(numbers) != 1)[:_MOST_RUNS] + 1)
    parts = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_MOST_RUNS]]
    if len(runs) > _MOST_RUNS:
        parts.append(f"{len(runs[-1]):,} more")
    return f"line{'s' * (len(lines) > 1)} {some(parts, len(parts))}"
