"""The error over k on rows that did not vote on themselves, and which rows are wrong."""

from knngui.scene.real_data import DataSettings
from knngui.scene.scene import Scene
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.common.loss_curve import Loss, best_k_range, loss_over_k
from knngui.ui.panels.data.answers import draw_confusion, draw_predictions
from knngui.ui.panels.data.fitting import (
    PUBLISHED,
    ask_task,
    changed,
    error_text,
    is_large,
    is_narrow,
)
from knngui.ui.panels.data.listing import Measured, draw_listing
from knngui.ui.panels.data.measuring import FIGURES, can_measure, show_figures, way_of_measuring
from knngui.ui.panels.view import Contents
from knngui.ui.plot.axis import round_up
from knngui.ui.plot.marks import Dots, Hint, InfiniteLine
from knngui.ui.plot.page import HINTS, Area, Page
from knngui.ui.theme.numbers import counted, percent

CONTENTS = Contents(
    plots={
        "loss_chart": "Error over k",
        "answers": "Answers against the truth",
        "rows_card": "Rows with their neighbours",
    },
    layers={"curve": "Error curve"},
    headlines={**FIGURES, "wrong": "Rows wrong", "best_k": "Best k"},
    published={**PUBLISHED, "best_error": "Error at the best k"},
)

_WIDE = Area(right=0.56, bottom=0.54), Area(left=0.56), Area(top=0.54, right=0.56)
_NARROW = Area(right=0.5, bottom=0.62), Area(left=0.5, bottom=0.62), Area(top=0.62)
"""The areas of the curve, of the answers and of the listed rows."""


def draw(scene: Scene, page: Page) -> None:
    settings, colours, how = scene.data, page.theme.colours, way_of_measuring(scene.data)
    regression, n = settings.roles_in_use.regression, len(settings.rows.training)
    figures = show_figures(page, settings, ask_task(page, settings))
    if (measured := figures.measured) is None:
        _draw_waiting(page, settings)
        return

    found, (chart, answers, rows) = measured.validation, _NARROW if is_narrow(page) else _WIDE
    k, best, least = min(settings.rule.k, len(found.ks)), found.best_k, found.error(found.best_k)
    # As k nears n the error shoots up, and an axis that held that would flatten all the rest.
    top = round_up(1.05 * found.errors[: max(k, n // 2, 3)].max(), 1e-12)
    top = top if regression else min(max(top, 0.01), 1.04)
    y_title = "Mean squared error" if regression else "Error"
    curve = Loss(how.lower(), found.errors, colours.accent, label_at=0.8)
    plot = loss_over_k(page, scene, "data.rule.k", [curve], chart, y_title, (), not regression, top)
    plot.add(
        InfiniteLine(
            "x", best, colours.ink, 1.5, label=f"best k{best_k_range(len(found.ks))} = {best}"
        ),
        Dots([(best, least)], colours.ink, size=1.2, hollow=True),
        layer="best_k",
    )
    (draw_predictions if regression else draw_confusion)(page, settings, measured, k, answers)
    draw_listing(page, settings, measured, k, rows)

    if not regression:
        page.headline("wrong", "Rows wrong", f"{found.count(k):,} of {len(found.truth):,}")
    page.headline("best_k", f"Best k{best_k_range(len(found.ks))}", str(best))
    page.publish("best_error", error_text(regression, least))
    if page.shows("error") and page.shows("best_k"):
        page.caption(_sentence(measured, k, figures.diagnosis))


def _draw_waiting(page: Page, settings: DataSettings) -> None:
    card = page.card("loss_chart", Area())
    if not can_measure(settings):
        card.add(Hint("One row has no other to answer it. Open a test file, or a longer table."))
    elif settings.cancelled:
        card.add(Hint("Cancelled." + page.hint(" Click here to measure the error again.")))
        card.on_press = click_or_drag("Measure", lambda scene, _: changed(scene, cancelled=False))
    elif page.progress is not None or is_large(settings):
        rows = counted(len(settings.rows.training), "row")
        text = f"Searching {rows}: {percent(page.progress or 0, 0)} done. Click here to cancel."
        card.add(Hint(text), layer=HINTS)
        card.on_press = click_or_drag("Cancel", lambda scene, _: changed(scene, cancelled=True))


def _sentence(measured: Measured, k: int, diagnosis: str) -> str:
    """The `diagnosis` takes the place of the words on who answers each row."""
    found, (folds, _, test) = measured
    who = f"the other {counted(folds - 1, 'fold')}" if folds else "all the others"
    lead = f"Each row is answered by {who}"
    if test is not None:
        lead = f"Each test row is answered by the {counted(len(found.task), 'training row')}"
    error, least = (
        error_text(found.task.regression, found.error(each)) for each in (k, found.best_k)
    )
    beaten = found.error(found.best_k) < found.error(k)
    among = best_k_range(len(found.ks))
    best = f"The best k{among} is {found.best_k}, with {least}"
    if not beaten:
        best = f"No k{among} does better"
    first = diagnosis or f"{lead}: at k = {k} the error is {error}."
    return f"{first} {best}, but the least error is optimistic, since these same rows chose that k."
