"""A listing of rows that were answered, each beside the neighbours that answered it."""

from dataclasses import replace
from typing import NamedTuple

from knngui.model.arrays import Ints
from knngui.model.data.images import Images
from knngui.model.knn.task import Task
from knngui.model.knn.working import Working
from knngui.scene.data import DataSettings
from knngui.scene.scene import Scene
from knngui.text.predictions import answer_text
from knngui.ui.panels.common.table import rows_that_fit
from knngui.ui.panels.data.fitting import changed, images_shown, target_cell
from knngui.ui.panels.data.query import Query
from knngui.ui.panels.data.tiles import Tile, line_height, shades, whole_image
from knngui.ui.plot.gesture import Gesture, Pointer
from knngui.ui.plot.marks import CardTable, Key, Text
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import Plot
from knngui.ui.plot.row_figures import name_text
from knngui.ui.theme import SMALL
from knngui.ui.theme.numbers import ordinal

_MOST_NEIGHBOURS, _LEAST_CELLS = 7, 3
"""How many of a row's neighbours are shown at most, and how many a narrow table still has."""


class Listed(NamedTuple):
    """The `workings` of the rows at some `places` in `answered`. The `training` rows voted."""

    training: Task
    answered: Task
    places: Ints
    workings: list[Working]
    with_truth: bool = True
    """Whether each row's own label is shown beside its answer."""


def page_of_rows(
    card: Plot, settings: DataSettings, rows: Ints, k: int, title: str, what: str
) -> Ints:
    """The part of some rows that is on show. A click on the card shows the next part.

    If all the rows fit, the card gets the `title`. Otherwise it says which of `what` it shows.
    """
    room = _Grid.of(card, k).groups if images_shown(settings) else rows_that_fit(card, SMALL)
    first = settings.first_listed % max(len(rows), 1)
    shown = rows[first : first + room]
    if len(shown) == len(rows):
        card.title = title
        return shown

    def turn(scene: Scene, pointer: Pointer) -> Gesture:
        if pointer.delete:
            following = max(first - room, 0)
        else:
            following = first + room if first + room < len(rows) else 0
        return Gesture("List other rows", changed(scene, first_listed=following))

    last = f"–{first + len(shown):,}" if len(shown) > 1 else ""
    invitation = card.page.title_hint(": click for more")
    card.title = f"{first + 1:,}{last} of {len(rows):,} {what}{invitation}"
    card.on_press = turn
    return shown


def draw_listed(card: Plot, settings: DataSettings, listed: Listed, k: int) -> None:
    """Draw the rows and their neighbours, as images or else as a table.

    If there is no room for all k neighbours, the card's title says so.
    """
    if images := images_shown(settings):
        shown = min(k, _MOST_NEIGHBOURS)
        _draw_images(card, listed, images, Query.of(settings).kept, k)
    else:
        shown = _neighbours_that_fit(card, listed)
        _draw_table(card, listed, shown)
    voters = min(k, max(len(working.index) for working in listed.workings))
    if shown < voters:
        card.title += f" ({shown} of {voters:,} neighbours shown)"


class _Grid(NamedTuple):
    """Where the images go: groups of a row and its neighbours, `across` on each of some `lines`."""

    across: int
    lines: int
    side: int
    pitch: tuple[float, float]

    @classmethod
    def of(cls, card: Plot, k: int) -> "_Grid":
        theme, tiles = card.page.theme, 1 + min(k, _MOST_NEIGHBOURS)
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
    training, data = listed.training, listed.answered
    step, arrow = grid.side + theme.px(5), theme.px(16)
    for at, (row, working) in enumerate(
        zip(listed.places[: grid.groups], listed.workings, strict=False)
    ):
        left, top = 2 + at % grid.across * grid.pitch[0], 2 + at // grid.across * grid.pitch[1]
        voters = working.index[: min(k, _MOST_NEIGHBOURS)]
        for place, (table, index) in enumerate([(data, row), *((training, v) for v in voters)]):
            is_unknown = place == 0 and not listed.with_truth
            target = working.answer if is_unknown else table.targets[index]
            name = target_cell(theme, table, target)
            outline = name.colour if isinstance(name, Key) else theme.colours.edge
            if is_unknown:
                name = f"? → {name.text if isinstance(name, Key) else name}"
            elif place == 0 and isinstance(name, Key) and working.answer != target:
                name = f"{name.text} → {data.names.classes[working.answer]}"
            levels = shades(images, whole_image(images, table.points[index], kept), kept)
            x = left + place * step + arrow * (place > 0)
            card.add(Tile(x, top, grid.side, levels, outline, [name]))
        card.add(Text((left + step + arrow / 3, top + grid.side / 2), "≈", theme.colours.muted))


def _label_titles(listed: Listed) -> tuple[str, ...]:
    return ("true", "answer") if listed.with_truth else ("answer",)


def _neighbours_that_fit(card: Plot, listed: Listed) -> int:
    """How many of each row's neighbours the table shows."""
    cell_width = card.page.theme.px(180 if listed.answered.regression else 105)
    room = int(card.frame.width / cell_width) - 1 - len(_label_titles(listed))
    voters = max(len(working.index) for working in listed.workings)
    return min(voters, max(room, _LEAST_CELLS), _MOST_NEIGHBOURS)


def _draw_table(card: Plot, listed: Listed, most: int) -> None:
    theme, data = card.page.theme, listed.answered

    def neighbours(working: Working) -> list[Cell]:
        cells: list[Cell] = []
        for row in map(working.row, working.index[:most]):
            name, cell = name_text(row.name), target_cell(theme, data, row.target)
            cells.append(replace(cell, text=name) if isinstance(cell, Key) else f"{cell} ({name})")
        return cells + [""] * (most - len(cells))

    def labels(row: int, working: Working) -> list[Cell]:
        answer = target_cell(theme, data, working.answer)
        if listed.with_truth:
            return [target_cell(theme, data, data.targets[row]), answer]
        return [answer_text(data, working.answer) if data.regression else answer]

    rows: list[list[Cell]] = [
        [name_text(data.row_name(row)), *labels(row, working), *neighbours(working)]
        for row, working in zip(listed.places, listed.workings, strict=True)
    ]
    ranks = "nearest row", *(ordinal(rank) for rank in range(2, most + 1))
    header = data.names.id or "row", *_label_titles(listed), *ranks
    card.add(CardTable(header, rows, "r"))
