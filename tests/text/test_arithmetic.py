"""A distance's arithmetic, as text and as LaTeX."""

import math

import numpy as np
import pytest

from knngui.model import distances
from knngui.text.arithmetic import distance_formula


@pytest.mark.parametrize(
    ("point", "p", "text", "latex"),
    [
        ([-2], 2, "|1 + 2| = 3", "|1 + 2| = 3"),
        ([4, -3], 1, "3 + 4 = 7", "3 + 4 = 7"),
        ([4, -3], 2, "√(3² + 4²) = 5", r"\sqrt{3^2 + 4^2} = 5"),
        ([4, -3], math.inf, "max(3, 4) = 4", r"\max(3, 4) = 4"),
        ([2, -3], 0.5, "(1^0.5 + 4^0.5)^(1/0.5) = 9", "(1^{0.5} + 4^{0.5})^{1/0.5} = 9"),
        ([1, -3], 0, "gaps in (0, 4) = 1", "gaps in }(0, 4) = 1"),
    ],
)
def test_each_metric(point, p, text, latex):
    query = np.ones(len(point))
    formula = distance_formula(query, np.array(point), p, distances([query], [point], p)[0, 0])
    assert formula.text.endswith(text)
    assert formula.latex.endswith(latex)
