"""Rows that are square images: telling them, shifting them, and inking a drawing like them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Floats, Ints

SIDES = range(8, 65)
_JUDGED = 300
"""How many rows tell what a table's images are like."""
_FINE = 32
"""A drawing is inked on a grid of at least this side, whose blocks are then averaged."""
_THINNER = 0.8
"""Loops that have run together make a table's strokes seem wider than its pens were."""


class Images(NamedTuple):
    """How a table's images were made. Lengths are shares of their `side`."""

    side: int
    paper: float
    """The value of an empty pixel."""
    ink: float
    """That of a full one."""
    size: tuple[float, float]
    """The width of a wide figure, and the height of a usual one."""
    centre: tuple[float, float]
    """Where the ink's centre of mass lies, from the left and the top."""
    pen: float
    """The width of a stroke."""

    def darkness(self, rows: Floats) -> Floats:
        """Rows (..., side²) as images (..., side, side), from 0 for paper to 1 for ink."""
        shares = (rows - self.paper) / (self.ink - self.paper)
        return shares.clip(0, 1).reshape(*rows.shape[:-1], self.side, self.side)

    def shifted(self, row: Floats, right: int, down: int) -> Floats:
        """A row (side²,) moved by whole pixels. Paper comes in at the edges."""
        side = self.side
        padded = np.pad(row.reshape(side, side), side, constant_values=self.paper)
        return padded[side - down : 2 * side - down, side - right : 2 * side - right].ravel()

    def inked(self, strokes: Sequence[ArrayLike]) -> Floats:
        """Strokes, each (n, 2) with y downward, as a row (side²,) that is made as the table's are.

        Their path is scaled to the usual height, and narrowed only if it is then too wide.
        """
        paths = [np.asarray(stroke, np.float64) for stroke in strokes]
        corners = np.vstack(paths)
        low, span = corners.min(axis=0), np.ptp(corners, axis=0)
        width, height = np.maximum(np.subtract(self.size, self.pen), 0.1)
        tall = max(span[1], span[0] / 2) or 1.0  # A stroke that has only begun may be level.
        scale = np.array([min(height / tall, width / (span[0] or tall)), height / tall])
        block = math.ceil(_FINE / self.side)
        fine = block * self.side
        dabs = _along([(path - low - span / 2) * scale * fine for path in paths])
        # Centred by mass, as far as the edges allow.
        room = np.maximum((1 - self.pen - span * scale) * fine / 2, 0)
        dabs += fine / 2 + np.clip(np.subtract(self.centre, 0.5) * fine - dabs.mean(0), -room, room)
        across, down = ((np.arange(fine)[:, None] + 0.5 - at) ** 2 for at in dabs.T)
        gaps = np.sqrt([(across + line).min(axis=1) for line in down])
        cover = (self.pen * fine / 2 + 0.5 - gaps).clip(0, 1)
        darkness = cover.reshape(self.side, block, self.side, block).mean(axis=(1, 3))
        row = self.paper + (self.ink - self.paper) * darkness.ravel()
        return np.asarray(row.round() if abs(self.ink - self.paper) > 8 else row)


def _along(paths: list[Floats]) -> Floats:
    """The distinct places (m, 2), in halves of a pixel, that the paths pass through."""
    places = []
    for path in paths:
        way = np.append(0, np.cumsum(np.hypot(*np.diff(path, axis=0).T)))
        steps = np.linspace(0, way[-1], 2 + int(2 * way[-1]))
        places.append(np.interp(steps, way, path[:, 0] + 1j * path[:, 1]))
    distinct = np.unique((2 * np.concatenate(places)).round()) / 2
    return np.column_stack([distinct.real, distinct.imag])


def side_of(d: int) -> int | None:
    """The side of an image of d pixels, if that is a square of a usual size."""
    side = math.isqrt(d)
    return side if side in SIDES and side**2 == d else None


def rows_to_judge_by(rows: Ints) -> Ints:
    """A few of some rows, which are enough to tell what their images are like."""
    return rows[:: 1 + len(rows) // _JUDGED]


def images_in(rows: Floats) -> Images | None:
    """What rows (n, d) are like, if they can be images: a square number of bytes, or of shares."""
    side = side_of(rows.shape[1])
    if side is None:
        return None
    least, most = float(rows.min()), float(rows.max())
    if not (-1 <= least < most <= 1 or 0 <= least < most <= 255):
        return None
    on_white = rows[:, [0, side - 1, -side, -1]].mean() > (least + most) / 2
    paper, ink = (most, least) if on_white else (least, most)
    dark = ((rows - paper) / (ink - paper)).reshape(-1, side, side)
    width = float(np.quantile(dark.max(axis=1).sum(axis=1), 0.75))
    height = float(np.median((dark.max(axis=2) > 0.1).sum(axis=1)))
    places = (np.arange(side) + 0.5) / side
    x, y = (float(dark.sum(axis=(0, axis)) @ places / dark.sum()) for axis in (1, 2))
    # A long stroke's area is its width times half its outline.
    slopes = (np.abs(np.diff(dark, axis=axis, prepend=0, append=0)).sum() for axis in (1, 2))
    pen = _THINNER * float(2 * dark.sum() / (math.pi / 4 * sum(slopes)))
    return Images(side, paper, ink, (width / side, height / side), (x, y), pen / side)
