"""Tells which results may stand in for newer ones, and gives those that are late a pending look."""

from dataclasses import dataclass

from knngui.scene.base import Settings
from knngui.ui.jobs.same import same
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.page import Page
from knngui.ui.theme import translucent

PALENESS = 0.6


def same_data(a: object, b: object) -> bool:
    """Whether two scenes, or parts of them, differ only in the rule and in fleeting fields."""
    if a is b or not (isinstance(a, Settings) and type(a) is type(b)):
        return a is b or a == b
    names = (name for name in a.__struct_fields__ if name not in (*a.fleeting, "rule"))
    return all(same_data(getattr(a, name), getattr(b, name)) for name in names)


@dataclass(frozen=True)
class Pale:
    """Fades the marks under it."""

    def paint(self, context: PaintContext) -> None:
        paper = translucent(context.theme.colours.paper, PALENESS)
        context.painter.fillRect(context.frame.rect, paper)


def mark_pending(page: Page, without: Page) -> None:
    """Compare a page with itself as drawn `without` its late results, to see what rests on them.

    The words become those that the view has for a result on its way, and the marks turn pale.
    """
    page.readouts, page.figures, page.sentence = without.readouts, without.figures, without.sentence
    others = {plot.id: plot for plot in without.plots}
    for plot in page.plots:
        other = others.get(plot.id)
        plot.title, sure = (other.title, list(other.marks)) if other else (plot.title, [])
        plot.sheet = other.sheet if other else plot.sheet
        plot.pick_table = other.pick_table if other else plot.pick_table
        top = len(plot.marks)
        while top and sure and same(plot.marks[top - 1], sure.pop()):
            top -= 1
        if top:
            plot.marks.insert(top, Pale())
