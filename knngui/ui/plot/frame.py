"""Where data coordinates fall on the screen."""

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
"""The narrowest view, relative to its distance from 0, in which pixels still differ as floats."""
FEWEST_SAMPLES = 5_000
"""A draft with fewer samples would look rough, and would hardly come any sooner."""


class Grid(NamedTuple):
    """The pixels that fill a box, and the places at which they are sampled. Row 0 is lowest."""

    box: Box
    columns: int
    rows: int
    step: int = 1
    """Each sample lies at the centre of step × step pixels."""

    @property
    def xs(self) -> Floats:
        return _centres(self.box.left, self.box.right, self.columns, self.step)

    @property
    def ys(self) -> Floats:
        return _centres(self.box.bottom, self.box.top, self.rows, self.step)

    def at_step(self, step: int) -> "Grid":
        """The grid of a draft, with samples `step` apart, or closer if they would be too few.

        Its box is a little larger, so that it holds whole steps. A single row keeps every pixel.
        """
        coarsest = math.isqrt(self.columns * self.rows // FEWEST_SAMPLES)
        step = min(step, 2 * (coarsest // 2))
        if step <= 1 or self.rows == 1:
            return self
        left, right, columns = _widened(self.box.left, self.box.right, self.columns, step)
        bottom, top, rows = _widened(self.box.bottom, self.box.top, self.rows, step)
        return Grid(Box(left, right, bottom, top), columns, rows, step)


def _widened(low: float, high: float, pixels: int, step: int) -> tuple[float, float, int]:
    """Move the ends of an axis outward to whole steps from 0. Give the new ends and pixels.

    The samples then stay at the same places of the data all through a pan. If they slid over the
    data, a draft's boundary would wobble.
    """
    pixel = (high - low) / pixels
    before = round(low / pixel) % step
    after = -(before + pixels) % step
    return low - before * pixel, high + after * pixel, before + pixels + after


def _centres(low: float, high: float, pixels: int, step: int) -> Floats:
    return low + (np.arange(pixels // step) + 0.5) * (step * (high - low) / pixels)


@dataclass(frozen=True)
class Frame:
    """`box` fills the rectangle at (`left`, `top`) of a canvas, in logical pixels.

    On a logarithmic axis `box` holds powers of ten; the methods take and give plain values.
    `ratio` is the number of real pixels to a logical one.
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
        return QRectF(self.left, self.top, self.width, self.height)

    @property
    def grid(self) -> Grid:
        """One sample for each real pixel."""
        return Grid(self.box, round(self.width * self.ratio), round(self.height * self.ratio))

    @cached_property
    def pixel(self) -> Floats:
        """The size of a logical pixel along x and y, in data units; y points the other way."""
        box = self.box
        return np.array([(box.right - box.left) / self.width, (box.bottom - box.top) / self.height])

    def to_pixels(self, xy: ArrayLike) -> Floats:
        """Places (n, 2) on the canvas."""
        places = np.array(xy, dtype=np.float64).reshape(-1, 2)
        starts, corner = (self.box.left, self.box.top), (self.left, self.top)
        for axis, column in enumerate(places.T):
            if self.log[axis]:
                np.log10(np.maximum(column, 1e-300), out=column)
            column -= starts[axis]
            column /= self.pixel[axis]
            column += corner[axis]
        return places

    def to_data(self, x: float, y: float) -> tuple[float, float]:
        """The place under a position on the canvas."""
        place = (self.box.left, self.box.top) + (x - self.left, y - self.top) * self.pixel
        for axis in np.flatnonzero(self.log):
            place[axis] = 10 ** min(place[axis], 300.0)
        across, up = np.clip(place, -MAX_COORDINATE, MAX_COORDINATE).tolist()
        return across, up


def usable(box: Box) -> Box:
    """The nearest box that is neither empty, nor too narrow for floats, nor too wide."""
    edges: list[float] = []
    for low, high in (box[:2], box[2:]):
        centre = min(max((low + high) / 2, -MAX_COORDINATE), MAX_COORDINATE)
        half = min(max((high - low) / 2, FINEST * abs(centre), 1 / MAX_VIEW), MAX_VIEW / 1e6)
        fine = half == (high - low) / 2 and centre == (low + high) / 2
        edges += (low, high) if fine else (centre - half, centre + half)
    return Box(*edges)


def filled(box: Box, width: float, height: float, unit: tuple[float, float]) -> Box:
    """`box` widened about its centre, so that `unit` is equally long across and up the screen."""
    across, up = (box.right - box.left) / unit[0], (box.top - box.bottom) / unit[1]
    step = max(across / width, up / height) / 2
    x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
    dx, dy = min(step * width * unit[0], MAX_VIEW), min(step * height * unit[1], MAX_VIEW)
    return Box(x - dx, x + dx, y - dy, y + dy)
