"""A query's neighbours as a list, nearest first."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from knngui.model.knn.working import Working, WorkingRow
from knngui.ui.panels.common.votes import votes_heading
from knngui.ui.plot.marks import CardTable
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.row_figures import distance_text, name_text, vote_text

T = TypeVar("T")


def abridged(items: Sequence[T], room: int) -> list[T | None]:
    """The first and last items, with None for those between that do not fit."""
    return [*items] if len(items) <= room else [*items[: room - 3], None, *items[-2:]]


def neighbour_list(
    working: Working, target_cell: Callable[[Any], Cell], room: int, size: float, by_name: bool
) -> CardTable:
    """A table of at most `room` rows, which go by their names or else by their ranks.

    A list by name has every row of a small table, and its voters stand out. A list by rank has
    only the voters, and gives their votes unless all are 1.
    """
    every_row = by_name and working.lists_every_row
    listed = working.nearest_first if every_row else working.index
    places = abridged(range(len(listed)), room)
    rows = [None if place is None else working.row(listed[place]) for place in places]
    first_sharing = int((working.shares == 1).sum()) + 1

    def cells(row: WorkingRow | None) -> list[Cell]:
        if row is None:
            return ["⋮", f"{len(listed) - room + 1:,} more" if by_name else "", "", ""]
        if by_name:
            lead = name_text(row.name)
        else:
            lead = str(row.rank) if row.share == 1 else f"={first_sharing}"
        distance = distance_text(row.distance, working.rule.p)
        return [lead, target_cell(row.target), distance, vote_text(working, row)]

    names = working.task.names
    header = [
        (names.id or names.row) if by_name else "",
        names.label,
        "distance",
        votes_heading(working),
    ]
    if not by_name and working.rule.power:
        header[2] = "d"
    elif not by_name and not working.shared:
        header.pop()
    ranks = {at: row.rank for at, row in enumerate(rows) if row and row.rank}
    dropped = [at for at, rank in ranks.items() if rank > working.deciding]
    lines = [cells(row)[: len(header)] for row in rows]
    return CardTable(header, lines, "rlrr", list(ranks) if every_row else [], dropped, size)
