"""The playground's settings, and the edits that replace its data or change its classes.

The playground is the panel in which points are placed by hand. The "probe" is the query whose
neighbours are shown, and the "camera" is the part of the plane in view. The rule is k-NN's k,
distance and weights. A task is the training points with their labels, as the model takes them.
`Settings` in base.py explains `fleeting` and `indices`.
"""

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
    """The switches for what the picture shows besides the points."""

    regions: bool = True
    boundary: bool = True
    shading: bool = False
    mistakes: bool = False
    probe: bool = True
    neighbours: bool = False
    """Whether the probe's neighbours and their vote are listed beside the picture."""
    curve: bool = False
    voronoi: bool = False
    """Whether each point is outlined with the places that are nearer to it than to any other."""
    numbers: bool = False
    grid: bool = False


def _first_points() -> Points:
    return Recipe().points()


class Playground(HasRule, frozen=True):
    """Points placed by hand or opened from a table, and the classifier fitted to them."""

    fleeting = (
        "camera",
        "probe",
        "tool",
        "label",
        "selected",
        "left_out",
        "last_probe",
        "table",
        "sweep",
    )
    indices: ClassVar = {"selected": "points", "label": "classes"}

    points: Points = field(default_factory=_first_points)
    classes: Annotated[tuple[ClassStyle, ...], Meta(min_length=1, max_length=MAX_CLASSES)] = (
        DEFAULT_CLASSES[:3]
    )
    axes: tuple[Name, Name] = AXES
    """The titles of the axes. Points on a line have y = 0, and no title for y."""
    rule: Rule = Rule(5)
    scale: Scale | None = None
    """How the axes are scaled, if they are: 0 to 1 if `min_max`, or else in standard deviations."""
    min_max: bool = False
    factors: tuple[Factor, Factor] = (1.0, 1.0)
    """What each coordinate is multiplied by. A `scale` undoes that."""
    folds: Annotated[int, Meta(ge=2, le=MAX_POINTS)] | None = None
    """How many parts (folds) the points are cut into, to estimate the error. The other parts vote
    on each part in turn. None is leave-one-out, in which each point is a part."""
    snap: bool = False
    """Whether placed points jump to the grid."""
    stretched: bool = False
    """Whether each axis is fitted to the data by itself. If not, a unit is as long on both."""
    rival: Rule | None = None
    """A second rule, which the user has kept ("pinned") to compare with `rule`."""
    layers: Layers = Layers()
    recipe: Recipe | None = Recipe()
    """The example that the points began as, if any."""
    picked_from: Annotated[int, Meta(ge=0)] = 0
    """If the app picked a table's two best columns as axes, how many it chose from. Else 0."""

    camera: Box = field(default_factory=lambda: bounds(_first_points().xy))
    probe: Spot | None = None
    tool: Tool = "point"
    label: Label = 0
    """The chosen class, which new points get."""
    selected: Annotated[int, Meta(ge=0)] | None = None
    left_out: bool = False
    """Whether the selected point is the query, and has no vote. It is ignored if `probe` is set."""
    last_probe: Spot | None = None
    """Where the probe was before a point was left out. The probe returns there afterwards."""
    table: bool = False
    """Whether the table of points is open."""
    sweep: Literal["p", "k"] = "p"
    """The part of the rule that the animation changes."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rival and self.rival.k > MAX_K:
            raise ValueError(f"the pinned k can be at most {MAX_K:,}")
        # With `initial`, the chosen class is checked too, and `max` works on an empty array.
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
        """Return the task on the first d axes."""
        names = Names(self.axes[:d], classes=tuple(style.name for style in self.classes))
        return _task_of(self.points, names, self.scaling, self.scale, self.factors)

    @property
    def scaling(self) -> Scaling:
        """How the axes are scaled before distances are measured."""
        if self.scale is None:
            return "none"
        return "min-max" if self.min_max else "standardised"

    @property
    def units(self) -> str:
        """Words for what distance is measured in, such as standard deviations, if it is scaled."""
        return self.setup.task.units

    @property
    def folds_in_use(self) -> int | None:
        """The number of folds, or None for leave-one-out. More folds than points give None too."""
        return self.folds if self.folds and self.folds <= len(self.points) else None

    @property
    def on_a_line(self) -> bool:
        """Whether the data have one coordinate: y has no title, and is 0 for every point."""
        return not self.axes[1] and not self.points.xy[:, 1].any()

    @property
    def axes_in_use(self) -> tuple[str, ...]:
        """The titles of both axes, or on a line of x alone."""
        return self.axes[:1] if self.on_a_line else self.axes[:2]

    @property
    def lopsided(self) -> bool:
        """Whether one unit looks longer on one axis than on the other, so distances mislead."""
        return self.stretched and self.scale is None

    @property
    def unit(self) -> tuple[float, float] | None:
        """The lengths in x and in y that are drawn equally long, or None if `lopsided`.

        The `factors` do not change these lengths.
        """
        if self.lopsided:
            return None
        return (1.0, 1.0) if self.scale is None else self.scale.unit

    def selection(self) -> int | None:
        """Return the selected point's index, or None if there is no such point."""
        exists = self.selected is not None and self.selected < len(self.points)
        return self.selected if exists else None


@lru_cache(maxsize=2)
def _task_of(
    points: Points,
    names: Names,
    scaling: Scaling,
    scale: Scale | None,
    factors: tuple[float, float],
) -> Task:
    """Make the task on the axes that have `names`.

    The result is cached, because each repaint asks for it several times. The same object is quick
    to compare with itself, and prepares its search for neighbours only once.
    """
    d = len(names.columns)
    scales = None
    if scale is not None:
        scales = Scaler(np.array(scale.centre[:d]), np.array(scale.unit[:d]))
    elif factors != (1, 1):
        # A scaler computes (x − centre) / unit, so a unit of 1 / factor multiplies by the factor.
        scales = Scaler(np.zeros(d), 1 / np.array(factors[:d]))
    return Task(points.xy[:, :d], points.labels, scaling=scaling, given_scales=scales, names=names)


