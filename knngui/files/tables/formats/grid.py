"""The grid that every format gives: rows of text cells, with what the file says about them."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from knngui.files.tables.formats.rows import Rows

DeclaredKind = Literal["", "number", "word", "date"]
Role = Literal["", "label", "id", "last"]


class Declared(NamedTuple):
    """A file's own description of one column. A field is empty if the file does not say."""

    kind: DeclaredKind = ""
    words: tuple[str, ...] = ()
    """The words that the column may hold, in the file's order. Each is meant as written."""
    role: Role = ""
    """What the column is for. "id" stands for any column that is not a feature or the label.

    "last" marks the last column of an ARFF file (the format of the program Weka), which is usually
    the label.
    """


@dataclass(frozen=True)
class CellGrid:
    """The rows of a text or of one sheet, before the header and the data are told apart."""

    rows: Rows
    header: list[str] | None = None
    """The columns' names, if the format sets them apart. All the rows are then data."""
    declared: dict[int, Declared] = field(default_factory=dict)
    """What the file says about its columns, by their indices from 0."""
    asides: list[int] = field(default_factory=list)
    """The numbers of the lines that were left out, such as the title of some homework."""
    notes: tuple[str, ...] = ()
    """Sentences for the user on what the format did."""
    encoding: str = ""
    """The encoding in which a text file was read."""
    sheet: str = ""
    """The name of the sheet that was read, or "" for a text file."""
    sheets: tuple[str, ...] = ()
    """All the visible sheets of a workbook."""
