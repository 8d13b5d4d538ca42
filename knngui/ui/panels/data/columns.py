"""What k-NN is given: each column of the table with its role, and the error that comes of it."""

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
    settings, roles, theme = scene.data, scene.data.roles_in_use, page.theme
    task = ask_task(page, settings)
    figures, shares = show_figures(page, settings, task), None
    if task and page.fresh("data task"):
        shares = _ask_fresh(page, "data shares", table_shares, task, settings.rule.p)
    label_only = Roles((), roles.label, roles.regression, kinds=roles.kinds)
    found = _ask_fresh(page, "data summaries", summaries, settings.table, label_only)
    said = _ask_fresh(page, "data remarks", remarks, settings.table, roles)
    findings = figures.findings if figures.findings and page.fresh("data findings") else None
    colours = _show_legend(page, found, roles.regression) if found else ()
    table = ColumnList(settings, theme.colours, colours, found, said, shares, findings)

    notes = " ".join(said.notes) if said else ""
    edge = 1 - page.share_of_height(_NOTES_HEIGHT)
    card = page.card("table_card", Area(bottom=edge))
    card.pick_table = table
    if shares is not None:
        column_numbers = [place + 1 for place in roles.features]
        card.add(Series("share of the distance", column_numbers, shares))
    if not page.shows(HINTS):  # Only the window can lay a table that scrolls over the card.
        card.add(PickTablePicture(table))
    under = page.card("notes_card", Area(top=edge))
    under.add(Paragraph(notes))
    under.description = notes
    if page.shows("error"):
        page.caption(_sentence(page, settings, figures))


def _ask_fresh(page: Page, name: str, job: Callable[..., T], *arguments: object) -> T | None:
    """Like `page.ask`. But an earlier result may be for other columns, so it cannot stand in."""
    result = page.ask(name, job, *arguments)
    return result if page.fresh(name) else None


def _show_legend(page: Page, found: Summaries, regression: bool) -> tuple[str, ...]:
    """Name the classes, or the bands of numbers, and return their colours."""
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
    error, other, roles = figures.error, figures.other_error, settings.roles_in_use
    lead = figures.diagnosis
    if not lead and error is not None:
        features, label = (
            counted(len(roles.features), "feature"),
            settings.table.titles[roles.label],
        )
        lead = (
            f"At k = {settings.rule.k}, k-NN predicts {quoted(label)} from {features} "
            f"with an error of {error_text(roles.regression, error)}."
        )
    if not lead and settings.cancelled:
        return "The search is cancelled, so the error is not measured."
    if not lead and is_large(settings):
        return "Measuring the error takes a while in a large table. You can go on meanwhile."
    if lead and settings.scaling == "standardised" and _mixes_words_and_numbers(settings):
        return f"{lead} Words differ by at most 1, so they count less than standardised numbers."
    if error is None or other is None or settings.scaling != "none" or not other < error:
        return lead
    better = f" Standardising lowers the error to {error_text(roles.regression, other)}"
    first = "" if settings.has_test_rows else "hold out any Test rows first, and then "
    return lead + better + page.hint(f": {first}click Standardised.", ".")


def _mixes_words_and_numbers(settings: DataSettings) -> bool:
    columns = settings.columns
    return {"word", "number"} <= {columns[at].kind for at in settings.roles_in_use.features}
