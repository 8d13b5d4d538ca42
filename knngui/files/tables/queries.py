"""Rows to be answered, from a test file or as typed, in the columns of a training set."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from knngui.table.errors import FileError, about, quoted, some
from knngui.files.tables.choice import Choice, find_name
from knngui.files.tables.formats.separators import splitter
from knngui.files.tables.labels import read_labels
from knngui.files.tables.layout.cells import Cells, read_cells
from knngui.files.tables.notes import UNLABELLED, Note, note_on_rows
from knngui.files.tables.options import Options
from knngui.files.tables.reading import Reading, read_dataset
from knngui.files.tables.spellings import spellings
from knngui.files.tables.training import Training
from knngui.table.typed_numbers import typed_number
from knngui.model.arrays import Floats
from knngui.model.datasets.dataset import Column, Dataset
from knngui.scene.base import MAX_COORDINATE


def read_test(
    path: Path,
    options: Options,
    training: Dataset,
    source: Reading | None = None,
    labelled: bool = False,
) -> Reading:
    """A test file, which may lack the label unless it must be `labelled`, to measure an error.

    `source` is where `training` came from, if a table. Columns are matched by name, or by place
    where either file has no header. Classes that only the test file has come after the others.
    """
    known = Training(training, source)
    table, guesses = read_cells(path, options, known), list[str]()
    with about(table.name):
        if any(table.header) and (source is None or all(_names(source))):
            places = _by_name(table, training)
        else:
            places, guesses = _by_place(table, known)
        *features, label = places
        if source:
            _check_units(table, [*features, label if training.regression else None], source)
    choice = Choice(tuple(at for at in features if at is not None), label, training.regression)
    test = read_dataset(known.with_notation(table, places), choice, training)
    if labelled and not len(test.dataset):
        lack = (
            f"{table.name}: It has no labels in a column {quoted(training.label)} to check against."
        )
        raise FileError(" ".join([lack, *guesses, "`knngui predict` answers its rows."]))
    unlabelled = test.rows.lines[~test.rows.labelled].tolist() if labelled else []
    notes = (*note_on_rows(UNLABELLED, unlabelled), *test.notes, *map(Note, guesses))
    return replace(test, notes=notes)


def _names(source: Reading) -> list[str]:
    return [source.table.header[at] for at in source.choice.features]


def _check_units(table: Cells, places: list[int | None], source: Reading) -> None:
    """Cells lose their unit as they are read, so 40 mm would lie far from 4 cm."""
    for at, other in zip(places, [*source.choice.features, source.choice.label], strict=True):
        if at is not None and other is not None and source.table.columns[other].numeric:
            unit, usual = table.columns[at].notation.unit, source.table.columns[other].notation.unit
            if unit and usual and unit.casefold() != usual.casefold():
                raise FileError(
                    f"It has {table.columns[at].mention} in {unit}, and the training table in "
                    f"{usual}. Give both the same unit."
                )


def _by_name(table: Cells, training: Dataset) -> list[int | None]:
    found = [find_name(table, name) for name in training.names]
    if lacking := [
        quoted(name) for name, at in zip(training.names, found, strict=True) if at is None
    ]:
        raise FileError(f"It has no column {some(lacking)}, which the training table uses.")
    return [*found, find_name(table, training.label)]


def _by_place(table: Cells, known: Training) -> tuple[list[int | None], list[str]]:
    """The places of the features and the label, and a sentence on each thing that was guessed."""
    if not (forms := known.forms(table.width)):
        raise FileError(
            f"It has {table.width} columns and the training table {known.width}. Give both the "
            "same columns, or a header each."
        )
    suitable = [form for form in forms if known.suits(form, table)] if len(forms) > 1 else forms
    form, guesses = (suitable or forms)[0], []
    if names := [quoted(name) for name in table.header if name]:
        guesses.append(f"Took {some(names)} for a header, and matched its columns by place.")
    if len(suitable) != 1:
        taken = some([known.mention(at) for at in form])
        guesses.append(f"Took its columns for the training table's {taken}.")
        guesses[-1] += " If they are others, give both files a header."
    place = {at: own for own, at in enumerate(form)}
    return [place.get(at) for at in (*known.features, known.label)], guesses


def typed_query(text: str, columns: tuple[Column, ...]) -> Floats:
    """A query such as "3, 2", "(1,5; 2)" or "sun, 21.5", shape (d,). Raises `ValueError`."""
    inner = text.strip()
    inner = inner[1:-1] if inner[:1] + inner[-1:] in ("()", "[]") else inner
    ways = [splitter(separator)(inner) for separator in ";\t, " if separator in inner] or [[inner]]
    cells = [inner] if len(columns) == 1 and columns[0].words else ways[0]
    if len(cells) != len(columns):
        raise ValueError(
            f"The query {quoted(text)} has {len(cells)} value{'s' * (len(cells) != 1)}, and needs "
            f"{len(columns)}: {some([column.name for column in columns])}."
        )
    pairs = zip(columns, cells, strict=True)
    return np.hstack([column.encoded(np.array([_value(column, c)]))[0] for column, c in pairs])


def _value(column: Column, cell: str) -> float:
    if column.words:
        for policy in ("keep", "merge"):
            (code,) = read_labels(spellings([cell]), Options(labels=policy), column.words).codes
            if 0 <= code < len(column.words):
                return int(code)
        wanted = f"one of {some([quoted(word) for word in column.words])}"
    else:
        try:
            value = typed_number(cell)
        except ValueError:
            wanted = "a number"
        else:
            if abs(value) <= MAX_COORDINATE:
                return value
            wanted = f"a number within ±{MAX_COORDINATE:g}"
    raise ValueError(f"In the query, {column.name} must be {wanted}, not {quoted(cell.strip())}.")
