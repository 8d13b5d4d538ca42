"""Splits the grid into ever smaller tiles, and fills each as soon as its answer is certain."""

from dataclasses import replace
from functools import partial

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.regions.ballot import Ballot
from knngui.model.fast.regions.crowds import without_hidden
from knngui.model.fast.regions.grid import Grid, Shape
from knngui.model.fast.regions.pixels import vote_at_pixels
from knngui.model.fast.regions.splitting import split
from knngui.model.fast.regions.state import first_tiles, unpacked
from knngui.model.fast.search.space import Space, idle_axes
from knngui.model.fast.search.tiles import Batch, Tiles, merged
from knngui.model.threads import side_by_side

# How many (tile, candidate) pairs are bounded, and (pixel, candidate) pairs voted on, at once.
TILE_PAIRS = 2**18
PIXEL_PAIRS = 2**19
# From this many candidates on, NumPy's calls are long enough for a second thread to pay.
SHARED_FROM = 60_000


def paint(
    points: Floats, labels: Ints, k: int, p: float, xs: Floats, ys: Floats, *, tally: bool
) -> list[Ints]:
    """The winning label, and if `tally` its votes, at every (xs[j], ys[i]): (len(ys), len(xs))."""
    names = np.flatnonzero(np.bincount(labels)) if labels.max() < 2**16 else np.unique(labels)
    ballot = Ballot.of(np.searchsorted(names, labels), k, tally)
    winners = answers = _answers(points, ballot, p, xs, ys)
    if ballot.tally:
        winners = answers & (1 << ballot.class_bits) - 1
    dtype, has_gaps = np.min_scalar_type(names[-1]), names[-1] >= len(names)
    pictures = [names.astype(dtype)[winners] if has_gaps else winners.astype(dtype, copy=False)]
    if tally:
        votes = answers >> ballot.class_bits if ballot.tally else np.full(answers.shape, ballot.k)
        pictures.append(votes.astype(np.min_scalar_type(ballot.k), copy=False))
    return pictures


def _answers(points: Floats, ballot: Ballot, p: float, xs: Floats, ys: Floats) -> Ints:
    if ballot.class_count == 1 or not len(xs) or not len(ys):
        return np.full((len(ys), len(xs)), ballot.k * ballot.tally, ballot.dtype)
    size, idle = (len(ys), len(xs)), idle_axes(points, p)
    xs, ys = points[:1, 0] if idle[0] else xs, points[:1, 1] if idle[1] else ys
    space = Space.of(points, ballot.k, p, xs, ys)
    xs, ys = xs * space.scale, ys * space.scale
    space = replace(space, eligible=without_hidden(space, ballot.k, xs, ys))
    grid = Grid(xs, ys, p, ballot.dtype)
    if p < 1:  # a small gap then counts for far more than none
        space = replace(space, least_terms=space.scoring.term(grid.clearance(space.axes)))
    _Painter(space, ballot, grid).descend(*first_tiles(space, ballot, grid), may_share=True)
    return np.broadcast_to(grid.picture(), size).copy()


class _Painter:
    def __init__(self, space: Space, ballot: Ballot, grid: Grid) -> None:
        self.space, self.ballot, self.grid = space, ballot, grid

    def descend(self, tiles: Tiles, shape: Shape, may_share: bool = False) -> None:
        """Paint tiles of one shape."""
        if may_share and len(tiles.sizes) >= 4 and len(tiles.members) > SHARED_FROM:
            odd = np.arange(len(tiles.sizes)) % 2 == 1
            side_by_side(*(partial(self.descend, tiles.only(half), shape) for half in (odd, ~odd)))
            return
        direct = self._cheaper_by_pixel(tiles.sizes, shape)
        for batch in tiles.batches(direct, PIXEL_PAIRS // shape.area):
            self._vote(batch, shape)
        if direct.all():
            return
        # While there is little to do, the cost is in the number of steps, so take longer ones.
        piece = self.grid.divided(shape, max(4, 2**13 // int(tiles.sizes[~direct].sum())))
        batches = tiles.batches(~direct, TILE_PAIRS * piece.area // shape.area)
        step = partial(split, self.space, self.ballot, self.grid, shape, piece)
        for children in merged(map(step, batches)):
            self.descend(children, piece, may_share)

    def _cheaper_by_pixel(self, sizes: Ints, shape: Shape) -> Bools:
        """Which tiles, with these numbers of candidates, are not worth splitting."""
        if shape.area == 1:
            return sizes > 0
        # Below p = ½ a tile's candidates dwindle more slowly as it shrinks.
        if shape.area <= (16 if self.space.scoring.p >= 0.5 else 32):
            return sizes <= 200
        if shape.area > 256:
            return sizes < 0
        return sizes * shape.area <= (1000 if self.ballot.k > 1 else 2500)

    def _vote(self, batch: Batch, shape: Shape) -> None:
        rows, columns, banked = unpacked(batch.state)
        ys, xs = self.grid.lines(shape)
        xs, ys = xs.take(columns, axis=1), ys.take(rows, axis=1)
        answers = vote_at_pixels(self.space, self.ballot, batch, banked, xs, ys)
        self.grid.paint(shape, rows, columns, answers)
