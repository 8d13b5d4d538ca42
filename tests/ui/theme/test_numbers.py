import pytest
from PySide6.QtCore import QTextBoundaryFinder

from knngui.ui.theme.numbers import number, ordinal, typed, unbroken, with_spread


@pytest.mark.parametrize(
    ("value", "spread", "text"),
    [
        (3.5612, 0.0791, "3.56 ± 0.08"),
        (0.0581, 0.0132, "0.058 ± 0.013"),
        (0.000512, 0.000031, "0.00051 ± 0.00003"),
        (2.53e29, 7.5e27, "2.5×10²⁹ ± 3%"),
        (1.0, 1e-17, "1 ± 0"),
        (0.0, 0.0, "0 ± 0"),
    ],
)
def test_a_figure_shows_only_the_digits_that_are_known(value, spread, text):
    assert with_spread(value, spread) == text


@pytest.mark.parametrize("write", [number, typed])
def test_infinity_keeps_its_sign(write):
    assert [write(float("inf")), write(float("-inf"))] == ["∞", "−∞"]


def test_ordinals():
    assert [ordinal(k) for k in (1, 2, 11, 23, 112)] == ["1st", "2nd", "11th", "23rd", "112th"]


@pytest.mark.parametrize(
    "formula", ["P(y|x)", "P(y | x)", "k = n/2", "min(θ, 1 − θ)", "1-NN", "12 ± 1%", "0.55 ÷ √d"]
)
def test_a_line_never_breaks_inside_a_formula(qapp, formula):
    finder = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Line, unbroken(f"so {formula}"))
    breaks = list(iter(finder.toNextBoundary, -1))
    assert breaks == [3, len(finder.string())]
