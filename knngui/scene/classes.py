"""What tells one class from another: a name, a colour and a marker shape."""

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
    """`colour` and `marker` are places in the lists of their names; the theme gives the shades."""

    name: Name
    colour: Label
    marker: Label


def named_classes(names: Iterable[str]) -> tuple[ClassStyle, ...]:
    """Classes with these names, and the usual colours and markers in order."""
    return tuple(ClassStyle(name, index, index) for index, name in enumerate(names))


def colours_named(names: Iterable[str]) -> list[int]:
    """The colour of each class, if every class names a colour of its own. Otherwise it is empty."""
    colours, wanted = [*map(folded, COLOUR_NAMES)], [*map(folded, names)]
    places = [colours.index(name) for name in wanted if name in colours]
    return places if len(set(places)) == len(wanted) else []


DEFAULT_CLASSES = named_classes(COLOUR_NAMES)


def extended(classes: tuple[ClassStyle, ...], count: int) -> tuple[ClassStyle, ...]:
    """At least `count` classes; each new one gets a colour, a marker and a name that are free."""
    while len(classes) < count:
        colour = min(set(range(MAX_CLASSES)) - {style.colour for style in classes})
        marker = min(set(range(MAX_CLASSES)) - {style.marker for style in classes})
        taken, name = {style.name for style in classes}, COLOUR_NAMES[colour]
        names = name, *(f"{name} {number}" for number in range(2, MAX_CLASSES + 1))
        classes += (ClassStyle(next(n for n in names if n not in taken), colour, marker),)
    return classes


def in_a_sentence(name: str) -> str:
    """A class's name, in quotes if it could be taken for punctuation, as + and −1 could."""
    return name if name[:1].isdigit() or any(map(str.isalpha, name)) else f"“{name}”"
