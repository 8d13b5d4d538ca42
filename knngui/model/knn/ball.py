"""The outline of an l_p ball in the plane."""

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.metric import log_distance


def _directions() -> Floats:
    """Once round the square, crowded near the axes, along which a ball with p < 1 has spikes."""
    slopes = np.concatenate([[0], np.geomspace(1e-5, 0.06, 16), np.linspace(0.1, 1, 19)])
    eighth = 1 + 1j * slopes
    quarter = np.concatenate([eighth, 1j * eighth[-2:0:-1].conj()])
    ring = np.concatenate([quarter * turn for turn in (1, 1j, -1, -1j)])
    return np.column_stack([ring.real, ring.imag])


_DIRECTIONS = _directions()


def ball_through(offset: Floats, p: float, reach: float) -> Floats:
    """The corners (m, 2) of the ball about the origin whose edge passes through `offset` (2,).

    It holds exactly the places that rank as nearer. At p = 0 that is the area between hyperbolas,
    which has no end, so no corner goes farther than `reach` along an axis.
    """
    if not offset.any():
        return np.zeros((1, 2))
    logs = log_distance(np.abs(offset), p) - log_distance(np.abs(_DIRECTIONS), p)
    corners: Floats = _DIRECTIONS * np.exp(np.minimum(logs, np.log(reach)))[:, None]
    return corners
