"""Reads the ARFF files of the program Weka: a list of attributes (columns), and then the rows.

@relation fruit                 % A comment.
@attribute mass numeric
@attribute class {apple, pear}
@data
120, apple                      % A dense row has every value.
{0 95, 1 pear}                  % A sparse row has pairs of a column's index and a value.
"""

import re
from collections.abc import Iterator

from knngui.files.tables.formats.grid import CellGrid, Declared, DeclaredKind
from knngui.files.tables.formats.rows import Rows, check_limits, stored_rows
from knngui.model.interrupt import checkpoint, report
from knngui.table.errors import FileError, quoted

_KINDS: dict[str, DeclaredKind] = {
    "numeric": "number",
    "real": "number",
    "integer": "number",
    "string": "word",
    "date": "date",
}
"""The kind of column for each of ARFF's types. A type such as {a, b} lists a column's words."""
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
"""A text in single or double quotes, in which a backslash escapes: 'it\\'s red'."""
_WORD = re.compile(rf"{_QUOTED}|[^\s,]+")
"""A value as Weka reads it, such as 1.5 or 'dark red'. Commas, tabs and spaces all end it."""
_PHRASE = re.compile(rf"{_QUOTED}|[^\s,]+(?: +[^\s,]+)*+")
"""A value as other programs write it, with spaces inside and no quotes: dark red."""
_BEFORE_A_COMMENT = re.compile(rf"(?:(?<![^\s,{{])(?:{_QUOTED})|[^%]|(?<=\d)%)*+")
"""The start of a line up to its comment: all of "5%, 'a % b' % note" except "% note"."""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{.*\}}|\w+)", re.IGNORECASE)
"""A name and a type: "@attribute mass numeric" or "@attribute 'the class' {a, b}"."""
_WEIGHT = re.compile(r"(?<=[\s,])\{\s*[\d.]+\s*\}$")
"""The weight at the end of a row: {5} in "120, apple, {5}"."""
_INDEX = re.compile(r"\d{1,9}")
"""A column's index in a sparse row: 3 in {3 yes}."""
_ESCAPE = re.compile(r"\\(.)")
"""A backslash with the character after it, as in \\' or \\n."""
_ESCAPES = {"n": " ", "r": " ", "t": " "}
"""An escaped line break or tab becomes a space."""

Value = float | str


def is_arff(lines: Rows) -> bool:
    """Tell whether the first line that is no comment starts with @relation."""
    for index in range(len(lines)):
        line = lines.written(index).strip()
        if line and not line.startswith("%"):
            return line.lower().startswith("@relation")
    return False


def arff_grid(lines: Rows) -> CellGrid:
    """Read the rows of an ARFF file. As in Weka, the class is the last attribute."""
    names, columns, start = _header(lines)
    not_comments = [  # A comment's first byte is %.
        index for index in range(start, len(lines)) if lines.text[lines.starts[index]] != ord("%")
    ]
    data = lines.part(not_comments)
    check_limits(len(data), len(names))  # A small sparse file can stand for a huge table.
    reader = _RowReader(names, columns)
    rows = stored_rows(reader.numbered(data))
    # The role "last" tells the later steps that this column is probably the label.
    columns[-1] = columns[-1]._replace(role="last")
    notes = ("The file gives its rows weights, which are not used.",) if reader.weighted else ()
    return CellGrid(rows, names, dict(enumerate(columns)), notes=notes)


def _header(lines: Rows) -> tuple[list[str], list[Declared], int]:
    """Return the attributes' names, their declared types, and the index of the first data line.

    An attribute's type is a name such as "numeric", or a list of the allowed words such as {a, b}.
    """
    names: list[str] = []
    columns: list[Declared] = []
    for index in range(len(lines)):
        line = _without_comment(lines.written(index))
        if not line or line.lower().startswith("@relation"):
            continue
        if line.lower().startswith("@data") and names:
            return names, columns, index + 1
        attribute = _ATTRIBUTE.match(line)
        if attribute is None:
            raise _refusal(lines, index, "is no ARFF attribute, such as @attribute mass numeric")
        name, kind = attribute.groups()
        if kind.startswith("{"):
            pattern = _PHRASE if "," in kind else _WORD
            columns.append(Declared("word", tuple(map(_unquoted, pattern.findall(kind[1:-1])))))
        elif kind.lower() in _KINDS:
            columns.append(Declared(_KINDS[kind.lower()]))
        else:
            raise _refusal(lines, index, f"has the type {quoted(kind)}, which knngui cannot read")
        names.append(_unquoted(name))
        check_limits(columns=len(names))
    raise FileError("It is an ARFF file with no @data line.")


