"""Converts between a Gaussian (a bell-shaped cloud of points) and the ellipse that shows it.

The cloud's covariance matrix [[xx, xy], [xy, yy]] holds the variances of x and y, and in xy how
strongly the two rise together. The ellipse's `length` and `width` are the standard deviations along
its two axes. Its `angle`, in degrees, turns the first of these axes away from the x axis.
"""

import math

import numpy as np

from knngui.model.arrays import Floats

_OUTLINE_POINTS = 48
"""The number of corners with which an ellipse is drawn."""
_ROUNDING = 1e-15
"""A correlation, which is xy / √(xx·yy), counts as ±1 if it is this close to ±1."""


def half_axes(length: float, width: float, angle: float) -> Floats:
    """Return the steps from the centre to the end of each axis, as the rows of a (2, 2) array."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return np.array([[length * cos, length * sin], [-width * sin, width * cos]])


def covariance(length: float, width: float, angle: float) -> Floats:
    """Return the covariance matrix (2, 2) of the Gaussian that has this ellipse."""
    axes = half_axes(length, width, angle)
    return axes.T @ axes


def outline(length: float, width: float, angle: float) -> Floats:
    """Return steps (48, 2) from the centre to the places one standard deviation away."""
    turn = np.linspace(0, 2 * np.pi, _OUTLINE_POINTS, endpoint=False)
    steps: Floats = np.column_stack([np.cos(turn), np.sin(turn)]) @ half_axes(length, width, angle)
    return steps


def ellipse(xx: float, xy: float, yy: float) -> tuple[float, float, float]:
    """Return the length, width and angle of the covariance matrix [[xx, xy], [xy, yy]].

    The angle is at most 45° either way, so a diagonal matrix gives √xx, √yy and 0. The matrix must
    be positive definite, which means that its ellipse has an area.
    """
    if min(xx, yy) <= 0:
        raise ValueError("the matrix is not positive definite: both variances must be above 0")
    most = math.sqrt(xx) * math.sqrt(yy)
    if abs(xy) >= most * (1 - _ROUNDING):
        raise ValueError(
            f"the matrix is not positive definite: with variances {xx:g} and {yy:g}, "
            f"the covariance must lie strictly between −{most:g} and {most:g}"
        )
    # An axis lies at the angle t with tan 2t = 2·xy / (xx − yy), and the other at 90° to it.
    turn = math.remainder(math.atan2(2 * xy, xx - yy) / 2, math.pi / 2)
    shift = xy * math.tan(turn)  # the variance that the turn moves from one axis to the other
    length = math.sqrt(xx + shift)
    width = math.sqrt(max(yy - shift, 0))
    return length, width, math.degrees(turn) + 0.0  # Adding 0.0 turns −0.0 into 0.0.
