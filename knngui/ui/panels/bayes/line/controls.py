"""The controls of the view "On a line", which choose the classes and a rule to compare.

A `Line` holds the view's settings. Each class has a *prior* (how common it is) and a *density*
(where its points tend to lie), which is a bell or straight pieces between *corners*.

The *rival* is the rule that is compared with the *Bayes rule*, the best possible classifier. It is
k-NN, or the user's *threshold*: an x at which the answer changes.
"""

import math
import re
from collections.abc import Callable
from typing import Any

from knngui.scene.classes import DEFAULT_CLASSES
from knngui.scene.line import (
    MAX_LINE_SAMPLE,
    Line,
    in_full_view,
    with_chosen,
    with_class,
    with_line_preset,
    with_prior,
    without_last_class,
)
from knngui.scene.line_classes import (
    LINE_PRESETS,
    MAX_LINE_CLASSES,
    MAX_PLACE,
    MIN_WIDTH,
    LineClass,
    as_kind,
    with_place,
)
from knngui.scene.scene import Scene
from knngui.table.typed_numbers import typed_number
from knngui.ui.controls import (
    Binding,
    Button,
    Choice,
    Note,
    Number,
    Option,
    Row,
    Section,
    TextField,
)
from knngui.ui.controls.base import Condition, part_binding
from knngui.ui.controls.copying import CopyWorking
from knngui.ui.panels.bayes.common import growing_counts
from knngui.ui.panels.common.classes import class_options
from knngui.ui.panels.common.metric import k_control, k_remark
from knngui.ui.panels.common.sampling import resample_button, sample_sizes
from knngui.ui.state.timeline import Timeline
from knngui.ui.theme.numbers import typed

_PLACES = (-MAX_PLACE, MAX_PLACE)
_GROWTH = Timeline(
    "n", "bayes.line.n", growing_counts(1, MAX_LINE_SAMPLE), seconds=14, rest=Line().n
)
# This matches what stands between two typed corners: ") (", "), (" or "); (".
_BETWEEN_CORNERS = re.compile(r"\)\s*[,;]?\s*\(")


def timeline(scene: Scene) -> Timeline | None:
    """Return the animation in which k-NN's sample grows, or None if k-NN is not on show."""
    return _GROWTH if scene.bayes.line.rival == "knn" else None


def _bound(read: Callable[[Line], Any], write: Callable[[Line, Any], Line]) -> Binding:
    """Return a binding, by which a control reads and changes the view's settings."""
    return part_binding("bayes.line", read, write)


def _of_class(
    read: Callable[[LineClass], Any], write: Callable[[LineClass, Any], LineClass]
) -> Binding:
    """Return a binding to the selected class. The picture moves to show what is typed."""
    return _bound(
        lambda line: read(line.chosen()),
        lambda line, value: in_full_view(with_chosen(line, write(line.chosen(), value))),
    )


def _kind_is(*kinds: str) -> Condition:
    """Return a test for whether the selected class's density is of one of these kinds."""
    return lambda scene: scene.bayes.line.chosen().kind in kinds


def _rival_is(rival: str) -> Condition:
    """Return a test for whether this rule is the one that is compared with the Bayes rule."""
    return lambda scene: scene.bayes.line.rival == rival


def _corner(name: str, label: str, corner: int, tip: str, visible: Condition) -> Number:
    """Return the field for the place of one corner. The corner −1 is the last."""
    target = _of_class(
        lambda shape: shape.places[corner],
        # `%` turns the index −1 into the index of the last corner.
        lambda shape, place: with_place(shape, corner % len(shape.places), place),
    )
    return Number(name, label, target, limits=_PLACES, digits=6, tip=tip, visible=visible)


def _corners_text(shape: LineClass) -> str:
    """Write a density's corners as they are typed, such as "(0, 0) (0.5, 2) (1, 0)"."""
    corners = zip(shape.places, shape.heights, strict=True)
    return " ".join(f"({typed(place)}, {typed(height)})" for place, height in corners)


def _with_typed_corners(shape: LineClass, text: str) -> LineClass:
    """Return the class with the corners in a typed text, or raise `ValueError`."""
    pairs = _BETWEEN_CORNERS.split(text.removeprefix("(").removesuffix(")"))
    try:
        corners = [[typed_number(part) for part in pair.split(",")] for pair in pairs]
        places, heights = zip(*corners, strict=True)
    except ValueError:
        raise ValueError("type each point as (x, height), such as (0, 0) (1/2, 2) (1, 0)") from None
    return shape.but(places=places, heights=heights)


def _edit(change: Callable[[Line], Line]) -> Callable[[Scene], Scene]:
    """Turn a change of the view's settings into a change of the whole scene."""
    return lambda scene: scene.but(bayes=scene.bayes.but(line=change(scene.bayes.line)))


