"""The playground's column of controls, and its sweeps of k and p."""

from collections.abc import Callable
from typing import Any

from knngui.scene import playground as edits
from knngui.scene.base import MAX_CLASSES, MAX_COORDINATE, MAX_SEED, get, put
from knngui.scene.classes import COLOUR_NAMES, MARKER_NAMES, ClassStyle
from knngui.scene.examples import EXAMPLES, MAX_EXAMPLE
from knngui.scene.playground import Playground, Rival
from knngui.scene.scene import Scene
from knngui.ui.controls import (
    Binding,
    Button,
    Choice,
    Entry,
    Note,
    Number,
    Option,
    Row,
    Section,
    Toggle,
)
from knngui.ui.controls.base import part_binding
from knngui.ui.pieces.classes import class_options
from knngui.ui.pieces.metric import P_VALUES, k_control, k_sweep, metric_control, p_text
from knngui.ui.view import Timeline


def _bound(
    read: Callable[[Playground], Any], write: Callable[[Playground, Any], Playground]
) -> Binding:
    return part_binding("playground", read, write)


def _edit(change: Callable[[Playground], Playground]) -> Callable[[Scene], Scene]:
    return lambda scene: scene.but(playground=change(scene.playground))


clear = _edit(edits.cleared)
_CLASS = _bound(lambda playground: playground.label, edits.with_class_chosen)
choose_class = _CLASS.write


def timeline(scene: Scene) -> Timeline:
    playground = scene.playground
    if playground.sweep == "p":
        return Timeline("p", "playground.p", P_VALUES, 12, p_text)
    return k_sweep("playground.k", len(playground.points))


SWEEP = Choice(
    "sweep",
    "Sweep",
    "playground.sweep",
    [Option(name, f"Sweep {name}", f"Play runs through {name}") for name in "pk"],
    columns=2,
)

_TOOLS = (
    Option(
        "point",
        "Points",
        "Points: click to add, drag to move, right-click to delete",
        "cursor-default",
    ),
    Option("spray", "Spray", "Spray: drag to scatter points of the chosen class", "spray"),
    Option("erase", "Eraser", "Eraser: drag over points to remove them", "eraser"),
    Option("relabel", "Relabel", "Relabel: give points the chosen class", "tag-outline"),
    Option("pan", "Pan", "Pan: drag to move the view", "hand-back-right-outline"),
)


def _class_buttons(scene: Scene) -> list[Option]:
    keys = "1234567890"
    options = [
        option._replace(text=key, tip=f"{option.text}: the class of new points (key {key})")
        for option, key in zip(class_options(scene.playground.classes), keys, strict=False)
    ]
    if len(options) < MAX_CLASSES:
        options.append(Option(len(options), "Add a class", "Add a class", "plus"))
    return options


def _compare(playground: Playground, on: bool) -> Playground:
    rival = Rival(playground.k, playground.p) if on else None
    return playground.but(rival=rival, layers=playground.layers.but(curve=not on))


def _layer(name: str, label: str, tip: str) -> Toggle:
    return Toggle(name, label, f"playground.layers.{name}", tip=tip)


def _recipe(name: str) -> Binding:
    def write(playground: Playground, value: float) -> Playground:
        return edits.redrawn(playground, get(playground, "recipe").but(**{name: value}))

    return _bound(lambda playground: get(playground, f"recipe.{name}"), write)


def _seeded(scene: Scene) -> bool:
    recipe = scene.playground.recipe
    return recipe is not None and EXAMPLES[recipe.example].shape is not None


def _resample(scene: Scene) -> Scene:
    read, write = _recipe("seed")
    return write(scene, (read(scene) + 1) % (MAX_SEED + 1))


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
_EXAMPLE = (
    Choice(
        "example",
        "Example",
        _bound(
            lambda playground: playground.recipe and playground.recipe.example, edits.with_example
        ),
        [Option(name, example.title) for name, example in EXAMPLES.items()],
        other="Your own points",
        tip="Replace the points with an example",
    ),
    Number("n", "Points", _recipe("n"), _SIZES, tip="How many points to draw", visible=_seeded),
    Number(
        "noise",
        "Noise",
        _recipe("noise"),
        [step / 50 for step in range(51)],
        tip="How far points stray from the example's shape",
        visible=_seeded,
    ),
    Button("resample", "Resample", _resample, tip="Draw the example again", visible=_seeded),
)


def _style(playground: Playground) -> ClassStyle:
    return playground.classes[playground.label]


