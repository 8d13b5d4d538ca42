"""The arithmetic behind a query's distances: how each axis is scaled, and each voter's sum."""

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
    """The same mathematics as plain `text`, and for LaTeX's math mode."""

    text: str
    latex: str


def distance_formula(
    query: Floats, point: Floats, p: float, distance: float, words: WordColumns = NO_WORDS
) -> MathText:
    """Such as √(1² + 1²) = 1.41421, for a query and a point (d,)."""
    gaps = [f"{gap:.6g}" for gap in words.gaps(np.subtract(query, point, dtype=float))]
    bases = [f"({gap})" if "e" in gap else gap for gap in gaps]
    if p == 0:
        text = f"the count of non-zero gaps in ({', '.join(gaps)})"
        latex = rf"\mbox{{the count of non-zero gaps in }}({', '.join(gaps)})"
    elif len(gaps) == 1 and not words.places:
        text = latex = f"|{query[0]:.6g} {_minus(point[0])}|"
    elif p == 1:
        text = latex = " + ".join(gaps)
    elif p == 2:
        text = f"√({' + '.join(f'{base}²' for base in bases)})"
        squares = " + ".join(f"{base}^2" for base in bases)
        latex = rf"\sqrt{{{squares}}}"
        if len(squares) > _LONGEST_UNBROKEN:  # A line cannot break under a root sign.
            latex = f"({squares})^{{1/2}}"
    elif p == math.inf:
        text = f"max({', '.join(gaps)})"
        latex = "\\" + text
    else:
        text = f"({' + '.join(f'{base}^{p:g}' for base in bases)})^(1/{p:g})"
        divisor = f"({p:g})" if "e" in f"{p:g}" else f"{p:g}"
        latex = f"({' + '.join(f'{base}^{{{p:g}}}' for base in bases)})^{{1/{divisor}}}"
    if len(", ".join(gaps)) > _LONGEST_UNBROKEN / 2:
        latex = latex.replace(", ", r",\allowbreak ")
    return MathText(f"{text} = {distance:.6g}", maths(f"{latex} = {distance:.6g}"))


def scaling_sentences(working: Working) -> list[str]:
    """Each axis's centre and unit, or else its factor."""
    assert working.scales is not None, "only a scaled task has units"
    units = working.task.units
    columns = zip(working.task.names.columns, *working.scales, strict=True)
    axes = [axis for place, axis in enumerate(columns) if place not in working.task.words]
    if units in _MEANINGS:
        each = "number" if working.task.words else "coordinate"
        said = [f"Each {each} is scaled: {_MEANINGS[units]}."]
        said += [
            f"Scaled {name} = ({name} {_minus(zero)}) / {unit:.6g}" for name, zero, unit in axes
        ]
    else:
        said = [f"Scaled {name} = {name} × {1 / unit:.6g}" for name, _, unit in axes]
    return said


def cosine_sentences(working: Working) -> list[str]:
    """How rows are scaled for the cosine, and what becomes of words and of a length of 0."""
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
    return f"{'+' if value < 0 else '−'} {abs(value):.6g}"
