"""Marks that hold one value for each sample of a grid, shape (rows, columns), row 0 lowest.

A *mark* is one thing on a plot. A *grid* is a box of the data with evenly spaced places in it, the
*samples*. Each mark keeps its own grid, so a picture from just before a zoom or a drag is still
painted in the right place.

- A *draft* is a quick picture, with one sample for `grid.step` × `grid.step` pixels. Its colours
  blend from one sample to the next, but its lines stay sharp.
- *Ink* is an array that tells how much of each pixel a line covers, from 0 to 255.
- A *tile* is a small square of a picture. Tiles that are blank need not be painted.
- A *vector* file (SVG or PDF) holds shapes, and not pixels.
- Qt measures the *canvas*, which is the plot's widget, in *logical* pixels. On a sharp screen, each
  is `ratio` *real* pixels wide. A size *at scale 1* is one that the theme has not yet enlarged.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from PySide6.QtGui import QColor, QPainterPath, QPen

from knngui.model.arrays import Bools, Bytes, Ints
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.images import (
    TILE,
    PictureTiles,
    paint_samples,
    paint_tiles,
    rect_of,
    tiles_of,
)
from knngui.ui.plot.marks.lines import Segments, path_through
from knngui.ui.plot.marks.tracing import outlines
from knngui.ui.theme import Theme, translucent
from knngui.workers.drafts import draft_area
from knngui.workers.ink import boundary_ink

BOUNDARY_WIDTH = 1.6
STRIPE_PERIOD = 7
"""The pixels from one stripe of a hatch to the next, at scale 1."""
STRIPE_SHARE = 1 / 3.5
"""The part of that period which a stripe covers."""
_BETWEEN_STRIPES = 0.16
"""The opacity of a hatched area between its stripes."""


def _traced(context: PaintContext, grid: Grid, inside: Bools, closed: bool) -> QPainterPath:
    """Return the outline of the pixels that are `inside`, as a path on the canvas.

    If `closed`, the outline also runs round the picture's border, so that it can be filled.
    """
    box = grid.box
    pixel = ((box.right - box.left) / grid.columns, (box.top - box.bottom) / grid.rows)
    places = outlines(inside, closed) * pixel + (box.left, box.bottom)
    return path_through(context.pixels(places).round(2))


@dataclass(frozen=True)
class Areas:
    """A mark of areas that each have one colour, such as the regions of the classes.

    Each of the `labels` is an index into `colours`, and a colour of None is clear.
    """

    grid: Grid
    labels: Ints | Bools
    colours: tuple[str | None, ...]
    opacity: float = 1.0

    def paint(self, context: PaintContext) -> None:
        """Paint the areas as one image on the screen, or as polygons in a vector file."""
        clear = QColor(0, 0, 0, 0)
        shades = [translucent(colour, self.opacity) if colour else clear for colour in self.colours]
        if not context.vector:
            paint_samples(context, self.grid, self.labels, [shade.rgba() for shade in shades])
            return
        for label, shade in enumerate(shades):
            if shade.alpha() == 0:
                continue
            inside = self.labels == label
            if inside.any():
                context.painter.fillPath(_traced(context, self.grid, inside, closed=True), shade)


@dataclass(frozen=True)
class Shading:
    """A mark that shows a smoothly changing quantity, such as a probability, by colour.

    Each of the `values` is an index into up to 256 `colours`, written "#rrggbb" or "#aarrggbb".
    """

    grid: Grid
    values: Ints
    colours: tuple[str, ...]

    def paint(self, context: PaintContext) -> None:
        paint_samples(context, self.grid, self.values, _packed(self.colours))


@lru_cache(maxsize=64)
def _packed(colours: tuple[str, ...]) -> list[int]:
    """Convert colours into Qt's ARGB numbers, with bytes for alpha (opacity), red, green, blue."""
    return [QColor(colour).rgba() for colour in colours]


@lru_cache(maxsize=64)
def _fading(colour: str, opacity: float) -> list[int]:
    """Return 256 ARGB numbers of one colour, from clear up to this `opacity`."""
    rgb = QColor(colour).rgb() & 0xFFFFFF  # The low three bytes. The highest one is for alpha.
    alphas = [round(level * opacity) for level in range(256)]
    return [(alpha << 24) | rgb for alpha in alphas]


def ink_width(theme: Theme, ratio: float, width: float = BOUNDARY_WIDTH) -> float:
    """Return the width in real pixels to give `boundary_ink`, for a `width` at scale 1."""
    return round(theme.stroke(width) * ratio, 1)


