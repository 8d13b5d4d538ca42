"""The playground's settings, and the edits that replace its data."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta, field

from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import centre_and_spread, dominant_axis
from knngui.scene.base import MAX_CLASSES, MAX_COORDINATE, Box, K, Label, Name, P, Settings, Spot
from knngui.scene.classes import DEFAULT_CLASSES, ClassStyle, extended, named_classes
from knngui.scene.examples import AXES, EXAMPLES, Recipe
from knngui.scene.knn import Knn, Scale, Weights
from knngui.scene.points import Points, bounds

Tool = Literal["point", "spray", "erase", "relabel", "pan"]


class Pinned(Settings, frozen=True):
    """The rule that Compare has pinned."""

    k: K
    p: P
    weights: Weights = "uniform"

    @property
    def rule(self) -> Rule:
        return Rule(self.k, self.p, self.weights)


class Layers(Settings, frozen=True):
    """What the picture shows besides the points."""

    regions: bool = True
    boundary: bool = True
    shading: bool = False
    mistakes: bool = False
    probe: bool = True
    neighbours: bool = False
    """Whether the probe's neighbours and their vote are listed beside the picture."""
    curve: bool = False


def _first_points() -> Points:
    return Recipe().points()


class Playground(Settings, frozen=True):
    """Points placed by hand or opened from a table, and the classifier fitted to them."""

    fleeting = ("camera", "probe", "tool", "label", "selected", "sweep")
    indices: ClassVar = {"selected": "points", "label": "classes"}

    points: Points = field(default_factory=_first_points)
    classes: Annotated[tuple[ClassStyle, ...], Meta(min_length=1, max_length=MAX_CLASSES)] = (
        DEFAULT_CLASSES[:3]
    )
    axes: tuple[Name, Name] = AXES
    k: K = 5
    p: P = 2.0
    weights: Weights = "uniform"
    scale: Scale | None = None
    """Set while the axes are standardised."""
    stretched: bool = False
    """Whether the view fits lopsided data, where otherwise a unit is as long on both axes."""
    rival: Pinned | None = None
    layers: Layers = Layers()
    recipe: Recipe | None = Recipe()
    """The example that the points began as, if any."""

    camera: Box = field(default_factory=lambda: bounds(_first_points().xy))
    probe: Spot | None = None
    tool: Tool = "point"
    label: Label = 0
    selected: Annotated[int, Meta(ge=0)] | None = None
    sweep: Literal["p", "k"] = "p"

    def __post_init__(self) -> None:
        if self.points.labels.max(initial=self.label) >= len(self.classes):
            raise ValueError("a label names a class that the scene does not have")

    @property
    def rule(self) -> Rule:
        return Rule(self.k, self.p, self.weights)

    @property
    def knn(self) -> Knn:
        """The classifier that these settings describe."""
        return Knn(self.points, self.rule, self.scale or Scale())

    @property
    def lopsided(self) -> bool:
        """Whether the axes are drawn to unlike scales, in units that were not standardised."""
        return self.stretched and self.scale is None

    @property
    def unit(self) -> tuple[float, float] | None:
        """The step along each axis that is drawn equally long, if any."""
        return None if self.lopsided else self.knn.scale.unit

    def selection(self) -> int | None:
        """The selected point's index, unless that point is gone."""
        there = self.selected is not None and self.selected < len(self.points)
        return self.selected if there else None


def standardised(playground: Playground, on: bool = True) -> Playground:
    """With the axes standardised by the present points, or in their own units again."""
    if not on:
        return playground.but(scale=None)
    centre, spread = centre_and_spread(playground.points.xy)
    unit = np.where(spread >= 1 / MAX_COORDINATE, spread, 1.0)
    return playground.but(scale=Scale(tuple(centre.tolist()), tuple(unit.tolist())))


def with_data(
    playground: Playground,
    points: Points,
    names: tuple[str, ...] | None = None,
    axes: tuple[str, str] = AXES,
) -> Playground:
    """With other points, in full view. `names` are the classes', by label; the rule stays."""
    usual = DEFAULT_CLASSES[: max(2, int(points.labels.max(initial=0)) + 1)]
    filled = playground.but(
        points=points,
        classes=named_classes(names) if names else usual,
        axes=axes,
        stretched=dominant_axis(points.xy) is not None,
        recipe=None,
        camera=bounds(points.xy),
        probe=None,
        label=0,
        selected=None,
    )
    return standardised(filled, playground.scale is not None)


def with_example(playground: Playground, name: str) -> Playground:
    """With one of the examples, at its usual size and noise."""
    example = EXAMPLES[name]
    recipe = Recipe(name, example.n, example.noise)
    filled = with_data(playground, recipe.points(), example.names(), example.axes)
    return filled.but(recipe=recipe, probe=example.probe, k=example.k or playground.k)


def redrawn(playground: Playground, recipe: Recipe) -> Playground:
    """With the same example at another n, noise or seed. The view and the class names stay."""
    points = recipe.points()
    classes = extended(playground.classes, int(points.labels.max()) + 1)
    return playground.but(recipe=recipe, points=points, classes=classes, selected=None)


def cleared(playground: Playground) -> Playground:
    """With no points. The classes, the axes and the view stay, ready for new ones."""
    return playground.but(points=Points(), recipe=None, selected=None, probe=None)


def with_class_chosen(playground: Playground, label: int) -> Playground:
    """With `label` as the current class, and new classes up to it if there are too few."""
    return playground.but(classes=extended(playground.classes, label + 1), label=label)


def without_class(playground: Playground) -> Playground:
    """Less the current class and its points."""
    gone = playground.label
    points = playground.points.without(np.flatnonzero(playground.points.labels == gone))
    return playground.but(
        points=Points(points.xy, points.labels - (points.labels > gone)),
        classes=playground.classes[:gone] + playground.classes[gone + 1 :],
        label=max(0, gone - 1),
        selected=None,
    )
