"""Reads Weka's ARFF files: a list of attributes, and then dense or sparse rows."""

import re
from collections.abc import Iterator

from knngui.files.tables.formats.grid import CellGrid, Declared, Kind
from knngui.files.tables.formats.rows import Rows, check_limits, stored_rows
from knngui.model.interrupt import checkpoint, report
from knngui.table.errors import FileError, quoted

_KINDS: dict[str, Kind] = {
    "numeric": "number",
    "real": "number",
    "integer": "number",
    "string": "word",
    "date": "date",
}
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_WORD = re.compile(rf"{_QUOTED}|[^\s,]+")
"""A value as Weka reads it: commas, tabs and spaces all set values apart."""
_PHRASE = re.compile(rf"{_QUOTED}|[^\s,]+(?: +[^\s,]+)*+")
"""A value as other programs write it, with spaces inside and no quotes."""
_BEFORE_A_COMMENT = re.compile(rf"(?:(?<![^\s,{{])(?:{_QUOTED})|[^%]|(?<=\d)%)*+")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{.*\}}|\w+)", re.IGNORECASE)
_WEIGHT = re.compile(r"(?<=[\s,])\{\s*[\d.]+\s*\}$")
_ESCAPES = {"n": " ", "r": " ", "t": " "}

Value = float | str


def is_arff(lines: Rows) -> bool:
    """Whether the first line that is no comment declares a relation."""
    each = (lines.written(index).strip() for index in range(len(lines)))
    said = (line for line in each if line and not line.startswith("%"))
    return next(said, "").lower().startswith("@relation")


def arff_grid(lines: Rows) -> CellGrid:
    """The rows of an ARFF file. As in Weka, the class is the last attribute."""
    names, columns, start = _header(lines)
    said = [at for at in range(start, len(lines)) if lines.text[lines.starts[at]] != ord("%")]
    data = lines.part(said)
    check_limits(len(data), len(names))  # A small sparse file can stand for a huge table.
    reader = _RowReader(names, columns)
    rows = stored_rows(reader.numbered(data))
    columns[-1] = columns[-1]._replace(role="last")
    notes = ("The file gives its rows weights, which are not used.",) if reader.weighted else ()
    return CellGrid(rows, names, dict(enumerate(columns)), notes=notes)


def _header(lines: Rows) -> tuple[list[str], list[Declared], int]:
    """The attributes' names, what is declared of each, and the place of the first data line."""
    names: list[str] = []
    columns: list[Declared] = []
    for at in range(len(lines)):
        line = _without_comment(lines.written(at))
        if not line or line.lower().startswith("@relation"):
            continue
        if line.lower().startswith("@data") and names:
            return names, columns, at + 1
        found = _ATTRIBUTE.match(line)
        if found is None:
            raise _refusal(lines, at, "is no ARFF attribute, such as @attribute mass numeric")
        name, kind = found.groups()
        if kind.startswith("{"):
            pattern = _PHRASE if "," in kind else _WORD
            columns.append(Declared("word", tuple(map(_unquoted, pattern.findall(kind[1:-1])))))
        elif kind.lower() in _KINDS:
            columns.append(Declared(_KINDS[kind.lower()]))
        else:
            raise _refusal(lines, at, f"has the type {quoted(kind)}, which knngui cannot read")
        names.append(_unquoted(name))
        check_limits(columns=len(names))
    raise FileError("It is an ARFF file with no @data line.")


class _Misfit(Exception):
    """A row breaks the file's declarations. The text ends a sentence about the row."""


class _RowReader:
    """Splits data lines, and checks their values against the attributes."""

    def __init__(self, names: list[str], columns: list[Declared]) -> None:
        self._names, self._columns = names, columns
        self._words = [frozenset(column.words) for column in columns]
        self._zeros: list[Value] = [_left_out_value(column) for column in columns]
        self.weighted = False
        """Whether any row so far ended in a weight, such as {5}."""

    def numbered(self, data: Rows) -> Iterator[tuple[int, list[Value]]]:
        """Each row's line and values."""
        for at in range(len(data)):
            checkpoint()
            report(at / len(data))
            line = _without_comment(data.written(at))
            if line.endswith("}") and (weight := _WEIGHT.search(line)):
                line, self.weighted = line[: weight.start()].rstrip(", \t"), True
            if not line:
                continue
            try:
                values = self._sparse(line) if line.startswith("{") else self._dense(line)
            except _Misfit as misfit:
                raise _refusal(data, at, str(misfit)) from misfit
            yield int(data.lines[at]), values

    def _dense(self, line: str) -> list[Value]:
        width = len(self._names)
        cells = _WORD.findall(line)
        if len(cells) != width:
            cells = _PHRASE.findall(line) if "'" in line or '"' in line else line.split(",")
        if len(cells) != width:
            raise _Misfit(f"does not have one value for each of the {width:,} attributes")
        return [self._value(at, cell.strip()) for at, cell in enumerate(cells)]

    def _sparse(self, line: str) -> list[Value]:
        values = self._zeros.copy()
        cells = _WORD.findall(line[1:-1])
        if len(cells) % 2 or not line.endswith("}"):
            raise _Misfit("is no sparse row, such as {0 1.5, 3 yes}")
        for place, cell in zip(cells[::2], cells[1::2], strict=True):
            if not re.fullmatch(r"\d{1,9}", place) or int(place) >= len(values):
                raise _Misfit(f"names the attribute {quoted(place)}, which the file lacks")
            values[int(place)] = self._value(int(place), cell)
        return values

    def _value(self, at: int, cell: str) -> Value:
        if cell in ("?", ""):
            return "?"
        text = _unquoted(cell)
        if self._columns[at].kind == "number":
            try:
                return float(text)
            except ValueError as error:
                raise _Misfit(f"has no number for {quoted(self._names[at])}") from error
        if self._words[at] and text not in self._words[at]:
            raise _Misfit(f"has {quoted(text)}, which {quoted(self._names[at])} does not list")
        return text


def _left_out_value(column: Declared) -> str:
    """The value that a sparse row does not write: zero, or the first of the listed words."""
    if column.kind == "number":
        return "0"
    return column.words[0] if column.words else "?"


def _without_comment(line: str) -> str:
    """A line up to its comment. A % in quotes, or straight after a digit, starts none."""
    if "%" in line and (before := _BEFORE_A_COMMENT.match(line)):
        line = before[0]
    return line.strip()


def _unquoted(cell: str) -> str:
    if len(cell) < 2 or cell[0] not in "'\"" or cell[-1] != cell[0]:
        return cell
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), cell[1:-1])


def _refusal(lines: Rows, at: int, fault: str) -> FileError:
    return FileError(f"Line {lines.lines[at]}, {quoted(lines.written(at).strip())}, {fault}.")
