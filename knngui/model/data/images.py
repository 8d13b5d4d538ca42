"""Tables whose rows are square images, such as handwritten digits.

This file recognises such a table, and measures the style of its images. It can then shift an image,
or turn a user's drawing into a row of that style, so that k-NN can compare the two.

Paper is the background, and ink is what is drawn on it. A figure is the drawn shape, such as one
digit. A stroke is one line of the pen, and a dab is one position that the pen touches.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Floats, Ints

SIDES = range(8, 65)
"""The numbers of pixels that an image may have along a side."""
_JUDGED = 300
"""How many rows tell what a table's images are like."""
_FINE = 32
"""A drawing is inked on a grid of at least this side, whose blocks are then averaged."""
_THINNER = 0.8
"""The measured pen width is multiplied by this, since filled loops make strokes seem too wide."""
_LEAST_SIZE = 0.1
"""The box that a drawing is fitted into is at least this share of the side."""
_WHOLE_RANGE = 8
"""If ink and paper differ by more than this, the pixels are taken to be whole numbers."""
_INKED = 0.1
"""A pixel that is darker than this counts towards a figure's height."""


class Images(NamedTuple):
    """The style of a table's images. Lengths are shares of their `side`, which is in pixels."""

    side: int
    paper: float
    """The value of an empty pixel."""
    ink: float
    """The value of a pixel that is full of ink."""
    size: tuple[float, float]
    """The width of a wide figure, and the height of a usual one."""
    centre: tuple[float, float]
    """Where the ink's centre of mass lies, from the left and the top."""
    pen: float
    """The width of a stroke."""

    def darkness(self, rows: Floats) -> Floats:
        """Return rows (..., side²) as images (..., side, side), from 0 for paper to 1 for ink."""
        shares = (rows - self.paper) / (self.ink - self.paper)
        return shares.clip(0, 1).reshape(*rows.shape[:-1], self.side, self.side)

    def shifted(self, row: Floats, right: int, down: int) -> Floats:
        """Return a row (side²,) with its image moved by whole pixels. Paper fills the edges."""
        side = self.side
        # Put a whole image of paper on every side, and cut out a shifted square.
        padded = np.pad(row.reshape(side, side), side, constant_values=self.paper)
        return padded[side - down : 2 * side - down, side - right : 2 * side - right].ravel()

    def inked(self, strokes: Sequence[ArrayLike]) -> Floats:
        """Turn strokes, each (n, 2) with y downward, into a row (side²,) in the table's style."""
        block = math.ceil(_FINE / self.side)
        fine = block * self.side
        dabs = self._placed(strokes, fine)
        # Find the distance from each fine pixel's centre to the nearest place of the pen.
        centres = np.arange(fine)[:, None] + 0.5
        squares_across = (centres - dabs[:, 0]) ** 2
        squares_down = (centres - dabs[:, 1]) ** 2
        distances = np.sqrt([(squares_across + line).min(axis=1) for line in squares_down])
        # The ink is full within the pen's radius, and fades to nothing over one pixel at its edge.
        cover = (self.pen * fine / 2 + 0.5 - distances).clip(0, 1)
        darkness = cover.reshape(self.side, block, self.side, block).mean(axis=(1, 3))
        row = self.paper + (self.ink - self.paper) * darkness.ravel()
        return np.asarray(row.round() if abs(self.ink - self.paper) > _WHOLE_RANGE else row)

    def _placed(self, strokes: Sequence[ArrayLike], fine: int) -> Floats:
        """Return the places (m, 2) that the pen touches, on a grid with `fine` pixels to a side.

        The drawing is scaled to the usual height, and narrowed only if it is then too wide.
        """
        paths = [np.asarray(stroke, np.float64) for stroke in strokes]
        corners = np.vstack(paths)
        low = corners.min(axis=0)
        span = np.ptp(corners, axis=0)
        width, height = np.maximum(np.subtract(self.size, self.pen), _LEAST_SIZE)
        # A flat drawing counts as half as tall as it is wide. A stroke that has only begun may be
        # level, upright or a dot, so avoid dividing by 0.
        tall = max(span[1], span[0] / 2)
        if tall == 0:
            tall = 1.0
        wide = span[0] if span[0] > 0 else tall
        scale = np.array([min(height / tall, width / wide), height / tall])
        dabs = _along([(path - low - span / 2) * scale * fine for path in paths])
        # Move the centre of mass to its usual place, as far as the edges allow.
        room = np.maximum((1 - self.pen - span * scale) * fine / 2, 0)
        wanted_shift = np.subtract(self.centre, 0.5) * fine - dabs.mean(0)
        dabs += fine / 2 + np.clip(wanted_shift, -room, room)
        return dabs


def _along(paths: list[Floats]) -> Floats:
    """Return the distinct places (m, 2) that the paths pass through, rounded to half a pixel."""
    places = []
    for path in paths:
        moves = np.diff(path, axis=0)
        way = np.append(0, np.cumsum(np.hypot(moves[:, 0], moves[:, 1])))  # up to each corner
        # Two steps for each pixel of the path's length, and at least its two ends.
        steps = np.linspace(0, way[-1], 2 + int(2 * way[-1]))
        # As complex numbers x + iy, both coordinates are handled in one call.
        places.append(np.interp(steps, way, path[:, 0] + 1j * path[:, 1]))
    distinct = np.unique((2 * np.concatenate(places)).round()) / 2
    return np.column_stack([distinct.real, distinct.imag])


def side_of(d: int) -> int | None:
    """Return the side of a square image of d pixels, or None if that is not among `SIDES`."""
    side = math.isqrt(d)
    return side if side in SIDES and side**2 == d else None


def rows_to_judge_by(rows: Ints) -> Ints:
    """Return an evenly spaced few of these rows, enough to measure their images' style."""
    return rows[:: 1 + len(rows) // _JUDGED]


def images_in(rows: Floats) -> Images | None:
    """Return the style of rows (n, d) as images, or None if they cannot be images.

    They can be if d is a square number, and the values lie from 0 to 255 or from −1 to 1.
    """
    side = side_of(rows.shape[1])
    if side is None:
        return None
    least, most = float(rows.min()), float(rows.max())
    if not (-1 <= least < most <= 1 or 0 <= least < most <= 255):
        return None
    # The four corner pixels are nearly always paper.
    on_white = rows[:, [0, side - 1, -side, -1]].mean() > (least + most) / 2
    paper, ink = (most, least) if on_white else (least, most)
    dark = ((rows - paper) / (ink - paper)).reshape(-1, side, side)
    # Take the width that three quarters of the figures do not exceed, so that narrow figures, such
    # as the digit 1, do not lower it.
    width = float(np.quantile(dark.max(axis=1).sum(axis=1), 0.75))
    height = float(np.median((dark.max(axis=2) > _INKED).sum(axis=1)))
    # The centre of mass is the mean position of all pixels, each weighted by its darkness.
    places = (np.arange(side) + 0.5) / side
    x = float(dark.sum(axis=(0, 1)) @ places / dark.sum())
    y = float(dark.sum(axis=(0, 2)) @ places / dark.sum())
    # A long stroke's area is its width times half its outline. An outline that is counted in
    # steps across and down is on average 4/π times too long.
    steps = [np.abs(np.diff(dark, axis=axis, prepend=0, append=0)).sum() for axis in (1, 2)]
    outline = math.pi / 4 * sum(steps)
    pen = _THINNER * float(2 * dark.sum() / outline)
    return Images(side, paper, ink, (width / side, height / side), (x, y), pen / side)
