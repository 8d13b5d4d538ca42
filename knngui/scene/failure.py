"""The rows on which the view "k-NN fails" tries k-NN."""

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


def components_of(scene: Scene) -> Components:
    """The P that is sampled, unless the playground gives the points."""
    return XOR if scene.curse.source == "xor" else scene.bayes.components


def drawn_task(components: Components, n: int, seed: int) -> Task:
    """The task on n draws from P."""
    return Points(*mixture_of(components).sample(n, seed)).task()


def measured_task(plane: Task, seed: int) -> Task:
    """The playground's points, in the units in which it measures distance, and named so."""
    titles = zip(plane.names.columns, plane.measured_names, strict=True)
    names = plane.names._replace(columns=tuple(measured if own else "" for own, measured in titles))
    return fair_sample(Task(plane.measured(plane.points), plane.targets, names=names), MAX_N, seed)


def padded_setup(scene: Scene) -> Setup:
    """The rows with as many coordinates as the d on show, and the rule."""
    settings, d = scene.curse, whole(max(scene.curse.d, 2))
    if settings.source == "playground":
        task = measured_task(scene.playground.plane, settings.seed)
    else:
        task = drawn_task(components_of(scene), settings.n, settings.seed)
    if len(task) == 0:  # Further coordinates are sized to suit the rows, and there are none.
        return Setup(task, settings.rule)
    padding = Padding(settings.extra == "surface", settings.spread, settings.seed)
    return Setup(padded(task, padding).task_at(d), settings.rule)
