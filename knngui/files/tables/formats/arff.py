"""Reads Weka's ARFF files."""

import re
from collections.abc import Iterator

from knngui.table.errors import FileError, quoted
from knngui.files.tables.formats.grid import Declared, Grid
from knngui.files.tables.formats.rows import Rows, stored_rows
from knngui.model.interrupt import checkpoint, report

_ATTRIBUTE = re.compile(r"""@attribute\s+('.*?'|".*?"|[^\s{]+)\s*(\{.*\}|\w+)""", re.IGNORECASE)
_ARFF_TYPES = {"integer": "real", "date": "string"}
"""liac-arff would cut the fractions off the one, which Weka keeps, and refuse the other."""


def is_arff(lines: Rows) -> bool:
    """Whether the first line that is no comment declares a relation."""
    each = (lines.written(index).strip() for index in range(len(lines)))
    said = (line for line in each if line and not line.startswith("%"))
    return next(said, "").lower().startswith("@relation")


def arff_grid(lines: Rows) -> Grid:
    """The dense or sparse rows of an ARFF file. As in Weka, the class is the last attribute."""
    import arff

    at = 0

    def source() -> Iterator[str]:
        nonlocal at
        for at in range(len(lines)):
            checkpoint()
            report(at / len(lines))
            yield _plainly(lines.written(at).strip())

    try:
        found = arff.load(source(), return_type=arff.DENSE_GEN)
        rows = stored_rows((lines.lines[at], values) for values in found["data"])
    except (arff.ArffException, ValueError) as error:
        raise FileError(
            f"Line {lines.lines[at]}, {quoted(lines.written(at).strip())}, does not fit the ARFF "
            "format or the file's attributes."
        ) from error
    header = [name for name, _ in found["attributes"]]
    return Grid(rows, header, {len(header) - 1: Declared(role="last")})


def _plainly(line: str) -> str:
    """A declaration without the ranges, tabs and remarks that liac-arff would refuse."""
    if match := _ATTRIBUTE.match(line):
        return f"@attribute {match[1]} {_ARFF_TYPES.get(match[2].lower(), match[2])}"
    return "@relation table" if line[:9].lower() == "@relation" else line
