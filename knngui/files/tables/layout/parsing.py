"""Splits rows into columns: with NumPy where a block of rows is regular, and else cell by cell."""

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
"""Gives a row a cell for each column."""
Block = list[Floats | Sequence[str]]
"""Each column of some rows, as numbers or as texts."""

_CELLS_IN_A_BLOCK = 100_000


class Plain(NamedTuple):
    """How a column writes its numbers, if they have no unit and no mark of thousands."""

    mark: str
    """The decimal mark."""
    has_gaps: bool
    is_whole: bool


def parse(
    rows: Rows, width: int, fit: Fit, plain: Mapping[int, Plain]
) -> list[Spellings | Numbers]:
    """All the columns of some rows. The `plain` ones come as numbers, unless a cell is odd."""
    types = [_type_for(plain.get(at)) for at in range(width)]
    texts: dict[int, list[Spellings]] = {at: [] for at in range(width) if at not in plain}
    blocks, odd = [], set()
    # Each column of each block has a cost of its own, so a wide table gets larger blocks.
    for part in slices(len(rows), _CELLS_IN_A_BLOCK * min(1 + width // 100, 5) // width):
        report(part.start / len(rows))
        some = rows.part(part)
        block = regular_block(some, types) or block_by_cell(some, width, fit)
        numbers = np.zeros((len(plain), len(some)))
        for place, (at, how) in enumerate(plain.items()):
            try:
                numbers[place] = _plain_numbers(block[at], how.mark)
            except ValueError:
                odd.add(at)
        numbers[(numbers > MAX_COORDINATE) | (numbers < -MAX_COORDINATE)] = nan
        blocks.append(narrowest(numbers))
        for at, parts in texts.items():
            parts.append(spellings(list(block[at])))
    if odd:  # These columns must keep their texts after all.
        return parse(rows, width, fit, {at: how for at, how in plain.items() if at not in odd})
    found: dict[int, Spellings | Numbers] = {at: concatenated(each) for at, each in texts.items()}
    for place, at in enumerate(plain):
        found[at] = narrowest(np.concatenate([each[place] for each in blocks]))
    return [found[at] for at in range(width)]


def _type_for(how: Plain | None) -> type:
    """The type as which NumPy is to read a column. It knows neither gaps nor decimal commas."""
    if how is None or how.has_gaps or how.mark != ".":
        return object
    return int if how.is_whole else float  # NumPy reads whole numbers four times as fast.


def regular_block(rows: Rows, types: Sequence[type]) -> Block | None:
    """The columns as NumPy reads them, or None unless it surely splits them as `rows` does."""
    separator = rows.separator
    if set(types) == {object} or rows.split is not splitter(separator) or separator == "|":
        return None
    text = rows.joined()
    quote = '"' if b'"' in text and separator != STORED else None
    if quote and separator == " ":
        return None
    runs = [(kind, len(list(run))) for kind, run in groupby(types)]
    fields = [(str(at), kind, (count,)) for at, (kind, count) in enumerate(runs)]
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
    block: Block = [each.tolist() if each.dtype == object else each for each in columns]
    # The two ways differ on stray quotes, which end up in a cell or swallow a line end.
    said = "".join("".join(each) for each in block if isinstance(each, list)) if quote else ""
    return None if len(records) != len(rows) or '"' in said or "\n" in said else block


def block_by_cell(rows: Rows, width: int, fit: Fit) -> Block:
    """The columns of any rows, as texts."""
    cells = list(chain.from_iterable(map(fit, rows)))
    return [cells[at::width] for at in range(width)]


def _plain_numbers(cells: Floats | Sequence[str], mark: str) -> Floats | list[float]:
    """The values of plain numbers and gaps. Any other cell raises `ValueError`."""
    if isinstance(cells, np.ndarray):
        return cells
    said = "".join(cells)
    if "_" in said or (mark == "," and "." in said):  # Python would read 1_0 as ten.
        raise ValueError("a cell is no plain number")
    return [nan if is_missing(cell) else float(cell.replace(mark, ".")) for cell in cells]
