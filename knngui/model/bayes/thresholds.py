"""Finds the thresholds on a line: the places where the likeliest class, the leader, changes.

A density says how likely a class's points are near each x. It is a bell (a normal density), or
straight pieces that bend or jump at corners.

The search starts from a grid that holds every corner, and every place where the ratio of two
densities turns from rising to falling or back. Between two such places two densities cross once at
most, so no crossing is missed. A class that is a sum of several densities has turns of its own, so
the grid has evenly spaced places too. A cell is the stretch between two places of the grid, and the
cells in which the answer changes are cut ever finer.
"""

import math
from collections.abc import Callable, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.bayes.densities import Density, Normal, Piecewise

_STEPS = 64
"""The first grid has this many places to each standard deviation, and to each straight piece."""
_PARTS, _ROUNDS = 256, 5
"""A cell in which the answer changes is cut into `_PARTS` parts. This is done `_ROUNDS` times."""
_TAIL = 2.0 ** np.arange(3, 24)
"""A bell's far ends, its tails, are searched at 8 to eight million standard deviations."""
_DIGITS = 11
"""Thresholds are rounded to this many digits below the width of the narrowest density."""
_CORNER_MARGIN, _CORNER_SNAP, _ONE_PLACE = 1e-13, 1e-10, 1e-7
"""Shares of that width: how far beside a corner the search looks, how near to a corner a threshold
is moved onto it, and how narrow a range counts as one place."""
_MARGIN_IN_FLOATS = 4
"""The margin beside a corner is at least this many steps from one float to the next."""
_ROUNDING_LENGTH = 100
"""Rounding errors grow with the distance from 0. So that distance, divided by this, is added to the
width of the narrowest density when we judge whether a range is one place."""
_LEAST_ROUNDING, _ROUNDING_OF_LOG = 1e-11, 4e-15
"""Two chances count as equal if their logs differ by at most `_LEAST_ROUNDING`, plus
`_ROUNDING_OF_LOG` times the size of log p(x). A float's own relative error is about 2e-16."""
_LOG_OF_NOTHING = 800
"""exp(−800) is too small for a float, so it is exactly 0."""

Evaluate = Callable[[Floats], tuple[Floats, Floats]]
"""A function that takes m places. It gives P(y|x), the chance of each class there (classes, m), and
log p(x), the log of the density of all classes together (m,)."""


class AnswerChanges(NamedTuple):
    """The best answers (t + 1,) from left to right, with the t changes between them.

    `ranges` (t, 2) holds the lowest and the highest place at which each change may be made. The two
    differ where classes tie along a stretch, so that any place in it is as good as another.
    """

    answers: Ints
    ranges: Floats


def corners(densities: Sequence[Density]) -> Floats:
    """Return the places where a density may bend or jump, in ascending order."""
    places = [density.places for density in densities if isinstance(density, Piecewise)]
    return np.unique(np.concatenate([np.empty(0), *places]))


def find_changes(densities: Sequence[Density], evaluate: Evaluate) -> AnswerChanges:
    """Return the fewest changes of answer that keep the answer a best one everywhere.

    A grid of places `xs` (m,) is made finer in each round, but only where the leading classes
    change. `leads` (classes, m) marks the leaders at each place. `cells` (t, 2) holds, for each of
    the t changes, the first and the last cell in which it may lie. Cell i starts at xs[i].
    """
    reaches = [density.reach(deviations=1) for density in densities]
    size = min(high - low for low, high in reaches)  # the width of the narrowest density
    corner_xs = corners(densities)
    # The search looks a small margin to each side of a corner. `np.spacing` is the step to the next
    # float. A margin smaller than that step would be lost when it is added to the corner.
    margins = np.maximum(_CORNER_MARGIN * size, _MARGIN_IN_FLOATS * np.spacing(np.abs(corner_xs)))

    def off_corners(xs: Floats) -> Floats:
        """Drop the places on a corner: a jump has two heights, and one place has no area."""
        kept: Floats = xs[(np.abs(xs[:, None] - corner_xs) > margins / 2).all(axis=1)]
        return kept

    grid = np.concatenate([*_grids(densities), corner_xs - margins, corner_xs + margins])
    xs = off_corners(np.unique(grid))
    xs, leads = _beside_changes(xs, _leaders(evaluate, xs))
    answers, cells = _walk(leads)
    for _ in range(_ROUNDS):
        open_cells = np.unique(cells)
        # Add new places inside each of those cells. [1:-1] leaves out the ends, which are known.
        finer = np.linspace(xs[open_cells], xs[open_cells + 1], _PARTS + 1)[1:-1]
        finer = off_corners(finer.ravel())
        xs, order = np.unique(np.concatenate([xs, finer]), return_index=True)
        leads = np.hstack([leads, _leaders(evaluate, finer)]).take(order, axis=1)
        xs, leads = _beside_changes(xs, leads)
        answers, cells = _walk(leads)

    # The cells are tiny by now, so the middle of each stands for all of it.
    ranges = (xs[cells] + xs[cells + 1]) / 2
    return AnswerChanges(answers, _without_noise(ranges, size, corner_xs, margins))


