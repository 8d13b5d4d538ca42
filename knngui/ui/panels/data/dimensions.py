"""The view Dimensions adds a table's real columns one by one, and then columns of noise.

The student sees the error fall and then climb again, beside a chart of how near the nearest row is,
compared with *uniform* points, which lie at random in a cube. This teaches the curse of
dimensionality: with many columns, all rows are about equally far apart.

`added` counts columns from the real table: 0 is all the real columns, -3 leaves out the last three,
and 3 adds three columns of noise. The error is by *leave-one-out*: each row is answered by all the
other rows.
"""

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
"""The caption says that the data lie near a surface if a row's nearest is nearer than a uniform
point's by at least this share of the mean distance."""


def _column(settings: DataSettings) -> str:
    """Return the word for one column: "pixel" for images, and otherwise "column"."""
    return "pixel" if images_shown(settings) else "column"


def timeline(scene: Scene) -> Timeline:
    """Return the animation that adds the columns, and then the noise."""
    columns = len(scene.data.roles_in_use.features)

    def text(added: float) -> str:
        """Return the total number of columns, as it is shown beside the slider."""
        return f"{max(columns + int(added), 1):,}"

    values = steps(columns)
    name = f"{_column(scene.data).capitalize()}s"
    # Each step takes 0.45 seconds, but the whole animation at most 16.
    seconds = min(16, 0.45 * len(values))
    return Timeline(name, "data.added", values, seconds, text, rest=0)


def errors_so_far(noisy: Noisy, rule: Rule) -> Iterator[Errors]:
    """Yield the curve of errors each time it gains a point, so that it grows on the screen."""
    known: Errors = {}
    all_steps = steps(noisy.columns)
    for added, error in noisy.errors(all_steps, rule):
        known = {**known, added: error}
        report_progress(len(known) / len(all_steps))
        yield known


def errors_at(noisy: Noisy, rule: Rule, added: int) -> Errors:
    """Return the errors at `added`, and at 0 (all the real columns) for comparison."""
    return dict(noisy.errors(sorted({0, added}), rule))


def draw(scene: Scene, page: Page) -> None:
    """Draw the two charts, and give the error with the present number of columns."""
    settings = scene.data
    roles = scene.data.roles_in_use
    colours = page.theme.colours
    task = ask_task(page, settings)
    column_count = len(roles.features)
    n = len(settings.rows.training)
    added = added_on_show(settings)
    column_word = _column(settings)
    page.note(setup_note(settings), "The noise is simulated.")
    noisy = None
    known_errors = Errors()
    contrast = None
    # "Fresh" means that the task, which is made in the background, is for the present settings.
    if task and n > 1 and page.fresh("data task"):
        noisy = page.ask("data noise", Noisy.of, task, settings.spread, settings.seed)
    if noisy:
        curve, known_errors = _ask_errors(page, settings, noisy, added)
        contrast = page.ask("data distances", Noisy.contrast, noisy, added, settings.rule.p)
        draw_errors(page, noisy, curve, added, known_errors.get(added), column_word)
        draw_distances(page, contrast, "These images" if column_word == "pixel" else "These rows")
    else:
        card = page.card("error_chart", ERRORS)
        if n < 2:
            card.add(Hint("One row has no other to answer it. Open a longer table."))

    name = "Leave-one-out mean squared error" if roles.regression else "Leave-one-out error"
    error = error_text(roles.regression, known_errors.get(added))
    real_error = error_text(roles.regression, known_errors.get(0))
    page.headline("error", name, error, colours.alarm if added > 0 else colours.accent)
    real_in_use = column_count + min(added, 0)
    page.headline("real", f"Real {column_word}s", f"{real_in_use:,} of {column_count:,}")
    page.headline("noise", f"{column_word.capitalize()}s of noise, simulated", f"{max(added, 0):,}")
    # A lesson can quote the figures that are published.
    page.publish("d", f"{noisy.dimensions(added):,}" if noisy else None)
    page.publish("real_error", real_error)
    page.publish("nearest", percent(contrast.own.nearest, 0) if contrast else None)
    page.publish("uniform_nearest", percent(contrast.uniform.nearest, 0) if contrast else None)
    if noisy and contrast and error and real_error and page.shows("error"):
        rows = len(noisy.task.points)
        lead = f"On a sample of {rows:,} rows, with" if rows < n else "With"
        if added > 0:
            noise = counted(added, column_word)
            change = f"{noise} of noise the error goes from {real_error} to {error}"
        else:
            real_columns = counted(column_count + added, f"real {column_word}")
            change = f"{real_columns} the error is {error}"
        page.caption(f"{lead} {change}. {_about_distances(contrast, added)}.")


def _ask_errors(
    page: Page, settings: DataSettings, noisy: Noisy, added: int
) -> tuple[Errors, Errors]:
    """Return the curve so far, and that curve plus the two errors that the headline needs.

    Those two have a job of their own, so that they need not wait for the curve.
    """
    curve = Errors()
    rule = settings.rule
    if not settings.cancelled:  # The user can cancel the curve, since it may take long.
        curve = page.ask("data over d", errors_so_far, noisy, rule, pace=GROWING) or {}
    if {0, added} <= curve.keys() and page.fresh("data over d"):
        return curve, curve
    for_headline = page.ask("data at d", errors_at, noisy, rule, added) or {}
    return curve, curve | for_headline


def _about_distances(contrast: Contrast, added: int) -> str:
    """Return a sentence that compares the nearest row's distance with that of uniform points.

    If there is no noise and the rows' nearest is much nearer, the sentence also gives the reason.
    """
    own = contrast.own.nearest
    uniform = contrast.uniform.nearest
    lead = (
        f"A row's nearest is at {percent(own, 0)} of the mean distance, against "
        f"{percent(uniform, 0)} for uniform points"
    )
    if added > 0 or own > uniform - _ESCAPED:
        return lead
    if contrast.lopsided:  # One column varies more than all the others together.
        return f"{lead}, but only because one column dwarfs the rest"
    return f"{lead}: these data lie near a surface of fewer dimensions"
