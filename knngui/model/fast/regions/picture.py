"""Computes k-NN's answer at every pixel, by filling whole rectangles of pixels at once.

A rectangle is called a tile. Its sure voters are among the k nearest at every pixel in it, and its
candidates are the other points that may vote somewhere in it. The first tile is the whole grid.
Each tile is cut into pieces. A piece is settled, and is filled, if the least and the most votes of
each class prove one answer all over it. The other pieces are cut again, with fewer candidates.
Single pixels that stay unsettled, the close calls, go to the plain rule of knn/plain.py.

Shapes: n points, and t tiles with f pieces each. A vote is divided by distance^`rule.power`, so the
power 0 means equal votes. The constants affect only speed and memory.
"""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import DTypeLike

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.neighbours import Search
from knngui.model.fast.regions.close_calls import CloseCalls
from knngui.model.fast.regions.grid import Picture, TiledGrid, TileShape, fill
from knngui.model.fast.regions.places import Places
from knngui.model.fast.regions.settling import Question, Voters, settle, sift, within_reach
from knngui.model.fast.regions.state import State
from knngui.model.fast.tiles.batches import Batch, Tiles, merged
from knngui.model.knn.rule import Rule
from knngui.model.threads import side_by_side

TILE_PAIRS = 2**18
"""How many pairs of a candidate and a tile are judged at once."""
PIXEL_PAIRS = 2**19
"""How many pairs of a candidate and a pixel are judged at once."""
FEW_PAIRS = 2**14
"""Tiles are cut into enough pieces to make about this many pairs of a candidate and a piece."""
SHARED_FROM = 60_000
"""From this many candidates on, NumPy's calls are long enough for a second thread to pay."""
SMALLEST = 16
"""Tiles of this many pixels are always judged pixel by pixel."""
LARGEST_BY_PIXEL = 256
"""Tiles of more pixels than this are never judged pixel by pixel."""


def regions(
    points: Floats,
    classes: Ints,
    search: Search,
    rule: Rule,
    axes: tuple[Floats, Floats],
    with_votes: bool,
    around: Floats | None = None,
) -> list[Picture]:
    """Return pictures of the winning class and, if `with_votes`, of its part of the k votes.

    `points` (n, 2) have `classes` (n,) from 0 and a `search`. The `axes` are the pixels' xs and ys,
    and each picture is (len(ys), len(xs)).

    After a point has moved, pass its old and new place as the spots (any, 2) to look `around`.
    Pixels at which no point on those spots could vote are then left out. The answers come as flat
    lists, followed by a picture that marks the pixels that they are for.
    """
    xs, ys = axes
    size = len(ys), len(xs)
    rule = replace(rule, k=min(rule.k, len(points)))
    types: list[DTypeLike] = [np.min_scalar_type(classes.max())]
    if with_votes:
        types.append(np.float64)
    # A picture with no rows or no columns needs no work.
    if 0 in size:
        empty = [np.empty(size, dtype) for dtype in types]
        return _as_returned(empty, skipped=np.ones(size, bool), around=around)

    places = Places.of(points, classes)
    # `all_share` says, for x and for y, whether all points have the same value. The spots must
    # have that value too.
    if around is not None:
        places = places._replace(all_share=places.all_share & (around == points[0]).all(axis=0))
    if rule.p < np.inf and not rule.power:
        # If all points have the same x, a pixel's x cannot change their order, so one column of
        # pixels serves for all. The same holds for y and one row.
        if places.all_share[0]:
            xs = points[:1, 0]
        if places.all_share[1]:
            ys = points[:1, 1]

    with np.errstate(over="ignore", invalid="ignore"):
        splitter = _Splitter(places, rule, TiledGrid(xs, ys, rule.p), types, around)
        first_state = State.first(places.class_count, rule.k)
        first_tile = Tiles.whole(first_state, n=places.axes.shape[1])
        splitter.descend(first_tile, splitter.grid.whole)
    splitter.close_calls.decide(search, classes, splitter.pictures)

    def at_true_size(picture: Picture) -> Picture:
        """Cut off the pixels that only filled the grid up, and spread a single row or column."""
        return np.broadcast_to(picture[: len(ys), : len(xs)], size)

    pictures = [at_true_size(picture) for picture in splitter.pictures]
    return _as_returned(pictures, skipped=at_true_size(splitter.skipped), around=around)


