"""The view Scores gives the figures for a report, such as accuracy or RMSE.

The student sees tables of scores beside the answers against the truth. This teaches to judge a
score against plain guessing (the *baseline*), which ignores the features.

The scores are for the test rows once the user has *uncovered* them. Until then they are for
*validation*, in which the training rows answer each other. In both cases `measured.validation`
holds the answers: its class serves for any rows that were held out.
"""

import math

from knngui.model.data.diagnosis import baseline_error
from knngui.model.knn.scores import class_scores, number_scores
from knngui.scene.data import DataSettings
from knngui.scene.scene import Scene
from knngui.text.scores import (
    Cells,
    accuracy_cells,
    class_cells,
    number_cells,
    r2_text,
    scores_text,
)
from knngui.ui.panels.common.table import rows_that_fit
from knngui.ui.panels.data.answers import draw_answers
from knngui.ui.panels.data.fitting import PUBLISHED, ask_task, setup_note
from knngui.ui.panels.data.listing import Measured
from knngui.ui.panels.data.measuring import (
    about_the_test,
    ask_test,
    ask_validation,
    show_waiting,
    way_of_measuring,
)
from knngui.ui.panels.view import Contents
from knngui.ui.plot.marks import CardTable
from knngui.ui.plot.page import Area, Page, Plot
from knngui.ui.theme import BODY
from knngui.ui.theme.numbers import number, percent, with_error

CONTENTS = Contents(
    plots={"scores_card": "Table of scores", "answers": "Answers against the truth"},
    headlines={"score": "Accuracy or RMSE", "baseline": "The same for plain guessing", "r2": "R²"},
    published=PUBLISHED,
)


def draw(scene: Scene, page: Page) -> None:
    """Draw the tables of scores and the picture of the answers, once they are measured."""
    settings = scene.data
    ask = ask_test if settings.is_uncovered else ask_validation
    measured = ask(page, settings, ask_task(page, settings))
    baseline = None
    if measured:
        task = measured.validation.task
        hold_out = measured.hold_out
        baseline = page.ask("data baseline", baseline_error, task, hold_out)
    if measured is None or baseline is None:
        name = "RMSE" if settings.roles_in_use.regression else "Accuracy"
        # While a job is `missing` its result, None shows as "…". A dash shows that none will come.
        page.headline("score", name, None if page.missing else "–", page.theme.colours.accent)
        show_waiting(page.card("scores_card", Area()), settings)
        return

    k = settings.rule.k
    # The test is measured at this k alone. Validation covers the values `ks`, which may end sooner.
    if not settings.is_uncovered:
        k = min(k, len(measured.validation.ks))
    show = _show_number_scores if measured.rows.regression else _show_class_scores
    tables = show(page, measured, k, baseline)
    title = f"{way_of_measuring(measured.hold_out)} scores at k = {k}"
    card = page.card("scores_card", Area(right=0.48), title)
    card.note(measured.note)
    page.note(setup_note(settings))
    if page.shows("score"):
        _draw_tables(card, tables)
        card.description = scores_text(f"{setup_note(settings)}\n{measured.note}", tables)
        page.caption(f"{measured.note} {_advice(page, settings)}")
    draw_answers(page, settings, measured, k, Area(left=0.5), pickable=False)


def _show_class_scores(page: Page, measured: Measured, k: int, baseline: float) -> list[Cells]:
    """Put the accuracy (the fraction of right answers) in the headline, and return the tables.

    `baseline` is the error of always answering the commonest class.
    """
    scores = class_scores(measured.validation, k)
    names = measured.rows.names
    name = f"{way_of_measuring(measured.hold_out)} accuracy"
    colours = page.theme.colours
    page.headline("score", name, with_error(scores.accuracy, scores.standard_error), colours.accent)
    page.headline("baseline", "Plain guessing", percent(1 - baseline), colours.muted)
    return [accuracy_cells(scores, baseline), class_cells(scores, names.label, names.classes)]


def _show_number_scores(page: Page, measured: Measured, k: int, baseline: float) -> list[Cells]:
    """Put RMSE and R² in the headline, and return the one table.

    RMSE is the root of the mean squared error. R² is 1 for perfect answers, and 0 for always
    answering the mean. `baseline` is the mean squared error of always answering the mean.
    """
    scores = number_scores(measured.validation, k)
    colours = page.theme.colours
    name = f"{way_of_measuring(measured.hold_out)} RMSE"
    page.headline("score", name, number(scores.rmse), colours.accent)
    page.headline("baseline", "Plain guessing", number(math.sqrt(baseline)), colours.muted)
    page.headline("r2", "R²", r2_text(scores))
    return [number_cells(scores, baseline)]


def _draw_tables(card: Plot, tables: list[Cells]) -> None:
    """Draw one table under another. A table that is too long says how many rows it leaves out."""
    top = 0
    for header, *rows in tables:
        room = rows_that_fit(card, BODY, top=top)
        if len(rows) > room:
            more = [f"and {len(rows) - room + 1:,} more"] + [""] * (len(header) - 1)
            rows = [*rows[: room - 1], more]
        card.add(CardTable(header, rows, "l" + "r" * (len(header) - 1), size=BODY, top=top))
        # The next table starts after these rows, their header and one empty line.
        top += card.page.theme.px((len(rows) + 2) * BODY * CardTable.LEADING)


def _advice(page: Page, settings: DataSettings) -> str:
    """Return a sentence on how to read the scores, or on how to get fair ones."""
    if settings.is_uncovered:
        guess = "mean" if settings.roles_in_use.regression else "commonest class"
        return f"Plain guessing always gives the training rows' {guess}."
    if settings.has_test_rows:
        return about_the_test(page, settings)
    ending = page.hint(": hold some out under Test rows.", ".")
    return f"If these rows chose k, the scores are optimistic{ending}"
