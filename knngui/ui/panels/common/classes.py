"""Points and keys in their classes' colours and shapes."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from knngui.scene.classes import MARKER_NAMES, ClassStyle
from knngui.ui.controls import Option
from knngui.ui.plot.marks import Dots, Key
from knngui.ui.theme import Theme

Classes = Sequence[ClassStyle]

DIAMOND = MARKER_NAMES.index("Diamond")


def class_colours(theme: Theme, classes: Classes) -> tuple[str, ...]:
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
    """Labelled points. `dot_size` suggests a size for their number."""
    markers = tuple(style.marker for style in classes)
    return Dots(xy, class_colours(theme, classes), markers, labels, size, hollow, opacity)


def class_key(theme: Theme, style: ClassStyle) -> Key:
    """A class's marker and name, for a legend or a table."""
    return Key(style.name, theme.colours.classes[style.colour], style.marker)


def class_options(classes: Classes) -> list[Option]:
    """The classes, for a `Choice` of label."""
    return [Option(i, c.name, icon=(c.colour, c.marker)) for i, c in enumerate(classes)]
