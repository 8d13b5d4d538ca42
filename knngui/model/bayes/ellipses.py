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
