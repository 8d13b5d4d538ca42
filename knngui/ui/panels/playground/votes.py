"""The probe's two tables: its neighbours by distance, and their vote."""

from typing import TypeVar

import numpy as np

from knngui.scene.playground import Playground
from knngui.ui.panels.common.classes import class_key
from knngui.ui.panels.common.probe import Probe, score
from knngui.ui.plot.marks import Hint, Table
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import HINTS, Area, Page, Plot
from knngui.ui.theme import LARGE, SMALL
from knngui.ui.theme.numbers import number

T = TypeVar("T")


def draw_ballot(page: Page, playground: Playground, probe: Probe | None, area: Area) -> None:
    """The tables are the layer "probe"."""
    if probe is None or not page.shows("probe"):
        card = page.card("probe_card", area)
        if page.shows("probe") and len(playground.points):
            card.add(
                Hint("Point at the picture to see who votes there. Shift-click pins the probe."),
                layer=HINTS,
            )
        return
    if area.bottom - area.top > 0.75:  # With the whole height, they can be read from farther back.
        size, first, second = LARGE, area._replace(bottom=0.54), area._replace(top=0.54)
    else:
        split = area.left + 0.56 * (area.right - area.left)
        size, first, second = SMALL, area._replace(right=split), area._replace(left=split)
    _list_neighbours(page.card("neighbours_card", first, "Nearest first"), playground, probe, size)
    _count_votes(page.card("vote_card", second, "Vote"), playground, probe, size)


def _room(card: Plot, size: float) -> int:
    """How many rows fit under the header."""
    return max(4, int(card.frame.height / (card.page.theme.px(size) * Table.LEADING)) - 1)


def _abridged(items: list[T], room: int) -> list[T | None]:
    """The first and last items, with None for those between that do not fit."""
    return [*items] if len(items) <= room else [*items[: room - 3], None, *items[-2:]]


def _list_neighbours(card: Plot, playground: Playground, probe: Probe, size: float) -> None:
    keys = [class_key(card.page.theme, style) for style in playground.classes]
    voters = len(probe.labels) - len(probe.rounds) + 1
    ranks = _abridged(list(range(len(probe.labels))), _room(card, size))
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
    card.add(Table(("", "class", "distance"), rows, "rlr", faint=dropped, size=size))


def _distance(value: float, p: float) -> str:
    if np.isinf(value):  # Near p = 0 the root outgrows every float, though the order is known.
        return "huge"
    return f"{value:#.3g}" if p > 0 and 1e-3 <= value < 99 else number(value)


def _count_votes(card: Plot, playground: Playground, probe: Probe, size: float) -> None:
    first, k, theme = probe.rounds[0], len(probe.labels), card.page.theme
    voted = sorted(np.flatnonzero(first).tolist(), key=lambda c: (-first[c], c != probe.winner))
    rows: list[list[Cell]] = [
        [class_key(theme, playground.classes[label]), str(first[label])] for label in voted
    ]
    strong = [0]
    if len(probe.rounds) > 1:
        for step in _abridged(
            list(range(len(probe.rounds))), max(4, _room(card, size) - len(rows) - 1)
        ):
            tied = " tie" if step != len(probe.rounds) - 1 else ""
            rows.append(
                ["⋮", ""] if step is None else [f"k = {k - step}", score(probe.rounds[step]) + tied]
            )
        rows.append([class_key(theme, playground.classes[probe.winner]), "wins"])
        strong = [len(rows) - 1]
    card.add(Table(("class", "votes"), rows, "lr", strong, size=size))
