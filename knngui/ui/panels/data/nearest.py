"""The query's neighbours: as images, or as a list."""

import math

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.datasets.images import Images
from knngui.ui.panels.common.table import rows_that_fit
from knngui.ui.panels.common.votes import vote_text, votes_heading
from knngui.ui.panels.data.fitting import target_cell
from knngui.ui.panels.data.query import Found
from knngui.ui.panels.data.tiles import Tile, line_height, shades
from knngui.ui.plot.marks import Key, Series, Table, Text
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import Plot
from knngui.ui.theme import BODY, SMALL
from knngui.ui.theme.numbers import number

LAYER = "neighbours"


def draw_images(card: Plot, found: Found, images: Images) -> None:
    """The query as k-NN sees it, and then as many of the voters as can be made out."""
    theme, working, whole = card.page.theme, found.working, found.whole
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
        levels = shades(images, values, found.kept)
        return Tile(left, top, side, levels, outline, texts, size)

    card.add(tile(0, found.values, theme.colours.accent, "this one"))
    shown = voters if voters < lines * across else lines * across - 2
    for at, row in enumerate(working.index[:shown].tolist()):
        name = target_cell(theme, found.task, working.targets[at])
        texts = [name, number(working.distances[at])]
        texts += [f"vote {vote_text(working, at)}"] * bool(with_votes and voters <= 5)
        outline = name.colour if isinstance(name, Key) else theme.colours.edge
        card.add(tile(at + 1, whole.features[row], outline, *texts), layer=LAYER)
    if shown < voters:
        place = (across - 1) * (side + gap) + side / 2, (lines - 1) * (side + words) + side / 2
        card.add(Text(place, f"+{voters - shown:,}", size=SMALL, bold=True), layer=LAYER)
    card.add(_distances(found), layer=LAYER)


def list_neighbours(card: Plot, found: Found) -> None:
    working, whole = found.working, found.whole
    voters = len(working.index)
    size = BODY if voters <= rows_that_fit(card, BODY) else SMALL
    room = rows_that_fit(card, size)
    rows: list[list[Cell]] = [
        [
            f"{whole.lines[working.index[at]]:,}",
            target_cell(card.page.theme, found.task, working.targets[at]),
            number(working.distances[at]),
            vote_text(working, at),
        ]
        for at in range(voters if voters <= room else room - 1)
    ]
    if len(rows) < voters:
        rows.append(["⋮", f"{voters - len(rows):,} more", "", ""])
    header = "row", whole.label, "distance", votes_heading(working)
    card.add(Table(header, rows, "rlrr", size=size), _distances(found), layer=LAYER)


def _distances(found: Found) -> Series:
    distances = found.working.distances
    return Series("distance, nearest first", np.arange(1, len(distances) + 1), distances)
