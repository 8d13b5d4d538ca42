"""Two sections of the playground's controls: the examples, and the look of the chosen class.

A *recipe* holds the name, size, noise and random seed from which an example's points are drawn. The
*chosen class* (`playground.label`) is the one that new points get. A `Binding` tells a control how
to read its value from the scene, and how to write it.
"""

from collections.abc import Callable
from typing import Any

from knngui.scene import playground as edits
from knngui.scene.base import MAX_CLASSES, get, put
from knngui.scene.classes import COLOUR_NAMES, MARKER_NAMES, ClassStyle
from knngui.scene.examples import EXAMPLES, MAX_EXAMPLE
from knngui.scene.playground import Playground
from knngui.scene.points import Points
from knngui.scene.scene import Scene
from knngui.ui.controls import (
    Binding,
    Button,
    Choice,
    Number,
    Option,
    Row,
    TextField,
)
from knngui.ui.controls.base import part_binding
from knngui.ui.panels.common.classes import Classes
from knngui.ui.panels.common.sampling import noise_control, resample_button


def bound(
    read: Callable[[Playground], Any], write: Callable[[Playground, Any], Playground]
) -> Binding:
    """Return a binding from two functions that read and write the playground alone."""
    return part_binding("playground", read, write)


def edit(change: Callable[[Playground], Playground]) -> Callable[[Scene], Scene]:
    """Turn an edit of the playground into an edit of the whole scene."""
    return lambda scene: scene.but(playground=change(scene.playground))


def _recipe(name: str) -> Binding:
    """Return a binding to one field of the recipe. Changing it draws the points again."""

    def write(playground: Playground, value: float) -> Playground:
        """Draw the example again, with this value in its recipe."""
        return edits.redrawn(playground, get(playground, "recipe").but(**{name: value}))

    return bound(lambda playground: get(playground, f"recipe.{name}"), write)


def _seeded(scene: Scene) -> bool:
    """Tell whether the points are drawn at random, and so have a size, a noise and a seed."""
    recipe = scene.playground.recipe
    # An example with no `shape` is a fixed set of points.
    return recipe is not None and EXAMPLES[recipe.example].shape is not None


def _own_points(playground: Playground) -> Playground:
    """Clear the points and open the table. Points that were on a line stay on one."""
    emptied = edits.with_data(playground, Points()).but(table=True)
    return edits.on_a_line(emptied, playground.on_a_line)


_SIZES = (
    *range(2, 20),
    *range(20, 200, 10),
    *range(200, 1000, 100),
    1000,
    2000,
    5000,
    10_000,
    MAX_EXAMPLE,
)
"""The stops of the slider Points."""
EXAMPLE = (
    Choice(
        "example",
        "Example",
        bound(
            # This reads None if there is no recipe, and the control then shows "Your own points".
            lambda playground: playground.recipe and playground.recipe.example,
            edits.with_example,
        ),
        [Option(name, example.title) for name, example in EXAMPLES.items()],
        other="Your own points",
        tip="Replace the points with an example",
    ),
    Number("n", "Points", _recipe("n"), _SIZES, tip="How many points to draw", visible=_seeded),
    noise_control(_recipe("noise"), "How far points stray from the example's shape", _seeded),
    Row(
        "new_points",
        (
            resample_button(_recipe("seed"), tip="Draw the example again", visible=_seeded),
            Button(
                "own_points",
                "Type your own",
                edit(_own_points),
                tip="Clear the points, and open a table in which to type or paste others",
            ),
        ),
    ),
    Button(
        "regression",
        "Regression: predict a number",
        lambda scene: scene.but(view="loss.regression"),
        tip="Go to k-NN regression on (x, y) pairs, under Loss and risk",
    ),
)


def _style(playground: Playground) -> ClassStyle:
    """Return the name, colour and marker of the chosen class."""
    return playground.classes[playground.label]


def _names(classes: Classes) -> set[str]:
    """Return the classes' names in lower case, so that names that differ only in case are equal."""
    return {style.name.casefold() for style in classes}


def _renamed(playground: Playground, name: str) -> Playground:
    """Give the chosen class a name, or raise ValueError if another class has it."""
    if name.casefold() in _names(playground.classes) - _names([_style(playground)]):
        raise ValueError("Another class has that name.")
    return put(playground, f"classes.{playground.label}.name", name)


def _with_marker(playground: Playground, marker: int) -> Playground:
    """Give the chosen class the marker with this index."""
    return playground.but(classes=edits.restyled(playground, "marker", marker))


def _recoloured(playground: Playground, colour: int) -> Playground:
    """Give the chosen class the colour with this index.

    A class that is named after its colour is renamed, such as from "Blue" to "Green", unless two
    classes would then have the same name.
    """
    classes = edits.restyled(playground, "colour", colour)
    renamed = tuple(
        new.but(name=COLOUR_NAMES[new.colour]) if old.name == COLOUR_NAMES[old.colour] else new
        for old, new in zip(playground.classes, classes, strict=True)
    )
    clash = len(_names(renamed)) < len(_names(classes))
    return playground.but(classes=classes if clash else renamed)


def _styled(field: str, write: Callable[[Playground, Any], Playground]) -> Binding:
    """Return a binding that reads one field of the chosen class's style, and writes by `write`."""
    return bound(lambda playground: getattr(_style(playground), field), write)


def _colours(scene: Scene) -> list[Option]:
    """Return an option for each colour, pictured with the chosen class's marker."""
    marker = _style(scene.playground).marker
    return [Option(colour, name, icon=(colour, marker)) for colour, name in enumerate(COLOUR_NAMES)]


def _markers(scene: Scene) -> list[Option]:
    """Return an option for each marker, pictured in the chosen class's colour."""
    colour = _style(scene.playground).colour
    return [Option(marker, name, icon=(colour, marker)) for marker, name in enumerate(MARKER_NAMES)]


CHOSEN_CLASS = (
    TextField("class_name", "Name", _styled("name", _renamed), tip="The chosen class's name"),
    Choice(
        "class_colour",
        "Colour",
        _styled("colour", _recoloured),
        _colours,
        tip="The chosen class's colour",
    ),
    Choice(
        "class_marker",
        "Marker",
        _styled("marker", _with_marker),
        _markers,
        tip="The chosen class's shape",
    ),
    Row(
        "add_and_remove",
        (
            Button(
                "add_class",
                "Add a class",
                edit(lambda old: edits.with_class_chosen(old, len(old.classes))),
                tip="Add a class, and choose it for new points",
                enabled=lambda scene: len(scene.playground.classes) < MAX_CLASSES,
            ),
            Button(
                "remove_class",
                "Remove class",
                edit(edits.without_class),
                tip="Remove the chosen class and its points",
                enabled=lambda scene: len(scene.playground.classes) > 1,
            ),
        ),
    ),
)
