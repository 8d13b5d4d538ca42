"""Ask for k-NN's errors, and show the three figures that Columns and Errors share.

The figures are the error, the error with the other scaling (standardised or not), and the error of
plain guessing. A `HoldOut` says which rows may not vote on a row: only the row itself
(*leave-one-out*), or its whole group (*fold*). It may also hold test rows. Only `ask_test` ever
looks at those, and only once the user has *uncovered* them, by asking to see their error.

The `measure` functions are jobs, which run in the background. The `ask_` functions request them
on each frame, and return None until there is a result. A result is *fresh* if it is for the
present settings.
"""

from typing import NamedTuple

from knngui.model.data.diagnosis import Findings, findings_of
from knngui.model.knn.holding_out import HoldOut
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.validation import AT_THE_RULE, K_MAX, Validation, judged, on_training_set
from knngui.scene.base import MAX_K
from knngui.scene.data import DataSettings
from knngui.table.images import images_of
from knngui.text.diagnosis import diagnosis
from knngui.ui.jobs.run import report_progress
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.data.fitting import SCALED, changed, error_text, is_large
from knngui.ui.panels.data.listing import Measured
from knngui.ui.plot.marks import Hint
from knngui.ui.plot.page import HINTS, Page, Plot
from knngui.ui.theme.numbers import counted, percent

FIGURES = {
    "error": "Error",
    "other_error": "Error with the other scaling",
    "baseline_error": "Error of plain guessing",
}


class Figures(NamedTuple):
    """The errors and findings that have been computed so far. Each is None until then."""

    measured: Measured | None = None
    findings: Findings | None = None
    """The error of guessing, and faults of the columns, such as one that reveals the label."""
    error: float | None = None
    other_error: float | None = None
    """The error if the columns were standardised; or, if they are scaled, as they were given."""

    @property
    def diagnosis(self) -> str:
        """A sentence on what is wrong with the columns, or "" if nothing is known to be."""
        return diagnosis(self.findings, self.error) if self.findings else ""


def measure(task: Task, rule: Rule, hold_out: HoldOut, k_max: int) -> Measured:
    """Answer the rows that are held out, at every k up to `k_max`."""
    return Measured(judged(task, rule, hold_out, k_max, report_progress), hold_out)


def measure_training(task: Task, rule: Rule, k_max: int) -> Validation:
    """Answer the training rows at every k up to `k_max`, with each voting on itself too."""
    return on_training_set(task, rule, k_max, report_progress)


def measure_other_scaling(task: Task, rule: Rule, hold_out: HoldOut, k_max: int) -> Measured:
    """Measure with standardised columns if they are unscaled, and with unscaled ones if not."""
    other = task.but(scaling="none" if task.is_scaled else "standardised")
    return measure(other, rule, hold_out, k_max)


def can_measure(settings: DataSettings) -> bool:
    """Tell whether there is a training row to answer, and another to answer it."""
    return len(settings.rows.training) > 1


def way_of_measuring(hold_out: HoldOut) -> str:
    """Return the word that goes before "error": "Test", "Leave-one-out" or such as "5-fold"."""
    if hold_out.test is not None:
        return "Test"
    return f"{hold_out.folds}-fold" if hold_out.folds else "Leave-one-out"


def about_the_test(page: Page, settings: DataSettings) -> str:
    """Return a sentence on why the test rows are covered, or "" if none are covered."""
    if settings.is_uncovered or not settings.has_test_rows:
        return ""
    if settings.uncovered is not None:  # This is the rule at which the user last saw the test.
        return (
            f"The test was uncovered for another rule, at k = {settings.uncovered.k}. "
            "A test that helps to choose is no longer fair."
        )
    return "The test rows stay covered until k is chosen" + page.hint(": then uncover them.", ".")


def ask_validation(page: Page, settings: DataSettings, task: Task | None) -> Measured | None:
    """Ask for the answers that choose k, by folds or leave-one-out of the training rows."""
    if not _may_search(page, settings, task) or not can_measure(settings):
        return None
    return page.ask("data errors", measure, task, *_over_k(settings))


def ask_training(page: Page, settings: DataSettings, task: Task | None) -> Validation | None:
    """Ask for the answers that give the training error at every k."""
    if not _may_search(page, settings, task):
        return None
    rule, _, k_max = _over_k(settings)
    return page.ask("data training errors", measure_training, task, rule, k_max)


