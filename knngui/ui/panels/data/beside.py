"""Draws rows that k-NN has answered, each beside the neighbours that answered it.

The views Errors and Predictions share this. A *row* is one example of the table, and its *truth* is
its own label: a class, or in *regression* a number. Its *working* records its neighbours and their
votes, and `working.index` lists those neighbours, nearest first.

A *card* is a plot that is measured in pixels, and a *tile* is a small image on it. A class is shown
as a `Key`, which is its marker with a text. A number is shown as plain text.
"""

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
from knngui.ui.panels.data.tiles import Tile, line_height, outline_of, shades, whole_image
from knngui.ui.plot.gesture import Gesture, Pointer
from knngui.ui.plot.marks import CardTable, Key, Text
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import Plot
from knngui.ui.plot.row_figures import name_text
from knngui.ui.theme import SMALL, Theme
from knngui.ui.theme.numbers import ordinal

_MOST_NEIGHBOURS = 7
"""How many of a row's neighbours are shown at most."""
_LEAST_CELLS = 3
"""How many neighbours even a narrow table shows."""


class Listed(NamedTuple):
    """Some answered rows that are ready to be listed.

    `places` are their indices in `answered`, and each has one of the `workings`. The `training`
    rows voted.
    """

    training: Task
    answered: Task
    places: Ints
    workings: list[Working]
    with_truth: bool = True
    """Whether each row's own label is shown beside its answer."""


def page_of_rows(
    card: Plot, settings: DataSettings, rows: Ints, k: int, title: str, what: str
) -> Ints:
    """Return the part of `rows` that fits on the card, and let a click show the next part.

    If all the rows fit, the card gets the `title`. Otherwise its title is like "1–8 of 20
    mistakes", where `what` is the last word.
    """
    # `images_shown` is None unless the rows are shown as pictures, such as handwritten digits.
    room = _Grid.of(card, k).groups if images_shown(settings) else rows_that_fit(card, SMALL)
    # The list may have become shorter since the page was turned, so `%` keeps the index inside it.
    first = settings.first_listed % max(len(rows), 1)
    shown = rows[first : first + room]
    if len(shown) == len(rows):
        card.title = title
        return shown

    def turn(scene: Scene, pointer: Pointer) -> Gesture:
        """Turn to the next page, or with the right button to the page before."""
        # `delete` is true for the right button.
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
        feature_pixels = Query.of(settings).kept
        _draw_images(card, listed, images, feature_pixels, k)
    else:
        shown = _neighbours_that_fit(card, listed)
        _draw_table(card, listed, shown)
    voters = min(k, max(len(working.index) for working in listed.workings))
    if shown < voters:
        card.title += f" ({shown} of {voters:,} neighbours shown)"


class _Grid(NamedTuple):
    """The layout of the images on a card, in groups of one row and its neighbours.

    There are `lines` lines of `across` groups. `side` is the side of an image, and `pitch` is the
    width and height of a group, in pixels.
    """

    across: int
    lines: int
    side: int
    pitch: tuple[float, float]

    @classmethod
    def of(cls, card: Plot, k: int) -> "_Grid":
        """Return the layout that fills the card, with images of about 50 pixels."""
        theme = card.page.theme
        tiles = 1 + min(k, _MOST_NEIGHBOURS)
        text_height = line_height(theme, SMALL) + theme.px(9)
        # A group needs 52 pixels for each image, and 40 for the "≈" and the space around it.
        across = max(1, int(card.frame.width / theme.px(52 * tiles + 40)))
        lines = max(1, int(card.frame.height / (theme.px(50) + text_height)))
        pitch = card.frame.width / across, card.frame.height / lines
        side = min((pitch[0] - theme.px(36)) / tiles - theme.px(5), pitch[1] - text_height)
        return cls(across, lines, max(8, int(side)), pitch)

    @property
    def groups(self) -> int:
        """How many groups fit on the card."""
        return self.across * self.lines


