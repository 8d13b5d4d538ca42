import math
import subprocess
import sys

import pytest

from knngui.commands.arguments import UsageError, parse
from knngui.table.queries import typed_point
from knngui.table.typed_numbers import typed_number
from knngui.table.typed_rows import cells_of

XY = "x", "y"
SPELLINGS = {"0.5": 0.5, "0,5": 0.5, "1/2": 0.5, "½": 0.5, "1½": 1.5, "¾": 0.75, "2E-3": 0.002}
SPELLINGS |= {"1,5/3": 0.5, "1,250": 1.25, "1,234.5": 1234.5, "+3": 3, "3,": 3}


@pytest.mark.parametrize(("text", "value"), SPELLINGS.items())
def test_a_number_is_read_alike_wherever_it_is_typed(text, value):
    assert typed_number(f" {text} ") == value
    assert typed_point(f"{text}; −{text.lstrip('+')}", XY).tolist() == [value, -value]
    assert parse(["-p", text]).p == value
    assert typed_number(cells_of(f"{text}; 7; A", axes=2)[0]) == value


@pytest.mark.parametrize("text", ["", "a", "nan", "1/0", "1/", "1/2/3", "4 cm", "(12)", "½½"])
def test_what_is_no_number_is_refused_everywhere(text):
    with pytest.raises(ValueError, match="not a number"):
        typed_number(text)
    with pytest.raises(ValueError, match="y must be a number, not"):
        typed_point(f"1;{text}", XY)
    with pytest.raises(UsageError, match="p must be a number"):
        parse(["-p", text])


@pytest.mark.parametrize("text", ["inf", "∞", "+Infinity"])
def test_infinity_is_a_p_but_no_coordinate(text):
    assert parse(["-p", text]).p == math.inf
    with pytest.raises(ValueError, match="x must be a number within"):
        typed_point(f"{text}, 1", XY)


def test_a_comma_sets_off_thousands_in_a_whole_number():
    assert typed_number("10,000", whole=True) == 10_000
    assert parse(["-k", "1,000"]).k == 1_000


def test_a_comma_beside_a_decimal_point_parts_two_cells_of_a_row():
    assert cells_of("1,234.5 2", axes=2) == ["1", "234.5", "2"]


def test_reading_a_typed_number_loads_neither_the_table_reader_nor_numpy():
    code = "import sys, knngui.table.typed_numbers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not [name for name in loaded if name.startswith("knngui.files")]
    assert "numpy" not in loaded


@pytest.mark.parametrize(
    ("text", "square"),
    [
        ("sqrt(6)", 6),
        ("√6", 6),
        ("Sqrt 6", 6),
        ("1/√2", 1 / 2),
        ("√3/2", 3 / 4),
        ("2√3", 12),
        ("2*sqrt(3)", 12),
        ("sqrt(2/3)", 2 / 3),
        ("√(0,5)", 1 / 2),
        ("sqrt(2)/sqrt(3)", 2 / 3),
    ],
)
def test_a_square_root_is_read(text, square):
    assert typed_number(text) == pytest.approx(math.sqrt(square), rel=1e-15)
    assert typed_number(f"−{text}") == -typed_number(text)


@pytest.mark.parametrize("text", ["√", "sqrt()", "sqrt(6", "√√6", "1/√0", "1/2√3", "0√inf", "a√2"])
def test_a_broken_or_unclear_root_is_refused(text):
    with pytest.raises(ValueError, match="not a number"):
        typed_number(text)


def test_the_root_of_a_negative_number_is_refused():
    with pytest.raises(ValueError, match="negative number has no square root"):
        typed_number("sqrt(-1)")
