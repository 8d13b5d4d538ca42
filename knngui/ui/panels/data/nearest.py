"""The query's neighbours: as images, or as a list."""

import math
from functools import partial

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.data.images import Images
from knngui.ui.panels.common.neighbour_list import neighbour_list
from knngui.ui.panels.common.table import rows_that_fit
from knngui.ui.panels.data.fitting import target_cell
from knngui.ui.panels.data.query import Found
from knngui.ui.panels.data.tiles import Tile, line_height, shades, whole_image
from knngui.ui.plot.marks import Key, Series, Text
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import Plot
from knngui.ui.plot.row_figures import vote_text
from knngui.ui.theme import BODY, SMALL
from knngui.ui.theme.numbers import number

LAYER = "neighbours"


def draw_images(card: Plot, found: Found, images: Images) -> None:
    """The query as k-NN sees it, and then as many of the voters as can be made out."""
    theme, working, kept = card.page.theme, found.working, found.query.kept
    voters, gap, with_votes = len(working.index), theme.px(10), working.shared or working.rule.power
    size = BODY if voters <= 5 else SMALL
    words = (3 if with_votes and voters <= 5 else 2) * line_height(theme, size) + theme.px(6)
    width, height = card.frame.width - 4, card.frame.height - 2

    def grid(lines: int) -> tuple[int, int]:
        """The side of a tile, and how many stand in each of so many lines."""
        across = min(math.ceil((voters + 1) / lines), max(2, int(width / theme.px(52))))
        return max(8, int(min((width + gap) / across - gap, height / lines - words))), across

    crowded = voters > 7 and height >= 2 * (words + theme.px(36))
    lines = 2 if crowded or grid(2)[0] > grid(1)[0] else 1
    side, across = grid(lines)

    def tile(at: int, values: Floats, outline: str, *texts: Cell) -> Tile:
        left, top = 2 + at % across * (side + gap), 2 + at // across * (side + words)
        levels = shades(images, values, kept)
        return Tile(left, top, side, levels, outline, texts, size)

    card.add(tile(0, found.values, theme.colours.accent, "this one"))
    shown = voters if voters < lines * across else lines * across - 2
    for at, row in enumerate(map(working.row, working.index[:shown])):
        name = target_cell(theme, found.task, row.target)
        texts = [name, number(row.distance)]
        if with_votes and voters <= 5:
            texts.append(f"vote {vote_text(working, row)}")
        outline = name.colour if isinstance(name, Key) else theme.colours.edge
        card.add(tile(at + 1, whole_image(images, row.point, kept), outline, *texts), layer=LAYER)
    if shown < voters:
        place = (across - 1) * (side + gap) + side / 2, (lines - 1) * (side + words) + side / 2
        card.add(Text(place, f"+{voters - shown:,}", size=SMALL, bold=True), layer=LAYER)
    card.add(_distances(found), layer=LAYER)


def list_neighbours(card: Plot, found: Found) -> None:
    """The voters, or every row of a small table."""
    working = found.working
    count = len(working.nearest_first)
    size = BODY if count <= rows_that_fit(card, BODY) else SMALL
    cell = partial(target_cell, card.page.theme, found.task)
    table = neighbour_list(working, cell, rows_that_fit(card, size, least=4), size, by_name=True)
    card.add(table, _distances(found), layer=LAYER)


def _distances(found: Found) -> Series:
    distances = found.working.distances
    return Series("distance, nearest first", np.arange(1, len(distances) + 1), distances)
