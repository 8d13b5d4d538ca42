"""The three figures that Columns and Errors share: as given, standardised, and plain guessing."""

from typing import NamedTuple

from knngui.model.datasets.findings import Findings, findings_of
from knngui.model.knn.holding_out import HoldOut
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.validation import K_MAX, validated
from knngui.scene.base import MAX_K
from knngui.scene.real_data import DataSettings
from knngui.table.images import images_of
from knngui.text.diagnosis import diagnosis
from knngui.ui.jobs.run import report_progress
from knngui.ui.panels.data.fitting import error_text
from knngui.ui.panels.data.listing import Measured
from knngui.ui.plot.page import Page

FIGURES = {
    "error": "Error",
    "other_error": "Error with the other scaling",
    "baseline_error": "Error of plain guessing",
}


class Figures(NamedTuple):
    """What is known so far."""

    measured: Measured | None = None
    findings: Findings | None = None
    error: float | None = None
    other_error: float | None = None
    """The error if the columns were standardised; or, if they are, as they were given."""

    @property
    def diagnosis(self) -> str:
        return diagnosis(self.findings, self.error) if self.findings else ""


def measure(task: Task, rule: Rule, hold_out: HoldOut, k_max: int) -> Measured:
    """The answers for the rows that are held out, at every k up to `k_max`."""
    return Measured(validated(task, rule, hold_out, k_max, report_progress), hold_out)


def measure_other_scaling(task: Task, rule: Rule, hold_out: HoldOut, k_max: int) -> Measured:
    other = task.but(scaling="none" if task.is_scaled else "standardised")
    return measure(other, rule, hold_out, k_max)


def can_measure(settings: DataSettings) -> bool:
    """Whether there is a row to answer, and another to answer it."""
    return settings.measure == "test" or len(settings.rows.training) > 1


def way_of_measuring(settings: DataSettings) -> str:
    folds, _, test = settings.hold_out
    return "Test" if test else f"{folds}-fold" if folds else "Leave-one-out"


def show_figures(page: Page, settings: DataSettings, task: Task | None) -> Figures:
    """Ask for the three figures, and put them in the headline. The one in use comes first."""
    # Pixels all have one unit, so nobody standardises them.
    compares = settings.standardise or images_of(settings.table, settings.roles_in_use) is None
    found = _ask(page, settings, task, compares) if task and page.fresh("data task") else Figures()
    regression, colours = settings.roles_in_use.regression, page.theme.colours
    stopped = settings.cancelled or not can_measure(settings)

    def text(error: float | None) -> str | None:
        return "–" if error is None and stopped else error_text(regression, error)

    name = f"{way_of_measuring(settings)} {'mean squared ' if regression else ''}error"
    if settings.standardise:
        name += ", standardised"
    page.headline("error", name, text(found.error), colours.accent)
    if page.shows("error"):  # The other two would give away what a lesson has covered.
        if compares:
            other = "As given" if settings.standardise else "If standardised"
            page.headline("other_error", other, text(found.other_error))
        baseline = found.findings.baseline if found.findings else None
        page.headline("baseline_error", "Plain guessing", text(baseline), colours.muted)
    return found


def _ask(page: Page, settings: DataSettings, task: Task, compares: bool) -> Figures:
    hold_out, k = settings.hold_out, settings.rule.k
    found = Figures(findings=page.ask("data findings", findings_of, task, hold_out))
    if settings.cancelled or not can_measure(settings):
        return found
    # One search answers every k, so that a change of k alone costs nothing.
    k_max = next(most for most in (K_MAX, 4 * K_MAX, MAX_K) if k <= most)
    request = task, settings.rule.but(k=1), hold_out, k_max
    measured = page.ask("data errors", measure, *request)
    found = found._replace(measured=measured, error=_error_at(measured, k))
    if measured and compares:  # The second search must not slow down the first.
        other = page.ask("data other errors", measure_other_scaling, *request)
        found = found._replace(other_error=_error_at(other, k))
    return found


def _error_at(measured: Measured | None, k: int) -> float | None:
    return measured and measured.validation.error(min(k, len(measured.validation.ks)))
