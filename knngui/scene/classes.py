"""What tells one class from another: a name, a colour and a marker shape.

A class is one of the possible labels of a point, such as "Blue". It is not a Python class.
"""

from collections.abc import Iterable

from knngui.scene.base import MAX_CLASSES, Label, Name, Settings
from knngui.table.cells import folded
from knngui.table.words import COLOUR_NAMES as COLOUR_NAMES

MARKER_NAMES = (
    "Circle",
    "Square",
    "Triangle",
    "Diamond",
    "Wedge",
    "Plus",
    "Star",
    "Pentagon",
    "Cross",
    "Hourglass",
)


class ClassStyle(Settings, frozen=True):
    """The name and the look of one class.

    `colour` is an index into `COLOUR_NAMES`, and `marker` into `MARKER_NAMES`. The theme gives the
    exact shades.
    """

    name: Name
    colour: Label
    marker: Label


def named_classes(names: Iterable[str]) -> tuple[ClassStyle, ...]:
    """Return classes with these names, and with the usual colours and markers in order."""
    return tuple(ClassStyle(name, index, index) for index, name in enumerate(names))


def colours_named(names: Iterable[str]) -> list[int]:
    """Return the index of each class's colour, if each is named after a different colour.

    This lets a class that is called Red be drawn in red. For example, ["orange", "Blue"] gives
    [1, 0], since letter case is ignored. But ["Blue", "cat"] gives the empty list.
    """
    colours = [folded(name) for name in COLOUR_NAMES]
    wanted = [folded(name) for name in names]
    places = [colours.index(name) for name in wanted if name in colours]
    return places if len(set(places)) == len(wanted) else []


DEFAULT_CLASSES = named_classes(COLOUR_NAMES)


def extended(classes: tuple[ClassStyle, ...], count: int) -> tuple[ClassStyle, ...]:
    """Return the classes, with new ones added until there are at least `count`.

    Each new class gets the first colour and the first marker that no class has. It is named after
    its colour, with a number if that name is taken: "Blue 2".
    """
    while len(classes) < count:
        colour = min(set(range(MAX_CLASSES)) - {style.colour for style in classes})
        marker = min(set(range(MAX_CLASSES)) - {style.marker for style in classes})
        taken = {style.name for style in classes}
        colour_name = COLOUR_NAMES[colour]
        numbered = [f"{colour_name} {number}" for number in range(2, MAX_CLASSES + 1)]
        free_name = next(name for name in [colour_name, *numbered] if name not in taken)
        classes += (ClassStyle(free_name, colour, marker),)
    return classes


def in_a_sentence(name: str) -> str:
    """Return a class's name, in quotes if it could be taken for punctuation, as + and −1 could."""
    if name[:1].isdigit() or any(character.isalpha() for character in name):
        return name
    return f"“{name}”"
