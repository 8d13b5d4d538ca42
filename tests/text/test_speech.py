"""Signs, tables and formulas in words."""

import pytest

from knngui.text.speech import MOST_ROWS, latex_in_words, rows_in_words, signs_in_words


@pytest.mark.parametrize(
    ("latex", "words"),
    [
        (r"\ell^d = k/n", "ell to the power d equals k over n"),
        (r"x^{1/d} + 1", "x to the power 1 over d, plus 1"),
        (r"\frac{\pi}{\Gamma}", "the fraction pi, over capital gamma, end of fraction"),
        (r"\sqrt{3^2 + 4^2}", "the square root of 3 squared plus 4 squared, end of root"),
        (
            r"\sum_i |x_i - x'_i|^p",
            "the sum over i of the absolute value of x sub i minus x prime sub i, "
            "end of absolute value, to the power p",
        ),
        (
            r"h^* = \arg\max_y P(y|x)",
            "h star equals arg max over y of P open bracket y given x close bracket",
        ),
        (
            "P(y|x) P(x|y)",
            "P open bracket y given x close bracket P open bracket x given y close bracket",
        ),
        (r"\sum_{i=1}^n \text{gap}_i", "the sum from i equals 1 to n of gap sub i"),
        (r"\hat y \oplus \binom{n}{k}", "y hat circled plus open bracket n choose k close bracket"),
        (r"\left( x^", r"\left( x^"),
    ],
)
def test_a_formula_is_said_in_words(latex, words):
    assert latex_in_words(latex) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("d = √(3² + x₁²) = 5", "d = the square root of 3 squared + x 1 squared, end of root, = 5"),
        ("|11 − 10| = 1", "the absolute value of 11 minus 10, = 1"),
        ("ℓ = (3/5)^4", "ell = (3/5), all to the power 4"),
        ("2 × 10⁻³, p = ∞.", "2 times 10 to the power minus 3, p = infinity."),
        ("P(y|x) and P(x|y), at 0.5 or .5", "P(y|x) and P(x|y), at 0.5 or .5"),
    ],
)
def test_signs_that_a_screen_reader_would_skip_become_words(text, words):
    assert signs_in_words(text) == words


def test_each_cell_comes_after_its_title_and_a_long_table_says_that_it_goes_on():
    lines = rows_in_words(["#", "x", "vote"], [["1", "7", ""]] * 1000)
    assert lines == ["number 1, x is 7"] * MOST_ROWS + ["The table has 1,000 rows in all"]