def ask_test(page: Page, settings: DataSettings, task: Task | None) -> Measured | None:
    """Ask for the answers for the test rows, at the chosen k alone. Return None while covered."""
    if not settings.is_uncovered or not _may_search(page, settings, task):
        return None
    # `AT_THE_RULE` stands in place of `k_max`, and asks for the rule's own k and no other.
    tested = page.ask("data test", measure, task, settings.rule, settings.hold_out, AT_THE_RULE)
    return tested if page.fresh("data test") else None


def show_waiting(card: Plot, settings: DataSettings) -> None:
    """Say on an empty card why there is no result yet. A click cancels the search, or begins it."""
    page = card.page
    if settings.cancelled:
        card.add(Hint("Cancelled." + page.hint(" Click here to measure the error again.")))
        card.on_press = click_or_drag("Measure", lambda scene, _: changed(scene, cancelled=False))
    elif not can_measure(settings):
        card.add(Hint("One row has no other to answer it. Open a longer table."))
    elif page.progress is not None or is_large(settings):
        rows = counted(len(settings.rows.training), "row")
        text = f"Searching {rows}: {percent(page.progress or 0, 0)} done. Click here to cancel."
        card.add(Hint(text), layer=HINTS)
        card.on_press = click_or_drag("Cancel", lambda scene, _: changed(scene, cancelled=True))


def show_figures(page: Page, settings: DataSettings, task: Task | None) -> Figures:
    """Ask for the three figures, and put them in the headline. The one in use comes first."""
    scaled = settings.scaling != "none"
    # The other scaling is shown too, except for unscaled images: pixels all have one unit, so
    # nobody standardises them. `images_of` is None if the rows are not images.
    compares = scaled or images_of(settings.table, settings.roles_in_use) is None
    figures = (
        _ask(page, settings, task, compares) if task and page.fresh("data task") else Figures()
    )
    regression = settings.roles_in_use.regression
    colours = page.theme.colours
    stopped = settings.cancelled or not can_measure(settings)

    def text(error: float | None) -> str | None:
        """Return an error as text, or a dash if it is missing and no search will bring it."""
        return "–" if error is None and stopped else error_text(regression, error)

    how = way_of_measuring(settings.hold_out.without_test)
    name = f"{how} {'mean squared ' if regression else ''}error"
    if scaled:
        name += f", {SCALED[settings.scaling]}"
    page.headline("error", name, text(figures.error), colours.accent)
    if page.shows("error"):  # The other two would give away what a lesson has covered.
        if compares:
            other = "As given" if scaled else "If standardised"
            page.headline("other_error", other, text(figures.other_error))
        baseline = figures.findings.baseline if figures.findings else None
        page.headline("baseline_error", "Plain guessing", text(baseline), colours.muted)
    return figures


def _may_search(page: Page, settings: DataSettings, task: Task | None) -> bool:
    """Tell whether the task is ready for the present settings, and the user has not cancelled."""
    return task is not None and page.fresh("data task") and not settings.cancelled


def _over_k(settings: DataSettings) -> tuple[Rule, HoldOut, int]:
    """Return the arguments of one search for every k, so that a change of k costs nothing.

    The greatest k is the first of three limits that reaches the present k.
    """
    k_max = next(most for most in (K_MAX, 4 * K_MAX, MAX_K) if settings.rule.k <= most)
    # k is fixed at 1 here, so that the job's arguments stay the same when the user changes k.
    return settings.rule.but(k=1), settings.hold_out.without_test, k_max


def _ask(page: Page, settings: DataSettings, task: Task, compares: bool) -> Figures:
    """Ask for the findings and the error, and if `compares` for the other scaling's error."""
    findings = page.ask("data findings", findings_of, task, settings.hold_out.without_test)
    measured = ask_validation(page, settings, task)
    other = None
    k = settings.rule.k
    if measured and compares:  # The second search must not slow down the first.
        other = page.ask("data other errors", measure_other_scaling, task, *_over_k(settings))
    return Figures(measured, findings, _error_at(measured, k), _error_at(other, k))


def _error_at(measured: Measured | None, k: int) -> float | None:
    """Return the error at k, or at the greatest k that was measured if that is less."""
    if measured is None:
        return None
    return measured.validation.error(min(k, len(measured.validation.ks)))
