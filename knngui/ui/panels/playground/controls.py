"""The playground's column of controls, and its sweeps: animations that run through k or p.

The *rule* is k, the weights and the exponent p of the distance. Compare *pins* a rule: it keeps a
fixed copy, called `rival`, to show beside the one that the controls change. The *probe* is the
place whose neighbours are shown.
"""

from collections.abc import Sequence

from knngui.scene import playground as edits
from knngui.scene.playground import Playground
from knngui.scene.scene import Scene
from knngui.ui.controls import (
    Choice,
    Option,
    QueryField,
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
from knngui.ui.panels.playground import query
from knngui.ui.panels.playground.layers import MORE_LAYERS, layer
from knngui.ui.panels.playground.sections import (
    CHOSEN_CLASS,
    EXAMPLE,
    bound,
    edit,
)
from knngui.ui.panels.playground.units import AXES
from knngui.ui.state.timeline import Timeline

clear = edit(edits.cleared)
"""The edit that removes all the points."""
_CLASS = bound(lambda playground: playground.label, edits.with_class_chosen)
choose_class = _CLASS.write
"""The edit that chooses the class of new points, as the number keys do."""


def timeline(scene: Scene) -> Timeline:
    """Return the animation that Play runs: through the values of p, or of k."""
    playground = scene.playground
    if playground.sweep == "p":
        return Timeline("p", "playground.rule.p", P_VALUES, seconds=12, text=p_text)
    return k_sweep("playground.rule.k", len(playground.points))


SWEEP = Choice(
    "sweep",
    "Sweep",
    "playground.sweep",
    [Option(name, f"Sweep {name}", f"Play runs through {name}") for name in ("p", "k")],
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


_QUERY_TOOL = Option("query", "Query", "Query: click or drag to move it", "crosshairs-question")


def _tools(scene: Scene) -> Sequence[Option]:
    """Return the mouse tools. The tool for the query is offered only once there is a query."""
    asked = scene.playground.probe is not None or scene.playground.tool == "query"
    return (*_TOOLS, _QUERY_TOOL) if asked else _TOOLS


def _class_buttons(scene: Scene) -> list[Option]:
    """Return a button for each class, marked with the key that chooses it."""
    return [
        option._replace(text=key, tip=f"{option.text}: the class of new points (key {key})")
        for option, key in zip(class_options(scene.playground.classes), "1234567890", strict=False)
    ]


def _compare(playground: Playground, on: bool) -> Playground:
    """Turn Compare on, which pins the present rule, or off.

    The second picture takes the error curve's room, so the curve is turned off.
    """
    if not on:
        return playground.but(rival=None)
    return playground.but(rival=playground.rule, layers=playground.layers.but(curve=False))


def _checks_errors(scene: Scene) -> bool:
    """Tell whether to offer the choice of folds, which are groups of points tested together.

    It is offered if folds are in use, or if the table, the error curve or the mistakes are shown.
    """
    playground = scene.playground
    layers = scene.playground.layers
    return any((playground.folds, playground.table, layers.curve, layers.mistakes))


_TABLE = Toggle(
    "table",
    "Table of points",
    "playground.table",
    tip="Type, paste and edit the points, and read their distances from the query",
)
_CURVE = layer("curve", "Error curve", "Plot the errors over k, and mark the best k")
_MISTAKES = layer("mistakes", "Mistakes", "Ring the points that get the wrong class when left out")
_SHADING = layer("shading", "Vote shading", "Shade each place by the winner's share of the vote")
_PROBE = layer("probe", "Probe", "Show the neighbours of the query, or of the cursor")
_COMPARE = Toggle(
    "compare",
    "Compare",
    bound(lambda playground: playground.rival is not None, _compare),
    tip="Pin the present k, p and weights, and show them beside the live ones",
)
_FOLDS = Choice(
    "folds",
    "Error by",
    "playground.folds",
    [Option(None, "Leave-one-out"), *(Option(n, f"{n} folds") for n in (2, 3, 4, 5, 10, 20))],
    tip="Leave out one point at a time, or one fold: the table gives each point's",
    visible=_checks_errors,
)

CONTROLS = (
    Choice("tool", "Tool", "playground.tool", _tools, columns=6),
    Choice("class", "Class", _CLASS, _class_buttons, columns=5),
    QueryField(
        "query",
        "Query",
        bound(query.text, query.typed),
        example=lambda scene: "3" if scene.playground.on_a_line else "3, 2",
        tip="The place to classify; or “point 5”, to leave that point out. Empty frees the probe",
    ),
    k_control("playground.rule.k"),
    metric_control("playground.rule.p"),
    weights_control("playground.rule.weights"),
    Row("measuring", (_TABLE, _COMPARE)),
    Row("layers_2", (_PROBE, _CURVE)),
    Row("layers_1", (_SHADING, _MISTAKES)),
    _FOLDS,
    Section("examples", "Examples", EXAMPLE, open=True),
    Section("more_layers", "Voronoi cells, grid and more", MORE_LAYERS),
    Section("axes", "Units, scaling and a line", AXES),
    Section("chosen_class", "Classes", CHOSEN_CLASS),
)
