"""Which columns are the features and the label: as the user names them, or else as suggested."""

from collections.abc import Sequence
from typing import NamedTuple

from knngui.table.errors import FileError, about, quoted, some
from knngui.table.cells import folded, words
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.suggestions import suggest_features, suggest_labels


class Choice(NamedTuple):
    """Columns, counted from 0."""

    features: tuple[int, ...]
    label: int | None
    """Only a test file may have none."""
    regression: bool | None = None
    """None leaves it to the label's values."""
    other_labels: tuple[int, ...] = ()
    """The other candidates, where the label was suggested and is in doubt."""
    left_out: tuple[int, ...] = ()
    """The columns that were not suggested as features."""
    picked_from: int = 0
    """If the features were picked because they part the classes best: from how many columns."""


def choose(
    table: Cells,
    features: Sequence[str] = (),
    label: str | None = None,
    regression: bool | None = None,
) -> Choice:
    """The columns given by name or by number from 1, and the best guess for the others."""
    with about(table.name):
        *given, at = find_columns(table, [*features, label])
        taken = tuple(each for each in given if each is not None)
        at, *others = [at] if at is not None else suggest_labels(table, taken, regression)
        if taken:
            return Choice(taken, at, regression, tuple(others))
        taken = suggest_features(table, at)
    used = {*taken, at}
    rest = (c.index for c in table.columns if (c.name or c.filled) and c.index not in used)
    return Choice(taken, at, regression, tuple(others), tuple(rest))


def find_columns(table: Cells, asked: Sequence[str | None]) -> list[int | None]:
    """The place of each column that is asked for."""
    # Columns may be called 0, 1 and 2: numbers are places only if all that were given can be.
    by_number = all(_position(table, text) is not None for text in asked if text is not None)
    return [None if text is None else _find(table, text, by_number) for text in asked]


def find_name(table: Cells, text: str) -> int | None:
    """A column by its exact name, or else by its name however spelt."""
    for key in (str, folded, words):
        wanted = key(text)
        found = [at for at, name in enumerate(table.header) if name and key(name) == wanted]
        if len(found) > 1:
            raise FileError(
                f"Columns {found[0] + 1} and {found[1] + 1} are both called {quoted(text)}. "
                "Give the number of the one that you mean."
            )
        if found:
            return found[0]
    return None


def _position(table: Cells, text: str) -> int | None:
    digits = text.strip()
    fits = digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= len(table.header)
    return int(digits) - 1 if fits else None


def _find(table: Cells, text: str, by_number: bool) -> int:
    for at in (None if by_number else find_name(table, text), _position(table, text)):
        if at is not None:
            return at
    names = some([quoted(name) for name in table.header if name], most=12)
    listed = f"one of {names}, or " * bool(names)
    raise FileError(
        f"It has no column {quoted(text)}. Give {listed}a number from 1 to {len(table.header)}."
    )
