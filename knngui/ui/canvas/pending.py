"""Decides when old results may stand in for new ones, and makes them pale once they are late.

The *scene* holds all data and settings, and the *page* holds the plots and words that are drawn
from it. A *mark* is one thing on a plot, such as a curve. A plot lists its marks from the lowest to
the topmost.

While a slow computation runs, the page goes on showing the previous result. That result is *late*
once it has been shown for too long. All that depends on it is then made to look *pending*: marks
turn pale, and words say that a result is on its way.
"""

from dataclasses import dataclass

from knngui.scene.base import Settings
from knngui.ui.jobs.same import same
from knngui.ui.plot.marks.context import Mark, PaintContext
from knngui.ui.plot.page import Page
from knngui.ui.theme import translucent

PALENESS = 0.6
"""How strongly the background colour covers pending marks, from 0 (not at all) to 1 (wholly)."""


def same_data(a: object, b: object) -> bool:
    """Tell whether two scenes, or parts of them, differ only in the rule and in fleeting fields.

    The rule is k, p and the weights. Fleeting fields are those that make no undo step, such as how
    far a plot is zoomed. After such small changes, an old result may stay until the new one comes.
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
    """Change `page` so that all that depends on late results looks pending.

    `without` is the same page, drawn without those results. Its words and tables are copied to
    `page`, since they say that a result is on its way. The marks that it lacks turn pale.
    """
    page.readouts = without.readouts
    page.figures = without.figures
    page.sentence = without.sentence
    twins = {plot.id: plot for plot in without.plots}  # Each plot as it is without late results.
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
    """Insert a `Pale` into `marks`, under the topmost marks that both lists share.

    `sure_marks` are those of the same plot without late results. The lists are compared from the
    top. The first mark that differs is *unsure*, and fades with all the marks under it.
    """
    unsure = len(marks)
    for mark, sure_mark in zip(reversed(marks), reversed(sure_marks), strict=False):
        if not same(mark, sure_mark):
            break
        unsure -= 1
    if unsure > 0:
        marks.insert(unsure, Pale())
