"""Some of the rows that were answered, each beside the neighbours that answered it."""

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
    """The answers for the rows that were held out."""

    validation: Validation
    hold_out: HoldOut

    @property
    def rows(self) -> Task:
        """The rows that were answered: the test rows, or the training rows themselves."""
        return self.hold_out.test or self.validation.task

    @property
    def note(self) -> str:
        """A sentence that says which rows were answered, and by which."""
        hold_out, training = self.hold_out, counted(len(self.validation.task), "training row")
        if hold_out.test is not None:
            return f"Measured on {counted(len(hold_out.test), 'test row')}, answered by {training}."
        if hold_out.folds:
            return f"Measured by {hold_out.folds} folds of {training}, with seed {hold_out.seed}."
        return f"Measured by leave-one-out on {training}."


def listed_rows(found: Validation, k: int, cell: tuple[int, int] | None) -> Ints:
    """Those of a cell, or else all that are wrong; in regression all, the worst first."""
    answers = found.answers(k)
    if found.task.regression:
        return np.argsort(-found.task.losses(answers, found.truth), kind="stable")
    in_cell = found.wrong(k) if cell is None else (found.truth == cell[0]) & (answers == cell[1])
    return np.flatnonzero(in_cell)


def listed_with_workings(measured: Measured, k: int, rows: Ints) -> Listed:
    """Each row's neighbours are those that it had when it was measured."""
    task, rule = measured.validation.task, measured.validation.rule.but(k=k)
    if (test := measured.hold_out.test) is not None:
        return Listed(task, measured.rows, rows, work_out(task, rule, test.points[rows]))
    left_out = LeftOut(rows, measured.hold_out.folds, measured.hold_out.seed)
    return Listed(task, measured.rows, rows, work_out(task, rule, left_out))


def draw_listing(
    page: Page, settings: DataSettings, measured: Measured, k: int, area: Area
) -> None:
    """As many rows as fit. A click shows the next ones."""
    data = measured.rows
    cell = settings.cell if max(settings.cell or (0,)) < len(data.names.classes) else None
    rows = listed_rows(measured.validation, k, cell)
    card = page.card("rows_card", area, "Rows")
    card.note(measured.note)
    what = "rows, the worst first" if data.regression else "mistakes"
    if cell:
        what = f"labelled {data.names.classes[cell[0]]}, answered {data.names.classes[cell[1]]}"
    title = counted(len(rows), "mistake") if what == "mistakes" else f"{len(rows)} {what}"
    shown = page_of_rows(card, settings, rows, k, title, what)
    if not len(rows):
        card.add(Hint("No row is in this cell." if cell else "Every row is answered rightly."))
    elif listed := page.ask("data rows", listed_with_workings, measured, k, shown):
        draw_listed(card, settings, listed, k)
