"""An index of points on a line or in the plane, which finds a small box's candidates at once.

A query is a point at which an answer is wanted. A sample of the points near a box of queries gives
its reach: a distance within which each query surely has k points. The box's candidates are all
points within that reach, so they include the k nearest of each query.

The plane is cut into parallel strips, and each strip's points are sorted along it. So a strip's
candidates follow each other in one run, which a binary search finds.

Shapes: n points and m queries on d axes (1 or 2), and t boxes with s parts each.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.tiles.batches import Tiles, count, runs
from knngui.model.fast.tiles.scores import Scoring
from knngui.model.fast.tiles.selection import kth_smallest

PROBES = 7
"""The density of the points is estimated around about this many of them."""


@dataclass(frozen=True)
class Runs:
    """The candidates of t boxes, counted but not yet listed: one run for each strip in reach."""

    sizes: Ints  # (t,) how many candidates each box has
    box: Ints  # for each run, the box that it belongs to
    starts: Ints  # for each run, where it begins in `points`
    lengths: Ints  # for each run, how many points it has
    points: Ints  # (n,) the numbers of all points, strip after strip

    def tiles(self, state: Ints, chosen: Bools) -> Tiles:
        """List the `chosen` (t,) boxes' candidates, as tiles with their `state` (t, any)."""
        lengths = self.lengths * chosen[self.box]  # the runs of the other boxes become empty
        members = self.points.take(runs(self.starts, lengths))
        return Tiles(state=state[chosen], sizes=self.sizes[chosen], members=members)


