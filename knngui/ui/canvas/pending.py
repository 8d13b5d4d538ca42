"""Decides when old results may stand in for new ones, and makes them pale once they are late.

While a job computes, the page goes on showing its previous result. That result is *late* once it
has stood in for too long, and what rests on it then looks *pending*.
"""

from dataclasses import dataclass

from knngui.scene.base import Settings
from knngui.ui.jobs.same import same
from knngui.ui.plot.marks.context import Mark, PaintContext
from knngui.ui.plot.page import Page
from knngui.ui.theme import translucent

PALENESS = 0.6
"""The opacity of the paper that is laid over pending marks."""


def same_data(a: object, b: object) -> bool:
    """Tell whether two scenes, or parts of them, differ only in the rule and in fleeting fields.

    The rule is k, p and the weights. Fleeting fields, such as the camera, make no undo step.
    """
    if a is b:
        return True
    if not isinstance(a, Settings) or type(a) is not type(b):
        return a == b
    ignored = (*a.fleeting, "rule")
    names = [name for name in a.__struct_fields__ if name not in ignored]
    return all(same_data(getattr(a, name), getattr(b, name)) for name in names)


@dataclass(frozen=True)
class Pale:
    """A mark that fades all the marks under it."""

    def paint(self, context: PaintContext) -> None:
        paper = translucent(context.theme.colours.paper, PALENESS)
        context.painter.fillRect(context.frame.rect, paper)


def mark_pending(page: Page, without: Page) -> None:
    """Make all that rests on late results look pending.

    `without` is the same page, drawn without those results. Its words and tables are taken over,
    since they say that a result is on its way. The marks that it lacks turn pale.
    """
    page.readouts = without.readouts
    page.figures = without.figures
    page.sentence = without.sentence
    twins = {plot.id: plot for plot in without.plots}
    for plot in page.plots:
        twin = twins.get(plot.id)
        sure_marks: list[Mark] = []
        if twin is not None:
            plot.title = twin.title
            plot.points_table = twin.points_table
            plot.pick_table = twin.pick_table
            sure_marks = twin.marks
        _fade_unsure_marks(plot.marks, sure_marks)


def _fade_unsure_marks(marks: list[Mark], sure_marks: list[Mark]) -> None:
    """Insert a `Pale` into `marks`, under the topmost marks that both lists share."""
    unsure = len(marks)
    for mark, sure_mark in zip(reversed(marks), reversed(sure_marks), strict=False):
        if not same(mark, sure_mark):
            break
        unsure -= 1
    if unsure > 0:
        marks.insert(unsure, Pale())
