"""Turns the two ways in which homework prints its points into ordinary rows of cells.

The points are either listed class by class, or stand side by side in a table:

    Red: (0, 1), (2, 3)         x      0    2    4
    Blue: (4, 5)                y      1    3    5
                                class  Red  Red  Blue

Both are recognised by strict rules, so that an ordinary table is never taken for one of them.
"""

import re
from typing import NamedTuple

from knngui.files.tables.names import SURE_LABEL, label_strength, names_an_axis
from knngui.table.cells import folded, is_missing, number
from knngui.table.errors import FileError, quoted

MOST_LINES = 200
"""A text with more lines than this is no homework."""
_MOST_SIDEWAYS_LINES = 8
"""A table with a column for each point has at most this many lines."""

_POINT = r"\(([-+−–.\d\s][^()]*)\)"
"""One point, such as (0, 1). The group is what stands inside the brackets."""
_POINTS = rf"(?:{_POINT}(?:[\s,;.\]}}]|and\b)*+)++"
"""A list of points, such as "(0, 1), (2, 3) and (4, 5).", with any closing ] or }."""
_CLASS_NAME = r"([^:=,;|\t\"()]{1,60})[:=][\s\[{]*+"
"""What stands before a list, such as "Red: " or "Class A = {". The group is the name."""
_CLASS_LIST = re.compile(rf"{_CLASS_NAME}({_POINTS})")
"""A class with its points: "Red: (0, 1), (2, 3)"."""
_LIST_LINE = re.compile(rf"(?:{_CLASS_NAME}{_POINTS})++")
"""A line of one or more classes: "Red: (0, 1); Blue: (4, 5)"."""
_LIST_START = re.compile(rf"{_CLASS_NAME}\(")
"""The start of such a line, whatever follows: "Red: ("."""

_NAME_BEFORE_A_SIGN = re.compile(r"([^\t:=|;,]{1,60})[\t:=|]\s*(.*)")
"""A name and its values, with a tab, :, = or | between them: "petal length: 1, 2, 3"."""
_NAME_OF_ONE_WORD = re.compile(r"([^\s;,]{1,60}(?: \(\w+\))?)[\s;,]+(.*)")
"""One word, perhaps with a unit, and then its values: "x (cm) 1 2 3"."""
_RULE = re.compile(r"[-+=|:\s]+")
"""A line that is drawn between the rows of a table: "---+---+---"."""
_UNIT_OR_INDEX = re.compile(r" \(.*\)$|(?<=[xy])_?i$")
"""The end of a name such as "x (cm)", "x_i" or "yi"."""
_POINT_NAME = re.compile(r"[A-Z]?\d*")
"""The name of a point, such as A, 3 or P1."""
_NAMES_OF_NUMBERING = ("i", "#", "no", "no.", "id", "point")
"""The names of a line that only numbers the points, as in "i 1 2 3"."""


class Homework(NamedTuple):
    """An ordinary table, with one of the `rows` for each point."""

    header: list[str]
    rows: list[list[str]]
    asides: list[int]
    """The lines that hold no points, such as a title."""


def read_homework(lines: dict[int, str]) -> Homework | None:
    """Read the points in some lines, given by their numbers. Any other kind of text gives None."""
    stripped = {line_number: line.strip() for line_number, line in lines.items()}
    return _listed_by_class(stripped) or _side_by_side(stripped)


def lists_points(line: str) -> bool:
    """Tell whether a line is one such as "Red: (0, 1), (2, 3)"."""
    return _LIST_LINE.fullmatch(line.strip()) is not None


def _listed_by_class(lines: dict[int, str]) -> Homework | None:
    """Read lines such as "Red: (0, 1), (2, 3)", or return None unless half the lines are such."""
    lists: dict[int, str] = {}
    asides = []
    for line_number, line in lines.items():
        if lists_points(line):
            lists[line_number] = line
        elif lists and re.fullmatch(_POINTS, line):  # A long list goes on in the next line.
            lists[max(lists)] += " " + line
        else:
            asides.append(line_number)
    if not lists or len(asides) > len(lines) / 2:
        return None
    for line_number in asides:
        if _LIST_START.match(lines[line_number]) or re.match(_POINT, lines[line_number]):
            raise FileError(
                f"Line {line_number}, {quoted(lines[line_number])}, "
                "is not like Red: (0, 1), (2, 3)."
            )

    rows = _rows_of_lists(lists)
    # Each row has d coordinates, and then its class.
    d = len(rows[0]) - 1
    axes = ["x", "y"][:d] if d <= 2 else [f"x{axis + 1}" for axis in range(d)]
    return Homework([*axes, "class"], rows, asides)


