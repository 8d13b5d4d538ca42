"""The densities that a class can have on a line: a normal one (a bell), or straight pieces.

A density is a curve with the area 1 under it. The area over an interval, its mass, is the chance
that a random point (a draw) falls there. A place is a position x on the line.

Both kinds have the same methods, so that a `LineMixture` can treat them alike.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Floats, Ints

FAR = 8.0
"""Beyond this many standard deviations, a bell holds about 10⁻¹⁵ of its mass."""
_LARGEST = 1e100
"""Numbers up to this size can be squared and added without overflow."""


class Normal:
    """The normal density with a mean and a standard deviation."""

    def __init__(self, mean: float, deviation: float) -> None:
        self.mean = checks.real_number("mean", mean, -_LARGEST, _LARGEST)
        self.deviation = checks.real_number("deviation", deviation, -math.inf, _LARGEST)
        if self.deviation < 1 / _LARGEST:
            raise ValueError(f"deviation must be above 0, not {deviation}")

    def __repr__(self) -> str:
        return f"Normal({self.mean}, {self.deviation})"

    def reach(self, deviations: float = FAR) -> tuple[float, float]:
        """Return the two places that lie so many standard deviations from the mean."""
        return self.mean - deviations * self.deviation, self.mean + deviations * self.deviation

    def grid(self, steps: int) -> Floats:
        """Return evenly spaced places under the bell, `steps` to each standard deviation."""
        return np.linspace(*self.reach(), round(2 * FAR * steps) + 1)

    def log_density(self, xs: Floats) -> Floats:
        """Return the log of the density at each place. It is finite everywhere."""
        with np.errstate(over="ignore"):  # A square that overflows is cut down to a finite one.
            squares = np.minimum(((xs - self.mean) / self.deviation) ** 2, 1e300)
        logs: Floats = -squares / 2 - math.log(self.deviation * math.sqrt(2 * math.pi))
        return logs

    def masses(self, edges: Floats) -> Floats:
        """Return the area under the density between each two neighbouring edges, which ascend."""
        # erfc(|score|) / 2 is the area of the tail beyond an edge, on the side away from the mean.
        scores = (edges - self.mean) / (self.deviation * math.sqrt(2))
        tails = np.array([math.erfc(abs(score)) / 2 for score in scores.tolist()])
        # Right of the mean, the area so far is 1 − tail. The 1 is kept apart, or else it would
        # round a tiny tail away.
        is_right = scores > 0
        ones = np.where(is_right, 1.0, 0.0)
        masses: Floats = np.diff(np.where(is_right, -tails, tails)) + np.diff(ones)
        return masses

    def draw(self, share: Floats, turn: Floats) -> Floats:
        """Turn pairs of uniform numbers into normal draws, by the method of Box and Muller.

        `share` and `turn` are random numbers from 0 to 1, of one shape. The first gives a radius
        and the second an angle. The x of that point follows the bell curve.
        """
        scores = np.sqrt(-2 * np.log(share)) * np.cos(2 * np.pi * turn)
        draws: Floats = self.mean + self.deviation * scores
        return draws


class Piecewise:
    """A density of straight pieces, which join the given heights at the given places.

    It is 0 outside them, and is scaled to area 1. A place that is given twice makes a jump.
    """

    def __init__(self, places: ArrayLike, heights: ArrayLike) -> None:
        self.places = checks.ascending_axis("places", places)
        given = checks.finite_array("heights", heights, (len(self.places),))
        if len(self.places) < 2 or self.places[0] == self.places[-1]:
            raise ValueError("places must hold at least two different numbers")
        if np.abs(self.places).max() > _LARGEST:
            raise ValueError(f"places must be from {-_LARGEST:g} to {_LARGEST:g}")
        if (given < 0).any():
            raise ValueError("heights must not be negative")
        if given.max() > 0:  # With heights of at most 1, no area can overflow.
            given /= given.max()
        areas = np.diff(self.places) * (given[:-1] + given[1:]) / 2
        if areas.sum() < 1 / _LARGEST:
            raise ValueError("heights must enclose an area above 0")
        self.heights: Floats = given / areas.sum()

        # Only the pieces that have an area are kept. Each has a first and a last height.
        kept = np.flatnonzero(areas)
        self._starts, self._ends = self.places[kept], self.places[kept + 1]
        self._first, self._last = self.heights[kept], self.heights[kept + 1]
        self._slopes = (self._last - self._first) / (self._ends - self._starts)
        self._area_before = np.cumulative_sum(areas[kept] / areas.sum(), include_initial=True)[:-1]

    def __repr__(self) -> str:
        return f"Piecewise({self.places.tolist()}, {self.heights.tolist()})"

    def reach(self, deviations: float = FAR) -> tuple[float, float]:
        """Return the first and the last place. With no tails, `deviations` changes nothing."""
        return float(self.places[0]), float(self.places[-1])

    def grid(self, steps: int) -> Floats:
        """Return places that cut each piece into `steps` equal parts."""
        return np.linspace(self._starts, self._ends, steps + 1).ravel()

    def zeros(self) -> Floats:
        """Return where each sloping piece would reach height 0, for the search for thresholds."""
        sloping = self._slopes != 0
        zeros: Floats = self._starts[sloping] - self._first[sloping] / self._slopes[sloping]
        return zeros

    def log_density(self, xs: Floats) -> Floats:
        """Return the log of the density at each place, which is −∞ where the density is 0."""
        piece = self._piece_at(xs)
        start, end = self._starts[piece], self._ends[piece]
        inside = np.clip(xs, start, end)
        # Neither term is negative, so even a height near 0 is computed accurately.
        blend = self._first[piece] * (end - inside) + self._last[piece] * (inside - start)
        with np.errstate(divide="ignore"):
            logs: Floats = np.log(np.where(inside == xs, blend / (end - start), 0.0))
        return logs

    def masses(self, edges: Floats) -> Floats:
        """Return the area under the density between each two neighbouring edges, which ascend."""
        piece = self._piece_at(edges)
        # The area up to an edge is that of all earlier pieces, and a run into its own piece.
        run = np.clip(edges, self._starts[piece], self._ends[piece]) - self._starts[piece]
        mean_height = self._first[piece] + self._slopes[piece] * run / 2
        masses: Floats = np.maximum(np.diff(self._area_before[piece] + run * mean_height), 0)
        return masses

    def draw(self, share: Floats, turn: Floats) -> Floats:
        """Return the places that have each `share` of the area to their left.

        For uniform shares, these are draws from the density. `turn` is needed only by `Normal`.
        """
        piece = np.searchsorted(self._area_before, share) - 1
        area = share - self._area_before[piece]
        first = self._first[piece]
        # The trapezoid with that area ends at this height, and its width is area / mean height.
        height = np.sqrt(np.maximum(first**2 + 2 * self._slopes[piece] * area, 0))
        run = 2 * area / (first + height)
        draws: Floats = np.minimum(self._starts[piece] + run, self._ends[piece])
        return draws

    def _piece_at(self, xs: Floats) -> Ints:
        """Return the last piece that starts at or before each place, or else the first piece."""
        return np.maximum(np.searchsorted(self._starts, xs, side="right") - 1, 0)


Density = Normal | Piecewise
