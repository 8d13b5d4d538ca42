"""The playground's settings, and the edits that replace its data."""

from functools import lru_cache
from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta, field

from knngui.model.knn.holding_out import HoldOut, Setup
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaler, Scaling, dominant_axis
from knngui.model.knn.task import Names, Task
from knngui.scene.base import (
    MAX_CLASSES,
    MAX_K,
    MAX_POINTS,
    Box,
    HasRule,
    Label,
    Name,
    Settings,
    Spot,
    put,
)
from knngui.scene.classes import COLOUR_NAMES, DEFAULT_CLASSES, ClassStyle, extended, named_classes
from knngui.scene.examples import EXAMPLES, Recipe
from knngui.scene.knn import Scale, scale_of
from knngui.scene.points import AXES, Points, bounds

Tool = Literal["point", "spray", "erase", "relabel", "pan", "query"]
FACTORS = (1e-9, 1e9)
Factor = Annotated[float, Meta(ge=FACTORS[0], le=FACTORS[1])]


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
    voronoi: bool = False
    numbers: bool = False
    grid: bool = False


def _first_points() -> Points:
    return Recipe().points()


class Playground(HasRule, frozen=True):
    """Points placed by hand or opened from a table, and the classifier fitted to them."""

    fleeting = (
        *("camera", "probe", "tool", "label", "selected"),
        *("left_out", "last_probe", "table", "sweep"),
    )
    indices: ClassVar = {"selected": "points", "label": "classes"}

    points: Points = field(default_factory=_first_points)
    classes: Annotated[tuple[ClassStyle, ...], Meta(min_length=1, max_length=MAX_CLASSES)] = (
        DEFAULT_CLASSES[:3]
    )
    axes: tuple[Name, Name] = AXES
    """Points on a line have y = 0, and no title for y."""
    rule: Rule = Rule(5)
    scale: Scale | None = None
    """Set while the axes are standardised, or else scaled by `min_max`."""
    min_max: bool = False
    factors: tuple[Factor, Factor] = (1.0, 1.0)
    """What each coordinate is multiplied by. A `scale` undoes that."""
    folds: Annotated[int, Meta(ge=2, le=MAX_POINTS)] | None = None
    """How many folds estimate the error; None for leave-one-out."""
    snap: bool = False
    stretched: bool = False
    """Whether the view fits lopsided data, where otherwise a unit is as long on both axes."""
    rival: Rule | None = None
    """The rule that Compare has pinned."""
    layers: Layers = Layers()
    recipe: Recipe | None = Recipe()
    """The example that the points began as, if any."""
    picked_from: Annotated[int, Meta(ge=0)] = 0
    """If the axes were picked because they part the classes best: from how many columns."""

    camera: Box = field(default_factory=lambda: bounds(_first_points().xy))
    probe: Spot | None = None
    tool: Tool = "point"
    label: Label = 0
    selected: Annotated[int, Meta(ge=0)] | None = None
    left_out: bool = False
    """Whether the selected point is the query, and has no vote. A pinned probe comes first."""
    last_probe: Spot | None = None
    """Where the probe was pinned before a point was left out. It returns when that is put back."""
    table: bool = False
    """Whether the table of points is open."""
    sweep: Literal["p", "k"] = "p"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rival and self.rival.k > MAX_K:
            raise ValueError(f"the pinned k can be at most {MAX_K:,}")
        if self.points.labels.max(initial=self.label) >= len(self.classes):
            raise ValueError("a label names a class that the scene does not have")

    @property
    def plane(self) -> Task:
        """The task that the picture shows. It has both coordinates, also for points on a line."""
        return self._task(2)

    @property
    def setup(self) -> Setup:
        """The task on the axes that are in use, with the rule and the folds."""
        return Setup(self._task(len(self.axes_in_use)), self.rule, HoldOut(self.folds_in_use))

    def _task(self, d: int) -> Task:
        """The task on the first d axes."""
        names = Names(self.axes[:d], classes=tuple(style.name for style in self.classes))
        return _task_of(self.points, names, self.scaling, self.scale, self.factors)

    @property
    def scaling(self) -> Scaling:
        return "none" if self.scale is None else "min-max" if self.min_max else "standardised"

    @property
    def units(self) -> str:
        """What distance is measured in, if not in the axes' own units."""
        return self.setup.task.units

    @property
    def folds_in_use(self) -> int | None:
        """None for leave-one-out, which is what more folds than points come to."""
        return self.folds if self.folds and self.folds <= len(self.points) else None

    @property
    def on_a_line(self) -> bool:
        return not self.axes[1] and not self.points.xy[:, 1].any()

    @property
    def axes_in_use(self) -> tuple[str, ...]:
        """The titles of both axes, or on a line of x alone."""
        return self.axes[: 1 if self.on_a_line else 2]

    @property
    def lopsided(self) -> bool:
        """Whether the axes are drawn to unlike scales, in units that were not scaled."""
        return self.stretched and self.scale is None

    @property
    def unit(self) -> tuple[float, float] | None:
        """The step along each axis that is drawn equally long, if any. Factors leave it alone."""
        return None if self.lopsided else (self.scale or Scale()).unit

    def selection(self) -> int | None:
        """The selected point's index, unless that point is gone."""
        there = self.selected is not None and self.selected < len(self.points)
        return self.selected if there else None


