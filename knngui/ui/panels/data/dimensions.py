"""The real columns one by one, then noise: the error falls, and climbs again."""

from collections.abc import Iterator

from knngui.model.data.noise import Contrast, Noisy, steps
from knngui.model.knn.rule import Rule
from knngui.scene.data import DataSettings
from knngui.scene.dimensions import added_on_show
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import GROWING
from knngui.ui.jobs.run import report_progress
from knngui.ui.panels.data.dimension_charts import ERRORS, Errors, draw_distances, draw_errors
from knngui.ui.panels.data.fitting import PUBLISHED, ask_task, error_text, images_shown, setup_note
from knngui.ui.panels.view import Contents
from knngui.ui.plot.marks import Hint
from knngui.ui.plot.page import Page
from knngui.ui.state.timeline import Timeline
from knngui.ui.theme.numbers import counted, percent

CONTENTS = Contents(
    plots={"error_chart": "Error over d", "distances_chart": "Distances between rows"},
    layers={
        "curve": "Error curve",
        "ahead": "Curve beyond the present d",
        "baseline": "Error of a constant answer",
        "pairs": "Histograms of all distances",
        "uniform": "Distances of uniform points",
    },
    headlines={"error": "Error", "real": "Real columns", "noise": "Columns of noise"},
    published={
        **PUBLISHED,
        "d": "d",
        "real_error": "Error on all the real columns",
        "nearest": "Distance to the nearest row, over the mean",
        "uniform_nearest": "The same for uniform points",
    },
)

_ESCAPED = 0.2
"""By this share of the mean distance, a row's nearest must be nearer than a uniform point's."""


def _column(settings: DataSettings) -> str:
    return "pixel" if images_shown(settings) else "column"


def timeline(scene: Scene) -> Timeline:
    columns = len(scene.data.roles_in_use.features)

    def text(added: float) -> str:
        return f"{max(columns + int(added), 1):,}"

    values = steps(columns)
    name = f"{_column(scene.data).capitalize()}s"
    return Timeline(name, "data.added", values, min(16, 0.45 * len(values)), text, rest=0)


def errors_so_far(noisy: Noisy, rule: Rule) -> Iterator[Errors]:
    known: Errors = {}
    for added, error in noisy.errors(every := steps(noisy.columns), rule):
        known = {**known, added: error}
        report_progress(len(known) / len(every))
        yield known


def errors_at(noisy: Noisy, rule: Rule, added: int) -> Errors:
    """There, and on all the real columns, with which it is compared."""
    return dict(noisy.errors(sorted({0, added}), rule))


def draw(scene: Scene, page: Page) -> None:
    settings, roles, colours = scene.data, scene.data.roles_in_use, page.theme.colours
    task, columns, n = ask_task(page, settings), len(roles.features), len(settings.rows.training)
    added = added_on_show(settings)
    column = _column(settings)
    page.note(setup_note(settings), "The noise is simulated.")
    noisy, known, contrast = None, Errors(), None
    if task and n > 1 and page.fresh("data task"):
        noisy = page.ask("data noise", Noisy.of, task, settings.spread, settings.seed)
    if noisy:
        curve, known = _ask_errors(page, settings, noisy, added)
        contrast = page.ask("data distances", Noisy.contrast, noisy, added, settings.rule.p)
        draw_errors(page, noisy, curve, added, known.get(added), column)
        draw_distances(page, contrast, "These images" if column == "pixel" else "These rows")
    else:
        card = page.card("error_chart", ERRORS)
        if n < 2:
            card.add(Hint("One row has no other to answer it. Open a longer table."))

    name = f"Leave-one-out {'mean squared ' * roles.regression}error"
    error, real = (error_text(roles.regression, known.get(each)) for each in (added, 0))
    page.headline("error", name, error, colours.alarm if added > 0 else colours.accent)
    page.headline("real", f"Real {column}s", f"{columns + min(added, 0):,} of {columns:,}")
    page.headline("noise", f"{column.capitalize()}s of noise, simulated", f"{max(added, 0):,}")
    page.publish("d", f"{noisy.dimensions(added):,}" if noisy else None)
    page.publish("real_error", real)
    page.publish("nearest", contrast and percent(contrast.own.nearest, 0))
    page.publish("uniform_nearest", contrast and percent(contrast.uniform.nearest, 0))
    if noisy and contrast and error and real and page.shows("error"):
        rows = len(noisy.task.points)
        lead = f"On a sample of {rows:,} rows, with" if rows < n else "With"
        change = f"{counted(columns + added, f'real {column}')} the error is {error}"
        if added > 0:
            change = f"{counted(added, column)} of noise the error goes from {real} to {error}"
        page.caption(f"{lead} {change}. {_about_distances(contrast, added)}.")


def _ask_errors(
    page: Page, settings: DataSettings, noisy: Noisy, added: int
) -> tuple[Errors, Errors]:
    """The curve so far; and with it the errors that the figures need, which do not wait for it."""
    curve, rule = Errors(), settings.rule
    if not settings.cancelled:
        curve = page.ask("data over d", errors_so_far, noisy, rule, pace=GROWING) or {}
    if {0, added} <= curve.keys() and page.fresh("data over d"):
        return curve, curve
    return curve, curve | (page.ask("data at d", errors_at, noisy, rule, added) or {})


def _about_distances(contrast: Contrast, added: int) -> str:
    own, uniform = contrast.own.nearest, contrast.uniform.nearest
    lead = (
        f"A row's nearest is at {percent(own, 0)} of the mean distance, against "
        f"{percent(uniform, 0)} for uniform points"
    )
    if added > 0 or own > uniform - _ESCAPED:
        return lead
    if contrast.lopsided:
        return f"{lead}, but only because one column dwarfs the rest"
    return f"{lead}: these data lie near a surface of fewer dimensions"