class _Misfit(Exception):
    """An error for a row that does not fit the attributes.

    Its text is the end of a message, such as 'has no number for "mass"'.
    """


class _RowReader:
    """A reader that splits data lines, and checks their values against the attributes."""

    def __init__(self, names: list[str], columns: list[Declared]) -> None:
        self._names = names
        self._columns = columns
        self._words = [frozenset(column.words) for column in columns]
        self._zeros: list[Value] = [_left_out_value(column) for column in columns]
        """The row that a sparse line stands for if it lists no value at all."""
        self.weighted = False
        """Whether any row so far ended in a weight, such as {5}."""

    def numbered(self, data: Rows) -> Iterator[tuple[int, list[Value]]]:
        """Yield each row's line number and its values."""
        for index in range(len(data)):
            checkpoint()  # Stop here if the user has cancelled.
            report(index / len(data))  # Move the progress bar.
            line = _without_comment(data.written(index))
            weight = _WEIGHT.search(line) if line.endswith("}") else None
            if weight:
                line = line[: weight.start()].rstrip(", \t")
                self.weighted = True
            if not line:
                continue
            try:
                values = self._sparse(line) if line.startswith("{") else self._dense(line)
            except _Misfit as misfit:
                raise _refusal(data, index, str(misfit)) from misfit
            yield int(data.lines[index]), values

    def _dense(self, line: str) -> list[Value]:
        """Read a row that has every value, such as "120, apple" or "120, red apple"."""
        width = len(self._names)
        cells = _WORD.findall(line)
        if len(cells) != width:
            # A value may have a space inside, so try again, and split only at commas and tabs.
            cells = _PHRASE.findall(line) if "'" in line or '"' in line else line.split(",")
        if len(cells) != width:
            raise _Misfit(f"does not have one value for each of the {width:,} attributes")
        return [self._value(index, cell.strip()) for index, cell in enumerate(cells)]

    def _sparse(self, line: str) -> list[Value]:
        """Read a row such as {0 1.5, 3 yes}, which leaves out the values that are zero."""
        values = self._zeros.copy()
        cells = _WORD.findall(line[1:-1])
        # The cells come in pairs: a column's index, and then its value.
        if len(cells) % 2 or not line.endswith("}"):
            raise _Misfit("is no sparse row, such as {0 1.5, 3 yes}")
        for place, cell in zip(cells[::2], cells[1::2], strict=True):
            if not _INDEX.fullmatch(place) or int(place) >= len(values):
                raise _Misfit(f"names the attribute {quoted(place)}, which the file lacks")
            values[int(place)] = self._value(int(place), cell)
        return values

    def _value(self, place: int, cell: str) -> Value:
        """Read one cell, and check it against the attribute at `place`. "?" is missing."""
        if cell in ("?", ""):
            return "?"
        text = _unquoted(cell)
        if self._columns[place].kind == "number":
            try:
                return float(text)
            except ValueError as error:
                raise _Misfit(f"has no number for {quoted(self._names[place])}") from error
        if self._words[place] and text not in self._words[place]:
            raise _Misfit(f"has {quoted(text)}, which {quoted(self._names[place])} does not list")
        return text


def _left_out_value(column: Declared) -> str:
    """Return the value that a sparse row does not write: zero, or the first of the listed words."""
    if column.kind == "number":
        return "0"
    return column.words[0] if column.words else "?"


def _without_comment(line: str) -> str:
    """Cut off a line's comment. A % in quotes, or straight after a digit, starts none."""
    before = _BEFORE_A_COMMENT.match(line) if "%" in line else None
    return before[0].strip() if before else line.strip()


def _unquoted(cell: str) -> str:
    """Take away any quotes around a cell, and the backslashes inside them."""
    if len(cell) < 2 or cell[0] not in "'\"" or cell[-1] != cell[0]:
        return cell
    return _ESCAPE.sub(lambda escape: _ESCAPES.get(escape[1], escape[1]), cell[1:-1])


def _refusal(lines: Rows, index: int, fault: str) -> FileError:
    """Make an error that quotes a line, and ends with what is wrong with it."""
    return FileError(f"Line {lines.lines[index]}, {quoted(lines.written(index).strip())}, {fault}.")
