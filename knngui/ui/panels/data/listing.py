"""Some of the rows that were answered, each beside the neighbours that answered it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Ints
from knngui.model.datasets.images import Images
from knngui.model.knn.holding_out import HoldOut, LeftOut, work_out
from knngui.model.knn.task import Task
from knngui.model.knn.validation import Validation
from knngui.model.knn.working import Working
from knngui.scene.real_data import DataSettings
from knngui.scene.scene import Scene
from knngui.ui.panels.common.table import rows_that_fit
from knngui.ui.panels.data.fitting import changed, images_shown, target_cell
from knngui.ui.panels.data.query import Query
from knngui.ui.panels.data.tiles import Tile, line_height, shades, whole_image
from knngui.ui.plot.gesture import Gesture, Pointer
from knngui.ui.plot.marks import Hint, Key, Table, Text
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import Area, Page, Plot
from knngui.ui.plot.row_figures import name_text
from knngui.ui.theme import SMALL
from knngui.ui.theme.numbers import counted

_MOST_IMAGES, _MOST_CELLS = 7, 3
"""How many of each row's neighbours are shown, as images and in a table."""


class Measured(NamedTuple):
    """The answers for the rows that were held out."""

    validation: Validation
    hold_out: HoldOut

    @property
    def rows(self) -> Task:
        """The rows that were answered: the test rows, or the training rows themselves."""
        return self.hold_out.test or self.validation.task


class Listed(NamedTuple):
    """The `workings` of some of the measured `rows`. Their indices are into the training rows."""

    measured: Measured
    rows: Ints
    workings: list[Working]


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
        return Listed(measured, rows, work_out(task, rule, test.points[rows]))
    return Listed(measured, rows, work_out(task, rule, LeftOut(rows, measured.hold_out.folds)))


def draw_listing(
    page: Page, settings: DataSettings, measured: Measured, k: int, area: Area
) -> None:
    """As many rows as fit. A click shows the next ones."""
    data, images = measured.rows, images_shown(settings)
    cell = settings.cell if max(settings.cell or (0,)) < len(data.names.classes) else None
    rows = listed_rows(measured.validation, k, cell)
    card = page.card("rows_card", area, "Rows")
    room = _Grid.of(card, k).groups if images else rows_that_fit(card, SMALL)
    first = settings.first_listed % max(len(rows), 1)
    shown = rows[first : first + room]
    what = "rows, the worst first" if data.regression else "mistakes"
    if cell:
        what = f"labelled {data.names.classes[cell[0]]}, answered {data.names.classes[cell[1]]}"
    if len(shown) < len(rows):
        last = f"–{first + len(shown):,}" if len(shown) > 1 else ""
        part = f"{first + 1:,}{last} of {len(rows):,} {what}"
        card.title = part + page.hint(": click for more")
    else:
        card.title = counted(len(rows), "mistake") if what == "mistakes" else f"{len(rows)} {what}"
    if not len(rows):
        card.add(Hint("No row is in this cell." if cell else "Every row is answered rightly."))
    elif listed := page.ask("data rows", listed_with_workings, measured, k, shown):
        if images:
            _draw_images(card, listed, images, Query.of(settings).kept, k)
        else:
            _draw_table(card, listed)

    def turn(scene: Scene, pointer: Pointer) -> Gesture:
        following = (
            max(first - room, 0) if pointer.delete else (first + room) * (first + room < len(rows))
        )
        return Gesture("List other rows", changed(scene, first_listed=following))

    card.on_press = turn if len(shown) < len(rows) else None


class _Grid(NamedTuple):
    """Where the images go: groups of a row and its neighbours, `across` on each of some `lines`."""

    across: int
    lines: int
    side: int
    pitch: tuple[float, float]

    @classmethod
    def of(cls, card: Plot, k: int) -> "_Grid":
        theme, tiles = card.page.theme, 1 + min(k, _MOST_IMAGES)
        words = line_height(theme, SMALL) + theme.px(9)
        across = max(1, int(card.frame.width / theme.px(52 * tiles + 40)))
        lines = max(1, int(card.frame.height / (theme.px(50) + words)))
        pitch = card.frame.width / across, card.frame.height / lines
        side = min((pitch[0] - theme.px(36)) / tiles - theme.px(5), pitch[1] - words)
        return cls(across, lines, max(8, int(side)), pitch)

    @property
    def groups(self) -> int:
        return self.across * self.lines


def _draw_images(card: Plot, listed: Listed, images: Images, kept: Ints, k: int) -> None:
    theme, grid = card.page.theme, _Grid.of(card, k)
    training, data = listed.measured.validation.task, listed.measured.rows
    step, arrow = grid.side + theme.px(5), theme.px(16)
    for at, (row, working) in enumerate(
        zip(listed.rows[: grid.groups], listed.workings, strict=False)
    ):
        left, top = 2 + at % grid.across * grid.pitch[0], 2 + at // grid.across * grid.pitch[1]
        voters = working.index[: min(k, _MOST_IMAGES)]
        for place, (table, index) in enumerate([(data, row), *((training, v) for v in voters)]):
            name = target_cell(theme, table, table.targets[index])
            outline = name.colour if isinstance(name, Key) else theme.colours.edge
            if place == 0 and isinstance(name, Key) and working.answer != data.targets[row]:
                name = f"{name.text} → {data.names.classes[working.answer]}"
            levels = shades(images, whole_image(images, table.points[index], kept), kept)
            x = left + place * step + arrow * (place > 0)
            card.add(Tile(x, top, grid.side, levels, outline, [name]))
        card.add(Text((left + step + arrow / 3, top + grid.side / 2), "≈", theme.colours.muted))


def _draw_table(card: Plot, listed: Listed) -> None:
    theme, data = card.page.theme, listed.measured.rows
    most = min(max(len(working.index) for working in listed.workings), _MOST_CELLS)

    def neighbours(working: Working) -> list[Cell]:
        cells: list[Cell] = []
        for row in map(working.row, working.index[:most]):
            name, cell = name_text(row.name), target_cell(theme, data, row.target)
            cells.append(replace(cell, text=name) if isinstance(cell, Key) else f"{cell} ({name})")
        return cells + [""] * (most - len(cells))

    rows: list[list[Cell]] = [
        [
            name_text(data.row_name(row)),
            target_cell(theme, data, data.targets[row]),
            target_cell(theme, data, working.answer),
            *neighbours(working),
        ]
        for row, working in zip(listed.rows, listed.workings, strict=True)
    ]
    header = data.names.id or "row", "true", "answer", *("nearest row", "2nd", "3rd")[:most]
    card.add(Table(header, rows, "r"))
