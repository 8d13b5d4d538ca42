"""Hands rows to Arrow's compiled parser, where it is sure to read them as the plain one would."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as arrow
from pyarrow import csv

from knngui.table.cells import MISSING
from knngui.files.tables.formats.rows import Rows
from knngui.files.tables.formats.separators import STORED, splitter
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.spellings import Parsed, Spellings
from knngui.model.arrays import Floats

_WORDS = arrow.dictionary(arrow.int32(), arrow.string())
_NO_MARK = "\x01"


def regular_parser(
    table: Cells, numeric: Sequence[int], textual: Sequence[int]
) -> Callable[[Rows], Parsed | None] | None:
    """It gives the numbers and the texts of some rows, or None if a row or a cell is odd."""
    separator = table.rows.separator
    if table.rows.split is not splitter(separator) or separator == "|":
        return None
    names = [str(at) for at in range(len(table.header))]
    types = {names[at]: arrow.float64() for at in numeric} | {names[at]: _WORDS for at in textual}
    converting = csv.ConvertOptions(
        check_utf8=False,
        column_types=types,
        include_columns=[*types],
        null_values=[*MISSING, table.options.missing],
        decimal_point=_decimal_mark(table, numeric),
    )

    def parse(rows: Rows) -> Parsed | None:
        text = _single_spaced(rows.joined()) if separator == " " else rows.joined()
        if text is None:
            return None
        quote = '"' if separator != STORED and b'"' in text else False
        try:
            (batch,) = csv.read_csv(
                arrow.BufferReader(text),
                csv.ReadOptions(use_threads=False, block_size=len(text), column_names=names),
                csv.ParseOptions(delimiter=separator, quote_char=quote),
                converting,
            ).to_batches()
        except ValueError:
            return None
        texts = {at: _spellings(batch[names[at]]) for at in textual}
        # The two differ on stray quotes, which end up in a cell or swallow a line end.
        said = "".join(cell for each in texts.values() for cell in each.different)
        if len(batch) != len(rows) or '"' in said or "\n" in said:
            return None
        return _numbers(batch, len(numeric)), texts

    return parse


def _single_spaced(text: bytes) -> bytes | None:
    """Columns that were aligned with spaces and tabs; None unless quotes hold whole cells."""
    codes = np.frombuffer(text.replace(b"\t", b" "), np.uint8)
    spaces, breaks = codes == ord(" "), codes == ord("\n")
    spare = spaces & np.roll(spaces | breaks, 1)
    aligned = spare.any() or (spaces[:-1] & breaks[1:]).any() or b"\t" in text
    if b'"' in text:
        quotes = np.flatnonzero(codes == ord('"'))
        outside = np.r_[quotes[::2] - 1, quotes[1::2] + 1]
        return None if aligned or not (spaces | breaks)[outside].all() else text
    return codes[~spare].tobytes().replace(b" \n", b"\n") if aligned else text


def _decimal_mark(table: Cells, numeric: Sequence[int]) -> str:
    """The one that is in no column a mark of thousands, or in doubt."""
    columns = [table.columns[at] for at in numeric]
    sure = [m for m in ".," if all(c.notation.thousands[m] is False for c in columns)]
    return sure[0] if sure else _NO_MARK


def _numbers(batch: arrow.RecordBatch, count: int) -> Floats:
    if not count:
        return np.empty((len(batch), 0))
    numbers: Floats = (
        batch.select(range(count)).to_tensor(null_to_nan=True, row_major=False).to_numpy()
    )
    return numbers


def _spellings(words: arrow.DictionaryArray) -> Spellings:
    places = np.from_dlpack(words.indices)  # `to_numpy` would import pandas, if it is there.
    return Spellings(words.dictionary.to_pylist(), places.astype(np.intp))