def _as_returned(pictures: list[Picture], skipped: Bools, around: Floats | None) -> list[Picture]:
    """Put the pictures into the form that `regions` returns: whole, or as flat lists."""
    if around is None:
        return [picture.copy() for picture in pictures]
    answered = ~skipped
    flat_lists = [picture[answered] for picture in pictures]
    return [*flat_lists, answered]


class _Splitter:
    """The work on one grid: it splits tiles, and fills the `pictures` of winners and votes.

    Two kinds of pixel stay unfilled. The `close_calls` wait for the rule, and those that are
    `skipped` are too far from the spots to look `around`.
    """

    def __init__(
        self,
        places: Places,
        rule: Rule,
        grid: TiledGrid,
        types: list[DTypeLike],
        around: Floats | None,
    ) -> None:
        self.grid = grid
        self.class_count = places.class_count
        self.pictures = [np.empty(grid.whole, dtype) for dtype in types]
        self.skipped = np.zeros(grid.whole, bool)
        self.spots = None if around is None else around.T
        self.close_calls = CloseCalls(places, rule, grid)
        if rule.k == 1:  # points that share the one vote are equally far, so weights change nothing
            rule = Rule(k=1, p=rule.p)
        with_votes = len(types) > 1
        axes = places.axes if self.spots is None else np.hstack([places.axes, self.spots])
        # Weighted votes are not whole numbers, so they need the accuracy of 64-bit floats.
        scoring = grid.scoring(axes, double=with_votes and rule.power > 0)
        # Each point's least gap^p to any pixel, along each axis. Only the bounds for p < 1 need it.
        clearance = scoring.term(grid.clearance(places.axes)) if rule.p < 1 else None
        self.question = Question(
            places=places, rule=rule, scoring=scoring, clearance=clearance, with_votes=with_votes
        )

    def descend(self, tiles: Tiles, shape: TileShape, may_share: bool = True) -> None:
        """Fill tiles of one shape: pixel by pixel, or by splitting them and going on with the rest.

        If `may_share`, a second thread may take half of the tiles.
        """
        # With at least 4 tiles, each of the two threads gets at least two.
        if may_share and len(tiles.sizes) >= 4 and len(tiles.members) > SHARED_FROM:
            odd = np.arange(len(tiles.sizes)) % 2 == 1
            side_by_side(
                partial(self.descend, tiles.only(odd), shape, may_share=False),
                partial(self.descend, tiles.only(~odd), shape, may_share=False),
            )
            return
        # Many classes, and weights, need more memory for each pair, so their batches are smaller.
        load = 1 + self.class_count // 8
        if self.question.rule.power:
            load *= 3
        by_pixel = self._cheaper_by_pixel(tiles.sizes, shape)
        for batch in tiles.batches(by_pixel, PIXEL_PAIRS // shape.area // load):
            self._by_pixel(batch, shape)
        if by_pixel.all():
            return
        piece = self._piece_shape(shape, candidate_count=tiles.sizes[~by_pixel].sum())
        batches = tiles.batches(~by_pixel, TILE_PAIRS * piece.area // shape.area // load)
        for children in merged(self._split(batch, shape, piece) for batch in batches):
            self.descend(children, piece, may_share)

    def _piece_shape(self, shape: TileShape, candidate_count: int) -> TileShape:
        """Choose the shape into which to cut tiles that have so many candidates in all."""
        # Cut into many parts while there is little to do, since the cost is then in the number of
        # rounds. Do so below p = ½ too, where a tile loses its candidates slowly as it shrinks.
        fewest_parts = 8 if self.question.rule.p >= 0.5 else 16
        parts = max(fewest_parts, FEW_PAIRS // candidate_count)
        return self.grid.divided(shape, min(parts, shape.area // SMALLEST))

    def _cheaper_by_pixel(self, sizes: Ints, shape: TileShape) -> Bools:
        """Tell which tiles, with these numbers of candidates (t,), are not worth splitting."""
        rule = self.question.rule
        if shape.area <= SMALLEST:
            return sizes > 0
        if shape.area > LARGEST_BY_PIXEL or rule.power:
            return np.zeros(len(sizes), bool)
        # Rough estimates of both costs, in pairs of a candidate and a pixel.
        cost_by_pixel = (sizes + rule.k // 8) * shape.area
        cost_of_a_split = 1000 if rule.k > 1 else 2500
        return cost_by_pixel <= cost_of_a_split

    def _split(self, batch: Batch, shape: TileShape, piece: TileShape) -> Tiles:
        """Cut tiles into pieces, fill those that are settled, and return the rest."""
        state = State.of(batch.state, self.class_count)
        pieces = self.grid.cut(shape, state.rows, state.columns, piece)
        edges = self.grid.edges(pieces)
        voters = sift(self.question, batch, edges)
        settled, answers = settle(self.question, batch, edges, voters)

        rows, columns = pieces.listed()
        wanted = self.grid.shows(piece, rows, columns)
        if self.spots is not None:  # Skip the pieces in which a point on the spots has no vote.
            near = within_reach(self.question, self.spots, edges, voters)
            far = np.flatnonzero(wanted & ~near)
            fill(self.skipped, piece, rows.take(far), columns.take(far), np.ones((1, 1, len(far))))
            wanted = wanted & near
        done = np.flatnonzero(wanted & settled)
        for picture, values in zip(self.pictures, answers, strict=True):
            fill(picture, piece, rows.take(done), columns.take(done), values.take(done)[None, None])

        rest = np.flatnonzero(wanted & ~settled)
        return self._as_tiles(batch, voters, rest, rows.take(rest), columns.take(rest))

    def _as_tiles(
        self, batch: Batch, voters: Voters, pieces: Ints, rows: Ints, columns: Ints
    ) -> Tiles:
        """Make new tiles of some pieces of a batch, which lie in these rows and columns.

        Piece j of tile i has the number j·t + i. It takes over its tile's sure voters and adds its
        own. Only the points that are still undecided stay its candidates.
        """
        table = batch.state.take(pieces % len(batch.state), axis=0)
        state = State.of(table, self.class_count)
        state.rows[:] = rows
        state.columns[:] = columns
        if voters.sure.any():
            state.counts[:] = voters.counts.reshape(self.class_count, -1).take(pieces, axis=1).T
            sure_sizes, sure_members = batch.list_marked(voters.sure, pieces)
            state.add_voters(sure_sizes, sure_members)
        sizes, members = batch.list_marked(voters.undecided, pieces)
        return Tiles(state=table, sizes=sizes, members=members)

    def _by_pixel(self, batch: Batch, shape: TileShape) -> None:
        """Judge every pixel of the tiles, and pass on the close calls."""
        state = State.of(batch.state, self.class_count)
        pixels = self.grid.cut(shape, state.rows, state.columns, TileShape(1, 1))
        edges = self.grid.edges(pixels)
        voters = sift(self.question, batch, edges)
        settled, answers = settle(self.question, batch, edges, voters)
        # The close calls get a value here too, which the rule later overwrites.
        for picture, values in zip(self.pictures, answers, strict=True):
            by_tile = values.reshape(shape.height, shape.width, -1)
            fill(picture, shape, state.rows, state.columns, by_tile)
        unsettled = np.flatnonzero(~settled)
        if len(unsettled):
            numbers = (pixels.rows * self.grid.whole.width + pixels.columns).take(unsettled)
            candidates = state.of_boxes(batch, unsettled, kept=voters.sure | voters.undecided)
            self.close_calls.add(numbers, candidates)