@dataclass(frozen=True)
class Boundary:
    """A mark of the lines between samples with different `labels`.

    Pass `ink` if `boundary_ink` has already computed it in the background. Otherwise the ink is
    computed while painting.
    """

    grid: Grid
    labels: Ints
    colour: str
    ink: Bytes | None = None
    width: float = BOUNDARY_WIDTH
    opacity: float = 1.0

    def paint(self, context: PaintContext) -> None:
        """Paint the lines as an image on the screen, or as paths for dashes or a vector file."""
        theme = context.theme
        # `best` is the colour of the best possible classifier. In black and white it gets dashes.
        is_dashed = theme.printed and self.colour == theme.colours.best
        if is_dashed:
            # An edge between two areas can be drawn twice, once for each, and two sets of dashes
            # would fill each other's gaps. So a line in the background's colour is drawn first,
            # and wipes out the earlier dashes.
            paper = context.pen(theme.colours.paper, self.width)
            self._paint_as_paths(context, [paper, context.curve_pen(self.colour, self.width)])
        elif context.vector:
            pen = context.pen(self.colour, self.width, opacity=self.opacity)
            self._paint_as_paths(context, [pen])
        else:
            self._paint_as_ink(context)

    def _paint_as_paths(self, context: PaintContext, pens: list[QPen]) -> None:
        """Trace the edge of each label's area, and draw it with each pen in turn."""
        labels = np.unique(self.labels)
        if len(labels) == 2:  # Both areas have the same edge.
            labels = labels[:1]
        for label in labels:
            edge = _traced(context, self.grid, self.labels == label, closed=False)
            for pen in pens:
                context.painter.strokePath(edge, pen)

    def _paint_as_ink(self, context: PaintContext) -> None:
        """Paint the lines as an image, which is the quick way for the screen."""
        ink = self.ink
        if ink is None:
            width = ink_width(context.theme, context.frame.ratio, self.width)
            ink = boundary_ink(self.labels, width, self.grid.step)
        paint_tiles(context, self.grid, tiles_of(ink), _fading(self.colour, self.opacity))


@dataclass(frozen=True)
class Hatch:
    """A mark of stripes over the samples that are `inside`. Colour-blind users can see them too."""

    grid: Grid
    inside: Bools
    colour: str

    @cached_property
    def _tiles(self) -> PictureTiles:
        """The tiles of the area. They are kept, as two plots side by side may share this mark."""
        step = self.grid.step
        # A draft's area is first enlarged to one value for each pixel.
        return tiles_of(draft_area(self.inside, step) if step > 1 else self.inside)

    def paint(self, context: PaintContext) -> None:
        """Paint the area in a pale colour, with strong stripes on it."""
        rect = rect_of(context, self.grid)
        if rect is None or rect.isEmpty():
            return
        pixels_per_logical = self.grid.columns / rect.width()
        # The period counts the grid's pixels from one stripe to the next, and is at least 3.
        period = max(3, round(context.theme.stroke(STRIPE_PERIOD) * pixels_per_logical))
        if context.vector:
            self._paint_as_lines(context, period)
            return
        lefts, tops, inside = self._tiles
        # A stripe rises to the right. Rows count downward here, so column + row is the same all
        # along a stripe, and that sum decides whether a pixel is on one.
        sums = np.add.outer(np.arange(TILE), np.arange(TILE))  # (TILE, TILE)
        # A tile can start anywhere in the period, so there is a pattern for each start.
        places_in_period = np.add.outer(np.arange(period), sums) % period
        patterns = places_in_period < period * STRIPE_SHARE  # (period, TILE, TILE)
        # A draft's box is a little larger than the exact picture's. Counting from the canvas's
        # corner keeps the stripes still when one picture replaces the other.
        corner = round((rect.left() + rect.top()) * pixels_per_logical)
        striped = inside & patterns[(corner + lefts + tops) % period]
        # The sum below is 0 outside the area, 1 between the stripes, and 2 on a stripe.
        between = translucent(self.colour, _BETWEEN_STRIPES)
        stripe = translucent(self.colour, opacity=0.87)
        shades = [0, between.rgba(), stripe.rgba()]
        paint_tiles(context, self.grid, PictureTiles(lefts, tops, inside + striped), shades)

    def _paint_as_lines(self, context: PaintContext, period: int) -> None:
        """Paint the stripes as lines for a vector file, along every `period`-th diagonal."""
        rows, columns = self.inside.shape
        Areas(self.grid, self.inside, (None, self.colour), _BETWEEN_STRIPES).paint(context)
        # Each line is cut here where it leaves the area. Qt could hide the parts outside with a
        # "clipping path", but that would be lost in an SVG file.
        xs, ys = self.grid.xs, self.grid.ys
        for offset in range(1 - rows, columns, period):
            changes = np.diff(self.inside.diagonal(offset), prepend=False, append=False)
            # The first and the last step (n, 2) of each stretch of the diagonal that is inside.
            steps = np.flatnonzero(changes).reshape(-1, 2) - (0, 1)
            first_column, first_row = max(offset, 0), max(-offset, 0)  # Where the diagonal starts.
            ends = np.dstack([xs[steps + first_column], ys[steps + first_row]])  # (n, 2, 2)
            Segments(ends[:, 0], ends[:, 1], self.colour, width=1.4, opacity=0.85).paint(context)
