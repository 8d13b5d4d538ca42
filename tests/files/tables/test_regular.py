"""The compiled parser gives what reading cell by cell gives, or else declines."""

import random
import subprocess
import sys

import numpy as np
import pytest

from knngui.table.errors import FileError
from knngui.files.tables.layout.cells import pasted_cells
from knngui.files.tables.parsing import _by_cell
from knngui.files.tables.regular import regular_parser
from tests.files.tables.reader import written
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


def stripped(cells):
    return [cells.different[place].strip() for place in cells.places]


def compiled(table):
    """Whether the compiled parser took the table. If so, it gave the plain answer."""
    numeric = [column.index for column in table.columns if column.numeric]
    textual = [column.index for column in table.columns if not column.numeric]
    parser = regular_parser(table, numeric, textual)
    if not (found := parser and parser(table.rows)):
        return False
    (numbers, texts), (plain, cells) = found, _by_cell(table, table.rows, numeric, textual)
    assert np.array_equal(*np.nan_to_num([numbers, plain], nan=-7, posinf=-7, neginf=-7))
    for at in textual:
        assert stripped(texts[at]) == stripped(cells[at])
    return True


def test_every_form_of_a_table():
    texts = [text for text in NAMED.values() if isinstance(text, str)]
    assert sum(compiled(pasted_cells(text)) for text in texts) > len(texts) / 2


@pytest.mark.parametrize(("separator", "mark"), [",.", ";,", ";.", "\t,", " ."])
def test_odd_cells_among_regular_ones(separator, mark):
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
    assert 50 < taken < 290


@pytest.mark.parametrize(
    "row", ["1.5,NA,a", '"1.5",2,"a,b"', "1,5;2;a", "  1.5  2   a ", '1.5 2 "a b"', "1.5\t\ta"]
)
def test_the_usual_dialects_are_regular(row):
    assert compiled(pasted_cells(f"{row}\n{row.replace('1', '3')}\n" * 5))


def test_a_small_table_does_not_wait_for_the_import(tmp_path):
    code = (
        "import sys; from knngui.cli import main; main(['report', sys.argv[1], '-k', '1']); "
        "sys.exit('pyarrow' in sys.modules)"
    )
    for copies, imported in (2, False), (20_000, True):
        path = written(tmp_path, "1.5,2,a\n3.5,4,b\n" * copies)
        ran = subprocess.run([sys.executable, "-c", code, path], capture_output=True)
        assert (ran.returncode, ran.stderr) == (imported, b"")
