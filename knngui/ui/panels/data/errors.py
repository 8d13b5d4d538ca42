"""The view Errors shows the training and validation errors over k, and the wrong rows.

The student sees the two curves, the answers against the truth, and each wrong row beside its
neighbours. The test error stays *covered* (hidden) until k is chosen, and is then given at that k
alone. This teaches how to choose k without using the test rows.

The training error lets each row vote on itself, so it is *optimistic*: lower than the error on new
rows. For the validation error, each row is answered by all the others, or each *fold* (a group of
rows) by the other folds.
"""

from knngui.model.knn.validation import Validation
from knngui.scene.data import DataSettings
from knngui.scene.scene import Scene
from knngui.ui.panels.common.loss_curve import Loss, best_k_range, loss_over_k
from knngui.ui.panels.data.answers import draw_answers
from knngui.ui.panels.data.fitting import PUBLISHED, ask_task, error_text, is_narrow, setup_note
from knngui.ui.panels.data.listing import Measured, draw_listing
from knngui.ui.panels.data.measuring import (
    FIGURES,
    about_the_test,
    ask_test,
    ask_training,
    show_figures,
    show_waiting,
    way_of_measuring,
)
from knngui.ui.panels.view import Contents
from knngui.ui.plot.axis import round_up
from knngui.ui.plot.marks import Dots, InfiniteLine
from knngui.ui.plot.page import Area, Page
from knngui.ui.theme.numbers import counted

CONTENTS = Contents(
    plots={
        "loss_chart": "Error over k",
        "answers": "Answers against the truth",
        "rows_card": "Rows with their neighbours",
    },
    layers={"curve": "Error curve", "training": "Training curve"},
    headlines={**FIGURES, "wrong": "Rows wrong", "best_k": "Best k", "test_error": "Test error"},
    published={**PUBLISHED, "best_error": "Error at the best k"},
)

_WIDE = Area(right=0.56, bottom=0.54), Area(left=0.56), Area(top=0.54, right=0.56)
_NARROW = Area(right=0.5, bottom=0.62), Area(left=0.5, bottom=0.62), Area(top=0.62)
"""The areas of the curve, of the answers and of the listed rows."""


def draw(scene: Scene, page: Page) -> None:
    """Draw the curves, the answers and the listed rows, or else say why there are none yet."""
    settings = scene.data
    regression = scene.data.roles_in_use.regression
    task = ask_task(page, settings)
    figures = show_figures(page, settings, task)
    tested = ask_test(page, settings, task)
    page.note(setup_note(settings))
    if (measured := figures.measured) is None:
        show_waiting(page.card("loss_chart", Area()), settings)
        _show_test_error(page, settings, tested)
        return

    validation = measured.validation
    chart_area, answers_area, rows_area = _NARROW if is_narrow(page) else _WIDE
    k = min(settings.rule.k, len(validation.ks))  # `ks` are the values of k that were measured.
    # The training curve is asked for only now, so that it does not slow down the first search.
    _draw_curves(page, scene, measured, ask_training(page, settings, task), chart_area)
    # Once the test is uncovered its rows are shown, and until then the validation's.
    listed, listed_k = (tested, settings.rule.k) if tested else (measured, k)
    draw_answers(page, settings, listed, listed_k, answers_area)
    draw_listing(page, settings, listed, listed_k, rows_area)

    if not regression and not settings.has_test_rows:
        page.headline(
            "wrong", "Rows wrong", f"{validation.count(k):,} of {len(validation.truth):,}"
        )
    page.headline("best_k", f"Best k{best_k_range(len(validation.ks))}", str(validation.best_k))
    page.publish("best_error", error_text(regression, validation.error(validation.best_k)))
    _show_test_error(page, settings, tested)
    if tested and page.shows("test_error"):
        page.caption(_about_the_result(tested))
    elif page.shows("error") and page.shows("best_k"):
        fault_of_columns = figures.diagnosis
        first = fault_of_columns or about_the_test(page, settings) or _who_answers(measured, k)
        page.caption(f"{first} {_about_the_best_k(validation, k)}")


def _draw_curves(
    page: Page, scene: Scene, measured: Measured, training: Validation | None, area: Area
) -> None:
    """Draw the validation and training errors over k, and mark the best k.

    The test rows never have a curve, since k would then be read from it.
    """
    validation = measured.validation
    colours = page.theme.colours
    regression = measured.rows.regression
    method = way_of_measuring(measured.hold_out).lower()
    best = validation.best_k
    curves = [Loss(method, validation.errors, colours.accent, label_at=0.8)]
    if training is not None:
        errors = training.errors[: len(validation.ks)]
        curves.append(
            Loss("training", errors, colours.muted, dash="dash", layer="training", label_at=0.1)
        )
    # The error rises steeply as k comes close to n, and an axis tall enough for that would flatten
    # the rest. So the height is set by the ks up to n/2, or up to the present k.
    last_useful_k = max(scene.data.rule.k, len(validation.task) // 2, 3)
    highest = max(curve.values[:last_useful_k].max() for curve in curves)
    top = round_up(1.05 * highest, least=1e-12)  # The tiny least value keeps the top above 0.
    if not regression:  # The axis runs to at least 1%, and to at most a little over 100%.
        top = min(max(top, 0.01), 1.04)
    y_title = "Mean squared error" if regression else "Error"
    plot = loss_over_k(
        page, scene, "data.rule.k", curves, area, y_title, percent=not regression, top=top
    )
    label = f"best k{best_k_range(len(validation.ks))} = {best}"
    plot.add(
        InfiniteLine("x", best, colours.ink, width=1.5, label=label),
        Dots([(best, validation.error(best))], colours.ink, size=1.2, hollow=True),
        layer="best_k",
    )
    plot.note(measured.note, "The least error is optimistic, since these rows chose k.")


def _show_test_error(page: Page, settings: DataSettings, tested: Measured | None) -> None:
    """Put the test error in the headline, or the word "covered" while it is hidden."""
    if not settings.has_test_rows:
        return
    if not settings.is_uncovered:
        page.headline("test_error", "Test error", "covered", page.theme.colours.muted)
        return
    # None shows that the value is on its way. A dash shows that none will come.
    text = "–" if settings.cancelled else None
    if tested:
        text = error_text(tested.rows.regression, tested.validation.error())
    page.headline("test_error", f"Test error at k = {settings.rule.k}", text)


def _about_the_result(tested: Measured) -> str:
    """Return the caption for an uncovered test."""
    validation = tested.validation
    error = error_text(validation.task.regression, validation.error())
    rows = len(validation.truth)
    return (
        f"At k = {validation.rule.k} the error is {error} on {counted(rows, 'test row')}, which "
        "have no say in the curves or the best k. The view Scores has the figures for a report."
    )


def _who_answers(measured: Measured, k: int) -> str:
    """Return a sentence on which rows answer each row, and on the error at this k."""
    validation = measured.validation
    folds = measured.hold_out.folds
    who = f"the other {counted(folds - 1, 'fold')}" if folds else "all the others"
    error = error_text(validation.task.regression, validation.error(k))
    return f"Each row is answered by {who}: at k = {k} the error is {error}."


def _about_the_best_k(validation: Validation, k: int) -> str:
    """Return a sentence that compares this k with the best, whose error is optimistic."""
    among = best_k_range(len(validation.ks))
    least = validation.error(validation.best_k)
    best = f"No k{among} does better"
    if least < validation.error(k):
        error = error_text(validation.task.regression, least)
        best = f"The best k{among} is {validation.best_k}, with {error}"
    return f"{best}, but the least error is optimistic, since the same rows chose that k."
