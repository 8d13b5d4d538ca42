"""Help for the table reader from outside the file: the user's `Options`, and a `Guide`."""

from typing import NamedTuple, Protocol


class Options(NamedTuple):
    """The user's choices for reading a file. Each is empty unless it was given."""

    sheet: str = ""
    encoding: str = ""
    decimal: str = ""
    """The decimal mark: "." if a half is written as 0.5, or "," if it is written as 0,5."""
    missing: str = ""
    """A text that means a missing value, such as "-999", besides the usual ones such as NA."""
    labels: str = ""
    """Either "keep", to take labels as written, or "merge", to ignore their letter case."""
    dates: str = ""
    """Either "day-first" or "month-first", for dates such as 3/4/2020."""


class Guide(Protocol):
    """A source of hints on how to read a file, taken from another with the same columns.

    For example, a training table tells whether the first row of its test file is a header.
    """

    @property
    def encoding(self) -> str:
        """The encoding of the other file, or empty if that was no text file."""

    def heads(self, row: list[str]) -> bool | None:
        """Return True if a row is surely the header, False if it is surely data, and else None."""

    def is_one_column(self, lines: list[str], separator: str) -> bool:
        """Tell whether a seeming separator belongs inside the cells, as the comma in 1,5 may."""
