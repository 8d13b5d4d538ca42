"""The arithmetic behind a query's distances: how each axis is scaled, and each voter's sum.

A "gap" is the distance between the query and a point along one axis. A `Working` holds one query's
neighbours and their votes.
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
    "standardised": "less its mean, over its standard deviation (with n, not n − 1)",
    "min–max scaled": "less its minimum, over its range",
}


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
    elif len(gaps) == 1 and not words.places:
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
    """Return the Minkowski distance for any other p as a formula in the gaps."""
    bases = [_bracketed(gap) for gap in gaps]
    power = f"{p:g}"
    text_sum = " + ".join(f"{base}^{power}" for base in bases)
    latex_sum = " + ".join(f"{base}^{{{power}}}" for base in bases)
    return MathText(f"({text_sum})^(1/{power})", f"({latex_sum})^{{1/{_bracketed(power)}}}")


def _bracketed(number: str) -> str:
    """Return a number such as 1e-07 in brackets, since it is a product. Others need none."""
    return f"({number})" if "e" in number else number


def scaling_sentences(working: Working) -> list[str]:
    """Return the sentences on how each column of numbers is scaled.

    They give the column's centre and unit, or else just the factor that it is multiplied by.
    """
    assert working.scales is not None, "only a scaled task has units"
    task = working.task
    centres, units = working.scales
    columns = zip(task.names.columns, centres, units, strict=True)
    axes = [axis for place, axis in enumerate(columns) if place not in task.words]
    if task.units not in _MEANINGS:
        return [f"Scaled {name} = {name} × {1 / unit:.6g}" for name, _, unit in axes]
    noun = "number" if task.words else "coordinate"
    sentences = [f"Each {noun} is scaled: {_MEANINGS[task.units]}."]
    for name, centre, unit in axes:
        sentences.append(f"Scaled {name} = ({name} {_minus(centre)}) / {unit:.6g}")
    return sentences


def cosine_sentences(working: Working) -> list[str]:
    """Return the sentences on how rows are scaled for the cosine, with words or a length of 0."""
    if working.task.words:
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