def _rows_of_lists(lists: dict[int, str]) -> list[list[str]]:
    """Return a row such as ["0", "1", "Red"] for each point in some lines that list points."""
    rows: list[list[str]] = []
    for line_number, line in lists.items():
        for class_list in _CLASS_LIST.finditer(line):
            name, points = class_list.group(1, 2)
            for point in re.findall(_POINT, points):
                rows.append([*_split(point), name.strip()])
                if len(rows[-1]) != len(rows[0]):
                    raise FileError(
                        f"On line {line_number}, the point ({point}) does not have as many "
                        "coordinates as the first point."
                    )
    return rows


class _NamedLine(NamedTuple):
    """A line such as "x: 1, 2, 3", split into its name and its cells."""

    line_number: int
    name: str
    cells: list[str]

    @property
    def plain_name(self) -> str:
        """The name in lower case, without a unit or an index: "X (cm)" and "x_i" are "x"."""
        return _UNIT_OR_INDEX.sub("", folded(self.name))

    @property
    def holds_numbers(self) -> bool:
        """Whether the line has at least two values, and all of them are numbers."""
        given = [cell for cell in self.cells if not is_missing(cell)]
        return len(given) > 1 and all(number(cell) is not None for cell in given)

    @property
    def holds_words(self) -> bool:
        """Whether the line has at least two cells, and none of them is a number."""
        return len(self.cells) > 1 and all(number(cell) is None for cell in self.cells)


def _side_by_side(lines: dict[int, str]) -> Homework | None:
    """Read a table with a line for each coordinate and a column for each point, or return None."""
    if len(lines) > _MOST_SIDEWAYS_LINES:
        return None
    named = []
    asides = []
    for line_number, line in lines.items():
        if _RULE.fullmatch(line):
            continue
        inner = line.strip("| ")
        match = _NAME_BEFORE_A_SIGN.fullmatch(inner) or _NAME_OF_ONE_WORD.fullmatch(inner)
        if match is None:
            return None
        named.append(_NamedLine(line_number, match[1].strip(" :="), _split(match[2])))
    if named and _only_names_the_points(named[0]):
        asides.append(named.pop(0).line_number)
    if not _are_coordinates_and_label(named):
        return None
    first = named[0]
    for other in named:
        if len(other.cells) != len(first.cells):
            raise FileError(
                f"Line {first.line_number} has {len(first.cells)} values of {quoted(first.name)}, "
                f"but line {other.line_number} has {len(other.cells)} of {quoted(other.name)}."
            )
    # Swap rows and columns, so that each point becomes a row.
    points = zip(*(row.cells for row in named), strict=True)
    return Homework([row.name for row in named], [list(point) for point in points], asides)


def _only_names_the_points(line: _NamedLine) -> bool:
    """Tell whether a line is like "i 1 2 3" or "Point A B C", unlike a header "id size mass"."""
    lettered = all(_POINT_NAME.fullmatch(cell) for cell in line.cells)
    return line.plain_name in _NAMES_OF_NUMBERING and lettered


def _are_coordinates_and_label(lines: list[_NamedLine]) -> bool:
    """Tell whether the lines begin with the names of columns, such as x, y and class.

    The lines "a 1 2" and "b 3 4" do not: they are ordinary rows, which begin with their class.
    """
    names = [line.plain_name for line in lines]
    if len(lines) < 2 or len(set(names)) < len(names):
        return False
    *coordinates, label = lines
    if not all(line.holds_numbers and number(line.name) is None for line in coordinates):
        return False
    surely_label = label_strength(label.name) >= SURE_LABEL  # A name such as "class" or "label".
    # After lines with names such as x and y, one sign is enough to show that the last line is the
    # label. After other names, it needs both a name such as "class" and words as its values.
    if all(name == "y" or names_an_axis(name) for name in names[:-1]):
        return surely_label or names[-1] in ("y", "f(x)") or label.holds_words
    return surely_label and label.holds_words


def _split(text: str) -> list[str]:
    """Split values at the clearest separator that they have, so "1,5; 2" gives "1,5" and "2"."""
    inner = text.strip(" [](){}").rstrip(".,;")
    for separator in r"\t", r"\|", ";", r",\s", r"\s+", ",":
        if re.search(separator, inner):
            return [cell.strip() for cell in re.split(separator, inner)]
    return [inner]
