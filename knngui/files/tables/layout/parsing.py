"""Splits rows into columns, one block of rows at a time.

NumPy reads a *regular* block, in which every row has the same number of cells. Any other block is
read cell by cell, which is slower. A *plain* column holds only simple numbers, so its texts are not
kept. Any other column becomes `Spellings`, which hold each different text once. A *place* is a
column's index.
"""

import io
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, groupby
from math import nan
from typing import NamedTuple

import numpy as np

from knngui.files.tables.formats.rows import Rows
from knngui.files.tables.formats.separators import STORED, splitter
from knngui.model.arrays import Floats
from knngui.model.chunks import slices
from knngui.model.interrupt import report
from knngui.table.cells import is_missing
from knngui.table.column import Numbers, narrowest
from knngui.table.limits import MAX_COORDINATE
from knngui.table.spellings import Spellings, concatenated, spellings

Fit = Callable[[list[str]], list[str]]
"""A function that gives a row a cell for each column."""
Block = list[Floats | Sequence[str]]
"""Each column of some rows, as numbers or as texts."""

_CELLS_IN_A_BLOCK = 100_000


class Plain(NamedTuple):
    """The style of a plain column, whose numbers have no unit and no mark of thousands."""

    mark: str
    """The decimal mark."""
    has_gaps: bool
    """Whether any value is missing."""
    is_whole: bool


def parse(
    rows: Rows, width: int, fit: Fit, plain: Mapping[int, Plain]
) -> list[Spellings | Numbers]:
    """Split rows into `width` columns of texts, but read the `plain` columns as numbers.

    A plain column that turns out to have an odd cell, such as "4 cm", comes as texts after all.
    """
    types = [_type_for(plain.get(place)) for place in range(width)]
    texts: dict[int, list[Spellings]] = {place: [] for place in range(width) if place not in plain}
    blocks = []
    odd = set()
    # Each column of each block takes some time of its own. So a wide table gets larger blocks: one
    # more share of cells for every 100 columns, up to five shares.
    cells_in_a_block = _CELLS_IN_A_BLOCK * min(1 + width // 100, 5)
    for part in slices(len(rows), cells_in_a_block // width):
        report(part.start / len(rows))  # Move the progress bar.
        block_rows = rows.part(part)
        block = regular_block(block_rows, types) or block_by_cell(block_rows, width, fit)
        numbers = np.zeros((len(plain), len(block_rows)))
        for index, (place, style) in enumerate(plain.items()):
            try:
                numbers[index] = _plain_numbers(block[place], style.mark)
            except ValueError:
                odd.add(place)
        # A number that is too large for a table counts as missing.
        numbers[(numbers > MAX_COORDINATE) | (numbers < -MAX_COORDINATE)] = nan
        blocks.append(narrowest(numbers))
        for place, parts in texts.items():
            parts.append(spellings(list(block[place])))
    if odd:  # These columns must keep their texts after all.
        return parse(
            rows, width, fit, {place: style for place, style in plain.items() if place not in odd}
        )
    columns: dict[int, Spellings | Numbers] = {
        place: concatenated(parts) for place, parts in texts.items()
    }
    for index, place in enumerate(plain):
        columns[place] = narrowest(np.concatenate([numbers[index] for numbers in blocks]))
    return [columns[place] for place in range(width)]


def _type_for(style: Plain | None) -> type:
    """Return the type as which NumPy is to read a column.

    NumPy knows neither missing values nor decimal commas, so such a column is read as texts.
    """
    if style is None or style.has_gaps or style.mark != ".":
        return object
    return int if style.is_whole else float  # NumPy reads whole numbers four times as fast.


def regular_block(rows: Rows, types: Sequence[type]) -> Block | None:
    """Read the columns with NumPy, or return None unless it surely splits them as `rows` does."""
    separator = rows.separator
    # NumPy is no quicker if all the columns are texts. It also knows only the standard way to
    # split, and would not drop the bars at the ends of "| 1 | 2 |".
    if set(types) == {object} or rows.split is not splitter(separator) or separator == "|":
        return None
    text = rows.joined()
    # STORED separates cells that were split already, as a workbook's are. Quotes mean nothing then.
    quote = '"' if b'"' in text and separator != STORED else None
    if quote and separator == " ":
        return None
    # Neighbouring columns of one type share a field: int, int, float gives 2 ints and 1 float.
    runs = [(kind, len(list(run))) for kind, run in groupby(types)]
    fields = [(str(place), kind, (count,)) for place, (kind, count) in enumerate(runs)]
    try:
        records = np.loadtxt(
            io.BytesIO(text),
            np.dtype(fields),
            comments=None,
            delimiter=None if separator == " " else separator,
            quotechar=quote,
            encoding="utf-8",
            ndmin=1,
        )
    except ValueError:
        return None
    columns = [column for name, _, _ in fields for column in records[name].T]
    block: Block = [cells.tolist() if cells.dtype == object else cells for cells in columns]
    # NumPy and `rows` differ on stray quotes, which end up in a cell or swallow a line end.
    if len(records) != len(rows):
        return None
    if quote:
        all_text = "".join("".join(cells) for cells in block if isinstance(cells, list))
        if '"' in all_text or "\n" in all_text:
            return None
    return block


def block_by_cell(rows: Rows, width: int, fit: Fit) -> Block:
    """Split any rows into columns of texts, without NumPy."""
    cells = list(chain.from_iterable(map(fit, rows)))
    return [cells[place::width] for place in range(width)]


def _plain_numbers(cells: Floats | Sequence[str], mark: str) -> Floats | list[float]:
    """Return the values of plain numbers, with NaN if missing. Other cells raise `ValueError`."""
    if isinstance(cells, np.ndarray):
        return cells
    all_text = "".join(cells)
    if "_" in all_text or (mark == "," and "." in all_text):  # Python would read 1_0 as ten.
        raise ValueError("a cell is no plain number")
    return [nan if is_missing(cell) else float(cell.replace(mark, ".")) for cell in cells]
