"""The outline of an l_p ball in the plane: all the places at one distance from the origin.

The l_p distance is (|x|^p + |y|^p)^(1/p). The ball is a diamond at p = 1, a circle at p = 2 and a
square at p = ∞.
"""

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.metric import log_distance


def _directions() -> Floats:
    """Return points (m, 2) that go once round the square from −1 to 1.

    They lie closest together near the axes, because a ball with p < 1 has thin spikes there.
    """
    # The points (1, slope) cover one eighth of the square, from the x axis to the diagonal. There
    # are 16 very small slopes, for the spike, and then 19 evenly spaced ones.
    slopes = np.concatenate([[0], np.geomspace(1e-5, 0.06, 16), np.linspace(0.1, 1, 19)])
    # Points are written as complex numbers x + iy, so multiplying by i turns them by 90°.
    eighth = 1 + 1j * slopes
    # Swapping x and y gives the next eighth. It is read backwards, and without its two ends.
    mirrored = 1j * eighth[-2:0:-1].conj()
    quarter = np.concatenate([eighth, mirrored])
    ring = np.concatenate([quarter * turn for turn in (1, 1j, -1, -1j)])
    return np.column_stack([ring.real, ring.imag])


_DIRECTIONS = _directions()


def ball_through(offset: Floats, p: float, reach: float) -> Floats:
    """Return the corners (m, 2) of the ball about the origin whose edge passes through `offset`.

    `offset` has shape (2,). The ball holds exactly the places that rank as nearer than it. At p = 0
    that is the area between hyperbolas, which has no end, so no corner goes farther than `reach`
    along an axis.
    """
    if not offset.any():
        return np.zeros((1, 2))
    # Each direction is stretched until it is as far from the origin as the offset is.
    log_stretch = log_distance(np.abs(offset), p) - log_distance(np.abs(_DIRECTIONS), p)
    stretch = np.exp(np.minimum(log_stretch, np.log(reach)))
    corners: Floats = _DIRECTIONS * stretch[:, None]
    return corners
