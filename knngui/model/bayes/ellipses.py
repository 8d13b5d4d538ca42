"""A Gaussian's covariance as an ellipse: two standard deviations and an angle in degrees."""

import math

import numpy as np

from knngui.model.arrays import Floats


def half_axes(length: float, width: float, angle: float) -> Floats:
    """The steps from the centre to the end of each axis, as the rows of a (2, 2) array."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return np.array([[length * cos, length * sin], [-width * sin, width * cos]])


def covariance(length: float, width: float, angle: float) -> Floats:
    """The covariance matrix, shape (2, 2)."""
    axes = half_axes(length, width, angle)
    return axes.T @ axes


def outline(length: float, width: float, angle: float) -> Floats:
    """Steps from the centre to the places one standard deviation away, shape (48, 2)."""
    turn = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    steps: Floats = np.column_stack([np.cos(turn), np.sin(turn)]) @ half_axes(length, width, angle)
    return steps


def ellipse(xx: float, xy: float, yy: float) -> tuple[float, float, float]:
    """The length, width and angle of the covariance matrix [[xx, xy], [xy, yy]].

    The angle is at most 45° either way, so a diagonal matrix gives √xx, √yy and 0.
    """
    if min(xx, yy) <= 0:
        raise ValueError("the matrix is not positive definite: both variances must be above 0")
    most = math.sqrt(xx) * math.sqrt(yy)
    if abs(xy) >= most * (1 - 1e-15):
        raise ValueError(
            f"the matrix is not positive definite: with variances {xx:g} and {yy:g}, "
            f"the covariance must lie strictly between −{most:g} and {most:g}"
        )
    turn = math.remainder(math.atan2(2 * xy, xx - yy) / 2, math.pi / 2)
    shift = xy * math.tan(turn)
    return math.sqrt(xx + shift), math.sqrt(max(yy - shift, 0)), math.degrees(turn) + 0.0
