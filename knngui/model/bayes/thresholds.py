"""Finds the places on a line where the best answer changes.

The search starts from a grid that holds every corner, and every place where the ratio of two
densities turns. Between two such places two densities cross once at most, so no crossing is
missed. The cells in which the answer changes are then cut ever finer.

A class that is a sum of several densities has turns of its own. For those, the grid also has 64
places to each standard deviation.
"""

import math
from collections.abc import Callable, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.bayes.densities import Density, Normal, Piecewise

_STEPS = 64
_PARTS, _ROUNDS = 256, 5
"""A cell in which the answer changes is cut into so many parts, so many times over."""
_TAIL = 2.0 ** np.arange(3, 24)
"""The tails are searched at these numbers of standard deviations, out to eight million."""

Evaluate = Callable[[Floats], tuple[Floats, Floats]]
"""Gives P(y|x) and log p(x) at some places."""


class AnswerChanges(NamedTuple):
    """The best answers (t + 1,), and the range (t, 2) in which each change may be made."""

    answers: Ints
    ranges: Floats


def corners(densities: Sequence[Density]) -> Floats:
    """The places where a density may bend or jump, in ascending order."""
    places = [each.places for each in densities if isinstance(each, Piecewise)]
    return np.unique(np.concatenate([np.empty(0), *places]))


def find_changes(densities: Sequence[Density], evaluate: Evaluate) -> AnswerChanges:
    """The fewest changes of answer that keep the answer a best one everywhere."""
    size = min(high - low for low, high in (each.reach(1) for each in densities))
    bends = corners(densities)
    margins = np.maximum(1e-13 * size, 4 * np.spacing(np.abs(bends)))

    def off_corners(xs: Floats) -> Floats:
        """Drop the places on a corner: a jump has two heights, and one place has no area."""
        kept: Floats = xs[(np.abs(xs[:, None] - bends) > margins / 2).all(axis=1)]
        return kept

    xs = off_corners(
        np.unique(np.concatenate([*_grids(densities), bends - margins, bends + margins]))
    )
    xs, leads = _beside_changes(xs, _leaders(*evaluate(xs)))
    answers, cells = _walk(leads)
    for _ in range(_ROUNDS):
        open_cells = np.unique(cells)
        finer = np.linspace(xs[open_cells], xs[open_cells + 1], _PARTS + 1)[1:-1]
        finer = off_corners(finer.ravel())
        xs, order = np.unique(np.concatenate([xs, finer]), return_index=True)
        leads = np.hstack([leads, _leaders(*evaluate(finer))]).take(order, axis=1)
        xs, leads = _beside_changes(xs, leads)
        answers, cells = _walk(leads)

    ranges = (xs[cells] + xs[cells + 1]) / 2
    # A range that only rounding has opened is one place, and the last digits are noise.
    is_one_place = ranges[:, 1] - ranges[:, 0] < 1e-7 * (size + np.abs(ranges[:, 0]) / 100)
    ranges[is_one_place] = ranges[is_one_place].mean(axis=1, keepdims=True)
    ranges = ranges.round(11 - math.floor(math.log10(size or 1))) + 0.0
    for bend, margin in zip(bends, margins, strict=True):
        ranges[np.abs(ranges - bend) <= max(margin, 1e-10 * size)] = bend
    return AnswerChanges(answers, ranges)


def _grids(densities: Sequence[Density]) -> list[Floats]:
    """The places from which the search starts."""
    bells = [each for each in densities if isinstance(each, Normal)]
    pieces = [each for each in densities if isinstance(each, Piecewise)]
    grids = [each.grid(_STEPS) for each in densities]
    for bell, side in product(bells, (-1, 1)):
        grids.append(bell.mean + side * bell.deviation * _TAIL)
    for one, other in combinations(bells, 2):
        # The log of the ratio of two bells is a parabola, which turns at its vertex.
        excess = (other.deviation / one.deviation) ** 2 - 1
        if abs(other.mean - one.mean) < abs(excess) * one.deviation * _TAIL[-1]:
            grids.append(np.array([one.mean - (other.mean - one.mean) / excess]))
    for bell, straight in product(bells, pieces):
        # The ratio of a bell to a line turns where (x − zero)(x − mean) = −variance.
        half_gaps = (straight.zeros() - bell.mean) / 2
        half_gaps = half_gaps[np.abs(half_gaps) >= bell.deviation]
        roots = np.sqrt(half_gaps**2 - bell.deviation**2)
        for side in (-1, 1):
            grids.append(np.clip(bell.mean + half_gaps + side * roots, *straight.reach()))
    return grids


def _leaders(posterior: Floats, log_density: Floats) -> Bools:
    """Which classes are best at each place, up to rounding: (classes, m).

    Where nothing is ever drawn, every answer is as good as any other.
    """
    rounding = 1e-11 + 4e-15 * np.abs(log_density)
    leads: Bools = posterior >= posterior.max(axis=0) * np.exp(-np.minimum(rounding, 800))
    return leads


def _beside_changes(xs: Floats, leads: Bools) -> tuple[Floats, Bools]:
    """The places at both ends of each stretch that has the same leaders, and their leaders."""
    differs = (leads[:, 1:] != leads[:, :-1]).any(axis=0)
    is_end = np.ones(len(xs), bool)
    is_end[1:-1] = differs[:-1] | differs[1:]
    return xs[is_end], leads[:, is_end]


def _walk(leads: Bools) -> tuple[Ints, Ints]:
    """Go from left to right, and keep each answer for as long as it is among the best.

    Returns the answers, and two cells for each change: the one in which the new answer starts to
    lead, and the one in which the old answer stops. Cell i lies between places i and i + 1.
    """
    answers: list[int] = []
    cells: list[tuple[int, int]] = []
    place, previous, count = 0, 0, leads.shape[1]
    while place < count:
        ahead = leads[:, place:]
        runs = np.where(ahead.all(axis=1), count - place, ahead.argmin(axis=1))
        answer = int(runs.argmax())
        if answers:
            behind = np.flatnonzero(~leads[answer, previous:place])
            cells.append((previous + int(behind.max(initial=0)), place - 1))
        answers.append(answer)
        previous, place = place, place + int(runs[answer])
    return np.array(answers), np.array(cells, dtype=np.intp).reshape(-1, 2)
