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

_POINT = r"\(([-+−–.\d\s][^()]*)\)"
_POINTS = rf"(?:{_POINT}(?:[\s,;.\]}}]|and\b)*+)++"
_CLASS_NAME = r"([^:=,;|\t\"()]{1,60})[:=][\s\[{]*+"
_CLASS_LIST = re.compile(rf"{_CLASS_NAME}({_POINTS})")
"""A class with its points. A line may hold several."""
_LIST_LINE = re.compile(rf"(?:{_CLASS_NAME}{_POINTS})++")
_LIST_START = re.compile(rf"{_CLASS_NAME}\(")

_NAME_BEFORE_A_SIGN = re.compile(r"([^\t:=|;,]{1,60})[\t:=|]\s*(.*)")
_NAME_OF_ONE_WORD = re.compile(r"([^\s;,]{1,60}(?: \(\w+\))?)[\s;,]+(.*)")
_RULE = re.compile(r"[-+=|:\s]+")
"""A line that is drawn between the rows of a table."""
_NAMES_OF_NUMBERING = ("i", "#", "no", "no.", "id", "point")


class Homework(NamedTuple):
    """An ordinary table, with one of the `rows` for each point."""

    header: list[str]
    rows: list[list[str]]
    asides: list[int]
    """The lines that hold no points, such as a title."""


def read_homework(lines: dict[int, str]) -> Homework | None:
    """The points in some lines, given by their numbers. Any other kind of text gives None."""
    stripped = {at: line.strip() for at, line in lines.items()}
    return _listed_by_class(stripped) or _side_by_side(stripped)


def lists_points(line: str) -> bool:
    """Whether a line is one such as "Red: (0, 1), (2, 3)"."""
    return _LIST_LINE.fullmatch(line.strip()) is not None


def _listed_by_class(lines: dict[int, str]) -> Homework | None:
    """The points of lines such as "Red: (0, 1), (2, 3)", if at least half the lines are such."""
    lists: dict[int, str] = {}
    asides = []
    for at, line in lines.items():
        if lists_points(line):
            lists[at] = line
        elif lists and re.fullmatch(_POINTS, line):  # A long list goes on in the next line.
            lists[max(lists)] += " " + line
        else:
            asides.append(at)
    if not lists or 2 * len(asides) > len(lines):
        return None
    for at in asides:
        if _LIST_START.match(lines[at]) or re.match(_POINT, lines[at]):
            raise FileError(f"Line {at}, {quoted(lines[at])}, is not like Red: (0, 1), (2, 3).")

    rows: list[list[str]] = []
    for at, line in lists.items():
        for found in _CLASS_LIST.finditer(line):
            for point in re.findall(_POINT, found[2]):
                rows.append([*_split(point), found[1].strip()])
                if len(rows[-1]) != len(rows[0]):
                    raise FileError(
                        f"On line {at}, the point ({point}) does not have as many coordinates "
                        "as the first point."
                    )
    d = len(rows[0]) - 1
    axes = ["x", "y"][:d] if d <= 2 else [f"x{axis + 1}" for axis in range(d)]
    return Homework([*axes, "class"], rows, asides)


class _NamedLine(NamedTuple):
    """A line such as "x: 1, 2, 3". `at` is its number in the text."""

    at: int
    name: str
    cells: list[str]

    @property
    def plain_name(self) -> str:
        """The name in lower case, without a unit or an index: "X (cm)" and "x_i" are "x"."""
        return re.sub(r" \(.*\)$|(?<=[xy])_?i$", "", folded(self.name))

    @property
    def holds_numbers(self) -> bool:
        given = [cell for cell in self.cells if not is_missing(cell)]
        return len(given) > 1 and all(number(cell) is not None for cell in given)

    @property
    def holds_words(self) -> bool:
        return len(self.cells) > 1 and all(number(cell) is None for cell in self.cells)


def _side_by_side(lines: dict[int, str]) -> Homework | None:
    """The points of a table that has a line for each coordinate, and a column for each point."""
    if len(lines) > _MOST_SIDEWAYS_LINES:
        return None
    named, asides = [], []
    for at, line in lines.items():
        if _RULE.fullmatch(line):
            continue
        inner = line.strip("| ")
        found = _NAME_BEFORE_A_SIGN.fullmatch(inner) or _NAME_OF_ONE_WORD.fullmatch(inner)
        if found is None:
            return None
        named.append(_NamedLine(at, found[1].strip(" :="), _split(found[2])))
    if named and _only_names_the_points(named[0]):
        asides.append(named.pop(0).at)
    if not _are_coordinates_and_label(named):
        return None
    first = named[0]
    for other in named:
        if len(other.cells) != len(first.cells):
            raise FileError(
                f"Line {first.at} has {len(first.cells)} values of {quoted(first.name)}, but line "
                f"{other.at} has {len(other.cells)} of {quoted(other.name)}."
            )
    points = zip(*(each.cells for each in named), strict=True)
    return Homework([each.name for each in named], [list(point) for point in points], asides)


def _only_names_the_points(line: _NamedLine) -> bool:
    """Whether a line is one such as "i 1 2 3" or "Point A B C", unlike a header "id size mass"."""
    lettered = all(re.fullmatch(r"[A-Z]?\d*", cell) for cell in line.cells)
    return line.plain_name in _NAMES_OF_NUMBERING and lettered


def _are_coordinates_and_label(lines: list[_NamedLine]) -> bool:
    """Whether the lines begin with the names of columns, and not with the classes of points."""
    names = [line.plain_name for line in lines]
    if len(lines) < 2 or len(set(names)) < len(names):
        return False
    *coordinates, label = lines
    if not all(line.holds_numbers and number(line.name) is None for line in coordinates):
        return False
    surely_label = label_strength(label.name) >= SURE_LABEL
    if all(name == "y" or names_an_axis(name) for name in names[:-1]):
        return surely_label or names[-1] in ("y", "f(x)") or label.holds_words
    return surely_label and label.holds_words


def _split(text: str) -> list[str]:
    """Values, split at the clearest separator that they have. A comma may then mark decimals."""
    inner = text.strip(" [](){}").rstrip(".,;")
    for separator in r"\t", r"\|", ";", r",\s", r"\s+", ",":
        if re.search(separator, inner):
            return [cell.strip() for cell in re.split(separator, inner)]
    return [inner]
