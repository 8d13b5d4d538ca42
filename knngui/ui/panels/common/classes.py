"""Points, legend keys and choices in their classes' colours and marker shapes.

A *label* is a class's index. A *key* is one entry of a legend, a *mark* is anything that a plot
paints, and the *theme* holds the colours in use.
"""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from knngui.scene.classes import MARKER_NAMES, ClassStyle
from knngui.ui.controls import Option
from knngui.ui.plot.marks import Dots, Key
from knngui.ui.theme import Theme

Classes = Sequence[ClassStyle]

CIRCLE = MARKER_NAMES.index("Circle")
DIAMOND = MARKER_NAMES.index("Diamond")


def class_colours(theme: Theme, classes: Classes) -> tuple[str, ...]:
    """Return the colour of each class in this theme, in the order of the labels."""
    return tuple(theme.colours.classes[style.colour] for style in classes)


def class_dots(
    theme: Theme,
    classes: Classes,
    xy: ArrayLike,
    labels: ArrayLike,
    size: float = 1.0,
    hollow: bool = False,
    opacity: float = 1.0,
) -> Dots:
    """Return one mark for points at `xy` (n, 2), each in the style of its class.

    `dot_size` suggests a size for their number.
    """
    markers = tuple(style.marker for style in classes)
    return Dots(xy, class_colours(theme, classes), markers, labels, size, hollow, opacity)


def class_key(theme: Theme, style: ClassStyle) -> Key:
    """Return a class's marker and name, for a legend or a table."""
    return Key(style.name, theme.colours.classes[style.colour], style.marker)


def class_options(classes: Classes) -> list[Option]:
    """Return one option for each class, for a `Choice` whose value is a label."""
    return [
        Option(label, style.name, icon=(style.colour, style.marker))
        for label, style in enumerate(classes)
    ]
