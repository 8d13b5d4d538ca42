"""What the user can say about a file, where it does not speak for itself."""

from typing import NamedTuple, Protocol


class Options(NamedTuple):
    """Each is empty unless it was given."""

    sheet: str = ""
    encoding: str = ""
    decimal: str = ""
    """A point or a comma."""
    missing: str = ""
    """One more spelling of a missing value."""
    labels: str = ""
    """Either "keep", to take labels as written, or "merge", to ignore their letter case."""
    dates: str = ""
    """Either "day-first" or "month-first", for dates such as 3/4/2020."""


class Guide(Protocol):
    """What is known of a file from another that has the same columns."""

    @property
    def encoding(self) -> str:
        """The encoding of the other file, or empty if that was no text file."""

    def heads(self, row: list[str]) -> bool | None:
        """True if a row is surely the header, False if it is surely data, and else None."""

    def is_one_column(self, lines: list[str], separator: str) -> bool:
        """Whether what seems to separate the cells of some lines belongs inside them."""
