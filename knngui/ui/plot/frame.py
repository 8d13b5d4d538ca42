"""Converts between the data's coordinates and pixels on the screen.

The *canvas* is the widget that shows one plot, and the *view* is the `Box` of data that is visible.
Qt lays widgets out in *logical* pixels. On a sharp screen, each holds several *real* pixels.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from knngui.model.arrays import Floats
from knngui.scene.base import MAX_COORDINATE, MAX_VIEW, Box

FINEST = 1e-10
"""The least half width of a view, as a share of its distance from 0. In a much narrower view,
floats could not tell one pixel's coordinate from the next."""
FEWEST_SAMPLES = 5_000
"""A picture that is computed at fewer places would look rough, and hardly come any sooner."""
_LARGEST_HALF_VIEW = MAX_VIEW / 1e6
"""The farthest that a view may reach from its centre. This is far below the limit `MAX_VIEW`,
which leaves room to widen the view until it fills a plot."""


class Grid(NamedTuple):
    """The pixels that fill a box, and the *samples*: the places at which a picture is computed.

    Row 0 is lowest. A *draft* is a quick picture with fewer samples than pixels.
    """

    box: Box
    columns: int
    rows: int
    step: int = 1
    """Each sample lies at the centre of step × step pixels."""

    @property
    def xs(self) -> Floats:
        """The x of each column of samples, from left to right, shape (columns // step,)."""
        return _centres(self.box.left, self.box.right, self.columns, self.step)

    @property
    def ys(self) -> Floats:
        """The y of each row of samples, from the bottom up, shape (rows // step,)."""
        return _centres(self.box.bottom, self.box.top, self.rows, self.step)

    def at_step(self, step: int) -> "Grid":
        """Return a draft's grid, with samples `step` apart, or closer if too few would remain.

        The new box is a little larger, to hold whole steps. A grid of one row, as for data on a
        line, keeps every pixel.
        """
        # A step of s leaves columns × rows / s² samples, which must be `FEWEST_SAMPLES` or more.
        coarsest = math.isqrt(self.columns * self.rows // FEWEST_SAMPLES)
        coarsest_even = 2 * (coarsest // 2)
        step = min(step, coarsest_even)
        if step <= 1 or self.rows == 1:
            return self
        left, right, columns = _widened(self.box.left, self.box.right, self.columns, step)
        bottom, top, rows = _widened(self.box.bottom, self.box.top, self.rows, step)
        return Grid(Box(left, right, bottom, top), columns, rows, step)


def _widened(low: float, high: float, pixels: int, step: int) -> tuple[float, float, int]:
    """Move the ends of an axis outward to whole steps from 0. Return the new ends and pixel count.

    The samples then stay at the same places of the data while the user pans (drags the view). If
    they slid over the data, the boundary between classes would shake in a draft.
    """
    pixel = (high - low) / pixels
    before = round(low / pixel) % step  # The pixels back to the last whole step.
    after = -(before + pixels) % step  # The pixels that make the total a multiple of `step`.
    return low - before * pixel, high + after * pixel, before + pixels + after


def _centres(low: float, high: float, pixels: int, step: int) -> Floats:
    """Return the middle of each run of `step` pixels, on an axis from `low` to `high`."""
    return low + (np.arange(pixels // step) + 0.5) * (step * (high - low) / pixels)


@dataclass(frozen=True)
class Frame:
    """The rectangle of a canvas in which a plot's data are drawn.

    `box`, in the data's units, fills the rectangle at (`left`, `top`), in logical pixels.
    `ratio` is the number of real pixels to a logical one.

    `log` says whether x and y are logarithmic. On such an axis `box` holds exponents, such as 3 for
    1000, but the methods take and give plain values.
    """

    box: Box
    left: int
    top: int
    width: int
    height: int
    ratio: float = 1.0
    log: tuple[bool, bool] = (False, False)

    @property
    def rect(self) -> QRectF:
        """The frame's rectangle on the canvas."""
        return QRectF(self.left, self.top, self.width, self.height)

    @property
    def grid(self) -> Grid:
        """The grid with one sample for each real pixel of the frame."""
        return Grid(self.box, round(self.width * self.ratio), round(self.height * self.ratio))

    @cached_property
    def pixel(self) -> Floats:
        """The size (2,) of a logical pixel along x and y, in the data's units.

        The size along y is negative if the data's y grows upward, as the screen's y grows downward.
        """
        box = self.box
        return np.array([(box.right - box.left) / self.width, (box.bottom - box.top) / self.height])

    def to_pixels(self, xy: ArrayLike) -> Floats:
        """Convert places (n, 2) in the data's units into positions (n, 2) on the canvas."""
        places = np.array(xy, dtype=np.float64).reshape(-1, 2)
        starts = (self.box.left, self.box.top)
        corner = (self.left, self.top)
        for axis, column in enumerate(places.T):  # Each column is changed in place, for speed.
            if self.log[axis]:
                np.log10(np.maximum(column, 1e-300), out=column)  # 0 has no logarithm.
            column -= starts[axis]
            column /= self.pixel[axis]
            column += corner[axis]
        return places

    def to_data(self, x: float, y: float) -> tuple[float, float]:
        """Return the place, in the data's units, under a position on the canvas."""
        from_corner = (x - self.left, y - self.top) * self.pixel
        place = from_corner + np.array([self.box.left, self.box.top])
        for axis in np.flatnonzero(self.log):
            place[axis] = 10 ** min(place[axis], 300.0)  # Floats end soon after 10 ** 300.
        # A point may be put at this place, so it must lie within the limit for coordinates.
        across, up = np.clip(place, -MAX_COORDINATE, MAX_COORDINATE).tolist()
        return across, up


def usable(box: Box) -> Box:
    """Return the nearest box that is not empty, not too narrow for floats, and not too wide."""
    left, right = _usable_range(box.left, box.right)
    bottom, top = _usable_range(box.bottom, box.top)
    return Box(left, right, bottom, top)


def _usable_range(low: float, high: float) -> tuple[float, float]:
    """Bring the centre and the length of one axis within their limits, and return its ends."""
    wanted_centre = (low + high) / 2
    wanted_half = (high - low) / 2
    centre = min(max(wanted_centre, -MAX_COORDINATE), MAX_COORDINATE)
    least_half = max(FINEST * abs(centre), 1 / MAX_VIEW)  # The second limit serves near 0.
    half = min(max(wanted_half, least_half), _LARGEST_HALF_VIEW)
    if half == wanted_half and centre == wanted_centre:
        return low, high  # Computing the ends again could round them.
    return centre - half, centre + half


def filled(box: Box, width: float, height: float, unit: tuple[float, float]) -> Box:
    """Widen `box` about its centre, until it fills a plot of `width` by `height` pixels.

    A step of `unit[0]` in x is then as long on the screen as a step of `unit[1]` in y.
    """
    unit_x, unit_y = unit
    units_across = (box.right - box.left) / unit_x
    units_up = (box.top - box.bottom) / unit_y
    units_per_pixel = max(units_across / width, units_up / height)
    half_width = min(units_per_pixel / 2 * width * unit_x, MAX_VIEW)
    half_height = min(units_per_pixel / 2 * height * unit_y, MAX_VIEW)
    x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
    return Box(x - half_width, x + half_width, y - half_height, y + half_height)