def _styled(field: str) -> Binding:
    def write(playground: Playground, value: Any) -> Playground:
        style, names = _style(playground), [each.name for each in playground.classes]
        if field == "name" and value != style.name:
            if value.casefold() in (name.casefold() for name in names if name != style.name):
                raise ValueError("Another class has that name.")
        elif field != "name":
            # Two classes must never look alike, so one that has this look takes the old one.
            for index, other in enumerate(playground.classes):
                if getattr(other, field) == value:
                    playground = _restyled(playground, index, field, getattr(style, field))
        return _restyled(playground, playground.label, field, value)

    return _bound(lambda playground: getattr(_style(playground), field), write)


def _restyled(playground: Playground, label: int, field: str, value: Any) -> Playground:
    style = playground.classes[label]
    if field == "colour" and style.name == COLOUR_NAMES[style.colour]:
        style = style.but(name=COLOUR_NAMES[value])
    return put(playground, f"classes.{label}", style.but(**{field: value}))


def _colours(scene: Scene) -> list[Option]:
    marker = _style(scene.playground).marker
    return [Option(i, name, icon=(i, marker)) for i, name in enumerate(COLOUR_NAMES)]


def _markers(scene: Scene) -> list[Option]:
    colour = _style(scene.playground).colour
    return [Option(i, name, icon=(colour, i)) for i, name in enumerate(MARKER_NAMES)]


_CHOSEN_CLASS = (
    Entry("class name", "Name", _styled("name"), tip="The chosen class's name"),
    Choice("class colour", "Colour", _styled("colour"), _colours, tip="The chosen class's colour"),
    Choice("class marker", "Marker", _styled("marker"), _markers, tip="The chosen class's shape"),
    Button(
        "remove class",
        "Remove class",
        _edit(edits.without_class),
        tip="Remove the chosen class and its points",
        enabled=lambda scene: len(scene.playground.classes) > 1,
    ),
)


def _selected(scene: Scene) -> bool:
    return scene.playground.selection() is not None


def _coordinate(axis: int) -> Number:
    def write(playground: Playground, value: float) -> Playground:
        index = playground.selected or 0
        place = playground.points.xy[index].tolist()
        place[axis] = value
        return playground.but(points=playground.points.moved(index, tuple(place)))

    name = "xy"[axis]
    return Number(
        name,
        name,
        _bound(lambda playground: float(playground.points.xy[playground.selected, axis]), write),
        limits=(-MAX_COORDINATE, MAX_COORDINATE),
        digits=15,
        tip=f"The selected point's exact {name} coordinate",
        visible=_selected,
    )


_SELECTED_POINT = (
    Note("no selection", lambda scene: "" if _selected(scene) else "Click a point to select it."),
    _coordinate(0),
    _coordinate(1),
    Choice(
        "point class",
        "Class",
        _bound(
            lambda playground: int(playground.points.labels[playground.selected]),
            lambda p, label: p.but(points=p.points.relabelled(p.selected or 0, label)),
        ),
        lambda scene: class_options(scene.playground.classes),
        tip="The selected point's class",
        visible=_selected,
    ),
)

_LAYERS = (
    _layer("regions", "Regions", "Colour each place by the class that wins there"),
    _layer("boundary", "Boundary", "Draw the lines between regions"),
    _layer("shading", "Vote shading", "Shade each place by the winner's share of the vote"),
    _layer("mistakes", "Mistakes", "Ring the points that leave-one-out gets wrong"),
    _layer("probe", "Probe", "Show the neighbours of the place under the cursor"),
    _layer("curve", "Error curve", "Plot training and leave-one-out error over k"),
)
_COMPARE = Toggle(
    "compare",
    "Compare",
    _bound(lambda playground: playground.rival is not None, _compare),
    tip="Pin the present k and p, and show them beside the live ones",
)
_STANDARDISE = Toggle(
    "standardise",
    "Standardise axes",
    _bound(lambda playground: playground.scale is not None, edits.standardised),
    tip="Measure each axis in standard deviations of the present points",
)

CONTROLS = (
    Choice("tool", "Tool", "playground.tool", _TOOLS, columns=5),
    Choice("class", "Class", _CLASS, _class_buttons, columns=5),
    k_control("playground.k"),
    metric_control("playground.p"),
    *(Row(f"layers {row}", _LAYERS[2 * row : 2 * row + 2]) for row in range(3)),
    Row("measuring", (_COMPARE, _STANDARDISE)),
    Section("examples", "Examples", _EXAMPLE, open=True),
    Section("chosen class", "Chosen class", _CHOSEN_CLASS),
    Section("selected point", "Selected point", _SELECTED_POINT),
)
