"""Formats that declare their columns, so that nothing is guessed: ARFF, and Orange's tables."""

import re
from collections.abc import Iterator

from knngui.files.errors import FileError, quoted
from knngui.files.tables.layout import Layout
from knngui.files.tables.rows import Rows, stored_rows
from knngui.model.interrupt import checkpoint, report

_ATTRIBUTE = re.compile(r"""@attribute\s+('.*?'|".*?"|[^\s{]+)\s*(\{.*\}|\w+)""", re.IGNORECASE)
_ARFF_TYPES = {"integer": "real", "date": "string"}
"""liac-arff would cut the fractions off the one, which Weka keeps, and refuse the other."""
_ORANGE_TYPES = {"continuous", "discrete", "string", "time", "numeric", "nominal", "text", *"cdst"}
_ORANGE_FLAGS = {"class": "label", "c": "label", "": ""} | dict.fromkeys(
    ("meta", "m", "ignore", "i", "weight", "w"), "id"
)


def is_arff(lines: Rows) -> bool:
    """Whether the first line that is no comment declares a relation."""
    each = (lines.written(index).strip() for index in range(len(lines)))
    said = (line for line in each if line and not line.startswith("%"))
    return next(said, "").lower().startswith("@relation")


def arff_layout(lines: Rows) -> Layout:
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
    return Layout(rows, header, len(header), roles={len(header) - 1: "last"})


def _plainly(line: str) -> str:
    """A declaration without the ranges, tabs and remarks that liac-arff would refuse."""
    if match := _ATTRIBUTE.match(line):
        return f"@attribute {match[1]} {_ARFF_TYPES.get(match[2].lower(), match[2])}"
    return "@relation table" if line[:9].lower() == "@relation" else line


def orange_layout(rows: Rows) -> Layout | None:
    """The layout of rows that start with names, types and flags; None if they do not."""
    if len(rows) < 4:
        return None
    header, types, flags = ([cell.strip() for cell in rows[at]] for at in range(3))
    roles = [_ORANGE_FLAGS.get(flag.partition(" ")[0]) for flag in flags]
    typed = _are_types(types, rows) and not {*header} - {""} <= _ORANGE_TYPES
    # A type may also be a list of the column's values, and a column may have been added by hand.
    classed = "class" in flags and roles.count(None) <= sum(t in _ORANGE_TYPES for t in types) // 2
    if not (classed or (typed and len(types) == len(header))):
        return None
    # A row with no flags at all is empty, and so is not among the rows.
    flagged = classed or (None not in roles and rows.lines[2] == rows.lines[1] + 1)
    declared = {at: role for at, role in enumerate(roles) if role and flagged}
    return Layout(rows.part(slice(2 + flagged, None)), header, len(header), roles=declared)


def _are_types(cells: list[str], rows: Rows) -> bool:
    """Letters such as t and c are data instead, if most come again lower in their columns."""
    given = {(at, cell) for at, cell in enumerate(cells) if cell}
    if not all(cell in _ORANGE_TYPES for _, cell in given):
        return False
    below = {pair for row in rows.part(slice(2, 50)) for pair in enumerate(map(str.strip, row))}
    return 2 * len(given & below) <= len(given)
