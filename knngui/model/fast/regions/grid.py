"""The pixels, and how they are cut into tiles."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.tiles.bounds import Edges
from knngui.model.fast.tiles.scores import Scoring, in_single_floats, scoring_for, weighed_spans

Picture = NDArray[Any]
"""A value for each pixel, as (rows, columns)."""


class TileShape(NamedTuple):
    """The size of a tile in pixels. Both sides are powers of two."""

    height: int
    width: int

    @property
    def area(self) -> int:
        return self.height * self.width


class Pieces(NamedTuple):
    """The f pieces of each of t tiles, by their rows (down, 1, t) and columns (across, t) among
    all tiles of their `shape`."""

    shape: TileShape
    rows: Ints
    columns: Ints

    def listed(self) -> tuple[Ints, Ints]:
        """The row (f, t) and the column (f, t) of every piece."""
        rows = self.rows[:, 0].repeat(len(self.columns), axis=0)
        return rows, np.concatenate([self.columns] * len(self.rows))


class TiledGrid:
    """The pixels at (xs[j], ys[i]), filled up to a `whole` tile by repeating the last ones."""

    def __init__(self, xs: Floats, ys: Floats, p: float) -> None:
        self.p, self.size = p, (len(ys), len(xs))
        self.whole = TileShape(*(1 << (length - 1).bit_length() for length in self.size))
        self.ys = ys.take(np.arange(self.whole.height), mode="clip")
        self.xs = xs.take(np.arange(self.whole.width), mode="clip")
        self._pitch = weighed_spans(np.array([np.ptp(ys), np.ptp(xs)]) / self.size, p)

    def divided(self, shape: TileShape, parts: int) -> TileShape:
        """The shape of up to `parts` pieces of a tile, as square as can be to the metric."""
        height, width = shape
        while height * width > max(1, shape.area // parts):
            if width == 1 or (height > 1 and height * self._pitch[0] > width * self._pitch[1]):
                height //= 2
            else:
                width //= 2
        return TileShape(height, width)

    def cut(self, shape: TileShape, rows: Ints, columns: Ints, piece: TileShape) -> Pieces:
        """The pieces of the tiles of one `shape` in these rows (t,) and columns (t,)."""
        down, across = shape.height // piece.height, shape.width // piece.width
        rows = rows * down + np.arange(down)[:, None, None]
        return Pieces(piece, rows, columns * across + np.arange(across)[:, None])

    def edges(self, pieces: Pieces) -> Edges:
        """The `Edges` of the pieces: their outermost pixels' xs and ys."""
        (height, width), rows, columns = pieces
        ends = np.arange(min(2, height * width)).reshape(-1, 1, 1, 1)
        return [
            self.xs.take(columns * width + ends * (width - 1)),
            self.ys.take(rows * height + ends * (height - 1)),
        ]

    def shows(self, shape: TileShape, rows: Ints, columns: Ints) -> Bools:
        """Which of these tiles hold pixels of the picture."""
        return (rows * shape.height < self.size[0]) & (columns * shape.width < self.size[1])

    def places(self, pixels: Ints) -> Floats:
        """The x and y (2, m) of pixels (m,), which are counted through the whole tile by rows."""
        rows, columns = np.divmod(pixels, self.whole.width)
        return np.array([self.xs[columns], self.ys[rows]])

    def extent(self, axes: Floats) -> float:
        """The largest gap along an axis between any of these points (2, n) and the pixels."""
        lows = np.minimum(axes.min(axis=1), [self.xs[0], self.ys[0]])
        return float((np.maximum(axes.max(axis=1), [self.xs[-1], self.ys[-1]]) - lows).max())

    def scoring(self, axes: Floats, double: bool) -> Scoring:
        """A scoring for these points (2, n): in single floats if they will do, unless `double`."""
        extent = self.extent(axes)
        scoring = scoring_for(self.p, 2, extent)
        if double or self.p < 0.005 or not 1e-100 < extent < 1e100:
            return scoring
        # Zoomed far in or out, most pixels would be close calls.
        sample = np.sort(axes[:, :: 1 + axes.shape[1] // 64])
        quarter = sample.shape[1] // 4
        spread = (sample[:, -1 - quarter] - sample[:, quarter]).max()
        if max(np.ptp(self.xs), np.ptp(self.ys)) < extent / 100 or spread < extent / 500:
            return scoring
        # Below p = 1 even the tiniest gap counts, and only numbers as tiny can make one.
        sizes = np.abs(np.concatenate([*axes, self.xs, self.ys]))
        if self.p < 1 and ((sizes > 0) & (sizes < 1e-20 * extent)).any():
            return scoring
        return in_single_floats(scoring, extent)

    def clearance(self, axes: Floats) -> Floats:
        """The gap from each point (2, n) to the nearest column and the nearest row of pixels."""
        gaps = []
        for lines, x in zip((self.xs, self.ys), axes, strict=True):
            after = np.searchsorted(lines, x)
            gaps.append(np.abs(lines.take([after - 1, after], mode="clip") - x).min(axis=0))
        return np.array(gaps)


def fill(picture: Picture, shape: TileShape, rows: Ints, columns: Ints, values: Any) -> None:
    """Write into t tiles of a picture one value each (1, 1, t), or all (height, width, t)."""
    across = picture.shape[1] // shape.width
    if shape.width > 16:
        tiled = picture.reshape(-1, shape.height, across, shape.width)
        tiled[rows, :, columns] = values.transpose(2, 0, 1)
        return
    # Short lines are set far faster when each is a single item.
    line = np.dtype((np.void, shape.width * picture.itemsize))
    lines = values.repeat(shape.width // values.shape[1], axis=1).transpose(0, 2, 1)
    items = np.ascontiguousarray(lines, dtype=picture.dtype).view(line)
    pixel_rows = rows * np.intp(shape.height) + np.arange(shape.height)[:, None]
    picture.reshape(-1).view(line).put(pixel_rows * across + columns, items)  # repeats the items
