"""The data on which k-NN is tried in the view "k-NN fails".

The data have two coordinates, and a *task* holds them with their labels. They are taken from the
playground, or drawn from a known distribution P: a *mixture* of bell-shaped `components`, each of
one class. *Padding* adds the further coordinates, which are noise or lie on a curved sheet.
"""

from dataclasses import dataclass

import numpy as np

from knngui.model.bayes.risk import RiskNodes
from knngui.model.curse.padded_error import TESTS, PaddedTask, easy_place, padded
from knngui.model.curse.padding import Padding
from knngui.model.knn.scaling import dominant_axis
from knngui.model.knn.task import Task
from knngui.scene.base import Box
from knngui.scene.classes import DEFAULT_CLASSES, ClassStyle
from knngui.scene.failure import components_of, drawn_task, measured_task
from knngui.scene.mixtures import Components, mixture_of
from knngui.scene.points import bounds
from knngui.scene.scene import Scene
from knngui.ui.plot.page import Page


@dataclass(frozen=True, eq=False)
class Experiment:
    """A task in the plane, and what it takes to score and draw it.

    `box` holds all the points, and `home` is where the query starts.
    """

    task: Task
    nodes: RiskNodes | None
    """The places at which the chance of a wrong answer is measured, if P is known."""
    baseline: float
    """The error of always answering the commonest class."""
    classes: tuple[ClassStyle, ...]
    box: Box
    home: tuple[float, float]
    present: list[int]
    """The labels that occur."""
    lopsided: bool
    """Whether one axis would be squashed flat if a unit were as long on both."""

    @property
    def axes(self) -> tuple[str, str]:
        """The names of the two coordinates."""
        x, y = self.task.names.columns
        return x, y

    @property
    def bayes_error(self) -> float | None:
        """The least error that any classifier can have, or None if P is not known."""
        return None if self.nodes is None else self.nodes.bayes_error


def ask_experiment(scene: Scene, page: Page) -> Experiment | None:
    """Return the experiment on the data that the settings name, or None until it is ready."""
    settings = scene.curse
    playground = scene.playground
    if settings.source == "playground":
        data = playground.plane, playground.classes
        return page.ask("curse experiment", _on_points, *data, settings.seed)
    components = components_of(scene)
    return page.ask("curse experiment", _on_world, components, settings.n, settings.seed)


def with_padding(experiment: Experiment, padding: Padding) -> PaddedTask:
    """Return the experiment's rows with all their further coordinates."""
    return padded(experiment.task, padding, experiment.nodes)


def _on_world(components: Components, n: int, seed: int) -> Experiment:
    """Make an experiment on n random points from a known mixture of Gaussians."""
    mixture = mixture_of(components)
    task = drawn_task(components, n, seed)
    # A prior is how common a class is. Always answering the commonest is wrong for all the others.
    baseline = 1 - float(mixture.priors.max())
    return _experiment(task, mixture.risk_nodes(TESTS), baseline, DEFAULT_CLASSES)


def _on_points(plane: Task, classes: tuple[ClassStyle, ...], seed: int) -> Experiment:
    """Make an experiment on the playground's points, whose distribution is not known."""
    task = measured_task(plane, seed)
    # `task.guess` is the commonest class, so this is the error of always answering it.
    baseline = float(task.losses(task.guess, task.targets).mean())
    return _experiment(task, None, baseline, classes)


def _experiment(
    task: Task, nodes: RiskNodes | None, baseline: float, classes: tuple[ClassStyle, ...]
) -> Experiment:
    """Make an experiment, and work out from its points how they should be drawn."""
    # The query starts deep inside one class, where k-NN should find the answer easily.
    x, y = easy_place(task).tolist()
    present = np.unique(task.targets).tolist()
    # The box has a margin of 3% around the points.
    box = bounds(task.points, 0.03)
    # An axis is dominant if the points spread far more along it than along the other.
    lopsided = dominant_axis(task.points) is not None
    return Experiment(task, nodes, baseline, classes, box, (x, y), present, lopsided)
