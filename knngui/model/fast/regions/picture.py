"""Splits the grid into ever smaller tiles, and fills each as soon as its answer is certain."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import DTypeLike

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.neighbours import Search
from knngui.model.fast.regions.close_calls import CloseCalls
from knngui.model.fast.regions.grid import Picture, TiledGrid, TileShape, fill
from knngui.model.fast.regions.places import Places
from knngui.model.fast.regions.settling import Question, settle, sift, within_reach
from knngui.model.fast.regions.state import State
from knngui.model.fast.tiles.batches import Batch, Tiles, merged
from knngui.model.knn.rule import Rule
from knngui.model.threads import side_by_side

# How many pairs of a candidate and a tile, or a pixel, are judged at once.
TILE_PAIRS = 2**18
PIXEL_PAIRS = 2**19
# From this many candidates on, NumPy's calls are long enough for a second thread to pay.
SHARED_FROM = 60_000
# Tiles of this many pixels are judged pixel by pixel.
SMALLEST = 16


def regions(
    points: Floats,
    classes: Ints,
    search: Search,
    rule: Rule,
    axes: tuple[Floats, Floats],
    with_votes: bool,
    around: Floats | None = None,
) -> list[Picture]:
    """The winning class and, if `with_votes`, its part of the k votes, as (len(ys), len(xs)).

    `points` (n, 2) have `classes` (n,) from 0 and a `search`. The `axes` are the pixels' xs and ys.

    Given spots (m, 2) to look `around`, it leaves out pixels where no point at those could vote.
    The answers then come as flat lists, followed by the picture of which pixels they are for.
    """
    (xs, ys), rule = axes, replace(rule, k=min(rule.k, len(points)))
    size = len(ys), len(xs)
    types: list[DTypeLike] = [np.min_scalar_type(classes.max()), *[np.float64] * with_votes]
    if 0 in size:
        return _listed([np.empty(size, each) for each in types], np.ones(size, bool), around)
    places = Places.of(points, classes)
    if around is not None:
        places = places._replace(all_share=places.all_share & (around == points[0]).all(axis=0))
    if rule.p < np.inf and not rule.power:  # a gap that all points share cannot change their order
        same = places.all_share
        xs, ys = points[:1, 0] if same[0] else xs, points[:1, 1] if same[1] else ys
    with np.errstate(over="ignore", invalid="ignore"):
        splitter = _Splitter(places, rule, TiledGrid(xs, ys, rule.p), types, around)
        first = State.first(splitter.class_count, rule.k)
        splitter.descend(Tiles.whole(first, splitter.point_count), splitter.grid.whole)
    splitter.close_calls.decide(search, classes, splitter.pictures)
    *pictures, skipped = (
        np.broadcast_to(each[: len(ys), : len(xs)], size)
        for each in (*splitter.pictures, splitter.skipped)
    )
    return _listed(pictures, skipped, around)


def _listed(pictures: list[Picture], skipped: Bools, around: Floats | None) -> list[Picture]:
    if around is None:
        return [picture.copy() for picture in pictures]
    answered = ~skipped
    return [*(picture[answered] for picture in pictures), answered]


class _Splitter:
    """Fills the `pictures` of the winners, and perhaps of their votes, but for the close calls,
    and for the pixels that are `skipped` as too far from the spots to look `around`."""

    def __init__(
        self,
        places: Places,
        rule: Rule,
        grid: TiledGrid,
        types: list[DTypeLike],
        around: Floats | None,
    ) -> None:
        self.grid, (self.class_count, self.point_count) = grid, places.counts.shape
        self.pictures = [np.empty(grid.whole, each) for each in types]
        self.skipped = np.zeros(grid.whole, bool)
        self.spots = None if around is None else around.T
        self.close_calls = CloseCalls(places, rule, grid)
        rule = rule if rule.k > 1 else Rule(1, rule.p)  # those who share one place weigh alike
        with_votes = len(types) > 1
        axes = places.axes if self.spots is None else np.hstack([places.axes, self.spots])
        # Weighted votes take any value, so they need all their digits.
        scoring = grid.scoring(axes, double=with_votes and rule.power > 0)
        clearance = scoring.term(grid.clearance(places.axes)) if rule.p < 1 else None
        self.question = Question(places, rule, scoring, clearance, with_votes)

    def descend(self, tiles: Tiles, shape: TileShape, may_share: bool = True) -> None:
        """Fill tiles of one shape."""
        if may_share and len(tiles.sizes) >= 4 and len(tiles.members) > SHARED_FROM:
            odd = np.arange(len(tiles.sizes)) % 2 == 1
            halves = tiles.only(odd), tiles.only(~odd)
            side_by_side(*(partial(self.descend, half, shape, False) for half in halves))
            return
        direct = self._cheaper_by_pixel(tiles.sizes, shape)
        load = (1 + self.class_count // 8) * (3 if self.question.rule.power else 1)
        for batch in tiles.batches(direct, PIXEL_PAIRS // shape.area // load):
            self._by_pixel(batch, shape)
        if direct.all():
            return
        # Take long steps while there is little to do, since the cost is then in their number, and
        # below p = ½, where a tile's candidates dwindle slowly as it shrinks.
        parts = max(8 if self.question.rule.p >= 0.5 else 16, 2**14 // tiles.sizes[~direct].sum())
        piece = self.grid.divided(shape, min(parts, shape.area // SMALLEST))
        batches = tiles.batches(~direct, TILE_PAIRS * piece.area // shape.area // load)
        for children in merged(self._split(batch, shape, piece) for batch in batches):
            self.descend(children, piece, may_share)

    def _cheaper_by_pixel(self, sizes: Ints, shape: TileShape) -> Bools:
        """Which tiles, with these numbers of candidates, are not worth splitting."""
        rule = self.question.rule
        if shape.area <= SMALLEST:
            return sizes > 0
        if shape.area > 256 or rule.power:
            return sizes < 0
        return (sizes + rule.k // 8) * shape.area <= (1000 if rule.k > 1 else 2500)

    def _split(self, batch: Batch, shape: TileShape, piece: TileShape) -> Tiles:
        """Cut tiles into pieces, fill those that are settled, and return the rest."""
        state = State.of(batch.state, self.class_count)
        pieces = self.grid.cut(shape, state.rows, state.columns, piece)
        edges = self.grid.edges(pieces)
        voters = sift(self.question, batch, edges)
        settled, answers = settle(self.question, batch, edges, voters)

        rows, columns = pieces.listed()
        wanted = self.grid.shows(piece, rows, columns)
        if self.spots is not None:
            near = within_reach(self.question, self.spots, edges, voters)
            far, wanted = np.flatnonzero(wanted & ~near), wanted & near
            fill(self.skipped, piece, rows.take(far), columns.take(far), np.ones((1, 1, len(far))))
        done = np.flatnonzero(wanted & settled)
        for picture, values in zip(self.pictures, answers, strict=True):
            fill(picture, piece, rows.take(done), columns.take(done), values.take(done)[None, None])

        rest = np.flatnonzero(wanted & ~settled)
        table = batch.state.take(rest % len(batch.state), axis=0)
        state = State.of(table, self.class_count)
        state.rows[:], state.columns[:] = rows.take(rest), columns.take(rest)
        if voters.sure.any():
            state.counts[:] = voters.counts.reshape(self.class_count, -1).take(rest, axis=1).T
            state.add_voters(*batch.marked(voters.sure, rest))
        return Tiles(table, *batch.marked(voters.undecided, rest))

    def _by_pixel(self, batch: Batch, shape: TileShape) -> None:
        """Judge every pixel of the tiles, and pass on the close calls."""
        state = State.of(batch.state, self.class_count)
        pixels = self.grid.cut(shape, state.rows, state.columns, TileShape(1, 1))
        edges = self.grid.edges(pixels)
        voters = sift(self.question, batch, edges)
        settled, answers = settle(self.question, batch, edges, voters)
        for picture, values in zip(self.pictures, answers, strict=True):
            fill(picture, shape, state.rows, state.columns, values.reshape(*shape, -1))
        if len(rest := np.flatnonzero(~settled)):
            numbers = (pixels.rows * self.grid.whole.width + pixels.columns).take(rest)
            self.close_calls.add(
                numbers, state.of_boxes(batch, rest, voters.sure | voters.undecided)
            )
