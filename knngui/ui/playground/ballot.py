"""The probe's two tables: its neighbours by distance, and their vote."""

from typing import TypeVar

import numpy as np

from knngui.scene.playground import Playground
from knngui.ui.marks import Hint, Table
from knngui.ui.marks.table import Cell
from knngui.ui.numbers import number
from knngui.ui.page import Area, Page, Plot
from knngui.ui.pieces.classes import class_key
from knngui.ui.pieces.probe import Probe, score
from knngui.ui.theme import SMALL

T = TypeVar("T")


def draw_ballot(page: Page, playground: Playground, probe: Probe | None, area: Area) -> None:
    """The tables are the layer "probe"."""
    if probe is None or not page.shows("probe"):
        card = page.card("Probe", area)
        if page.shows("probe") and len(playground.points):
            card.add(
                Hint("Point at the picture to see who votes there. Shift-click pins the probe.")
            )
        return
    split = area.left + 0.56 * (area.right - area.left)
    neighbours = page.card("Neighbours", area._replace(right=split), "Nearest first")
    _list_neighbours(neighbours, playground, probe)
    _count_votes(page.card("Vote", area._replace(left=split), "Vote"), playground, probe)


def _room(card: Plot) -> int:
    return max(4, int(card.frame.height / (card.page.theme.px(SMALL) * Table.LEADING)))


def _abridged(items: list[T], room: int) -> list[T | None]:
    """The first and last items, with None for those between that do not fit."""
    return [*items] if len(items) <= room else [*items[: room - 3], None, *items[-2:]]


def _list_neighbours(card: Plot, playground: Playground, probe: Probe) -> None:
    keys = [class_key(card.page.theme, style) for style in playground.classes]
    voters = len(probe.labels) - len(probe.rounds) + 1
    ranks = _abridged(list(range(len(probe.labels))), _room(card) - 1)
    rows: list[list[Cell]] = [
        ["⋮", "", ""]
        if rank is None
        else [
            str(rank + 1),
            keys[probe.labels[rank]],
            _distance(probe.distances[rank], playground.p),
        ]
        for rank in ranks
    ]
    dropped = [row for row, rank in enumerate(ranks) if rank is not None and rank >= voters]
    card.add(Table(("", "class", "distance"), rows, "rlr", faint=dropped))


def _distance(value: float, p: float) -> str:
    if np.isinf(value):  # Near p = 0 the root outgrows every float, though the order is known.
        return "huge"
    return f"{value:#.3g}" if p > 0 and 1e-3 <= value < 99 else number(value)


def _count_votes(card: Plot, playground: Playground, probe: Probe) -> None:
    first, k, theme = probe.rounds[0], len(probe.labels), card.page.theme
    voted = sorted(np.flatnonzero(first).tolist(), key=lambda c: (-first[c], c != probe.winner))
    rows: list[list[Cell]] = [
        [class_key(theme, playground.classes[label]), str(first[label])] for label in voted
    ]
    strong = [0]
    if len(probe.rounds) > 1:
        for step in _abridged(list(range(len(probe.rounds))), max(4, _room(card) - len(rows) - 1)):
            tied = " tie" if step != len(probe.rounds) - 1 else ""
            rows.append(
                ["⋮", ""] if step is None else [f"k = {k - step}", score(probe.rounds[step]) + tied]
            )
        rows.append([class_key(theme, playground.classes[probe.winner]), "wins"])
        strong = [len(rows) - 1]
    card.add(Table(("class", "votes"), rows, "lr", strong))
