"""The settings of the view "On a line", and the edits that change its distribution.

The distribution P says how random points on a line, and their classes, come about. Each class has a
prior (its fraction of all points) and a density (a curve that is high where its points are common).
The best possible classifier, the Bayes rule, answers the class whose prior × density is highest. A
threshold is a simpler classifier: one class to its left, and another to its right.

A preset is a ready-made P. `Settings` in base.py explains `fleeting` and `indices`.
"""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from knngui.model import LineMixture
from knngui.model.bayes.samples import fresh_sample, training_sample
from knngui.model.knn.holding_out import HoldOut, Setup
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Names, Task
from knngui.scene.base import Box, HasRule, Seed, put
from knngui.scene.classes import COLOUR_NAMES
from knngui.scene.line_classes import (
    LINE_PRESETS,
    MAX_LINE_CLASSES,
    TWO_NORMALS,
    LineClass,
    LineClasses,
    Place,
    line_mixture,
    shifted,
)

MAX_LINE_SAMPLE = 2_000
_NAMES = Names(("x",), classes=COLOUR_NAMES)
_SIDE_MARGIN = 0.1
"""The empty room on each side of the classes, as a share of their width."""
_TOP_OVER_PEAK = 1.4
"""The height of the vertical axis, as a multiple of the highest peak."""
_FIRST_THRESHOLD = 0.65
"""Where the user's threshold starts in a preset, as a share of the way from left to right."""


def line_extent(classes: LineClasses) -> Box:
    """Return a box that holds nearly all of every class, with room for labels above the peaks."""
    left = min(line_class.ends[0] for line_class in classes)
    right = max(line_class.ends[1] for line_class in classes)
    # A peak is a pair (x, height).
    highest_peak = max(line_class.peak[1] for line_class in classes)
    margin = _SIDE_MARGIN * (right - left)
    return Box(left - margin, right + margin, 0.0, _TOP_OVER_PEAK * highest_peak)


class Line(HasRule, frozen=True):
    """The view's settings: a distribution P on a line, and a rule to compare with the best."""

    fleeting = ("camera", "top", "selected")
    indices: ClassVar = {"selected": "classes"}
    choices = ("k",)

    classes: Annotated[LineClasses, Meta(min_length=2, max_length=MAX_LINE_CLASSES)] = TWO_NORMALS
    rival: Literal["none", "threshold", "knn"] = "none"
    """What is compared with the Bayes rule: nothing, the user's `threshold`, or k-NN."""
    threshold: Place = 1.0
    n: Annotated[int, Meta(ge=1, le=MAX_LINE_SAMPLE)] = 30
    rule: Rule = Rule(1)
    seed: Seed = 0

    camera: Box = line_extent(TWO_NORMALS)
    """The part of the line on show. Only its left and right count."""
    top: Annotated[float, Meta(ge=0, le=1e30)] = line_extent(TWO_NORMALS).top
    """The top of the vertical axis. It is kept here so that the axis stays still in a drag."""
    selected: Annotated[int, Meta(ge=0, lt=MAX_LINE_CLASSES)] = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        # The 1e-6 allows for rounding errors.
        if abs(sum(line_class.prior for line_class in self.classes) - 1) > 1e-6:
            raise ValueError("the priors must add up to 1")

    def mixture(self) -> LineMixture:
        """Return the distribution P that the classes make."""
        return line_mixture(self.classes)

    @property
    def setup(self) -> Setup:
        """The training sample with the rule, tested on other draws from P."""
        test = Task(*fresh_sample(self.mixture(), self.seed), names=_NAMES)
        return Setup(line_sample(self.classes, self.n, self.seed), self.rule, HoldOut(test=test))

    def selection(self) -> int:
        """Return the label of the class that the controls edit."""
        return min(self.selected, len(self.classes) - 1)

    def chosen(self) -> LineClass:
        """Return the class that the controls edit."""
        return self.classes[self.selection()]

    def preset(self) -> str | None:
        """Return the name of the preset that has exactly these classes, or else None."""
        for name, classes in LINE_PRESETS.items():
            if classes == self.classes:
                return name
        return None


def line_sample(classes: LineClasses, n: int, seed: int) -> Task:
    """Return the training sample of n random points from P.

    The largest sample is always made and then cut short, so a larger n keeps the earlier points.
    """
    places, labels = training_sample(line_mixture(classes), MAX_LINE_SAMPLE, seed)
    return Task(places[:n], labels[:n], names=_NAMES)


def in_full_view(line: Line) -> Line:
    """Return the settings with the axes fitted to the classes, and the threshold in view."""
    box = line_extent(line.classes)
    line = line.but(camera=box, top=box.top)
    if box.left < line.threshold < box.right:
        return line
    # The threshold would be out of sight, so it moves to the x of the last class's peak.
    return line.but(threshold=line.classes[-1].peak[0])


def with_line_preset(line: Line, name: str) -> Line:
    """Return the settings with one of `LINE_PRESETS`, and axes that show all of it.

    The threshold starts away from the best place, so that the user can look for that.
    """
    classes = LINE_PRESETS[name]
    box = line_extent(classes)
    place = box.left + _FIRST_THRESHOLD * (box.right - box.left)
    threshold = float(f"{place:.2g}")  # Rounded to two digits.
    return in_full_view(line.but(classes=classes, selected=0, threshold=threshold))


def with_chosen(line: Line, changed: LineClass) -> Line:
    """Return the settings with `changed` in place of the selected class."""
    return put(line, f"classes.{line.selection()}", changed)


def with_prior(line: Line, prior: float) -> Line:
    """Return the settings with this prior for the selected class. The others share what is left."""
    index = line.selection()
    others = _sharing(line.classes[:index] + line.classes[index + 1 :], 1 - prior)
    return line.but(classes=(*others[:index], line.chosen().but(prior=prior), *others[index:]))


def with_class(line: Line) -> Line:
    """Return the settings with a copy of the last class to its right, and select the copy."""
    count = len(line.classes)
    if count >= MAX_LINE_CLASSES:
        raise ValueError(f"the line holds at most {MAX_LINE_CLASSES} classes")
    last = line.classes[-1]
    left, right = last.ends
    # The copy moves by a third of its width, so it still overlaps. Its prior is the average one.
    added = shifted(last, (right - left) / 3).but(prior=1 / (count + 1))
    classes = (*_sharing(line.classes, 1 - added.prior), added)
    return in_full_view(line.but(classes=classes, selected=count))


def without_last_class(line: Line) -> Line:
    """Return the settings without the last class.

    Only the last can go, because a class takes its colour from its index.
    """
    if len(line.classes) == 2:
        raise ValueError("the line needs at least two classes")
    return line.but(classes=_sharing(line.classes[:-1], 1.0), selected=0)


def _sharing(classes: LineClasses, total: float) -> LineClasses:
    """Return the classes with priors that add up to `total`, in their present proportions.

    If all their priors are 0, they get equal parts of `total`.
    """
    old_total = sum(old.prior for old in classes)
    if old_total == 0:
        return tuple(old.but(prior=total / len(classes)) for old in classes)
    return tuple(old.but(prior=total * (old.prior / old_total)) for old in classes)
