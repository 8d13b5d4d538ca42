"""The playground's folded controls: the examples and the classes."""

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
    return part_binding("playground", read, write)


def edit(change: Callable[[Playground], Playground]) -> Callable[[Scene], Scene]:
    return lambda scene: scene.but(playground=change(scene.playground))


def _recipe(name: str) -> Binding:
    def write(playground: Playground, value: float) -> Playground:
        return edits.redrawn(playground, get(playground, "recipe").but(**{name: value}))

    return bound(lambda playground: get(playground, f"recipe.{name}"), write)


def _seeded(scene: Scene) -> bool:
    recipe = scene.playground.recipe
    return recipe is not None and EXAMPLES[recipe.example].shape is not None


def _own_points(playground: Playground) -> Playground:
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
EXAMPLE = (
    Choice(
        "example",
        "Example",
        bound(
            lambda playground: playground.recipe and playground.recipe.example, edits.with_example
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
    return playground.classes[playground.label]


def _names(classes: Classes) -> set[str]:
    """Names that differ only in case count as one."""
    return {style.name.casefold() for style in classes}


def _renamed(playground: Playground, name: str) -> Playground:
    if name.casefold() in _names(playground.classes) - _names([_style(playground)]):
        raise ValueError("Another class has that name.")
    return put(playground, f"classes.{playground.label}.name", name)


def _with_marker(playground: Playground, marker: int) -> Playground:
    return playground.but(classes=edits.restyled(playground, "marker", marker))


def _recoloured(playground: Playground, colour: int) -> Playground:
    """Classes that are called by their colours take the new colours' names, unless two clash."""
    classes = edits.restyled(playground, "colour", colour)
    renamed = tuple(
        new.but(name=COLOUR_NAMES[new.colour]) if old.name == COLOUR_NAMES[old.colour] else new
        for old, new in zip(playground.classes, classes, strict=True)
    )
    clash = len(_names(renamed)) < len(_names(classes))
    return playground.but(classes=classes if clash else renamed)


def _styled(field: str, write: Callable[[Playground, Any], Playground]) -> Binding:
    return bound(lambda playground: getattr(_style(playground), field), write)


def _colours(scene: Scene) -> list[Option]:
    marker = _style(scene.playground).marker
    return [Option(i, name, icon=(i, marker)) for i, name in enumerate(COLOUR_NAMES)]


def _markers(scene: Scene) -> list[Option]:
    colour = _style(scene.playground).colour
    return [Option(i, name, icon=(colour, i)) for i, name in enumerate(MARKER_NAMES)]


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
