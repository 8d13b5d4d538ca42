"""The settings of the view "On a line", and the edits that change its distribution."""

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


def line_extent(classes: LineClasses) -> Box:
    """A box that holds nearly all of every class, with room for labels above the peaks."""
    left, right = min(each.ends[0] for each in classes), max(each.ends[1] for each in classes)
    air = 0.1 * (right - left)
    return Box(left - air, right + air, 0.0, 1.4 * max(each.peak[1] for each in classes))


class Line(HasRule, frozen=True):
    """A distribution P on a line, and a rule to compare with the Bayes rule."""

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
    """The top of the upright axis. It is kept here so that the axis stays still in a drag."""
    selected: Annotated[int, Meta(ge=0, lt=MAX_LINE_CLASSES)] = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if abs(sum(each.prior for each in self.classes) - 1) > 1e-6:
            raise ValueError("the priors must add up to 1")

    def mixture(self) -> LineMixture:
        """The distribution P."""
        return line_mixture(self.classes)

    @property
    def setup(self) -> Setup:
        """The training sample with the rule, tested on other draws from P."""
        test = Task(*fresh_sample(self.mixture(), self.seed), names=_NAMES)
        return Setup(line_sample(self.classes, self.n, self.seed), self.rule, HoldOut(test=test))

    def selection(self) -> int:
        """The label of the class that the controls edit."""
        return min(self.selected, len(self.classes) - 1)

    def chosen(self) -> LineClass:
        """The class that the controls edit."""
        return self.classes[self.selection()]

    def preset(self) -> str | None:
        """The name of the preset that the classes still are, if any."""
        return next((name for name, each in LINE_PRESETS.items() if each == self.classes), None)


def line_sample(classes: LineClasses, n: int, seed: int) -> Task:
    """The training sample: n draws from P. A larger n keeps the earlier draws."""
    places, labels = training_sample(line_mixture(classes), MAX_LINE_SAMPLE, seed)
    return Task(places[:n], labels[:n], names=_NAMES)


def in_full_view(line: Line) -> Line:
    """With the axes fitted to the classes, and the user's threshold between their ends."""
    box = line_extent(line.classes)
    line = line.but(camera=box, top=box.top)
    if box.left < line.threshold < box.right:
        return line
    return line.but(threshold=line.classes[-1].peak[0])


def with_line_preset(line: Line, name: str) -> Line:
    """With one of the presets, in full view. The user's threshold starts off the best place."""
    classes = LINE_PRESETS[name]
    left, right, *_ = line_extent(classes)
    threshold = float(f"{left + 0.65 * (right - left):.2g}")
    return in_full_view(line.but(classes=classes, selected=0, threshold=threshold))


def with_chosen(line: Line, changed: LineClass) -> Line:
    """With another shape for the selected class."""
    return put(line, f"classes.{line.selection()}", changed)


def with_prior(line: Line, prior: float) -> Line:
    """With this prior for the selected class. The other classes share what is left."""
    index = line.selection()
    others = _sharing(line.classes[:index] + line.classes[index + 1 :], 1 - prior)
    return line.but(classes=(*others[:index], line.chosen().but(prior=prior), *others[index:]))


def with_class(line: Line) -> Line:
    """With a copy of the last class to its right. The copy is then the selected one."""
    count, last = len(line.classes), line.classes[-1]
    if count >= MAX_LINE_CLASSES:
        raise ValueError(f"the line holds at most {MAX_LINE_CLASSES} classes")
    added = shifted(last, (last.ends[1] - last.ends[0]) / 3).but(prior=1 / (count + 1))
    classes = (*_sharing(line.classes, 1 - added.prior), added)
    return in_full_view(line.but(classes=classes, selected=count))


def without_last_class(line: Line) -> Line:
    """Less the last class, so that each other class keeps its colour."""
    if len(line.classes) == 2:
        raise ValueError("the line needs at least two classes")
    return line.but(classes=_sharing(line.classes[:-1], 1.0), selected=0)


def _sharing(classes: LineClasses, total: float) -> LineClasses:
    """The classes with priors that add up to `total`, in the proportions that they have now."""
    present = sum(each.prior for each in classes)
    if present == 0:
        return tuple(each.but(prior=total / len(classes)) for each in classes)
    return tuple(each.but(prior=total * (each.prior / present)) for each in classes)
