"""A table of a query's neighbours, nearest first.

The *working* holds all the steps of k-NN's answer to one query. A *row* is one training point, and
its *rank* is 1 for the nearest, 2 for the next, and so on. The *voters* are the rows that vote.
Rows that tie for the last of the k places each get a *share* of a vote. The *tie rule* breaks a
tied vote by dropping the farthest voters until one class leads.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from knngui.model.knn.working import Working, WorkingRow
from knngui.ui.panels.common.votes import votes_heading
from knngui.ui.plot.marks import CardTable
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.row_figures import distance_text, name_text, vote_text

T = TypeVar("T")


def abridged(items: Sequence[T], room: int) -> list[T | None]:
    """Return at most `room` entries: the first items, None for those left out, and the last two.

    For example, 1 to 9 with room for 5 gives [1, 2, None, 8, 9].
    """
    if len(items) <= room:
        return list(items)
    return [*items[: room - 3], None, *items[-2:]]


def neighbour_list(
    working: Working, target_cell: Callable[[Any], Cell], room: int, size: float, by_name: bool
) -> CardTable:
    """Return the list of a query's neighbours, in at most `room` lines with type of this `size`.

    Each line starts with the neighbour's name, or else with its rank. A list by name has all the
    training rows if they are few, and its voters stand out. A list by rank has only the voters, and
    gives their votes unless all are 1. Voters that the tie rule drops are faint.
    """
    every_row = by_name and working.lists_every_row
    voters = working.index
    listed = working.nearest_first if every_row else voters
    places = abridged(range(len(listed)), room)
    rows = [None if place is None else working.row(listed[place]) for place in places]
    # Rows that share the last places all get the same rank, such as "=3".
    first_sharing = int((working.shares == 1).sum()) + 1

    def cells(row: WorkingRow | None) -> list[Cell]:
        """Return the four cells of a row. None stands for the rows that are left out."""
        if row is None:
            # This line takes one of the `room` lines, so room − 1 rows are shown.
            return ["⋮", f"{len(listed) - room + 1:,} more" if by_name else "", "", ""]
        if by_name:
            lead = name_text(row.name)
        else:
            lead = str(row.rank) if row.share == 1 else f"={first_sharing}"
        distance = distance_text(row.distance, working.rule.p)
        return [lead, target_cell(row.target), distance, vote_text(working, row)]

    names = working.task.names
    name_heading = names.id or names.row
    header = [name_heading if by_name else "", names.label, "distance", votes_heading(working)]
    if not by_name and working.rule.power:  # Weighted votes need room, so shorten "distance".
        header[2] = "d"
    elif not by_name and not working.shared:  # Every vote is 1, so drop the column of votes.
        header.pop()
    # The rank of the voter on each line of the table. A row that does not vote has no rank.
    ranks = {line: row.rank for line, row in enumerate(rows) if row and row.rank}
    # `working.deciding` counts the voters that are left after the tie rule.
    dropped = [line for line, rank in ranks.items() if rank > working.deciding]
    lines = [cells(row)[: len(header)] for row in rows]
    strong = list(ranks) if every_row else []
    return CardTable(header, lines, align="rlrr", strong=strong, faint=dropped, size=size)
