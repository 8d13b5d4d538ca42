"""The arithmetic behind a query's distances: how each axis is scaled, and each voter's sum.

A *voter* is one of the query's k nearest neighbours, and a `Working` holds the voters and their
votes. A *gap* is the distance between the query and a point along one axis. For a column of *words*
(categories such as red and blue) it is 0 if they are equal, and otherwise 1.

The distance is (gap₁^p + gap₂^p + …)^(1/p). So p = 2 is the usual Euclidean distance, p = 1 is the
sum of the gaps, and p = ∞ is the largest gap. p = 0 counts the gaps that are not 0.
"""

import math
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.words import NO_WORDS, WordColumns
from knngui.model.knn.working import Working
from knngui.text.latex import maths

_LONGEST_UNBROKEN = 52
"""A part of a formula with more characters than this may be wider than a page."""
_MEANINGS = {
    "standardised": "subtract its mean, and divide by its standard deviation (with n, not n − 1)",
    "min–max scaled": "subtract its minimum, and divide by its range",
}
"""The words that explain each way to scale a column, by its name."""


class MathText(NamedTuple):
    """One piece of mathematics in two forms: as plain `text`, and for LaTeX's math mode."""

    text: str
    latex: str


def distance_formula(
    query: Floats, point: Floats, p: float, distance: float, words: WordColumns = NO_WORDS
) -> MathText:
    """Return the sum that gives the distance of a query and a point, each of shape (d,).

    An example is √(1² + 1²) = 1.41421. `words` tells which of the columns hold words.
    """
    gaps = [f"{gap:.6g}" for gap in words.gaps(np.subtract(query, point, dtype=float))]
    listed = ", ".join(gaps)
    if p == 0:
        text = f"the count of non-zero gaps in ({listed})"
        latex = rf"\mbox{{the count of non-zero gaps in }}({listed})"
    elif len(gaps) == 1 and not words.places:  # The only column holds numbers.
        text = latex = f"|{query[0]:.6g} {_minus(point[0])}|"
    elif p == 1:
        text = latex = " + ".join(gaps)
    elif p == 2:
        text, latex = _root_of_squares(gaps)
    elif p == math.inf:
        text = f"max({listed})"
        latex = rf"\max({listed})"
    else:
        text, latex = _root_of_powers(gaps, p)
    # LaTeX does not break a long formula after a comma unless it is told that it may.
    if len(listed) > _LONGEST_UNBROKEN / 2:
        latex = latex.replace(", ", r",\allowbreak ")
    return MathText(f"{text} = {distance:.6g}", maths(f"{latex} = {distance:.6g}"))


def _root_of_squares(gaps: list[str]) -> MathText:
    """Return the Euclidean distance as a formula in the gaps."""
    bases = [_bracketed(gap) for gap in gaps]
    text_sum = " + ".join(f"{base}²" for base in bases)
    latex_sum = " + ".join(f"{base}^2" for base in bases)
    if len(latex_sum) > _LONGEST_UNBROKEN:  # A line cannot break under a root sign.
        return MathText(f"√({text_sum})", f"({latex_sum})^{{1/2}}")
    return MathText(f"√({text_sum})", rf"\sqrt{{{latex_sum}}}")


def _root_of_powers(gaps: list[str], p: float) -> MathText:
    """Return the distance (gap₁^p + gap₂^p + …)^(1/p) as a formula, for any other p."""
    bases = [_bracketed(gap) for gap in gaps]
    power = f"{p:g}"
    text_sum = " + ".join(f"{base}^{power}" for base in bases)
    latex_sum = " + ".join(f"{base}^{{{power}}}" for base in bases)
    return MathText(f"({text_sum})^(1/{power})", f"({latex_sum})^{{1/{_bracketed(power)}}}")


def _bracketed(number: str) -> str:
    """Put a number such as 1e-07 in brackets, and return any other number as it is.

    LaTeX shows 2e-07 as 2 × 10⁻⁷. Without brackets, a power after it would be unclear.
    """
    return f"({number})" if "e" in number else number


def scaling_sentences(working: Working) -> list[str]:
    """Return the sentences on how each column of numbers is scaled.

    A scaled value is (value − centre) / unit. To standardise, for example, the centre is the
    column's mean and the unit is its standard deviation. If a column is only multiplied by a
    factor, the sentence gives just that factor.
    """
    assert working.scales is not None, "only a scaled task has units"
    task = working.task
    centres, units = working.scales
    columns = zip(task.names.columns, centres, units, strict=True)
    # `task.words` has the indices of the columns of words, and `task.units` names the scaling.
    axes = [axis for place, axis in enumerate(columns) if place not in task.words]
    if task.units not in _MEANINGS:
        return [f"Scaled {name} = {name} × {1 / unit:.6g}" for name, _, unit in axes]
    noun = "number" if task.words else "coordinate"
    sentences = [f"Each {noun} is scaled: {_MEANINGS[task.units]}."]
    for name, centre, unit in axes:
        sentences.append(f"Scaled {name} = ({name} {_minus(centre)}) / {unit:.6g}")
    return sentences


def cosine_sentences(working: Working) -> list[str]:
    """Return the sentences on how rows are scaled when they are compared by their cosine.

    The cosine similarity is the cosine of the angle between two rows, seen as vectors. Columns of
    words, and rows of length 0, have no angle, so they get a sentence of their own.
    """
    if working.task.words:  # Some columns hold words.
        said = ["Each row's numbers are divided by their length. Words have no part in the cosine."]
    else:
        said = ["Each row is divided by its length, so d = √(2 − 2 × cosine similarity)."]
    if any(math.isnan(working.similarity(row)) for row in working.voters()):
        said.append(
            "A row of length 0 has no direction, and so no cosine. It stays at 0, where its "
            "numbers are a distance of 1 from those of every row that has a length."
        )
    return said


def _minus(value: float) -> str:
    """Return the text that subtracts a value: "− 3" for 3, and "+ 3" for −3."""
    return f"{'+' if value < 0 else '−'} {abs(value):.6g}"
