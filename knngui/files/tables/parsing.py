"""Parses columns of a table: at once where many rows are regular, and else cell by cell."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

import numpy as np

from knngui.table.errors import DecimalsInDoubt, quoted
from knngui.table.cells import bare
from knngui.files.tables.formats.rows import Rows
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.notation import Ambiguous
from knngui.files.tables.spellings import Parsed, Spellings, concatenated, spellings
from knngui.model.arrays import Floats
from knngui.model.chunks import slices
from knngui.model.interrupt import report
from knngui.model.threads import side_by_side
from knngui.scene.base import MAX_COORDINATE

_FEW_CELLS = 100_000
"""So many are read one by one in less time than it takes to import the compiled parser."""


def parse(table: Cells, numeric: Sequence[int], textual: Sequence[int] = ()) -> Parsed:
    """Some columns as numbers, shape (n, len(numeric)), and others as text, by their places.

    A number is NaN where it is missing, unreadable or too large.
    """
    n, width, code = len(table), len(table.header), bare(table.options.missing)
    numbers, at_once = np.empty((n, len(numeric))), None
    if n * width > _FEW_CELLS:
        from knngui.files.tables.regular import regular_parser

        at_once = regular_parser(table, numeric, textual)
    # The compiled parser pays for each column of each block, so wide tables get larger blocks.
    step = _FEW_CELLS * min(1 + width // 50, 10) // width

    def fill(share: slice) -> list[dict[int, Spellings]]:
        own_rows, own_numbers, texts = table.rows.part(share), numbers[share], []
        for part in slices(len(own_rows), step):
            if share.start == 0:
                report(part.start / share.stop)
            rows, block = own_rows.part(part), own_numbers[part]
            block[:], cells = (at_once and at_once(rows)) or _by_cell(table, rows, numeric, textual)
            _blank_out(block, code)
            texts.append(cells)
        return texts

    # Only the compiled parser gains by a second thread.
    shares = slices(n, (n + 1) // 2 if at_once else n)
    blocks = [*chain(*side_by_side(*(partial(fill, share) for share in shares)))]
    return numbers, {at: concatenated(cells[at] for cells in blocks) for at in textual}


def _blank_out(numbers: Floats, code: float | None) -> None:
    """Put NaN for those that are too large, or are the user's code for a missing value."""
    if not -MAX_COORDINATE <= numbers.min(initial=0) <= numbers.max(initial=0) <= MAX_COORDINATE:
        numbers[np.abs(numbers) > MAX_COORDINATE] = np.nan
    if code is not None:
        numbers[numbers == code] = np.nan


def _by_cell(table: Cells, rows: Rows, numeric: Sequence[int], textual: Sequence[int]) -> Parsed:
    width = len(table.header)
    every = [*chain.from_iterable(map(table.fitted, rows))]
    numbers = np.empty((len(rows), len(numeric)))
    for place, at in enumerate(numeric):
        cells = every[at::width]
        try:
            numbers[:, place] = table.columns[at].notation.read(cells)
        except Ambiguous as doubt:
            (cell,) = doubt.args
            raise DecimalsInDoubt(
                f"On line {rows.lines[cells.index(cell)]}, {quoted(cell.strip())} "
                f"in {table.columns[at].mention} may mean thousands or decimals. "
                "Choose the decimal mark."
            ) from doubt
    return numbers, {at: spellings(every[at::width]) for at in textual}
