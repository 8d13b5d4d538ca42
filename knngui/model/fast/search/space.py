"""The training points, laid out for searching."""

from dataclasses import dataclass

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.search.scores import Scoring, scoring_for


@dataclass(frozen=True)
class Space:
    """Points as `axes` (d, n), how to score them, and which are `eligible` to be among k nearest.

    The axes have been multiplied by `scale`, and queries must be too.
    """

    axes: Floats
    scale: float
    fits_single: bool  # whether single floats have the range for all scores
    scoring: Scoring
    eligible: Ints
    least_terms: Floats | None = None  # (d, n) no query gives a point less along that axis

    @classmethod
    def of(cls, points: Floats, k: int, p: float, *queries: Floats) -> "Space":
        """The space of `points` (n, d), fit for queries with the coordinates given."""
        sizes = np.abs(np.concatenate([array.ravel() for array in (points, *queries)]))
        extent = float(sizes.max())
        # At the ends of the range of floats, differences would overflow or lose their digits.
        scale = 2.0**-20 if extent > 1e300 else 2.0**700 if extent < 1e-200 else 1.0
        axes = np.multiply(points.T, scale, order="C")
        scoring = scoring_for(p, len(axes), extent * scale)
        fits_single = 1e-4 < extent < 1e10 and scoring.power <= 3
        if p < 1:  # even the tiniest gap counts
            fits_single &= not ((sizes > 0) & (sizes < 1e-20)).any()
        return cls(axes, scale, fits_single, scoring, np.arange(len(points)))


def idle_axes(points: Floats, p: float) -> Bools:
    """The axes (d,) on which a query's place cannot matter, because all points (n, d) agree there.

    Under p = ∞ it does matter: a large shared gap makes the points tie.
    """
    idle = (points[-1] == points[0]) & (p < np.inf)
    idle[idle] = (points[:, idle] == points[0, idle]).all(axis=0)
    return np.asarray(idle)
