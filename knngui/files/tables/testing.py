"""Reads a test file by the columns of its training table."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from knngui.files.tables.layout.cells import Cells, read_cells
from knngui.files.tables.layout.columns import typed_columns
from knngui.files.tables.layout.notations import sure_marks
from knngui.files.tables.notes import ReadingNote, notes_on_file, notes_on_rows, notes_on_values
from knngui.files.tables.options import Options
from knngui.files.tables.reading import Reading
from knngui.files.tables.roles.finding import find_name
from knngui.files.tables.roles.reasons import is_named_id, looks_like_id
from knngui.files.tables.training import Training
from knngui.table.cells import number
from knngui.table.checks import check_test
from knngui.table.column import Column
from knngui.table.errors import FileError, about, quoted, some
from knngui.table.notation import Notation
from knngui.table.roles import Roles, columns_of
from knngui.table.table import Table
from knngui.table.tasks import coded, rows_of

Places = dict[int, int]
"""For each column of the training table that a test file has, its place there."""

_ROWS_TO_JUDGE_BY = 200


class NoLabels(FileError):
    """A test file has no labels to check against, but its rows can be answered."""


def read_test(
    path: Path, table: Table, roles: Roles, labelled: bool = False, options: Options | None = None
) -> Reading:
    """A test file, which may lack the label unless it must be `labelled`, to measure an error.

    Columns are matched by name, or by place where either file has no header. The reading's table
    has a column for each of the training table's, with only gaps in those that the file lacks.
    """
    known = Training(table, roles)
    cells, guesses = read_cells(path, options, known), list[str]()
    with about(cells.name):
        if _has_names(cells, known):
            places = _by_name(cells, known)
        else:
            places, guesses = _by_place(cells, known)
        test = _aligned(cells, table, places)
        check_test(table, roles, test)
        rows = rows_of(table, roles, test)
        if len(rows.skipped) == len(test):
            features = some([table.columns[at].mention for at in roles.features])
            raise FileError(f"No row has a value in {features}.")
        if labelled and not len(rows.test):
            label = quoted(table.titles[roles.label])
            lack = f"It has no labels in a column {label} to check against."
            raise NoLabels(" ".join([lack, *guesses, "`knngui predict` answers its rows."]))
    notes = (
        *notes_on_rows(table, roles, test, to_answer=not labelled),
        *notes_on_file(cells),
        *notes_on_values(table, roles, test),
        *_new_words(table, roles, test),
        *map(ReadingNote, guesses),
    )
    return Reading(cells, test, roles, notes, training=table)


def _has_names(cells: Cells, known: Training) -> bool:
    """Whether both files name their columns. pandas' 0, 1, 2 are names only if both have them."""
    names = [known.columns[at].name for at in known.features]
    own = [name for name in cells.header if name]
    is_numbered = own == [str(at) for at in range(len(own))]
    return bool(own) and all(names) and (not is_numbered or set(names) <= set(own))


def _by_name(cells: Cells, known: Training) -> Places:
    places, lacking = {}, []
    for at, column in enumerate(known.columns):
        if at in known.features or at == known.label:
            found = find_name(cells.header, column.title)
        else:  # Nothing depends on these yet, so a name that comes twice does no harm.
            found = cells.header.index(column.name) if column.name in cells.header else None
        if found is not None:
            places[at] = found
        elif at in known.features:
            lacking.append(quoted(column.name))
    if lacking:
        raise FileError(f"It has no column {some(lacking)}, which the training table uses.")
    return places


def _by_place(cells: Cells, known: Training) -> tuple[Places, list[str]]:
    """The places of the columns, and a sentence on each thing that was guessed."""
    sample, guesses = cells.sample(_ROWS_TO_JUDGE_BY).table, []
    start = int(_starts_with_index(cells, sample, known))
    if start:
        guesses.append("Left out its first column, which numbers the rows.")
    columns = sample.columns[start : cells.width]
    if not (forms := known.forms(len(columns))):
        raise FileError(
            f"It has {len(columns)} columns and the training table {known.width}. Give both the "
            "same columns, or a header each."
        )
    suitable = [form for form in forms if known.suits(form, columns)] if len(forms) > 1 else forms
    form = (suitable or forms)[0]
    if names := [quoted(name) for name in cells.header if name]:
        guesses.append(f"Took {some(names)} for a header, and matched its columns by place.")
    if len(suitable) != 1:
        taken = some([known.columns[at].mention for at in form])
        guesses.append(f"Took its columns for the training table's {taken}.")
        guesses[-1] += " If they are others, give both files a header."
    return {at: own for own, at in enumerate(form, start)}, guesses


def _starts_with_index(cells: Cells, sample: Table, known: Training) -> bool:
    """Whether the test file's first column numbers its rows, unlike the training table's."""
    if known.is_id(0) or not known.forms(cells.width - 1):
        return False
    if is_named_id(sample, 0):
        return True
    first = cells.table.columns[0] if sample.columns[0].is_whole else sample.columns[0]
    counts = len(first) >= 3 and looks_like_id(first) and first.values[0] in (0, 1)
    if not (counts and (np.diff(first.values.astype(float)) == 1).all()):
        return False
    whole = sample.columns[: cells.width]
    suits_as_it_is = any(known.suits(form, whole) for form in known.forms(cells.width))
    return not (suits_as_it_is and known.columns[0].is_whole)


def _aligned(cells: Cells, table: Table, places: Places) -> Table:
    """The test file's cells, under the training table's columns and in their notation."""
    as_texts = {own for at, own in places.items() if not _is_plain(table.columns[at])}
    found = typed_columns(cells, as_texts)
    numbers = (number(text) for each in found if each.kind == "number" for text in each.texts)
    marks = sure_marks(filter(None, numbers))
    gaps, columns = np.full(len(cells), np.nan), []
    for at, known in enumerate(table.columns):
        if at in places:
            own = found[places[at]]
            notation = _notation(known.notation, own.notation, marks)
            values = own.cells
            if isinstance(values, np.ndarray) and (code := number(notation.missing)):
                values = np.where(values == code.value, np.nan, values)
            columns.append(replace(known, cells=values, notation=notation))
        else:
            columns.append(replace(known, cells=gaps))
    return Table(cells.name, columns, cells.rows.lines, cells.encoding)


def _is_plain(column: Column) -> bool:
    """Whether a bare number such as 1.250 means in this column just what it seems to."""
    notation = column.notation
    return column.kind == "number" and not notation.unit and notation.point == "decimal"


def _notation(known: Notation, own: Notation, marks: set[str]) -> Notation:
    """The training column's notation. The test file's own settles what that leaves in doubt.

    The test file's marks also hold if it shows a decimal mark that the training column lacks.
    """
    comes_from_no_text = known == Notation()
    differs = comes_from_no_text or any(known.meaning_of(mark) != "decimal" for mark in marks)
    return known._replace(
        point=own.point if differs or known.point == "in doubt" else known.point,
        comma=own.comma if differs or known.comma == "in doubt" else known.comma,
        dates=known.dates if own.dates == "in doubt" else own.dates,
        missing=known.missing or own.missing,
    )


def _new_words(table: Table, roles: Roles, test: Table) -> Iterator[ReadingNote]:
    columns = columns_of(table, roles)
    for at in (*roles.features, roles.label):
        known = columns[at]
        if known.kind == "word":
            _, words = coded(test.columns[at].as_kind("word"), known)
            if new := [quoted(word) for word in words[len(known.words) :]]:
                yield ReadingNote(f"The training table has no {some(new, 4)} in {known.mention}.")