def _without_noise(ranges: Floats, size: float, corner_xs: Floats, margins: Floats) -> Floats:
    """Remove the effects of rounding from the ranges (t, 2), so that 2 is not 1.9999999999999."""
    # If the two ends of a range differ only by rounding errors, both become their mean.
    narrowest = _ONE_PLACE * (size + np.abs(ranges[:, 0]) / _ROUNDING_LENGTH)
    is_one_place = ranges[:, 1] - ranges[:, 0] < narrowest
    ranges[is_one_place] = ranges[is_one_place].mean(axis=1, keepdims=True)
    # `or 1` avoids the log of 0, for a width that has been rounded to 0.
    decimals = _DIGITS - math.floor(math.log10(size or 1))
    ranges = ranges.round(decimals) + 0.0  # Adding 0.0 turns −0.0 into 0.0.
    # A threshold that is very close to a corner is moved exactly onto the corner.
    for corner, margin in zip(corner_xs, margins, strict=True):
        ranges[np.abs(ranges - corner) <= max(margin, _CORNER_SNAP * size)] = corner
    return ranges


def _grids(densities: Sequence[Density]) -> list[Floats]:
    """Return the places from which the search starts: even grids, the tails, and the turns."""
    bells = [density for density in densities if isinstance(density, Normal)]
    pieces = [density for density in densities if isinstance(density, Piecewise)]
    grids = [density.grid(_STEPS) for density in densities]
    for bell, side in product(bells, (-1, 1)):
        grids.append(bell.mean + side * bell.deviation * _TAIL)
    for one, other in combinations(bells, 2):
        # The log of the ratio of two bells is a parabola, and its turn is added to the grid. Bells
        # of equal width have `excess` 0 and no turn. The test below leaves them out, and also any
        # turn that lies beyond the tails.
        excess = (other.deviation / one.deviation) ** 2 - 1
        is_within_tails = abs(other.mean - one.mean) < abs(excess) * one.deviation * _TAIL[-1]
        if is_within_tails:
            grids.append(np.array([one.mean - (other.mean - one.mean) / excess]))
    for bell, straight in product(bells, pieces):
        # Let z be the place where a straight piece, if it went on, would reach height 0. The ratio
        # of a bell to that piece turns where (x − z)(x − mean) = −deviation². With the half gap
        # h = (z − mean) / 2, that is at x = mean + h ± √(h² − deviation²), if the root exists.
        half_gaps = (straight.zeros() - bell.mean) / 2
        half_gaps = half_gaps[np.abs(half_gaps) >= bell.deviation]
        roots = np.sqrt(half_gaps**2 - bell.deviation**2)
        for side in (-1, 1):
            grids.append(np.clip(bell.mean + half_gaps + side * roots, *straight.reach()))
    return grids


def _leaders(evaluate: Evaluate, xs: Floats) -> Bools:
    """Mark the classes that are best at each of the places (m,), up to rounding: (classes, m).

    Where the density is 0, no point ever falls, so every answer is as good as any other.
    """
    posterior, log_density = evaluate(xs)
    # The rounding error of a log grows with its size. Where the log is −∞, the factor below is
    # exp(−800), which is 0 as a float, so every class leads.
    rounding = _LEAST_ROUNDING + _ROUNDING_OF_LOG * np.abs(log_density)
    factor = np.exp(-np.minimum(rounding, _LOG_OF_NOTHING))  # usually just below 1
    leads: Bools = posterior >= posterior.max(axis=0) * factor
    return leads


def _beside_changes(xs: Floats, leads: Bools) -> tuple[Floats, Bools]:
    """Keep only the two end places of each stretch with the same leaders, and their leaders."""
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
    count = leads.shape[1]
    place = 0  # the first place that has no answer yet
    previous = 0  # the place at which the answer before began
    while place < count:
        ahead = leads[:, place:]
        # For how many places from here does each class stay among the best? The longest run wins.
        # On booleans, `argmin` finds the first False, which is where the class stops leading.
        runs = np.where(ahead.all(axis=1), count - place, ahead.argmin(axis=1))
        answer = int(runs.argmax())
        if answers:
            behind = np.flatnonzero(~leads[answer, previous:place])
            last_behind = previous + int(behind.max(initial=0))
            cells.append((last_behind, place - 1))
        answers.append(answer)
        previous = place
        place += int(runs[answer])
    return np.array(answers), np.array(cells, dtype=np.intp).reshape(-1, 2)
