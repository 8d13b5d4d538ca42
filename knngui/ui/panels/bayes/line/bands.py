"""The rows under the densities: each rule's answers as a band, and the training points.

Here x is one number, and a *rule* is a classifier that gives one class on each interval of the
line. A *band* is a strip in which each interval has the colour of its class.
"""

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
"""How wide an interval must be to hold its class's name, in pixels at scale 1."""


def add_band(plot: Plot, rule: LineRule, middle: float, height: float, layer: str) -> None:
    """Draw a rule's answers as a row of coloured intervals, named where there is room.

    `middle` and `height` place the row, in the units of the upright axis.
    """
    theme = plot.page.theme
    box = plot.frame.box
    edges = rule.edges.clip(box.left, box.right)
    lefts, rights = edges[:-1], edges[1:]
    # The band fills 84% of its row, which leaves a space between two rows.
    bottom, top = middle - 0.42 * height, middle + 0.42 * height
    strength = 0.4 if theme.printed else 0.6  # A black name must show on the darkest grey.
    for label in np.unique(rule.answers).tolist():
        of_class = rule.answers == label
        colour = theme.pale(theme.colours.classes[label], strength)
        plot.add(Bars(lefts[of_class], rights[of_class], bottom, top, colour), layer=layer)
    wide = rights - lefts > theme.px(_ROOM_FOR_A_NAME) * plot.frame.pixel[0]
    for x, label in zip((lefts + rights)[wide] / 2, rule.answers[wide], strict=True):
        plot.add(Text((x, middle), DEFAULT_CLASSES[label].name, size=SMALL, bold=True), layer=layer)


def add_sample(plot: Plot, sample: Task, classes: int, middle: float, height: float) -> None:
    """Draw the training points in a row. Each class has its own level, so none hides another.

    `classes` is the number of classes. `middle` and `height` place the row on the upright axis.
    """
    # The levels fill the middle 40% of the row's height, with the first class on top.
    levels = middle + height * np.linspace(0.2, -0.2, classes)
    labels = sample.targets
    xy = np.column_stack([sample.points[:, 0], levels.take(labels, mode="clip")])
    # A line is more crowded than a plane, so use the smaller dots meant for 4 times as many points.
    size = 0.8 * dot_size(4 * len(labels))
    plot.add(class_dots(plot.page.theme, DEFAULT_CLASSES, xy, labels, size), layer="sample")
