"""A large table is read in blocks by NumPy, and gives what reading cell by cell gives."""

import random

import numpy as np
import pytest

from knngui.files.tables.layout import columns, parsing
from knngui.files.tables.layout.cells import pasted_cells
from knngui.table.errors import FileError
from tests.files.tables.test_forms import NAMED

ODD = (
    *("", " ", "NA", " NA", "?", "nan", "-inf", "1e400", "+3", "1.", ".5", "1,", ",5", "1_0"),
    *(
        "0x1F",
        "1,234",
        "1.234",
        " 7 ",
        "7\t",
        "1e",
        "1E+2",
        "−2",
        "٣",
        "2 cm",
        "é",
        "a b",
        "a  b",
        "a\u00a0b",
    ),
    *('"4"', '""', '"a', 'a"', '"a"b', '"a""b"', ' "a"', '"a,b"', '"a b"', '"a\nb"', "\0", "#"),
)


@pytest.fixture
def compiled(monkeypatch):
    """Reads cells as a small table and as a large one. It tells whether NumPy took the large."""
    taken, regular_block = [], parsing.regular_block

    def watched(*arguments):
        taken.append(regular_block(*arguments))
        return taken[-1]

    def compare(cells):
        small = columns.typed_columns(cells)
        with monkeypatch.context() as patch:
            patch.setattr(columns, "FEW_CELLS", 0)
            # A sample of the first row alone misses every odd cell, as a real sample may.
            patch.setattr(columns, "spread", lambda count, most: [0])
            patch.setattr(parsing, "regular_block", watched)
            taken.clear()
            large = columns.typed_columns(cells)
        for plain, quick in zip(small, large, strict=True):
            assert (quick.kind, quick.words) == (plain.kind, plain.words)
            assert np.array_equal(quick.values, plain.values, equal_nan=True)
        return taken[0] is not None

    return compare


def test_every_form_of_a_table(compiled):
    texts = [text for text in NAMED.values() if isinstance(text, str)]
    assert sum(compiled(pasted_cells(text)) for text in texts) > len(texts) / 2


@pytest.mark.parametrize(("separator", "mark"), [",.", ";,", ";.", "\t,", " ."])
def test_odd_cells_among_regular_ones(compiled, separator, mark):
    chance, taken = random.Random(0), 0
    for _ in range(300):
        rows = [[f"{i}{mark}5", f"{i * 7 % 5}", "ab"[i % 2]] for i in range(9)]
        for _ in range(chance.randint(1, 2)):
            chance.choice(rows[1:])[chance.randrange(3)] = chance.choice(ODD)
        try:
            table = pasted_cells("\n".join(map(separator.join, rows)))
        except FileError:
            continue
        taken += compiled(table)
    assert 20 < taken < 290


@pytest.mark.parametrize(
    "row", ["1.5,NA,a", '"1.5",2,"a,b"', "1,5;2;a", "  1.5  2   a ", "1.5\t\ta"]
)
def test_the_usual_dialects_are_regular(compiled, row):
    assert compiled(pasted_cells(f"{row}\n{row.replace('1', '3')}\n" * 5))


def test_a_large_table_of_bytes_takes_a_byte_for_each_cell():
    rows = "".join(f"a,{at % 256},{at % 7},b\n" for at in range(20_000))
    assert [each.values.dtype for each in pasted_cells(rows).table.columns[1:3]] == [np.uint8] * 2
