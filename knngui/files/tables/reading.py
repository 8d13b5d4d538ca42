"""Takes a `Dataset` from the chosen columns of a table."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress

import numpy as np

from knngui.table.errors import CaseInDoubt, FileError, about, quoted, some
from knngui.table.cells import bare
from knngui.files.tables.choice import Choice
from knngui.files.tables.formats.rows import MAX_CELLS, MAX_COLUMNS
from knngui.files.tables.labels import Labels, read_labels
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.notes import (
    UNLABELLED,
    UNUSABLE,
    Note,
    columns_taken,
    note_on_rows,
    notes_on,
)
from knngui.files.tables.parsing import parse
from knngui.files.tables.profile import FEW, Profile
from knngui.files.tables.spellings import Spellings
from knngui.model.arrays import Floats, Ints
from knngui.model.datasets.dataset import MAX_CLASSES, Column, Dataset


@dataclass(frozen=True)
class Reading:
    """What a choice of a table's columns gives."""

    table: Cells
    choice: Choice
    rows: Dataset
    """The rows that have every feature, with a label or without."""
    dataset: Dataset
    """Those of them that have a label."""
    skipped: list[int]
    """The lines of the data rows that are not in `dataset`."""
    notes: tuple[Note, ...]
    """What the user might not expect, beginning with the skipped rows."""

    def remarks(self) -> list[str]:
        """A sentence that names the columns, and then the notes."""
        return [columns_taken(self.dataset), *(note.text for note in self.notes)]


def read_dataset(table: Cells, choice: Choice, like: Dataset | None = None) -> Reading:
    """The rows that have all the features. A test file is read `like` its training set."""
    with about(table.name):
        if not choice.features:
            raise FileError("No feature is chosen. Choose at least one.")
        if len({*choice.features, choice.label}) <= len(choice.features):
            raise FileError("One column is chosen twice. Choose different columns.")
        rows, words = _read(table, choice, like)
        dataset = rows.with_rows(rows.labelled)
        if not len(dataset if like is None else rows):
            features = some([table.columns[at].mention for at in choice.features])
            label = f" and also a label in {quoted(rows.label)}" * (like is None)
            raise FileError(f"No row has a value in {features}{label}.")
    unusable = _without(table.rows.lines, rows.lines)
    unlabelled = rows.lines[~rows.labelled].tolist()
    notes = (
        *note_on_rows(UNUSABLE, unusable),
        *note_on_rows(UNLABELLED, unlabelled if like is None else []),
        *notes_on(table, choice, dataset, words),
    )
    return Reading(table, choice, rows, dataset, sorted(unusable + unlabelled), notes)


def _without(lines: Ints, used: Ints) -> list[int]:
    return [] if len(used) == len(lines) else lines[~np.isin(lines, used)].tolist()


def _read(table: Cells, choice: Choice, like: Dataset | None) -> tuple[Dataset, dict[int, Labels]]:
    """The rows with every feature, and what was found in each column of words."""
    label = None if choice.label is None else table.columns[choice.label]
    if label and choice.regression is None and _implies_regression(label, label.values):
        choice = choice._replace(regression=True)
    profiles = [table.columns[at] for at in choice.features]
    columns = list(like.columns) if like else [Column(profile.title) for profile in profiles]
    worded = [bool(c.words) for c in columns] if like else [not c.numeric for c in profiles]
    numeric = [at for at, words in zip(choice.features, worded, strict=True) if not words]
    textual, measured = list(compress(choice.features, worded)), len(numeric)
    if label:
        (numeric if choice.regression else textual).append(label.index)
    numbers, texts = parse(table, numeric, textual)

    features, found = numbers[:, :measured], dict[int, Labels]()
    complete = np.ones(len(table), bool)
    complete[np.flatnonzero(np.isnan(features)) // max(1, measured)] = False
    if any(worded):
        values: list[Floats | Ints] = list(features.T)
        for place, at in compress(enumerate(choice.features), worded):
            found[at] = words = _words(table, at, texts[at], columns[place].words)
            columns[place] = columns[place] if like else Column(columns[place].name, words.names)
            values.insert(place, words.codes)
            complete &= words.codes >= 0
        features = _encoded(columns, values)

    target: Floats | Ints = np.full(len(table), np.nan if choice.regression else -1)
    classes = like.classes if like else ()
    if label and choice.regression:
        target = numbers[:, -1].copy()
    elif label:
        cells = texts[label.index].only(complete)
        if choice.regression is None and _implies_regression(label, cells.counts):
            return _read(table, choice._replace(regression=True), like)
        found[label.index] = words = _classes(table, label, cells, classes)
        target[complete], classes = words.codes, words.names
    title = label.title if label else ""
    every = Dataset(features, target, table.rows.lines, tuple(columns), title, classes)
    return every.with_rows(complete), found


def _implies_regression(label: Profile, cells: Iterable[str]) -> bool:
    if not label.numeric:
        return False
    values = {value for value in map(bare, cells) if value is not None}
    count = max(len(values), label.distinct)
    return count > (MAX_CLASSES if label.whole and not any(v % 1 for v in values) else FEW)


def _words(
    table: Cells, at: int, cells: Spellings, known: tuple[str, ...], most: int = MAX_COLUMNS
) -> Labels:
    # So many spellings cannot come to few enough values, and it would take seconds to compare them.
    count = len(cells.counts)
    point = "." * (table.columns[at].notation.thousands["."] is False)
    options = table.options._replace(decimal=table.options.decimal or point)
    words = read_labels(cells, options, known) if count <= 2 * MAX_COLUMNS else None
    if words is None or (count := len(words.names)) > most:
        raise FileError(
            f"There are {count:,} different values in {table.columns[at].mention}, and the limit "
            f"is {most:,}{' classes' * (most == MAX_CLASSES)}. Choose another column."
        )
    return words


def _classes(table: Cells, label: Profile, cells: Spellings, known: tuple[str, ...]) -> Labels:
    words = _words(table, label.index, cells, known, MAX_CLASSES)
    if words.doubtful:
        raise CaseInDoubt(
            f"In {label.mention}, {some([quoted(each) for each in words.doubtful[0]])} differ only "
            "in letter case. Say whether they are one class."
        )
    return words


def _encoded(columns: list[Column], values: list[Floats | Ints]) -> Floats:
    d = sum(len(column.dimensions) for column in columns)
    if d > MAX_COLUMNS or d * len(values[0]) > MAX_CELLS:
        widest = max(columns, key=lambda column: len(column.words))
        raise FileError(
            f"With a 0/1 column for each of the {len(widest.words):,} words in "
            f"{quoted(widest.name)}, it passes the limit on its size. Choose other features."
        )
    return np.hstack([column.encoded(each) for column, each in zip(columns, values, strict=True)])
