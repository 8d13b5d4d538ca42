"""Choose which rows the view Errors lists, and find the neighbours that answered them.

A row is *held out* when it is answered without its own vote: in a separate test set, one at a time
(*leave-one-out*), or in a group called a *fold*. A *cell* is a pair (true class, answer) that the
user has picked in the table of such pairs. The module `beside` draws the rows.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Ints
from knngui.model.knn.holding_out import HoldOut, LeftOut, work_out
from knngui.model.knn.task import Task
from knngui.model.knn.validation import Validation
from knngui.scene.data import DataSettings
from knngui.ui.panels.data.beside import Listed, draw_listed, page_of_rows
from knngui.ui.plot.marks import Hint
from knngui.ui.plot.page import Area, Page
from knngui.ui.theme.numbers import counted


class Measured(NamedTuple):
    """The answers for the rows that were held out, with the way in which they were held out."""

    validation: Validation
    hold_out: HoldOut

    @property
    def rows(self) -> Task:
        """The rows that were answered: the test rows, or the training rows themselves."""
        return self.hold_out.test or self.validation.task

    @property
    def note(self) -> str:
        """A sentence that says which rows were answered, and by which."""
        hold_out = self.hold_out
        training = counted(len(self.validation.task), "training row")
        if hold_out.test is not None:
            return f"Measured on {counted(len(hold_out.test), 'test row')}, answered by {training}."
        if hold_out.folds:
            return f"Measured by {hold_out.folds} folds of {training}, with seed {hold_out.seed}."
        return f"Measured by leave-one-out on {training}."


def listed_rows(validation: Validation, k: int, cell: tuple[int, int] | None) -> Ints:
    """Return the indices of the rows to list.

    These are the rows in the `cell`, or with no cell all that are wrong. In regression they are all
    the rows, the worst first.
    """
    answers = validation.answers(k)
    if validation.task.regression:
        # A loss tells how wrong an answer is. The minus sign sorts the largest first.
        return np.argsort(-validation.task.losses(answers, validation.truth), kind="stable")
    if cell is None:
        return np.flatnonzero(validation.wrong(k))
    true_class, answer = cell
    return np.flatnonzero((validation.truth == true_class) & (answers == answer))


def listed_with_workings(measured: Measured, k: int, rows: Ints) -> Listed:
    """Return these rows with the neighbours that each had when it was measured."""
    task = measured.validation.task
    rule = measured.validation.rule.but(k=k)
    if (test := measured.hold_out.test) is not None:
        return Listed(task, measured.rows, rows, work_out(task, rule, test.points[rows]))
    # Each row is answered without itself, or without its whole fold, as when it was measured.
    left_out = LeftOut(rows, measured.hold_out.folds, measured.hold_out.seed)
    return Listed(task, measured.rows, rows, work_out(task, rule, left_out))


def draw_listing(
    page: Page, settings: DataSettings, measured: Measured, k: int, area: Area
) -> None:
    """Draw as many of the listed rows as fit. A click shows the next ones."""
    answered = measured.rows
    cell = settings.cell
    if cell and max(cell) >= len(answered.names.classes):  # These rows have no such class.
        cell = None
    rows = listed_rows(measured.validation, k, cell)
    card = page.card("rows_card", area, "Rows")
    card.note(measured.note)
    what = "rows, the worst first" if answered.regression else "mistakes"
    if cell:
        true_class, answer = cell
        classes = answered.names.classes
        what = f"labelled {classes[true_class]}, answered {classes[answer]}"
    title = counted(len(rows), "mistake") if what == "mistakes" else f"{len(rows)} {what}"
    shown = page_of_rows(card, settings, rows, k, title, what)
    if not len(rows):
        card.add(Hint("No row is in this cell." if cell else "Every row is answered rightly."))
        return
    listed = page.ask("data rows", listed_with_workings, measured, k, shown)
    if listed:  # This is None until the rows' neighbours have been found in the background.
        draw_listed(card, settings, listed, k)
