"""The rows under the densities: each rule's answers as a band, and the training points."""

import numpy as np

from knngui.model.bayes.line_rule import LineRule
from knngui.model.knn.task import Task
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.ui.panels.common.classes import class_dots
from knngui.ui.plot.marks import Bars, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import Plot
from knngui.ui.theme import SMALL

_ROOM_FOR_A_NAME = 70
"""Pixels at scale 1."""


def add_band(plot: Plot, rule: LineRule, middle: float, height: float, layer: str) -> None:
    """A rule's answers, each interval in its class's colour, and named where there is room."""
    theme, box = plot.page.theme, plot.frame.box
    edges = rule.edges.clip(box.left, box.right)
    lefts, rights = edges[:-1], edges[1:]
    bottom, top = middle - 0.42 * height, middle + 0.42 * height
    strength = 0.4 if theme.printed else 0.6  # A black name must show on the darkest grey.
    for label in np.unique(rule.answers).tolist():
        own, colour = rule.answers == label, theme.pale(theme.colours.classes[label], strength)
        plot.add(Bars(lefts[own], rights[own], bottom, top, colour), layer=layer)
    wide = rights - lefts > theme.px(_ROOM_FOR_A_NAME) * plot.frame.pixel[0]
    for x, label in zip((lefts + rights)[wide] / 2, rule.answers[wide], strict=True):
        plot.add(Text((x, middle), DEFAULT_CLASSES[label].name, size=SMALL, bold=True), layer=layer)


def add_sample(plot: Plot, sample: Task, classes: int, middle: float, height: float) -> None:
    """The training points. Each class has its own level, so that none hides another."""
    levels = middle + height * np.linspace(0.2, -0.2, classes)
    labels = sample.targets
    xy = np.column_stack([sample.points[:, 0], levels.take(labels, mode="clip")])
    size = 0.8 * dot_size(4 * len(labels))
    plot.add(class_dots(plot.page.theme, DEFAULT_CLASSES, xy, labels, size), layer="sample")
