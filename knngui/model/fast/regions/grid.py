"""The pixels, and the picture that is painted on them a tile at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from knngui.model.arrays import Floats, Ints
from knngui.model.fast.search.scores import felt


class Shape(NamedTuple):
    """The size of a tile in pixels. Both sides are powers of two."""

    height: int
    width: int

    @property
    def area(self) -> int:
        return self.height * self.width


class Grid:
    """Tiles of one shape are numbered by row and column. The last may overhang the picture."""

    def __init__(self, xs: Floats, ys: Floats, p: float, dtype: DTypeLike) -> None:
        self.size = len(ys), len(xs)
        self.whole = Shape(*(1 << (length - 1).bit_length() for length in self.size))
        self.ys = ys.take(np.arange(self.whole.height), mode="clip")
        self.xs = xs.take(np.arange(self.whole.width), mode="clip")
        self.ends = np.array([xs[[0, -1]], ys[[0, -1]]])
        self._pitch = felt(np.ptp(self.ends[::-1], axis=1) / self.size, p)
        self._canvas: Ints = np.empty(self.whole, dtype=dtype)

    def clearance(self, axes: Floats) -> Floats:
        """The gap from each point (2, n) to the nearest column and the nearest row of pixels."""
        gaps = []
        for lines, x in zip((self.xs, self.ys), axes, strict=True):
            after = np.searchsorted(lines, x)
            gaps.append(np.abs(lines.take([after - 1, after], mode="clip") - x).min(axis=0))
        return np.array(gaps)

    def divided(self, shape: Shape, parts: int) -> Shape:
        """The shape of up to `parts` pieces of a tile, as square as can be to the metric."""
        height, width = shape
        while height * width > max(1, shape.area // parts):
            if width == 1 or (height > 1 and height * self._pitch[0] > width * self._pitch[1]):
                height //= 2
            else:
                width //= 2
        return Shape(height, width)

    def lines(self, shape: Shape) -> tuple[Floats, Floats]:
        """The ys in each row of tiles (height, rows) and the xs in each column (width, columns)."""
        return self.ys.reshape(-1, shape.height).T, self.xs.reshape(-1, shape.width).T

    def tiling(self, shape: Shape) -> tuple[int, int]:
        """How many rows and columns of tiles it takes to cover the picture."""
        return -(-self.size[0] // shape.height), -(-self.size[1] // shape.width)

    def pieces(self, shape: Shape, piece: Shape, rows: Ints, columns: Ints) -> tuple[Ints, Ints]:
        """The rows (down, 1, t) and the columns (across, t) of the pieces of t tiles."""
        down, across = shape.height // piece.height, shape.width // piece.width
        return (
            rows * down + np.arange(down)[:, None, None],
            columns * across + np.arange(across)[:, None],
        )

    def boxes(self, shape: Shape, rows: Ints, columns: Ints) -> tuple[list[Floats], list[Floats]]:
        """The tiles' least x and y, and their greatest, in the shapes of `columns` and `rows`."""
        ys, xs = self.lines(shape)
        return [xs[0][columns], ys[0][rows]], [xs[-1][columns], ys[-1][rows]]

    def paint(self, shape: Shape, rows: Ints, columns: Ints, values: Ints) -> None:
        """Fill t tiles with `values`, which broadcast to (height, width, t)."""
        if shape.width > 16:
            tiled = self._canvas.reshape(-1, shape.height, len(self.xs) // shape.width, shape.width)
            tiled[rows, :, columns] = values.transpose(2, 0, 1)
            return
        # Short lines are set far faster when each is a single item.
        line = np.dtype((np.void, shape.width * self._canvas.itemsize))
        lines = values.repeat(shape.width // values.shape[1], axis=1).transpose(0, 2, 1)
        items = np.ascontiguousarray(lines, dtype=self._canvas.dtype).view(line)
        pixel_rows = rows * np.intp(shape.height) + np.arange(shape.height)[:, None]
        places = pixel_rows * (len(self.xs) // shape.width) + columns
        self._canvas.reshape(-1).view(line).put(places, items)  # repeats them down a plain tile

    def picture(self) -> Ints:
        """What has been painted, as (len(ys), len(xs))."""
        return self._canvas[: self.size[0], : self.size[1]]
