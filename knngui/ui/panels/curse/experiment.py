"""The data on which k-NN is tried."""

from typing import NamedTuple

import numpy as np

from knngui.model.curse.padded_error import Trial, easy_place, trial_on_mixture, trial_on_points
from knngui.model.knn.scaling import dominant_axis
from knngui.model.knn.task import Task
from knngui.scene.base import Box
from knngui.scene.classes import DEFAULT_CLASSES, ClassStyle
from knngui.scene.curse import MAX_N
from knngui.scene.mixtures import PRESETS, Components, mixture_of
from knngui.scene.points import AXES, bounds
from knngui.scene.scene import Scene
from knngui.ui.plot.page import Page

XOR = PRESETS["XOR"](0)


class Experiment(NamedTuple):
    """A trial, and what it takes to draw it. `home` is where the query starts."""

    trial: Trial
    classes: tuple[ClassStyle, ...]
    axes: tuple[str, str]
    box: Box
    home: tuple[float, float]
    present: list[int]
    """The labels that occur."""
    lopsided: bool
    """Whether one axis would be squashed flat if a unit were as long on both."""


def components_of(scene: Scene) -> Components:
    """The P that is sampled, unless the playground gives the points."""
    return XOR if scene.curse.source == "xor" else scene.bayes.components


def ask_experiment(scene: Scene, page: Page) -> Experiment | None:
    """The experiment on the data that the settings name."""
    settings, playground = scene.curse, scene.playground
    if settings.source == "playground":
        data = playground.plane, playground.classes
        return page.ask("curse experiment", _on_points, *data, settings.seed)
    components = components_of(scene)
    return page.ask("curse experiment", _on_world, components, settings.n, settings.seed)


def _on_world(components: Components, n: int, seed: int) -> Experiment:
    trial = trial_on_mixture(mixture_of(components), n, seed)
    return _experiment(trial, DEFAULT_CLASSES, AXES)


def _on_points(task: Task, classes: tuple[ClassStyle, ...], seed: int) -> Experiment:
    x, y = task.measured_names
    trial = trial_on_points(task.measured(task.points), task.targets, MAX_N, seed)
    return _experiment(trial, classes, (x, y))


def _experiment(trial: Trial, classes: tuple[ClassStyle, ...], axes: tuple[str, str]) -> Experiment:
    x, y = easy_place(trial).tolist()
    present = np.unique(trial.labels).tolist()
    box, lopsided = bounds(trial.points, 0.03), dominant_axis(trial.points) is not None
    return Experiment(trial, classes, axes, box, (x, y), present, lopsided)