@lru_cache(maxsize=2)
def _task_of(
    points: Points,
    names: Names,
    scaling: Scaling,
    scale: Scale | None,
    factors: tuple[float, float],
) -> Task:
    """Make the task on the axes that have `names`.

    Every frame asks for it several times. While the points stay, it is the same object, which is
    compared at once and prepares its search only once.
    """
    d, scales = len(names.columns), None
    if scale is not None:
        scales = Scaler(np.array(scale.centre[:d]), np.array(scale.unit[:d]))
    elif factors != (1, 1):
        scales = Scaler(np.zeros(d), 1 / np.array(factors[:d]))
    return Task(points.xy[:, :d], points.labels, scaling=scaling, given_scales=scales, names=names)


def why_optimistic(picked_from: int) -> str:
    """The warning for axes that were picked from so many columns. For 0 there is none."""
    if not picked_from:
        return ""
    return (
        f"The error is optimistic: these axes were picked from {picked_from:,} columns "
        "because they suit these same rows."
    )


def scaled(playground: Playground, scaling: Scaling) -> Playground:
    """With the axes scaled by the present points, or in their own units again."""
    scale = None if scaling == "none" else scale_of(playground.points.xy, scaling)
    return playground.but(scale=scale, min_max=scaling == "min-max")


def standardised(playground: Playground) -> Playground:
    return scaled(playground, "standardised")


def on_a_line(playground: Playground, on: bool) -> Playground:
    """With every point moved to y = 0 and kept there; or with a second axis again."""
    if not on:
        return playground.but(axes=(playground.axes[0], AXES[1]))
    points = Points(playground.points.xy * (1, 0) + 0.0, playground.points.labels)
    axes, camera = (playground.axes[0], ""), bounds(points.xy)
    return playground.but(
        points=points, axes=axes, camera=camera, stretched=False, recipe=None, probe=None
    )


def with_data(
    playground: Playground,
    points: Points,
    names: tuple[str, ...] | None = None,
    axes: tuple[str, str] = AXES,
) -> Playground:
    """With other points, in full view. `names` are the classes', by label.

    The rule stays, and so does the scaling, unless there are no points: those start afresh.
    """
    usual = DEFAULT_CLASSES[: max(2, int(points.labels.max(initial=0)) + 1)]
    filled = playground.but(
        points=points,
        classes=named_classes(names) if names else usual,
        axes=axes,
        stretched=dominant_axis(points.xy) is not None,
        factors=(1.0, 1.0),
        recipe=None,
        picked_from=0,
        camera=bounds(points.xy),
        probe=None,
        label=0,
        selected=None,
        left_out=False,
    )
    return scaled(filled, playground.scaling if len(points) else "none")


def with_example(playground: Playground, name: str) -> Playground:
    """With one of the examples, at its usual size and noise."""
    example = EXAMPLES[name]
    recipe = Recipe(name, example.n, example.noise)
    filled = with_data(playground, recipe.points(), example.names(), example.axes)
    return filled.but(recipe=recipe, probe=example.probe).with_rule(k=example.k or filled.rule.k)


def redrawn(playground: Playground, recipe: Recipe) -> Playground:
    """With the same example at another n, noise or seed. The view and the class names stay."""
    points = recipe.points()
    classes = extended(playground.classes, int(points.labels.max()) + 1)
    return playground.but(recipe=recipe, points=points, classes=classes, selected=None)


def cleared(playground: Playground) -> Playground:
    """With no points, and plain units. The classes, the axes and the view stay for new ones."""
    emptied = playground.but(points=Points(), recipe=None, picked_from=0, selected=None, probe=None)
    return scaled(emptied.but(factors=(1.0, 1.0), left_out=False), "none")


def with_class_chosen(playground: Playground, label: int) -> Playground:
    """With `label` as the current class, and new classes up to it if there are too few."""
    return playground.but(classes=extended(playground.classes, label + 1), label=label)


def with_class_named(playground: Playground, name: str) -> Playground:
    """With the class of this name chosen. A new name goes to a class with no points, or a new one.

    A class that is named after a colour gets that colour, if no class with points has it.
    """
    classes, used = playground.classes, set(np.unique(playground.points.labels).tolist())
    for key in (str, str.casefold):  # "AA" and "Aa" may be two classes.
        if key(name) in (names := [key(style.name) for style in classes]):
            return playground.but(label=names.index(key(name)))
    if (label := min(set(range(MAX_CLASSES + 1)) - used)) == MAX_CLASSES:
        raise ValueError(f"there are {MAX_CLASSES} classes already, which is the limit")
    chosen = put(with_class_chosen(playground, label), f"classes.{label}.name", name)
    colours = enumerate(map(str.casefold, COLOUR_NAMES))
    colour = next((at for at, each in colours if each == name.casefold()), None)
    if colour is None or any(classes[other].colour == colour for other in used):
        return chosen
    return chosen.but(classes=restyled(chosen, "colour", colour))


def restyled(playground: Playground, field: str, new: int) -> tuple[ClassStyle, ...]:
    """The classes, once the chosen one's colour or marker is `new`.

    Two classes must never look alike, so one that has it already takes the old one.
    """
    classes, chosen = list(playground.classes), playground.classes[playground.label]
    for label, style in enumerate(classes):
        if getattr(style, field) == new:
            classes[label] = style.but(**{field: getattr(chosen, field)})
    classes[playground.label] = chosen.but(**{field: new})
    return tuple(classes)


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
