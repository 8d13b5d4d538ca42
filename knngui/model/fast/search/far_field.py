"""Sharper bounds for a box in the plane that is far from all of its candidates.

Box bounds are as loose as the box is wide, so they cannot tell apart points that are closer
together than that, as all are when the view is zoomed far out. But seen from afar, distance is
nearly linear. Its gradient stays between two extreme directions, and a point that is ahead of
another along both is the nearer one from anywhere in the box.
"""

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.fast.search.scores import CLEAR, Scoring


def linear_bounds(
    scoring: Scoring, index: Ints, coordinates: list[Floats], low: Floats, high: Floats
) -> tuple[Ints, Ints, Floats, Floats]:
    """Bounds on the candidates `index` (t, c) in boxes from `low` to `high` (2, f, t).

    Returns, for the g boxes that gain, the box (g,), the tile (g,), and lower and upper bounds
    (g, c). These are not scores, but compare among themselves as scores do.
    """
    first = np.array([x.min(axis=1) for x in coordinates])
    last = np.array([x.max(axis=1) for x in coordinates])
    least, most = first[:, None] - high, last[:, None] - low
    apart, size = np.maximum(least, -most), last - first
    far = apart.max(axis=0) > size.max(axis=0)
    if scoring.p < 1:  # the gradient has a pole where a gap is 0
        far &= apart.min(axis=0) > 0
    box, tile = np.nonzero(far)
    least, most = least[:, box, tile], most[:, box, tile]
    one, other = _extreme_gradients(least, most, scoring.p)
    blur = (np.abs(one - other) * size[:, tile]).sum(axis=0)
    box_blur = (np.abs(one + other) / 2 * (high - low)[:, box, tile]).sum(axis=0)
    better = np.flatnonzero(blur < box_blur)
    box, tile, one, other = box[better], tile[better], one[:, better], other[:, better]

    # Lift the bounds so high that the scoring's slack covers the tie rule.
    reach = ((np.abs(one) + np.abs(other)) * np.maximum(-least, most)[:, better]).sum(axis=0)
    lift = (reach * max(1, CLEAR / scoring.slack))[:, None]
    middle = (first + size / 2)[:, tile, None]
    x, y = coordinates[0][tile] - middle[0], coordinates[1][tile] - middle[1]
    a, b = (wx[:, None] * x + wy[:, None] * y for wx, wy in (one, other))
    return box, tile, np.minimum(a, b) + lift, np.maximum(a, b) + lift


def _extreme_gradients(least: Floats, most: Floats, p: float) -> tuple[Floats, Floats]:
    """The outermost directions (2, t) of the gradient of l_p over boxes that avoid the origin."""
    corners = np.array(
        [[least[0], least[0], most[0], most[0]], [least[1], most[1], least[1], most[1]]]
    )
    # Slopes are taken against an axis that the box does not cross, so that they never wrap round.
    across, along = np.where((least[0] > 0) | (most[0] < 0), corners, corners[::-1])
    with np.errstate(over="ignore"):
        slopes = along / across
    ends = np.array([slopes.argmin(axis=0), slopes.argmax(axis=0)])
    outermost = corners[:, ends, np.arange(least.shape[1])]
    gaps = np.abs(outermost)
    ratios = gaps / gaps.max(axis=0) if p >= 1 else gaps.min(axis=0) / gaps
    gradients = np.sign(outermost) * ratios ** abs(p - 1)
    gradients /= np.hypot(*gradients)
    return gradients[:, 0], gradients[:, 1]
