"""Finds the columns that the user names, by their names or by their numbers from 1."""

from collections.abc import Sequence

from knngui.table.cells import folded, words
from knngui.table.errors import FileError, quoted, some
from knngui.table.table import Table


def find_columns(table: Table, asked: Sequence[str | None]) -> list[int | None]:
    """The place of each column that is asked for."""
    header = [column.name for column in table.columns]
    given = [text for text in asked if text is not None]
    # Columns may be called 0, 1 and 2. A name wins, unless another number can only be a place.
    are_places = all(_position(header, text) is not None for text in given)
    by_number = are_places and not all(text.strip() in header for text in given)
    return [None if text is None else _find(header, text, by_number) for text in asked]


def find_name(header: Sequence[str], text: str) -> int | None:
    """The place of a column with exactly this name, or else with this name however spelt."""
    for key in (str, folded, words):
        wanted = key(text)
        found = [at for at, name in enumerate(header) if name and key(name) == wanted]
        if len(found) > 1:
            raise FileError(
                f"Columns {found[0] + 1} and {found[1] + 1} are both called {quoted(text)}. "
                "Give the number of the one that you mean."
            )
        if found:
            return found[0]
    return None


def _position(header: Sequence[str], text: str) -> int | None:
    digits = text.strip()
    fits = digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= len(header)
    return int(digits) - 1 if fits else None


def _find(header: Sequence[str], text: str, by_number: bool) -> int:
    for at in (None if by_number else find_name(header, text), _position(header, text)):
        if at is not None:
            return at
    names = some([quoted(name) for name in header if name], most=12)
    listed = f"one of {names}, or " * bool(names)
    raise FileError(
        f"It has no column {quoted(text)}. Give {listed}a number from 1 to {len(header)}."
    )