def choose_class(scene: Scene, label: int) -> Scene:
    """Select the class that the controls edit, if there is one with this label."""
    if label >= len(scene.bayes.line.classes):
        return scene
    return _edit(lambda line: line.but(selected=label))(scene)


def _advice(scene: Scene) -> str:
    """Return the note under the controls: a remark on k if there is one, or else a tip."""
    line = scene.bayes.line
    if line.rival == "knn":
        remark = k_remark(line.rule, line.n, len(line.classes))
        if remark:
            return remark
    if line.chosen().kind == "pieces":
        return "Straight lines join the points. The area under them is scaled to 1."
    return "You can type numbers such as 1/3 and sqrt(6)."


_KINDS = (
    Option("normal", "Normal"),
    Option("uniform", "Uniform"),
    Option("triangular", "Triangular"),
    Option("pieces", "Straight pieces"),
)
_RIVALS = (
    Option("none", "Nothing"),
    Option("threshold", "Your threshold"),
    Option("knn", "k-NN on a sample"),
)
_HAS_ENDS = _kind_is("uniform", "triangular")

_SHAPE = (
    Choice(
        "selected",
        "Class",
        _bound(Line.selection, lambda line, label: line.but(selected=label)),
        lambda scene: class_options(DEFAULT_CLASSES[: len(scene.bayes.line.classes)]),
        columns=2,
        tip="The class that these controls change",
    ),
    Number(
        "prior",
        "Prior",
        _bound(lambda line: line.chosen().prior, with_prior),
        [step / 100 for step in range(101)],
        stops=(0.5,),
        tip="The share of all draws that are of this class. The other classes share the rest",
    ),
    Choice(
        "kind",
        "Density",
        _of_class(lambda shape: shape.kind, as_kind),
        _KINDS,
        tip="The shape of this class's density",
    ),
    Number(
        "mean",
        "Mean",
        _of_class(lambda shape: shape.mean, lambda shape, mean: shape.but(mean=mean)),
        limits=_PLACES,
        digits=6,
        tip="The centre of the bell, μ",
        visible=_kind_is("normal"),
    ),
    Number(
        "variance",
        "Variance",
        _of_class(
            lambda shape: shape.deviation**2,
            lambda shape, variance: shape.but(deviation=math.sqrt(variance)),
        ),
        limits=(MIN_WIDTH**2, MAX_PLACE**2),
        digits=6,
        tip="The variance σ², which is the square of the standard deviation",
        visible=_kind_is("normal"),
    ),
    Number(
        "deviation",
        "Std. dev.",
        _of_class(lambda shape: shape.deviation, lambda shape, value: shape.but(deviation=value)),
        limits=(MIN_WIDTH, MAX_PLACE),
        digits=6,
        tip="The standard deviation, which is the square root of the variance",
        visible=_kind_is("normal"),
    ),
    _corner("left_end", "From", 0, "The left end of the density", _HAS_ENDS),
    _corner("peak", "Peak at", 1, "Where the density is highest", _kind_is("triangular")),
    _corner("right_end", "Up to", -1, "The right end of the density", _HAS_ENDS),
    TextField(
        "corners",
        "Points",
        _of_class(_corners_text, _with_typed_corners),
        longest=800,
        tip="Points (x, height) from left to right. Two points at one x make a jump",
        visible=_kind_is("pieces"),
    ),
    Row(
        "add_or_remove",
        (
            Button(
                "add",
                "Add class",
                _edit(with_class),
                tip="Add a class to the right of the last one",
                enabled=lambda scene: len(scene.bayes.line.classes) < MAX_LINE_CLASSES,
            ),
            Button(
                "remove",
                "Remove last",
                _edit(without_last_class),
                tip="Remove the last class",
                enabled=lambda scene: len(scene.bayes.line.classes) > 2,
            ),
        ),
    ),
)
_SAMPLE = (
    Number("n", "n", "bayes.line.n", sample_sizes(MAX_LINE_SAMPLE), tip="How many points to draw"),
    k_control("bayes.line.rule.k"),
    resample_button("bayes.line.seed"),
)

CONTROLS = (
    Choice(
        "preset",
        "Preset",
        _bound(Line.preset, with_line_preset),
        [Option(name, name) for name in LINE_PRESETS],
        other="Your own",
        tip="Replace the classes with ready-made ones",
    ),
    CopyWorking("copy_working"),
    Section("classes", "Classes", _SHAPE, open=True),
    Choice(
        "rival",
        "Compare",
        "bayes.line.rival",
        _RIVALS,
        tip="Set a threshold of your own, or k-NN, against the Bayes rule",
    ),
    Number(
        "threshold",
        "Threshold",
        "bayes.line.threshold",
        limits=_PLACES,
        digits=6,
        tip="Where your rule changes its answer",
        visible=_rival_is("threshold"),
    ),
    Row("knn", _SAMPLE, "n, k and Resample", stacked=True, visible=_rival_is("knn")),
    Note("advice", _advice),
)
