"""The pixels of a picture, and how they are cut into rectangles, which are called tiles.

All tiles of one shape form a coarser grid, in which a tile is named by its row and column. Among
tiles of 4 × 8 pixels, the one in row 2 and column 1 has the pixel rows 8 to 11 and columns 8 to 15.

Shapes: n points, m pixels, and t tiles that are each cut into f = down × across pieces. The p is
that of the l_p distance, and a gap is a difference along one axis.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.tiles.bounds import Edges
from knngui.model.fast.tiles.scores import Scoring, in_single_floats, scoring_for, weighed_spans

Picture = NDArray[Any]
"""A value for each pixel, as (rows, columns)."""

LEAST_P_FOR_SINGLES = 0.005
"""Below this p, every gap^p is so close to 1 that 32-bit floats cannot tell them apart."""
SAMPLE_SIZE = 64
"""The spread of the points is estimated from about this many of them."""
SHORT_LINE = 16
"""In a tile that is up to this many pixels wide, each line of pixels is written as one item."""


class TileShape(NamedTuple):
    """The size of a tile in pixels. Both sides are powers of two."""

    height: int
    width: int

    @property
    def area(self) -> int:
        """The number of pixels in the tile."""
        return self.height * self.width


class Pieces(NamedTuple):
    """The f smaller tiles into which each of t tiles is cut, named among all of their `shape`."""

    shape: TileShape
    rows: Ints  # (down, 1, t)
    columns: Ints  # (across, t), so that it broadcasts with `rows` to (down, across, t)

    def listed(self) -> tuple[Ints, Ints]:
        """Return the row (f, t) and the column (f, t) of every piece."""
        down, across = len(self.rows), len(self.columns)
        rows = self.rows[:, 0].repeat(across, axis=0)
        columns = np.concatenate([self.columns] * down)
        return rows, columns


class TiledGrid:
    """A grid of pixels at (xs[j], ys[i]), which can be halved again and again.

    Its last row and column are repeated until both sides are powers of two. That larger grid is
    the `whole` tile, and `size` is the height and width of the real picture.
    """

    def __init__(self, xs: Floats, ys: Floats, p: float) -> None:
        self.p = p
        self.size = len(ys), len(xs)
        self.whole = TileShape(height=_power_of_two(len(ys)), width=_power_of_two(len(xs)))
        # For an index past the end, "clip" repeats the last value.
        self.ys = ys.take(np.arange(self.whole.height), mode="clip")
        self.xs = xs.take(np.arange(self.whole.width), mode="clip")
        pixel_sides = np.array([np.ptp(ys), np.ptp(xs)]) / self.size
        # How long a pixel's sides count as under this p, which decides the side of a tile to cut.
        self._pixel_height, self._pixel_width = weighed_spans(pixel_sides, p)

    def divided(self, shape: TileShape, parts: int) -> TileShape:
        """Return the shape of up to `parts` pieces of a tile, each as nearly square as possible."""
        height, width = shape
        while height * width > max(1, shape.area // parts):
            is_tall = height * self._pixel_height > width * self._pixel_width
            if width == 1 or (height > 1 and is_tall):
                height //= 2
            else:
                width //= 2
        return TileShape(height, width)

    def cut(self, shape: TileShape, rows: Ints, columns: Ints, piece: TileShape) -> Pieces:
        """Cut the tiles of one `shape` in these rows (t,) and columns (t,) into smaller pieces."""
        down = shape.height // piece.height
        across = shape.width // piece.width
        return Pieces(
            shape=piece,
            rows=rows * down + np.arange(down)[:, None, None],
            columns=columns * across + np.arange(across)[:, None],
        )

    def edges(self, pieces: Pieces) -> Edges:
        """Return the xs and the ys of the first and the last pixel of each piece."""
        height, width = pieces.shape
        # 0 stands for the first pixel and 1 for the last. A single pixel has only the first.
        ends = np.arange(min(2, pieces.shape.area)).reshape(-1, 1, 1, 1)
        return [
            self.xs.take(pieces.columns * width + ends * (width - 1)),
            self.ys.take(pieces.rows * height + ends * (height - 1)),
        ]

    def shows(self, shape: TileShape, rows: Ints, columns: Ints) -> Bools:
        """Tell which of these tiles hold pixels of the real picture, and not only repeats."""
        height, width = self.size
        return (rows * shape.height < height) & (columns * shape.width < width)

    def places(self, pixels: Ints) -> Floats:
        """Return the x and y (2, m) of pixels (m,), which count through the whole tile by rows."""
        rows, columns = np.divmod(pixels, self.whole.width)
        return np.array([self.xs[columns], self.ys[rows]])

    def extent(self, axes: Floats) -> float:
        """Return the longer side of the rectangle that holds these points (2, n) and the pixels."""
        lows = np.minimum(axes.min(axis=1), [self.xs[0], self.ys[0]])
        highs = np.maximum(axes.max(axis=1), [self.xs[-1], self.ys[-1]])
        return float((highs - lows).max())

    def scoring(self, axes: Floats, double: bool) -> Scoring:
        """Choose how to give points (2, n) scores: cheap numbers in the order of the distances.

        They are single floats (32 bits) if possible, unless `double` asks for 64 bits.
        """
        extent = self.extent(axes)
        scoring = scoring_for(self.p, dimensions=2, extent=extent)
        if double or self._needs_double_floats(axes, extent):
            return scoring
        return in_single_floats(scoring, extent)

    def _needs_double_floats(self, axes: Floats, extent: float) -> bool:
        """Tell whether single floats lack the digits or the range for these points (2, n)."""
        is_of_usual_size = 1e-100 < extent < 1e100
        if self.p < LEAST_P_FOR_SINGLES or not is_of_usual_size:
            return True
        # Zoomed far in or out, the scores of most pixels would be too close to tell apart. "Far"
        # means that the pixels cover under 1/100 of the extent, or most points under 1/500.
        sample = np.sort(axes[:, :: 1 + axes.shape[1] // SAMPLE_SIZE])
        quarter = sample.shape[1] // 4
        spread = (sample[:, -1 - quarter] - sample[:, quarter]).max()  # of the middle half
        zoomed_far_in = max(np.ptp(self.xs), np.ptp(self.ys)) < extent / 100
        zoomed_far_out = spread < extent / 500
        if zoomed_far_in or zoomed_far_out:
            return True
        # Below p = 1 even the tiniest gap counts, and single floats may round it to 0. Such a gap
        # can arise only between coordinates that are themselves tiny.
        sizes = np.abs(np.concatenate([*axes, self.xs, self.ys]))
        tiny = 1e-20 * extent
        return self.p < 1 and bool(((sizes > 0) & (sizes < tiny)).any())

    def clearance(self, axes: Floats) -> Floats:
        """Return the gaps (2, n) from each point to the nearest column and row of pixels."""
        gaps = []
        for lines, coordinates in zip((self.xs, self.ys), axes, strict=True):
            after = np.searchsorted(lines, coordinates)
            on_both_sides = lines.take([after - 1, after], mode="clip")
            gaps.append(np.abs(on_both_sides - coordinates).min(axis=0))
        return np.array(gaps)


def _power_of_two(length: int) -> int:
    """Round a length up to a power of two: 5 gives 8, and so does 8."""
    return 1 << (length - 1).bit_length()


def fill(picture: Picture, shape: TileShape, rows: Ints, columns: Ints, values: Any) -> None:
    """Write values into the tiles of a picture that lie in these rows (t,) and columns (t,).

    There is one value for each tile (1, 1, t), or one for each of its pixels (height, width, t).
    """
    across = picture.shape[1] // shape.width
    if shape.width > SHORT_LINE:
        tiled = picture.reshape(-1, shape.height, across, shape.width)
        tiled[rows, :, columns] = values.transpose(2, 0, 1)
        return
    # Short lines are set far faster when each is a single item, of a type as long as the line.
    line_type = np.dtype((np.void, shape.width * picture.itemsize))
    lines = values.repeat(shape.width // values.shape[1], axis=1).transpose(0, 2, 1)
    items = np.ascontiguousarray(lines, dtype=picture.dtype).view(line_type)
    pixel_rows = rows * np.intp(shape.height) + np.arange(shape.height)[:, None]
    # If a tile has only one item, `put` repeats it for each of the tile's lines.
    picture.reshape(-1).view(line_type).put(pixel_rows * across + columns, items)
