"""Finds the columns that the user names, by their names or by their numbers from 1."""

from collections.abc import Sequence

from knngui.table.cells import folded, words
from knngui.table.errors import FileError, quoted, some
from knngui.table.table import Table


def find_columns(table: Table, asked: Sequence[str | None]) -> list[int | None]:
    """Return the index of each column that is asked for, such as "mass" or "2". None stays None."""
    header = [column.name for column in table.columns]
    given = [text for text in asked if text is not None]
    # Columns may be called 0, 1 and 2, so "2" may be a name or a number. It is read as a name,
    # unless all the texts are valid numbers and one of them is not a name. With that header, "1"
    # and "3" are both read as numbers, because no column is called "3".
    are_places = all(_position(header, text) is not None for text in given)
    by_number = are_places and not all(text.strip() in header for text in given)
    return [None if text is None else _find(header, text, by_number) for text in asked]


def find_name(header: Sequence[str], text: str) -> int | None:
    """Return the index of the column with a name, or None if there is none.

    The exact name is tried first, then any letter case, and then any spelling of the same words, so
    that "petal_length" finds "Petal length".
    """
    # Each key is a function that brings a name into a form for comparing.
    for key in (str, folded, words):
        wanted = key(text)
        matches = [place for place, name in enumerate(header) if name and key(name) == wanted]
        if len(matches) > 1:
            raise FileError(
                f"Columns {matches[0] + 1} and {matches[1] + 1} are both called {quoted(text)}. "
                "Give the number of the one that you mean."
            )
        if matches:
            return matches[0]
    return None


def _position(header: Sequence[str], text: str) -> int | None:
    """Read a text as a column's number from 1. Return that column's index from 0, or None."""
    digits = text.strip()
    if not digits.isdecimal() or len(digits) >= 9:  # No table has so many columns.
        return None
    return int(digits) - 1 if 1 <= int(digits) <= len(header) else None


def _find(header: Sequence[str], text: str, by_number: bool) -> int:
    """Find one column by its name or else by its number, or raise an error that lists the names."""
    place = None if by_number else find_name(header, text)
    if place is None:
        place = _position(header, text)
    if place is not None:
        return place
    names = some([quoted(name) for name in header if name], most=12)
    listed = f"one of {names}, or " if names else ""
    raise FileError(
        f"It has no column {quoted(text)}. Give {listed}a number from 1 to {len(header)}."
    )