def _draw_images(card: Plot, listed: Listed, images: Images, kept: Ints, k: int) -> None:
    """Draw each row as an image, followed by "≈" and the images of its neighbours.

    `kept` holds the indices of the pixels that are features.
    """
    theme = card.page.theme
    grid = _Grid.of(card, k)
    step = grid.side + theme.px(5)
    sign_width = theme.px(16)
    group_width, group_height = grid.pitch

    def add_tile(task: Task, row: int, left: float, top: float, outline: str, name: Cell) -> None:
        """Add the image of one of a task's rows, with its name under it."""
        levels = shades(images, whole_image(images, task.points[row], kept), kept)
        card.add(Tile(left, top, grid.side, levels, outline, [name]))

    groups = zip(listed.places[: grid.groups], listed.workings, strict=False)
    for group, (row, working) in enumerate(groups):
        line, column = divmod(group, grid.across)
        left, top = 2 + column * group_width, 2 + line * group_height
        name, outline = _name_and_outline(theme, listed, row, working)
        add_tile(listed.answered, row, left, top, outline, name)
        voters = working.index[: min(k, _MOST_NEIGHBOURS)]
        for rank, voter in enumerate(voters, start=1):
            name = target_cell(theme, listed.training, listed.training.targets[voter])
            x = left + rank * step + sign_width
            add_tile(listed.training, voter, x, top, outline_of(theme, name), name)
        sign_at = left + step + sign_width / 3, top + grid.side / 2
        card.add(Text(sign_at, "≈", theme.colours.muted))


def _name_and_outline(theme: Theme, listed: Listed, row: int, working: Working) -> tuple[Cell, str]:
    """Return the words under an answered row's image, and the colour of its frame.

    The words are like "3" for a right answer, "3 → 8" for a wrong one, and "? → 8" with no truth.
    """
    task = listed.answered
    target = task.targets[row] if listed.with_truth else working.answer
    name = target_cell(theme, task, target)
    outline = outline_of(theme, name)
    if not listed.with_truth:
        return f"? → {name.text if isinstance(name, Key) else name}", outline
    if isinstance(name, Key) and working.answer != target:
        return f"{name.text} → {task.names.classes[working.answer]}", outline
    return name, outline


def _label_titles(listed: Listed) -> tuple[str, ...]:
    """Return the titles of the table's columns that stand between a row and its neighbours."""
    return ("true", "answer") if listed.with_truth else ("answer",)


def _neighbours_that_fit(card: Plot, listed: Listed) -> int:
    """Return how many of each row's neighbours the table has room for."""
    # In regression a cell holds a number and a name, so it needs more pixels.
    cell_width = card.page.theme.px(180 if listed.answered.regression else 105)
    # One column is for the row's name, and one or two are for its label and answer.
    room = int(card.frame.width / cell_width) - 1 - len(_label_titles(listed))
    voters = max(len(working.index) for working in listed.workings)
    return min(voters, max(room, _LEAST_CELLS), _MOST_NEIGHBOURS)


def _draw_table(card: Plot, listed: Listed, most: int) -> None:
    """Draw a line for each row: its name, its label and answer, and up to `most` neighbours."""
    theme = card.page.theme
    answered = listed.answered

    def neighbours(working: Working) -> list[Cell]:
        """Return a cell for each neighbour, padded with empty cells to `most`.

        A cell has the neighbour's name, with its class's marker or, in regression, with its number.
        """
        cells: list[Cell] = []
        for row in map(working.row, working.index[:most]):
            name = name_text(row.name)
            cell = target_cell(theme, answered, row.target)
            cells.append(replace(cell, text=name) if isinstance(cell, Key) else f"{cell} ({name})")
        return cells + [""] * (most - len(cells))

    def labels(row: int, working: Working) -> list[Cell]:
        """Return the cells that stand under the `_label_titles`."""
        answer = target_cell(theme, answered, working.answer)
        if listed.with_truth:
            return [target_cell(theme, answered, answered.targets[row]), answer]
        return [answer_text(answered, working.answer) if answered.regression else answer]

    rows: list[list[Cell]] = [
        [name_text(answered.row_name(row)), *labels(row, working), *neighbours(working)]
        for row, working in zip(listed.places, listed.workings, strict=True)
    ]
    ranks = "nearest row", *(ordinal(rank) for rank in range(2, most + 1))
    header = answered.names.id or "row", *_label_titles(listed), *ranks
    card.add(CardTable(header, rows, align="r"))
