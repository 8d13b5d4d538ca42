"""The rows on which the view "k-NN fails" tries k-NN.

The view takes points in the plane, and "pads" them: it adds coordinates until there are d. The
points are those that the user placed in the playground, or a random sample from a distribution P,
whose components are bell-shaped clouds. A task is a set of training points with their labels.
"""

from knngui.model.curse.dimensions import whole
from knngui.model.curse.padded_error import fair_sample, padded
from knngui.model.curse.padding import Padding
from knngui.model.knn.holding_out import Setup
from knngui.model.knn.task import Task
from knngui.scene.curse import MAX_N
from knngui.scene.mixtures import PRESETS, Components, mixture_of
from knngui.scene.points import Points
from knngui.scene.scene import Scene

XOR = PRESETS["XOR"](0)
"""Four clouds in a square, where opposite corners have the same class. The seed 0 is not used."""


def components_of(scene: Scene) -> Components:
    """Return the components of the P that is sampled when the playground gives no points."""
    return XOR if scene.curse.source == "xor" else scene.bayes.components


def drawn_task(components: Components, n: int, seed: int) -> Task:
    """Return a task whose training points are n random points from P."""
    return Points(*mixture_of(components).sample(n, seed)).task()


def measured_task(plane: Task, seed: int) -> Task:
    """Return at most `MAX_N` of the playground's points, scaled as it scales them for distances.

    `plane` is the playground's task. Each axis gets a title that says how it was scaled, but an
    axis with no title stays without one. `seed` picks the points if there are too many.
    """
    titles = zip(plane.names.columns, plane.measured_names, strict=True)
    columns = tuple(scaled_title if title else "" for title, scaled_title in titles)
    names = plane.names._replace(columns=columns)
    task = Task(plane.measured(plane.points), plane.targets, names=names)
    return fair_sample(task, MAX_N, seed)


def padded_setup(scene: Scene) -> Setup:
    """Return the rule, and the rows with as many coordinates as the d on show."""
    settings = scene.curse
    # During an animation d is not a whole number, and may be less than the plane's 2.
    d = whole(max(settings.d, 2))
    if settings.source == "playground":
        task = measured_task(scene.playground.plane, settings.seed)
    else:
        task = drawn_task(components_of(scene), settings.n, settings.seed)
    if len(task) == 0:  # The added coordinates take their size from the rows, so they need some.
        return Setup(task, settings.rule)
    # The added coordinates are either noise, or waves that bend the plane into a surface.
    padding = Padding(settings.extra == "surface", settings.spread, settings.seed)
    return Setup(padded(task, padding).task_at(d), settings.rule)
