"""Draw the query's neighbours in the view Neighbours: as small images, or as a list.

`found` holds the query and its *working*: the record of the neighbours that vote (the *voters*).
They are drawn on a *card*, a plot that is measured in pixels. A *tile* is one image with words
under it.
"""

import math
from functools import partial

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.data.images import Images
from knngui.ui.panels.common.neighbour_list import neighbour_list
from knngui.ui.panels.common.table import rows_that_fit
from knngui.ui.panels.data.fitting import target_cell
from knngui.ui.panels.data.query import Found
from knngui.ui.panels.data.tiles import Tile, line_height, outline_of, shades, whole_image
from knngui.ui.plot.marks import Series, Text
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import Plot
from knngui.ui.plot.row_figures import vote_text
from knngui.ui.theme import BODY, SMALL
from knngui.ui.theme.numbers import number

LAYER = "neighbours"
"""The id by which a lesson can hide the neighbours."""


_FEW = 5
"""Up to this many voters get larger text, and a line for their votes if those differ from 1."""
_ONE_LINE = 7
"""More voters than this stand in two lines, if the card is high enough."""


def draw_images(card: Plot, found: Found, images: Images) -> None:
    """Draw the query as k-NN sees it, and then as many of the voters as fit at a readable size."""
    theme = card.page.theme
    working = found.working
    kept = found.query.kept  # The indices of the pixels that k-NN uses.
    voters = len(working.index)  # `index` holds the voters' rows, nearest first.
    gap = theme.px(10)
    # Votes differ from 1 if equally far rows share a vote, or if nearer rows count more (`power`).
    with_votes = voters <= _FEW and (working.shared or working.rule.power)
    size = BODY if voters <= _FEW else SMALL
    text_lines = 3 if with_votes else 2
    text_height = text_lines * line_height(theme, size) + theme.px(6)
    width, height = card.frame.width - 4, card.frame.height - 2

    def grid(lines: int) -> tuple[int, int]:
        """Return the side of a tile, and how many stand in each line, for so many lines."""
        # The query needs a tile too. A tile should get at least 52 pixels of the width.
        across = min(math.ceil((voters + 1) / lines), max(2, int(width / theme.px(52))))
        widest = (width + gap) / across - gap
        highest = height / lines - text_height
        return max(8, int(min(widest, highest))), across

    crowded = voters > _ONE_LINE and height >= 2 * (text_height + theme.px(36))
    # Two lines are also used if that makes the tiles larger.
    lines = 2 if crowded or grid(2)[0] > grid(1)[0] else 1
    side, across = grid(lines)

    def tile(position: int, values: Floats, outline: str, *texts: Cell) -> Tile:
        """Return the tile at a position in the grid, counted line by line from 0."""
        left, top = (
            2 + position % across * (side + gap),
            2 + position // across * (side + text_height),
        )
        levels = shades(images, values, kept)
        return Tile(left, top, side, levels, outline, texts, size)

    card.add(tile(0, found.values, theme.colours.accent, "this one"))
    # If not all fit, one place is the query's and the last one counts the rest.
    shown = voters if voters < lines * across else lines * across - 2
    for position, row in enumerate(map(working.row, working.index[:shown])):
        name = target_cell(theme, found.task, row.target)
        texts = [name, number(row.distance)]
        if with_votes:
            texts.append(f"vote {vote_text(working, row)}")
        outline = outline_of(theme, name)
        card.add(
            tile(position + 1, whole_image(images, row.point, kept), outline, *texts), layer=LAYER
        )
    if shown < voters:
        place = (
            (across - 1) * (side + gap) + side / 2,
            (lines - 1) * (side + text_height) + side / 2,
        )
        card.add(Text(place, f"+{voters - shown:,}", size=SMALL, bold=True), layer=LAYER)
    card.add(_distances(found), layer=LAYER)


def list_neighbours(card: Plot, found: Found) -> None:
    """List the voters, nearest first. For a small table, list every row."""
    working = found.working
    count = len(working.nearest_first)
    size = BODY if count <= rows_that_fit(card, BODY) else SMALL
    cell = partial(target_cell, card.page.theme, found.task)
    table = neighbour_list(working, cell, rows_that_fit(card, size, least=4), size, by_name=True)
    card.add(table, _distances(found), layer=LAYER)


def _distances(found: Found) -> Series:
    """Return the voters' distances as numbers for an export. Nothing is painted for them."""
    distances = found.working.distances
    return Series("distance, nearest first", np.arange(1, len(distances) + 1), distances)
