"""The jobs that the view No free lunch runs in the background.

A *world* is one way to label points, and an `Outcome` holds k-NN's results in one world. Its
*level* runs from smooth labels, through ever finer checkerboards, to pure chance. In the *lattice*
world, near points have opposite labels.
"""

from typing import NamedTuple

from knngui.model.arrays import Ints
from knngui.model.loss.worlds import Outcome, lattice, scattered, true_labels
from knngui.ui.plot.frame import Grid
from knngui.workers.pool import pool


class Worlds(NamedTuple):
    """The results of one k on scattered points at every level, and on a lattice of this `side`."""

    k: int
    levels: list[Outcome]
    side: int
    lattice: Outcome


def worlds_of(n: int, side: int, k: int, seed: int) -> Worlds:
    """Train and test k-NN in every world: with `n` scattered points, and on the lattice."""
    # On a thread, this would be several times slower while the user drags a slider.
    levels = pool.call(scattered, n, k, seed)
    return Worlds(k, levels, side, pool.call(lattice, side, k, seed))


def truth_on(grid: Grid, squares: int) -> tuple[Grid, Ints]:
    """Return the grid, and the true labels (rows, columns) that colour the picture's background.

    They form a checkerboard with `squares` squares along a side. The grid is returned too, since
    the window may have another size when the result comes.
    """
    return grid, true_labels(grid.xs, grid.ys[:, None], squares)
