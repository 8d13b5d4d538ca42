"""Refuses the roles of columns, and test tables, that could only be read by a guess.

The *roles* say which columns are the features and the label, by their *places* (indices from 0).
A *test table* holds the rows on which k-NN is tested, under the same columns as its training table.
A column's *notation* says how its cells are written, such as their unit and their decimal mark.
"""

from functools import lru_cache

from knngui.table.cells import number
from knngui.table.column import Column
from knngui.table.errors import (
    CaseInDoubt,
    DatesInDoubt,
    DecimalsInDoubt,
    TableError,
    quoted,
    some,
)
from knngui.table.limits import MAX_CLASSES, MAX_WORDS
from knngui.table.roles import Roles, columns_of
from knngui.table.table import Table
from knngui.table.tasks import coded, rows_of


@lru_cache(maxsize=4)
def check_roles(table: Table, roles: Roles) -> None:
    """Raise a `TableError` unless k-NN can work on the table with its columns in these roles.

    The cache remembers the latest tables and roles that passed, so that they are checked only once.
    """
    # A saved scene may name a column that is absent: one in use, a candidate for the label, or one
    # whose kind (number, word or date) the user has changed.
    places = [*roles.used, *roles.candidates, *dict(roles.kinds)]
    if max(places) >= len(table.columns):
        raise TableError(f"The table has no column {max(places) + 1:,}.")
    if not roles.features:
        raise TableError("No feature is chosen. Choose at least one.")
    # `others` are the label, id and split. `used` has each column once, even one with two roles.
    if len(roles.used) < len(roles.features) + len(roles.others):
        raise TableError("One column is chosen twice. Choose different columns.")
    columns = columns_of(table, roles)
    for place in (*roles.features, roles.label):
        _check_column(columns[place], table, is_label=place == roles.label)
    if not len(rows_of(table, roles).training):
        features = some([columns[place].mention for place in roles.features])
        # A split column marks some rows as test rows, and those do not count here.
        noun = "row" if roles.split is None else "training row"
        label = quoted(columns[roles.label].title)
        raise TableError(f"No {noun} has a value in {features} and also a label in {label}.")


def _check_column(column: Column, table: Table, is_label: bool) -> None:
    """Refuse a feature or a label with unclear cells, mixed units or too many different words."""
    _check_doubts(column, table)
    if column.has_mixed_units:
        example_of_unit = {}
        for text in column.texts:
            if written := number(text):
                example_of_unit[written.unit] = quoted(text.strip())
        examples = some(list(example_of_unit.values())[:2])
        raise TableError(
            f"The numbers in {column.mention} have mixed units, as in {examples}. "
            "Write them all in one unit."
        )
    most = MAX_CLASSES if is_label else MAX_WORDS
    if len(column.words) > most:
        raise TableError(
            f"There are {len(column.words):,} different values in {column.mention}, and the limit "
            f"is {most:,}{' classes' if is_label else ''}. Choose another column."
        )
    # `doubtful` lists groups of spellings, such as "AA" and "Aa", that may or may not be one word.
    if is_label and column.kind == "word" and column.as_words.doubtful:
        spellings = some([quoted(spelling) for spelling in column.as_words.doubtful[0]])
        raise CaseInDoubt(
            f"In {column.mention}, {spellings} differ only in letter case. "
            "Say whether they are one class."
        )


def _check_doubts(column: Column, table: Table) -> None:
    """Refuse a column with a cell that can be read in two ways, such as 1,234 or 3/4/2020."""

    def locate(text: str) -> str:
        """Return the start of a message, which says where a cell is."""
        line = column.line_of(text, table.lines)
        return f"On line {line}, {quoted(text.strip())} in {column.mention}"

    if column.kind == "word":
        return
    for text in column.texts:
        if column.kind == "number" and column.notation.leaves_number_open(text):
            raise DecimalsInDoubt(
                f"{locate(text)} may mean thousands or decimals. Choose the decimal mark."
            )
        if column.kind == "date" and column.notation.leaves_date_open(text):
            raise DatesInDoubt(
                f"{locate(text)} may begin with the day or with the month. Say which comes first."
            )


def check_test(table: Table, roles: Roles, test: Table) -> None:
    """Raise a `TableError` if a test table writes a feature or the label unlike `table` does."""
    columns = columns_of(table, roles)
    for place in (*roles.features, roles.label):
        training_column = columns[place]
        test_column = test.columns[place].as_kind(training_column.kind)
        _check_doubts(test_column, test)
        if training_column.kind == "number":
            _check_units(test_column, training_column)
        elif training_column.kind == "word":
            _check_words(test_column, training_column)


def _check_units(test_column: Column, training_column: Column) -> None:
    """Refuse a test column that has a number such as "5 mm", where training has "5 cm"."""
    # If the training table has the same odd cell, it counted as missing there. It counts as missing
    # here too, and is not refused.
    training_texts = set(training_column.texts)
    for text in test_column.texts:
        if text in training_texts:
            continue
        if clash := unit_clash(training_column, text):
            raise TableError(f"{clash} Give both the same unit.")


def unit_clash(known: Column, cell: str) -> str:
    """Return a message if a cell is a number in another unit than the `known` column, or "".

    `known` is a column of the training table. The user's code for a missing value, such as −999,
    needs no unit.
    """
    written = number(cell)
    notation = known.notation
    if written is None or notation.is_code(cell) or notation.takes_unit_of(written):
        return ""  # The cell is no number, is the code, or is in the column's unit.
    return (
        f"It has {known.mention} {_in_unit(written.unit)}, "
        f"and the training table {_in_unit(notation.unit)}."
    )


def _in_unit(unit: str) -> str:
    """Return words for a message, such as "in cm" or "with no unit"."""
    return f"in {unit}" if unit else "with no unit"


def _check_words(test_column: Column, training_column: Column) -> None:
    """Refuse a test column that has only new words, such as Y and N for training's yes and no.

    A single new word is allowed: a small test table may hold just one class that training lacks.
    """
    known_words = training_column.words
    # `codes` has each row's index in `all_words`, which starts with the training column's words.
    codes, all_words = coded(test_column, training_column)
    new_words = all_words[len(known_words) :]
    has_a_known_word = (codes < len(known_words)).any()
    if len(new_words) > 1 and not has_a_known_word:
        new = some([quoted(word) for word in new_words], most=4)
        known = some([quoted(word) for word in known_words], most=4)
        raise TableError(
            f"It has {new} in {training_column.mention}, and the training table "
            f"has {known}. Write them alike in both."
        )
