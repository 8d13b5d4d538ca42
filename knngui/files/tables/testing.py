"""Reads a test file, whose rows k-NN will answer, by the columns of its training table.

The *roles* say which columns are the features and the label. A column's *place* is its index, from
0, and its *notation* says how its cells are written. A *form* is one way to match the two files by
place: for example, the test file may have all the training columns except the label.
"""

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
from knngui.table.errors import FileError, about, quoted, some, some_columns
from knngui.table.notation import Notation
from knngui.table.roles import Roles, columns_of
from knngui.table.table import Table
from knngui.table.tasks import coded, rows_of

MatchedColumns = dict[int, int]
"""For each column of the training table that a test file has, its place there."""

_ROWS_TO_JUDGE_BY = 200
"""Columns are matched by place from a sample of this many rows of the test file."""


class NoLabels(FileError):
    """An error for a test file with no labels to check against. Its rows can still be answered."""


def read_test(
    path: Path, table: Table, roles: Roles, labelled: bool = False, options: Options | None = None
) -> Reading:
    """Read a test file, which may lack the label unless it must be `labelled` to measure an error.

    Columns are matched by name, or by place where either file has no header. The reading's table
    has a column for each of the training table's. Those that the file lacks hold only missing
    values.
    """
    known = Training(table, roles)
    cells = read_cells(path, options, known)
    guesses: list[str] = []
    with about(cells.name):
        if _has_names(cells, known):
            places = _by_name(cells, known)
        else:
            places, guesses = _by_place(cells, known)
        test = _aligned(cells, table, places)
        check_test(table, roles, test)
        rows = rows_of(table, roles, test)
        if len(rows.skipped) == len(test):
            features = some([table.columns[place].mention for place in roles.features])
            raise FileError(f"No row has a value in {features}.")
        if labelled and not len(rows.test):  # `rows.test` holds only the rows that have a label.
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
    """Tell whether both files name their columns. 0, 1, 2 are names only if both have them."""
    training_names = [known.columns[place].name for place in known.features]
    test_names = [name for name in cells.header if name]
    is_numbered = test_names == [str(place) for place in range(len(test_names))]
    return (
        bool(test_names)
        and all(training_names)
        and (not is_numbered or set(training_names).issubset(test_names))
    )


def _by_name(cells: Cells, known: Training) -> MatchedColumns:
    """Match the columns by their names. A feature that the test file lacks raises an error."""
    places = {}
    lacking = []
    for place, column in enumerate(known.columns):
        if place in known.features or place == known.label:
            test_place = find_name(cells.header, column.title)
        else:  # Nothing depends on these yet, so a name that comes twice does no harm.
            test_place = cells.header.index(column.name) if column.name in cells.header else None
        if test_place is not None:
            places[place] = test_place
        elif place in known.features:
            lacking.append(quoted(column.name))
    if lacking:
        raise FileError(f"It has no {some_columns(lacking)}, which the training table uses.")
    return places


def _by_place(cells: Cells, known: Training) -> tuple[MatchedColumns, list[str]]:
    """Match the columns by their order. Also return a sentence on each thing that was guessed."""
    sample = cells.sample(_ROWS_TO_JUDGE_BY).table
    guesses = []
    start = 0
    if _starts_with_index(cells, sample, known):
        start = 1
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
    # If no form fits the cells, or several do, the choice is a guess, and the user is told.
    if len(suitable) != 1:
        taken = some([known.columns[place].mention for place in form])
        guesses.append(f"Took its columns for the training table's {taken}.")
        guesses[-1] += " If they are others, give both files a header."
    return {place: test_place for test_place, place in enumerate(form, start)}, guesses


def _starts_with_index(cells: Cells, sample: Table, known: Training) -> bool:
    """Tell whether only the test file has a first column that numbers the rows, as 1, 2, 3."""
    # It does not if training starts with an id too, or if the other columns alone fit no form.
    if known.is_id(0) or not known.forms(cells.width - 1):
        return False
    if is_named_id(sample, 0):
        return True
    # The sample skips rows, so a count shows only in the whole column, which is slow to read.
    first = cells.table.columns[0] if sample.columns[0].is_whole else sample.columns[0]
    may_count = len(first) >= 3 and looks_like_id(first) and first.values[0] in (0, 1)
    if not (may_count and (np.diff(first.values.astype(float)) == 1).all()):
        return False
    all_columns = sample.columns[: cells.width]
    # The column counts up. It may still be a real feature, if the file fits with it and the first
    # training column holds whole numbers too.
    suits_as_it_is = any(known.suits(form, all_columns) for form in known.forms(cells.width))
    return not (suits_as_it_is and known.columns[0].is_whole)


def _aligned(cells: Cells, table: Table, places: MatchedColumns) -> Table:
    """Put the test file's cells under the training table's columns, and in their notation."""
    # These columns keep their texts, so that the training column's notation can read them.
    as_texts = {test for training, test in places.items() if not _is_plain(table.columns[training])}
    test_columns = typed_columns(cells, as_texts)
    numeric = [column for column in test_columns if column.kind == "number"]
    numbers = (number(text) for column in numeric for text in column.texts)
    marks = sure_marks(filter(None, numbers))  # the decimal marks, "." or ",", that are sure
    all_missing = np.full(len(cells), np.nan)
    columns = []
    for place, known in enumerate(table.columns):
        if place not in places:
            columns.append(replace(known, cells=all_missing))
            continue
        test_column = test_columns[places[place]]
        notation = _notation(known.notation, test_column.notation, marks)
        values = test_column.cells
        missing_code = number(notation.missing)  # Such as −999.
        if missing_code and isinstance(values, np.ndarray):
            values = np.where(values == missing_code.value, np.nan, values)
        columns.append(replace(known, cells=values, notation=notation))
    return Table(cells.name, columns, cells.rows.lines, cells.encoding)


def _is_plain(column: Column) -> bool:
    """Tell whether a column holds numbers with no unit, in which 1.250 simply means 1.25."""
    notation = column.notation
    return column.kind == "number" and not notation.unit and notation.point == "decimal"


def _notation(training: Notation, test: Notation, marks: set[str]) -> Notation:
    """Return the notation for a test column, which is mostly that of the training column.

    Where the training column leaves the meaning of a point or a comma in doubt, the test column
    decides. It also decides if its file shows decimal `marks` that the training column does not
    use, as 1,5 does beside a training table with 1.5.
    """
    # A column that was made from an array has the default notation, which is no evidence.
    comes_from_no_text = training == Notation()
    differs = comes_from_no_text or any(training.meaning_of(mark) != "decimal" for mark in marks)
    return training._replace(
        point=test.point if differs or training.point == "in doubt" else training.point,
        comma=test.comma if differs or training.comma == "in doubt" else training.comma,
        dates=training.dates if test.dates == "in doubt" else test.dates,
        missing=training.missing or test.missing,
    )


def _new_words(table: Table, roles: Roles, test: Table) -> Iterator[ReadingNote]:
    """Yield a note on each column in which the test file has words that training lacks."""
    columns = columns_of(table, roles)
    for place in (*roles.features, roles.label):
        known = columns[place]
        if known.kind == "word":
            _, words = coded(test.columns[place].as_kind("word"), known)
            # `words` begins with the training column's own words, and any new ones follow.
            if new := [quoted(word) for word in words[len(known.words) :]]:
                yield ReadingNote(f"The training table has no {some(new, 4)} in {known.mention}.")