def why_optimistic(picked_from: int) -> str:
    """Return the warning for axes that were the best of `picked_from` columns, or "" for 0.

    An optimistic error is lower than the error on new points would be.
    """
    if not picked_from:
        return ""
    return (
        f"The error is optimistic: these axes were picked from {picked_from:,} columns "
        "because they suit these same rows."
    )


def scaled(playground: Playground, scaling: Scaling) -> Playground:
    """Return the playground with its axes scaled by its present points, or unscaled for "none"."""
    scale = None if scaling == "none" else scale_of(playground.points.xy, scaling)
    return playground.but(scale=scale, min_max=scaling == "min-max")


def standardised(playground: Playground) -> Playground:
    """Return the playground with each axis measured in standard deviations of its points."""
    return scaled(playground, "standardised")


def on_a_line(playground: Playground, on: bool) -> Playground:
    """Return the playground with all points kept at y = 0 if `on`, or else with two axes again."""
    if not on:
        return playground.but(axes=(playground.axes[0], AXES[1]))
    flattened = playground.points.xy * (1, 0) + 0.0  # The sum turns −0 into 0.
    points = Points(flattened, playground.points.labels)
    axes = (playground.axes[0], "")
    camera = bounds(points.xy)
    return playground.but(
        points=points, axes=axes, camera=camera, stretched=False, recipe=None, probe=None
    )


def with_data(
    playground: Playground,
    points: Points,
    names: tuple[str, ...] | None = None,
    axes: tuple[str, str] = AXES,
) -> Playground:
    """Return the playground with other points, all in view. `names` has each label's class name.

    The rule stays, and so does the scaling, unless there are no points to scale by.
    """
    # There are always two classes at least, even if only one has points.
    class_count = max(2, int(points.labels.max(initial=0)) + 1)
    filled = playground.but(
        points=points,
        classes=named_classes(names) if names else DEFAULT_CLASSES[:class_count],
        axes=axes,
        # If one axis has a far larger spread, equal units would squeeze the points into a line.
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
    """Return the playground with one of the `EXAMPLES`, at its usual size and noise."""
    example = EXAMPLES[name]
    recipe = Recipe(name, example.n, example.noise)
    filled = with_data(playground, recipe.points(), example.names(), example.axes)
    return filled.but(recipe=recipe, probe=example.probe).with_rule(k=example.k or filled.rule.k)


def redrawn(playground: Playground, recipe: Recipe) -> Playground:
    """Return the playground with new random points from a recipe. The view and classes stay."""
    points = recipe.points()
    classes = extended(playground.classes, int(points.labels.max()) + 1)
    return playground.but(recipe=recipe, points=points, classes=classes, selected=None)


def cleared(playground: Playground) -> Playground:
    """Return the playground with no points and no scaling. The classes, axes and view stay."""
    emptied = playground.but(points=Points(), recipe=None, picked_from=0, selected=None, probe=None)
    return scaled(emptied.but(factors=(1.0, 1.0), left_out=False), "none")


def with_class_chosen(playground: Playground, label: int) -> Playground:
    """Return the playground with the class `label` chosen. Missing classes are added."""
    return playground.but(classes=extended(playground.classes, label + 1), label=label)


def with_class_named(playground: Playground, name: str) -> Playground:
    """Return the playground with the class of this name chosen.

    A new name goes to a class with no points, or to a new class. A class that is named after a
    colour gets that colour, if no class with points has it.
    """
    classes = playground.classes
    names = [style.name for style in classes]
    if name in names:  # The exact name comes first, since "AA" and "Aa" may be two classes.
        return playground.but(label=names.index(name))
    folded_names = [other.casefold() for other in names]
    if name.casefold() in folded_names:
        return playground.but(label=folded_names.index(name.casefold()))

    used = set(np.unique(playground.points.labels).tolist())
    free_labels = set(range(MAX_CLASSES)) - used
    if not free_labels:
        raise ValueError(f"there are {MAX_CLASSES} classes already, which is the limit")
    label = min(free_labels)
    chosen = put(with_class_chosen(playground, label), f"classes.{label}.name", name)

    colours = {colour_name.casefold(): index for index, colour_name in enumerate(COLOUR_NAMES)}
    colour = colours.get(name.casefold())
    if colour is None or any(classes[other].colour == colour for other in used):
        return chosen
    return chosen.but(classes=restyled(chosen, "colour", colour))


def restyled(playground: Playground, field: str, new: int) -> tuple[ClassStyle, ...]:
    """Return the classes, with the chosen one's `field` ("colour" or "marker") set to `new`.

    Two classes must never look alike, so a class that has `new` already swaps with the chosen one.
    """
    classes = list(playground.classes)
    chosen = classes[playground.label]
    for label, style in enumerate(classes):
        if getattr(style, field) == new:
            classes[label] = style.but(**{field: getattr(chosen, field)})
    classes[playground.label] = chosen.but(**{field: new})
    return tuple(classes)


def without_class(playground: Playground) -> Playground:
    """Return the playground without the chosen class and its points."""
    gone = playground.label
    points = playground.points.without(np.flatnonzero(playground.points.labels == gone))
    labels = points.labels.copy()
    labels[labels > gone] -= 1  # The later classes each move down by one.
    return playground.but(
        points=Points(points.xy, labels),
        classes=playground.classes[:gone] + playground.classes[gone + 1 :],
        label=max(0, gone - 1),
        selected=None,
    )
