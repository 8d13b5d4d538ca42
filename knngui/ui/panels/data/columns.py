"""The view Columns shows what k-NN is given: each column of the table, with its role.

A column's *role* is what it is used for: feature, label, id, split or unused. The student ticks
features, picks the label and changes the scaling, and sees the error follow. This teaches that the
choice and the units of the columns matter. To *standardise* a column is to rescale it to a standard
deviation of 1, so that large units do not outweigh small ones.

`page.ask` runs a job in the background. Its result is *fresh* if it is for the present settings.
"""

from collections.abc import Callable
from typing import TypeVar

from knngui.model.data.shares import table_shares
from knngui.scene.data import DataSettings
from knngui.scene.scene import Scene
from knngui.table.errors import quoted
from knngui.table.roles import Roles
from knngui.ui.panels.common.classes import class_colours, class_key
from knngui.ui.panels.data.column_list import ColumnList
from knngui.ui.panels.data.fitting import (
    MOST_KEYS,
    PUBLISHED,
    ask_task,
    band_colours,
    class_styles,
    error_text,
    is_large,
)
from knngui.ui.panels.data.measuring import FIGURES, Figures, show_figures
from knngui.ui.panels.data.summaries import Summaries, remarks, summaries
from knngui.ui.panels.view import Contents
from knngui.ui.plot.marks import Key, Series
from knngui.ui.plot.marks.words import Paragraph
from knngui.ui.plot.page import HINTS, Area, Page
from knngui.ui.plot.pick_table import PickTablePicture
from knngui.ui.theme.numbers import counted

T = TypeVar("T")

CONTENTS = Contents(
    plots={"table_card": "Columns of the table", "notes_card": "Notes on the table"},
    headlines=FIGURES,
    published=PUBLISHED,
)

_NOTES_HEIGHT = 56
"""The notes always have this room, in pixels at scale 1, so that the rows above stay still."""


def draw(scene: Scene, page: Page) -> None:
    """Draw the table of columns with the notes under it, and give the error."""
    settings = scene.data
    roles = scene.data.roles_in_use
    theme = page.theme
    task = ask_task(page, settings)
    figures = show_figures(page, settings, task)
    shares = None
    if task and page.fresh("data task"):
        shares = _ask_fresh(page, "data shares", table_shares, task, settings.rule.p)
    # The summaries depend only on the label. Leaving out the features means that ticking one does
    # not start this job again.
    label_only = Roles((), roles.label, roles.regression, kinds=roles.kinds)
    column_summaries = _ask_fresh(page, "data summaries", summaries, settings.table, label_only)
    table_remarks = _ask_fresh(page, "data remarks", remarks, settings.table, roles)
    findings = figures.findings if figures.findings and page.fresh("data findings") else None
    colours = _show_legend(page, column_summaries, roles.regression) if column_summaries else ()
    table = ColumnList(
        settings, theme.colours, colours, column_summaries, table_remarks, shares, findings
    )

    notes = " ".join(table_remarks.notes) if table_remarks else ""
    edge = 1 - page.share_of_height(_NOTES_HEIGHT)
    card = page.card("table_card", Area(bottom=edge))
    card.pick_table = table
    if shares is not None:
        column_numbers = [place + 1 for place in roles.features]
        card.add(Series("share of the distance", column_numbers, shares))
    if not page.shows(HINTS):  # Only the window can lay a table that scrolls over the card.
        card.add(PickTablePicture(table))
    notes_card = page.card("notes_card", Area(top=edge))
    notes_card.add(Paragraph(notes))
    notes_card.description = notes
    if page.shows("error"):
        page.caption(_sentence(page, settings, figures))


def _ask_fresh(page: Page, name: str, job: Callable[..., T], *arguments: object) -> T | None:
    """Ask for a job, and return its result only if that is for the present arguments.

    `page.ask` alone may return an earlier result, which could be for other columns.
    """
    result = page.ask(name, job, *arguments)
    return result if page.fresh(name) else None


def _show_legend(page: Page, found: Summaries, regression: bool) -> tuple[str, ...]:
    """Put the classes or the bands of numbers in the legend, and return their colours.

    In regression the label is a number, so its range is cut into a few bands that act as classes.
    """
    if regression:
        shades = band_colours(page.theme)
        page.legend(
            *(Key(name, shade, "area") for name, shade in zip(found.classes, shades, strict=False))
        )
        return shades
    styles = class_styles(found.classes)
    if len(styles) <= MOST_KEYS:
        page.legend(*(class_key(page.theme, style) for style in styles))
    return class_colours(page.theme, styles)


def _sentence(page: Page, settings: DataSettings, figures: Figures) -> str:
    """Return the caption: a diagnosis or else the error, and then any advice on scaling.

    A diagnosis is a sentence on what is wrong with the columns. `other_error` is the error that the
    other scaling would give. It is mentioned only if the columns are unscaled and it is lower.
    """
    error = figures.error
    other_error = figures.other_error
    roles = settings.roles_in_use
    lead = figures.diagnosis
    if not lead and error is not None:
        features = counted(len(roles.features), "feature")
        label = settings.table.titles[roles.label]
        lead = (
            f"At k = {settings.rule.k}, k-NN predicts {quoted(label)} from {features} "
            f"with an error of {error_text(roles.regression, error)}."
        )
    if not lead and settings.cancelled:  # The user ticked "Cancel the long search".
        return "The search is cancelled, so the error is not measured."
    if not lead and is_large(settings):
        return "Measuring the error takes a while in a large table. You can go on meanwhile."
    if lead and settings.scaling == "standardised" and _mixes_words_and_numbers(settings):
        return f"{lead} Words differ by at most 1, so they count less than standardised numbers."
    is_other_better = error is not None and other_error is not None and other_error < error
    if settings.scaling != "none" or not is_other_better:
        return lead
    better = f" Standardising lowers the error to {error_text(roles.regression, other_error)}"
    # If no rows are set aside for testing yet, the advice is to do that before choosing a scaling.
    first = "" if settings.has_test_rows else "hold out any Test rows first, and then "
    return lead + better + page.hint(f": {first}click Standardised.", ".")


def _mixes_words_and_numbers(settings: DataSettings) -> bool:
    """Tell whether some features hold words (such as "red") and others hold numbers."""
    columns = settings.columns
    return {"word", "number"} <= {columns[place].kind for place in settings.roles_in_use.features}
