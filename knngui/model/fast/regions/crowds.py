"""Thins out crowds of points that lie between the same four pixels.

Every pixel sees such a crowd from one of its four corners. A point that has k others nearer to
that corner along both axes is not a neighbour from there, whatever p is. That leaves only the
crowd's rim, so a dense cluster or a view zoomed far out costs little.
"""

import itertools
import math

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.search.scores import CLEAR, TINY
from knngui.model.fast.search.space import Space
from knngui.model.interrupt import checkpoint


def without_hidden(space: Space, k: int, xs: Floats, ys: Floats) -> Ints:
    """The eligible points, less many that are among the k nearest of no pixel (xs[j], ys[i])."""
    crowd = 300 + 30 * k
    if len(space.eligible) < crowd:
        return space.eligible
    axes = space.axes.take(space.eligible, axis=1)
    # A sample shows at little cost that there is no crowd, as is usual.
    sample = _cells(axes[:, :: crowd // 20], xs, ys)
    if np.unique(sample[sample >= 0], return_counts=True)[1].max(initial=0) < 12:
        return space.eligible

    cells = _cells(axes, xs, ys)
    order = np.flatnonzero(cells >= 0)
    order = order[np.argsort(cells[order])]
    _, starts, sizes = np.unique(cells[order], return_index=True, return_counts=True)
    kept = np.ones(len(cells), dtype=bool)
    for start, size in zip(starts[sizes >= crowd], sizes[sizes >= crowd], strict=True):
        members = order[start : start + size]
        kept[members] = False
        # A lead smaller than this may count as a tie, seen from the farthest pixel.
        corners = np.array([xs[[0, -1]], ys[[0, -1]]])
        places = axes.take(members, axis=1)
        lead = CLEAR * (np.abs(corners - places[:, :1]).max() + np.ptp(places, axis=1).max()) + TINY
        for signs in itertools.product((1, -1), repeat=2):
            checkpoint()
            facing = places * np.array(signs)[:, None]
            rim = np.flatnonzero(_exposed(facing, k, lead))
            kept[members[rim[_exposed(facing[:, rim], k, lead)]]] = True
    return space.eligible[kept]


def _cells(axes: Floats, xs: Floats, ys: Floats) -> Ints:
    """A number for the four pixels around each point, or −1 if it is out of view."""
    columns, rows = np.searchsorted(xs, axes[0]), np.searchsorted(ys, axes[1])
    return np.where((columns % len(xs) > 0) & (rows % len(ys) > 0), rows * len(xs) + columns, -1)


def _exposed(places: Floats, k: int, lead: float) -> Bools:
    """False for most points (2, m) that k others undercut by `lead` along both axes."""
    m = places.shape[1]
    per_bin = math.isqrt(m) // 2 + 1
    bins, behind = [], []
    for x in places:
        order = np.argsort(x)
        ordered = x[order]
        own, clear_of = np.empty((2, m), dtype=np.intp)
        own[order] = np.arange(m) // per_bin
        clear_of[order] = np.searchsorted(ordered[per_bin - 1 :: per_bin] + lead, ordered)
        bins.append(own + 1)
        behind.append(clear_of)
    side = m // per_bin + 2
    counts = np.bincount(bins[0] * side + bins[1], minlength=side**2).reshape(side, side)
    exposed: Bools = counts.cumsum(axis=0).cumsum(axis=1)[behind[0], behind[1]] < k
    return exposed
