"""Parses columns of a table: by NumPy where a block of rows is regular, and else cell by cell."""

from collections.abc import Sequence
from itertools import chain, groupby
from typing import Any

import numpy as np

from knngui.files.errors import DecimalsInDoubt, quoted
from knngui.files.tables.cells import bare
from knngui.files.tables.notation import Ambiguous
from knngui.files.tables.separators import STORED, splitter
from knngui.files.tables.table import Table
from knngui.model.arrays import Floats
from knngui.model.interrupt import checkpoint, report
from knngui.scene.base import MAX_COORDINATE

Parsed = tuple[Floats, dict[int, list[str]]]

_BLOCK_CELLS = 100_000


def parse(table: Table, numeric: Sequence[int], textual: Sequence[int] = ()) -> Parsed:
    """Some columns as numbers, shape (n, len(numeric)), and others as text, by their places.

    A number is NaN where it is missing, unreadable or too large.
    """
    numbers = np.empty((len(table), len(numeric)))
    texts: dict[int, list[str]] = {at: [] for at in textual}
    regular, code = _Regular(table, numeric, textual), bare(table.options.missing)
    step = max(1, _BLOCK_CELLS // len(table.header))
    for start in range(0, len(table), step):
        checkpoint()
        report(start / len(table))
        part = slice(start, start + step)
        block, cells = regular.parse(table.rows.records[part]) or _by_cell(table, part, numeric)
        if not -MAX_COORDINATE <= block.min(initial=0) <= block.max(initial=0) <= MAX_COORDINATE:
            block[np.abs(block) > MAX_COORDINATE] = np.nan
        if code is not None:
            block[block == code] = np.nan
        numbers[part] = block
        for at in textual:
            texts[at] += cells[at]
    return numbers, texts


class _Regular:
    """Reads a block with NumPy's parser, if that is sure to give what `_by_cell` would."""

    def __init__(self, table: Table, numeric: Sequence[int], textual: Sequence[int]) -> None:
        self._separator = separator = table.rows.separator
        self._usable = table.rows.split is splitter(separator) and separator != "|"
        self._decimals = {
            mark: all(table.columns[at].notation.thousands[mark] is False for at in numeric)
            for mark in ".,"
        }
        kinds = dict.fromkeys(range(len(table.header)), "U1")  # U1 is for what is not wanted.
        kinds |= dict.fromkeys(numeric, "f8") | dict.fromkeys(textual, "O")
        # Each run of numbers is one field. Each text has its own, named by its column.
        runs = groupby(kinds, key=lambda at: (kinds[at], kinds[at] == "O" and at))
        self._fields = [(str(ats[0]), kinds[ats[0]], (len(ats),)) for _, (*ats,) in runs]
        self._order = None if sorted(numeric) == numeric else np.argsort(np.argsort(numeric))

    def parse(self, records: list[str]) -> Parsed | None:
        text, separator = "\n".join(records), self._separator
        if '"' in text and (text.count('"') % 2 or (separator != " " and ' "' in text)):
            return None
        points = "." in text
        commas = not points and separator != "," and self._decimals[","] and "," in text
        if not self._usable or (points and not self._decimals["."]):
            return None
        whole = not (points or commas)  # Whole numbers parse twice as fast.
        try:
            found: Any = np.loadtxt(
                text.replace(",", ".").split("\n") if commas else records,
                [(n, "i8" if whole and k == "f8" else k, s) for n, k, s in self._fields],
                delimiter=None if separator == " " else separator,
                quotechar=None if separator == STORED else '"',
                comments=None,
                ndmin=1,
            )
        except ValueError:
            return None
        if len(found) != len(records):
            return None
        runs = [found[name] for name, kind, _ in self._fields if kind == "f8"]
        numbers = np.hstack([np.empty((len(found), 0)), *runs])
        texts = {int(n): found[n][:, 0].tolist() for n, kind, _ in self._fields if kind == "O"}
        if commas:
            texts = {at: [cell.replace(".", ",") for cell in texts[at]] for at in texts}
        return numbers if self._order is None else numbers[:, self._order], texts


def _by_cell(table: Table, part: slice, numeric: Sequence[int]) -> Parsed:
    width = len(table.header)
    rows = map(table.rows.split, table.rows.records[part])
    every = [*chain.from_iterable(row if len(row) == width else table.fitted(row) for row in rows)]
    cells = {at: every[at::width] for at in range(width)}
    numbers = np.empty((len(every) // width, len(numeric)))
    for place, at in enumerate(numeric):
        try:
            numbers[:, place] = table.columns[at].notation.read(cells[at])
        except Ambiguous as doubt:
            (cell,) = doubt.args
            raise DecimalsInDoubt(
                f"On line {table.rows.lines[part][cells[at].index(cell)]}, {quoted(cell.strip())} "
                f"in {table.columns[at].mention} may mean thousands or decimals. "
                "Choose the decimal mark."
            ) from doubt
    return numbers, cells
