"""What the worlds' view computes."""

from typing import NamedTuple

from knngui.model.arrays import Ints
from knngui.model.loss.worlds import Outcome, lattice, scattered, true_labels
from knngui.ui.plot.frame import Grid


class Worlds(NamedTuple):
    """How one k fares on the scattered points at every level, and on a lattice with this `side`."""

    k: int
    levels: list[Outcome]
    side: int
    lattice: Outcome


def worlds_of(n: int, side: int, k: int, seed: int) -> Worlds:
    return Worlds(k, scattered(n, k, seed), side, lattice(side, k, seed))


def truth_on(grid: Grid, squares: int) -> tuple[Grid, Ints]:
    """The true label at each pixel."""
    return grid, true_labels(grid.xs, grid.ys[:, None], squares)
