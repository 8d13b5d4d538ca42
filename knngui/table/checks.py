"""Refuses roles, and test tables, that could only be read by a guess."""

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
    """Raise a `TableError` unless the roles make a task of the table."""
    places = [*roles.used, *roles.candidates, *(at for at, _ in roles.kinds)]
    if max(places) >= len(table.columns):
        raise TableError(f"The table has no column {max(places) + 1:,}.")
    if not roles.features:
        raise TableError("No feature is chosen. Choose at least one.")
    if len(roles.used) < len(roles.features) + len(roles.others):
        raise TableError("One column is chosen twice. Choose different columns.")
    columns = columns_of(table, roles)
    for at in (*roles.features, roles.label):
        _check_column(columns[at], table, is_label=at == roles.label)
    if not len(rows_of(table, roles).training):
        features = some([columns[at].mention for at in roles.features])
        kind = "row" if roles.split is None else "training row"
        label = quoted(columns[roles.label].title)
        raise TableError(f"No {kind} has a value in {features} and also a label in {label}.")


def _check_column(column: Column, table: Table, is_label: bool) -> None:
    _check_doubts(column, table)
    if column.has_mixed_units:
        units = {found.unit: text for text in column.texts if (found := number(text))}
        examples = some([quoted(text.strip()) for text in units.values()][:2])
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
    if is_label and column.kind == "word" and column.as_words.doubtful:
        spellings = some([quoted(each) for each in column.as_words.doubtful[0]])
        raise CaseInDoubt(
            f"In {column.mention}, {spellings} differ only in letter case. "
            "Say whether they are one class."
        )


def _check_doubts(column: Column, table: Table) -> None:
    def about(text: str) -> str:
        line = column.line_of(text, table.lines)
        return f"On line {line}, {quoted(text.strip())} in {column.mention}"

    for text in column.texts if column.kind != "word" else ():
        if column.kind == "number" and column.notation.leaves_number_open(text):
            raise DecimalsInDoubt(
                f"{about(text)} may mean thousands or decimals. Choose the decimal mark."
            )
        if column.kind == "date" and column.notation.leaves_date_open(text):
            raise DatesInDoubt(
                f"{about(text)} may begin with the day or with the month. Say which comes first."
            )


def check_test(table: Table, roles: Roles, test: Table) -> None:
    """Raise a `TableError` if a test table writes a column in use unlike its training table."""
    columns = columns_of(table, roles)
    for at in (*roles.features, roles.label):
        known, own = columns[at], test.columns[at].as_kind(columns[at].kind)
        _check_doubts(own, test)
        if known.kind == "number":
            _check_units(own, known)
        elif known.kind == "word":
            _check_words(own, known)


def _check_units(own: Column, known: Column) -> None:
    slips = set(known.texts)  # The training table took these for gaps, and so does the test.
    for text in own.texts:
        if text not in slips and (clash := unit_clash(known, text)):
            raise TableError(f"{clash} Give both the same unit.")


def unit_clash(known: Column, cell: str) -> str:
    """A sentence that says so, if a cell is a number in another unit than a `known` column."""
    found, notation = number(cell), known.notation
    if found is None or notation.is_code(cell) or notation.takes_unit_of(found):
        return ""
    own, usual = (f"in {unit}" if unit else "with no unit" for unit in (found.unit, notation.unit))
    return f"It has {known.mention} {own}, and the training table {usual}."


def _check_words(own: Column, known: Column) -> None:
    values, words = coded(own, known)
    new = words[len(known.words) :]
    if len(new) > 1 and not (values < len(known.words)).any():
        raise TableError(
            f"It has {some([*map(quoted, new)], 4)} in {known.mention}, and the training table "
            f"has {some([*map(quoted, known.words)], 4)}. Write them alike in both."
        )
