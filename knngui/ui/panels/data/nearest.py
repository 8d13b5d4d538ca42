"""The query's neighbours: as images, or as tables with each column's share of the distance."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont

from knngui.model.arrays import Floats
from knngui.model.datasets.dataset import Dataset
from knngui.model.datasets.images import Images
from knngui.model.datasets.shares import column_shares
from knngui.ui.panels.common.votes import vote_text, votes_heading
from knngui.ui.panels.data.fitting import target_cell
from knngui.ui.panels.data.query import Found
from knngui.ui.panels.data.tiles import Tile, line_height, shades
from knngui.ui.plot.marks import Key, Series, Table, Text
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.marks.words import write_line
from knngui.ui.plot.page import Plot
from knngui.ui.theme import BODY, LARGE, SMALL
from knngui.ui.theme.numbers import number, percent

LAYER = "neighbours"


def rows_that_fit(card: Plot, size: float) -> int:
    """How many rows of a table fit under its header."""
    return max(3, int(card.frame.height / (card.page.theme.px(size) * Table.LEADING)) - 1)


def draw_images(card: Plot, found: Found, images: Images) -> None:
    """The query as k-NN sees it, and then as many of the voters as can be made out."""
    theme, working, whole = card.page.theme, found.working, found.fitted.whole
    voters, gap, with_votes = len(working.index), theme.px(10), working.shared or working.rule.power
    size = BODY if voters <= 5 else SMALL
    words = (3 if with_votes and voters <= 5 else 2) * line_height(theme, size) + theme.px(6)
    width, height = card.frame.width - 4, card.frame.height - 2
    lines = 1 if voters <= 7 or height < 2 * (words + theme.px(36)) else 2
    across = min(math.ceil((voters + 1) / lines), max(2, int(width / theme.px(52))))
    side = max(8, int(min((width + gap) / across - gap, height / lines - words)))

    def tile(at: int, values: Floats, outline: str, *texts: Cell) -> Tile:
        left, top = 2 + at % across * (side + gap), 2 + at // across * (side + words)
        levels = shades(images, values, found.fitted.kept)
        return Tile(left, top, side, levels, outline, texts, size)

    card.add(tile(0, found.values, theme.colours.accent, "query"))
    shown = voters if voters < lines * across else lines * across - 2
    for at, row in enumerate(working.index[:shown].tolist()):
        name = target_cell(theme, whole, working.targets[at])
        texts = [name, ("d = " if voters <= 5 else "") + number(working.distances[at])]
        texts += [f"vote {vote_text(working, at)}"] * bool(with_votes and voters <= 5)
        outline = name.colour if isinstance(name, Key) else theme.colours.edge
        card.add(tile(at + 1, whole.features[row], outline, *texts), layer=LAYER)
    if shown < voters:
        place = (across - 1) * (side + gap) + side / 2, (lines - 1) * (side + words) + side / 2
        card.add(Text(place, f"+{voters - shown:,}", size=SMALL, bold=True), layer=LAYER)
    card.add(_distances(found), layer=LAYER)


def list_neighbours(card: Plot, found: Found) -> None:
    working, whole = found.working, found.fitted.whole
    voters = len(working.index)
    size = BODY if voters <= rows_that_fit(card, BODY) else SMALL
    room = rows_that_fit(card, size)
    rows: list[list[Cell]] = [
        [
            f"{whole.lines[working.index[at]]:,}",
            target_cell(card.page.theme, whole, working.targets[at]),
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


@dataclass(frozen=True)
class Bar(Key):
    """A cell with a bar for a share, and its text."""

    share: float = 0.0

    def width(self, font: QFont) -> float:
        return 9.5 * font.pixelSize()

    def paint_in(self, context: PaintContext, rect: QRectF, font: QFont, colour: str) -> None:
        em = font.pixelSize()
        bar = rect.adjusted(0, 0.2 * em, -3.3 * em, -0.2 * em)
        context.painter.fillRect(bar, QColor(context.theme.colours.panel))
        bar.setWidth(self.share * bar.width())
        context.painter.fillRect(bar, QColor(self.colour))
        write_line(
            context, rect.adjusted(rect.width() - 3.1 * em, 0, 0, 0), self.text, font, colour
        )


def shares_of(found: Found) -> Floats:
    """Each ticked column's share of the distance, as a mean over the voters that have one."""
    fitted, working = found.fitted, found.working
    gaps = np.abs(fitted.knn.points[working.index[:200]] - fitted.measured(found.values))
    sums = column_shares(gaps, working.rule.p, fitted.ticked.column_of).sum(axis=0)
    return np.asarray(sums / max(sums.sum(), 1))


def draw_columns(card: Plot, found: Found, shares: Floats) -> None:
    """A line for each column, or for those with the largest shares: the values, and the share."""
    theme, ticked = card.page.theme, found.fitted.ticked
    size = next((s for s in (LARGE, BODY) if len(shares) <= rows_that_fit(card, s)), SMALL)
    room = rows_that_fit(card, size)
    listed = np.sort(np.argsort(-shares, kind="stable")[: room - (len(shares) > room)])
    fitting = max(1, int(card.frame.width / theme.px(size) - 25) // 4)
    voters = found.working.index[: fitting * card.page.shows(LAYER)]
    values = [found.values[found.fitted.kept], *ticked.features[voters]]

    def bar(share: float) -> list[Cell]:
        shown = card.page.shows("shares") and card.page.shows(LAYER)
        return [Bar(percent(share, 0), theme.colours.accent, share=share) if shown else ""]

    rows: list[list[Cell]] = [
        [
            ticked.columns[at].name,
            *(value_text(ticked, at, row) for row in values),
            *bar(shares[at]),
        ]
        for at in listed.tolist()
    ]
    if rest := len(shares) - len(listed):
        left = float(np.delete(shares, listed).sum())
        rows.append([f"{rest:,} more", *[""] * len(values), *bar(left)])
    header = "", "query", *(f"row {line:,}" for line in ticked.lines[voters]), "share of distance"
    card.add(Table(header, rows, "l" + "r" * len(values) + "l", size=size))
    card.add(Series("share, by column", np.arange(1, len(shares) + 1), shares), layer="shares")


def value_text(dataset: Dataset, column: int, row: Floats) -> str:
    """What a row (d,) has in one column: a number, or a word."""
    values, words = row[dataset.column_of == column], dataset.columns[column].words
    if not words:
        return number(values[0], 4)
    return words[int(values.argmax())] if values.any() else "other"