class Strips:
    """The points (d, n) cut into strips of equal numbers, each sorted along its length.

    A strip is about as wide as a square that holds `cell_points`, which affects the speed only.
    `scoring` gives scores, which are cheap numbers in the order of the l_p distances.
    """

    def __init__(self, axes: Floats, k: int, scoring: Scoring, cell_points: int) -> None:
        n = axes.shape[1]
        self._axes = axes
        self._n = n
        self._k = k
        self._scoring = scoring

        # Choose the axis along which the strips run, and how many there are.
        strip_sizes = _strip_sizes(axes, cell_points, k)
        self._along = int(strip_sizes.argmin())
        self._across = len(axes) - 1 - self._along
        self._count = 1
        if len(axes) == 2:
            strip_size = max(int(strip_sizes.max()), 2 * k + cell_points)
            self._count = max(1, n // strip_size)

        # How many strips, and points in each, to look at for a first idea of the k-th distance.
        # That sample is roughly square, and holds 1.5 × k points and a few more.
        strips_each_side = math.ceil(math.sqrt(k / cell_points) / 2)
        self._sample_strips = min(self._count, 2 * strips_each_side + 1)
        wanted_length = math.ceil(1.5 * k / self._sample_strips) + cell_points + 2
        self._sample_length = min(n // self._count, wanted_length)

        # Cut the strips. Strip i has the sorted points from `_firsts[i]` up to `_firsts[i + 1]`,
        # which lie from `_lows[i]` to `_highs[i]` across it.
        self._firsts = np.arange(self._count + 1) * n // self._count
        by_across = np.argsort(axes[self._across])
        self._lows = axes[self._across].take(by_across[self._firsts[:-1]])
        self._highs = axes[self._across].take(by_across[self._firsts[1:] - 1])
        self._borders = self._lows[1:]
        strip_of_point = np.empty(n, dtype=np.intp)
        strip_of_point[by_across] = np.repeat(np.arange(self._count), np.diff(self._firsts))

        # Sort the points by one key: strip × n + the point's rank along the strips.
        by_along = np.argsort(axes[self._along])
        self._positions = axes[self._along].take(by_along)
        self._keys = np.sort(strip_of_point.take(by_along) * n + np.arange(n))
        self._points = by_along.take(self._keys % n)

    def groups(self, queries: Floats, size: int) -> Ints:
        """Return the numbers of the queries (d, m), in rows of `size` that are close in one strip.

        Short rows are filled up with repeats. A repeat of query i is written i − m.
        """
        m = queries.shape[1]
        by_along = np.argsort(queries[self._along])
        strips = np.searchsorted(self._borders, queries[self._across].take(by_along))
        # One key, strip × m + rank, sorts by both. The remainder gives the rank back.
        order = by_along.take(np.sort(strips * m + np.arange(m)) % m)  # by strip, then along it
        counts = np.bincount(strips)
        ends = np.cumsum(counts)
        padded_counts = counts + (-counts) % size  # rounded up to whole rows
        slots = runs(ends - counts, padded_counts)
        last_slots = np.repeat(ends - 1, padded_counts)
        is_repeat = slots > last_slots
        groups: Ints = order.take(np.minimum(slots, last_slots)) - np.where(is_repeat, m, 0)
        return groups.reshape(-1, size)

    def around(self, lows: Floats, highs: Floats) -> Runs:
        """Find the candidates for the k nearest points of the queries in t boxes.

        Each box is given as s parts, with the corners `lows` and `highs` (d, s, t). The smaller
        the parts, the fewer the candidates. For parts that are single places, pass one array twice.
        """
        along, across = self._along, self._across
        p = self._scoring.p
        box_lows, box_highs = lows.min(axis=1), highs.max(axis=1)
        reach = self._reach((box_lows + box_highs) / 2, lows, highs)

        # Each box gets one run in each strip that its reach touches.
        first_strips = np.searchsorted(self._borders, box_lows[across] - reach)
        last_strips = np.searchsorted(self._borders, box_highs[across] + reach, side="right")
        run_counts = last_strips - first_strips + 1
        strips = runs(first_strips, run_counts)
        box = np.repeat(np.arange(len(reach)), run_counts)

        reach = reach[box]
        if p < np.inf:  # the farther off a strip lies, the less of it is within reach
            gaps = np.maximum(
                self._lows[strips] - box_highs[across][box],
                box_lows[across][box] - self._highs[strips],
            )
            # From gap^p + along^p = reach^p follows along = reach × (1 − (gap / reach)^p)^(1/p).
            reach *= (1 - (np.clip(gaps, 0, reach) / reach) ** p) ** (1 / p)
        starts = self._seek(strips, box_lows[along][box] - reach, "left")
        ends = self._seek(strips, box_highs[along][box] + reach, "right")
        lengths = ends - starts
        sizes = np.add.reduceat(lengths, np.cumsum(run_counts) - run_counts)  # summed by box
        return Runs(sizes=sizes, box=box, starts=starts, lengths=lengths, points=self._points)

    def _seek(self, strips: Ints, positions: Floats, side: Literal["left", "right"]) -> Ints:
        """Return where these positions along these strips fall among the sorted points."""
        ranks = np.searchsorted(self._positions, positions, side)
        return np.asarray(np.searchsorted(self._keys, strips * self._n + ranks))

    def _reach(self, centres: Floats, lows: Floats, highs: Floats) -> Floats:
        """Return a distance (t,) within which each query in a box has k points.

        The k-th nearest point of a sample is never nearer than the k-th nearest of all points.
        """
        scoring = self._scoring
        sample = self._axes.take(self._sample_around(centres), axis=1)

        def greatest_differences(axis: int) -> Floats:
            """Return how far each sampled point can be from each part, along one axis."""
            if lows is highs:  # the parts are single places
                return np.asarray(lows[axis, :, None] - sample[axis])
            from_low = sample[axis] - lows[axis, :, None]
            return np.asarray(np.maximum(from_low, highs[axis, :, None] - sample[axis]))

        scores = scoring.score(map(greatest_differences, range(len(sample)))).transpose(0, 2, 1)
        kth_of_parts = kth_smallest(scores, np.full(centres.shape[1], self._k))
        kth = kth_of_parts.max(axis=0).ravel()
        # `above` and `tiny` allow for rounding, and `length` turns a score into a distance.
        return scoring.length(scoring.above(kth)) + scoring.tiny

    def _sample_around(self, centres: Floats) -> Ints:
        """Return the numbers (any, t) of at least k points near each of the `centres` (d, t)."""
        strip_count, length = self._sample_strips, self._sample_length
        middle_strips = np.searchsorted(self._borders, centres[self._across])
        first_strips = np.clip(middle_strips - strip_count // 2, 0, self._count - strip_count)
        strips = first_strips + np.arange(strip_count)[:, None]
        starts = self._seek(strips, centres[self._along], "left") - length // 2
        starts = np.clip(starts, self._firsts[strips], self._firsts[strips + 1] - length)
        slots = starts + np.arange(length)[:, None, None]
        return np.asarray(self._points.take(slots)).reshape(-1, centres.shape[1])


def _strip_sizes(axes: Floats, cell_points: int, k: int) -> Ints:
    """Estimate how many points a strip would hold, if it were cut across each axis (d,).

    Around each of a few points, the probes, we size a square that holds about `cell_points`, and
    count the points in a strip of that width. The answer is the median of those counts.
    """
    n = axes.shape[1]
    probes = axes[:, :: 1 + n // PROBES, None]
    gaps = np.abs(axes[:, None] - probes)  # (d, probes, n)
    # Measure a larger square, which holds rank + 1 points, and shrink it by the ratio of the areas.
    rank = min(n - 1, 2 * (cell_points + k))
    larger_half_sides = np.partition(gaps.max(axis=0), rank)[:, rank, None]
    half_sides = larger_half_sides * math.sqrt(cell_points / (rank + 1))
    sizes = np.sort(count(gaps <= half_sides))
    return sizes[:, sizes.shape[1] // 2]
