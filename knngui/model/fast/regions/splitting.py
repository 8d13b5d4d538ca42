"""One step down: cuts tiles into pieces, paints those that are settled and passes on the rest."""

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.regions.ballot import Ballot, Forecast
from knngui.model.fast.regions.grid import Grid, Shape
from knngui.model.fast.regions.state import packed, unpacked
from knngui.model.fast.search.bounds import sifted
from knngui.model.fast.search.space import Space
from knngui.model.fast.search.tiles import Batch, Tiles, count, gathered


def split(
    space: Space, ballot: Ballot, grid: Grid, shape: Shape, piece: Shape, batch: Batch
) -> Tiles:
    """Cut each of t tiles of `shape` into f of shape `piece`, and return the unsettled ones."""
    rows, columns, banked = unpacked(batch.state)
    seats = ballot.k - banked.sum(axis=0)
    # Pieces in one row share their ys, and those in one column their xs, and the work on them.
    rows, columns = grid.pieces(shape, piece, rows, columns)
    bounds, possible, sure = sifted(space, batch, *grid.boxes(piece, rows, columns), seats)

    classes = gathered(ballot.classes, batch.index)
    members, banked = ballot.by_class(classes)[:, None], banked[:, None]
    sure_votes = banked if sure is None else banked + count(members & sure)
    forecast = ballot.forecast(sure_votes, banked + count(members & possible))

    rows, columns = np.reshape(np.broadcast_arrays(rows, columns), (2, -1, len(seats)))
    row_count, column_count = grid.tiling(piece)
    inside = (rows < row_count) & (columns < column_count)
    done = np.flatnonzero(forecast.settled & inside)
    grid.paint(piece, rows.take(done), columns.take(done), forecast.answer.take(done)[None, None])
    possible &= (inside & ~forecast.settled)[..., None]

    # Where ties make banking dear, it does not pay for a handful of seats.
    if sure is not None and not (ballot.order_matters and seats.max() <= 6 and sure.shape[-1] < 99):
        if ballot.order_matters:
            limit = _tie_breakers(bounds.lower, sure, members, forecast)
            sure &= bounds.upper < bounds.below(limit)
            sure_votes = banked + count(members & sure)
        possible &= ~sure
        banked = sure_votes
    return batch.children(packed(rows, columns, banked), possible)


def _tie_breakers(lower: Floats, sure: Bools, members: Bools, forecast: Forecast) -> Floats:
    """The score (f, t, 1) from which on a sure voter may be needed to break a tied vote.

    A tie goes to the class whose farthest voter is nearest. So a voter can be banked if all the
    classes that may tie, or all but one, would then surely have a voter that is farther.
    """
    # Read as whole numbers the scores keep their order, and can be masked by plain arithmetic.
    bits: Ints = lower.view(f"i{lower.itemsize}")
    infinity = np.array(np.inf, dtype=lower.dtype).view(bits.dtype)
    undecided = np.maximum(bits, sure * infinity).min(axis=-1)
    farthest = forecast.trailing * undecided
    if np.count_nonzero(sure) > sure.size // 12:  # else too few are at stake to be worth it
        np.maximum(farthest, (bits * (sure & members)).max(axis=-1), out=farthest)
    np.maximum(farthest, ~forecast.contenders * infinity, out=farthest)
    first, second = farthest[0], np.full_like(undecided, infinity)
    for own in farthest[1:]:
        first, second = np.minimum(first, own), np.minimum(second, np.maximum(first, own))
    limit: Floats = second.view(lower.dtype)
    return limit[..., None]
