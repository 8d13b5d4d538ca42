"""The playground's column of controls, and its sweeps of k and p."""

from knngui.scene import playground as edits
from knngui.scene.base import MAX_CLASSES
from knngui.scene.playground import Pinned, Playground
from knngui.scene.scene import Scene
from knngui.ui.controls import (
    Choice,
    Option,
    Row,
    Section,
    Toggle,
)
from knngui.ui.panels.common.classes import class_options
from knngui.ui.panels.common.metric import (
    P_VALUES,
    k_control,
    k_sweep,
    metric_control,
    p_text,
    weights_control,
)
from knngui.ui.panels.playground.sections import CHOSEN_CLASS, EXAMPLE, SELECTED_POINT, bound, edit
from knngui.ui.state.timeline import Timeline

clear = edit(edits.cleared)
_CLASS = bound(lambda playground: playground.label, edits.with_class_chosen)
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
    """The second picture takes the error curve's room."""
    if not on:
        return playground.but(rival=None)
    rival = Pinned(playground.k, playground.p, playground.weights)
    return playground.but(rival=rival, layers=playground.layers.but(curve=False))


def _layer(name: str, label: str, tip: str) -> Toggle:
    return Toggle(name, label, f"playground.layers.{name}", tip=tip)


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
    bound(lambda playground: playground.rival is not None, _compare),
    tip="Pin the present k, p and weights, and show them beside the live ones",
)
_STANDARDISE = Toggle(
    "standardise",
    "Standardise axes",
    bound(lambda playground: playground.scale is not None, edits.standardised),
    tip="Measure each axis in standard deviations of the present points",
)

CONTROLS = (
    Choice("tool", "Tool", "playground.tool", _TOOLS, columns=5),
    Choice("class", "Class", _CLASS, _class_buttons, columns=5),
    k_control("playground.k"),
    metric_control("playground.p"),
    weights_control("playground.weights"),
    *(Row(f"layers_{row}", _LAYERS[2 * row : 2 * row + 2]) for row in range(3)),
    _layer("neighbours", "List the neighbours", "List the probe's voters beside the picture"),
    Row("measuring", (_COMPARE, _STANDARDISE)),
    Section("examples", "Examples", EXAMPLE, open=True),
    Section("chosen_class", "Chosen class", CHOSEN_CLASS),
    Section("selected_point", "Selected point", SELECTED_POINT),
)
