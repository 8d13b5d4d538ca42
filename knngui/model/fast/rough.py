"""Rough scores from queries to all the points, each kind with a bound on its rounding.

A query is a point to be answered, and a score is a cheap number in the order of the distances.
There are two kinds, with the same methods: `Products` for p = 2, and `Differences` for any p. Both
may work in single floats (about 7 digits) instead of double ones (about 16), and so round.

`ceiling` bounds that rounding: no point that is as near as one with a given score scores above it.
A search that keeps all points up to the k-th score's ceiling loses none of the k nearest. The bound
depends on the query and the score alone, so a far outlier widens no bound but its own.

Shapes: n points and m queries on d axes, and w scores for each query. `extent` is the size of the
largest coordinate. A float's `eps` is its relative rounding error, and below its `tiny` that error
grows. BLAS is the library that multiplies matrices for NumPy.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Floats
from knngui.model.chunks import slices
from knngui.model.fast.tiles.scores import Scoring, scoring_for
from knngui.model.knn.neighbours import CLEAR
from knngui.model.knn.plain import distance
from knngui.model.knn.words import NO_WORDS, WordColumns

FEW_TERMS = 48
"""With up to this many terms in each sum, BLAS's threads mostly wait for each other. The product
is then cut into pieces that BLAS does not share out, and the whole scan is shared instead."""
PIECE_QUERIES = 32
"""The most queries in one such piece."""
AXES_AT_ONCE = 64
"""The terms of this many axes are combined before they join the total."""
HUGE = 1e300
"""From coordinates of this size on, differences may overflow."""
IN_CACHE = 2**16
"""This many coordinates fit in the processor's cache."""
SAMPLE_SIZE = 64
"""The centre of the points is the median of about this many of them."""
LEAST_EXPONENT = -1000
"""A table's unit is at least 2 to this power, so that its inverse does not overflow."""
SMALL = 255
"""Among whole numbers up to this size, the gaps along `AXES_AT_ONCE` axes add up within 16 bits."""


class RoughPoints:
    """A table of points (n, d), moved and shrunk so that a narrow type of float serves them well.

    They are measured from their `centre`, in a `unit` that keeps them below 1. `rows` (d + 2, n)
    holds the axes, the squared lengths, and ones. `whole` tells whether all the original
    coordinates are whole numbers, and `longest` is the greatest length in the table.
    """

    def __init__(self, points: Floats, dtype: type[np.floating[Any]], extent: float) -> None:
        n, d = points.shape
        sample = np.sort(points[:: 1 + n // SAMPLE_SIZE], axis=0)
        self.centre = sample[len(sample) // 2]
        # A power of two, so that dividing by it rounds nothing.
        _, exponent = np.frexp(extent)  # extent < 2^exponent
        self.unit = 2.0 ** max(int(exponent) + 1, LEAST_EXPONENT)
        self.rows = np.empty((d + 2, n), dtype)
        self.rows[-1] = 1
        self.whole = True
        for part in slices(n, IN_CACHE // d):
            block = self.moved(points[part])
            self.rows[:d, part] = block.T
            self.rows[d, part] = np.vecdot(block, block)
            self.whole = self.whole and _is_whole(points[part])
        self.longest = float(np.sqrt(self.rows[d].max()))

    def moved(self, points: Floats) -> Floats:
        """Return points (m, d) as measured from the table's centre, in its unit."""
        moved: Floats = points - self.centre
        moved *= 1 / self.unit
        return moved

    def is_exact_for(self, queries: Floats, p: float) -> bool:
        """Tell whether all scores are whole numbers, and so small that they are never rounded."""
        # Below 2⁵⁰, double floats hold every whole number, and also the difference of two.
        if not (self.whole and self.unit < 2**50 and p in (1, 2, np.inf) and _is_whole(queries)):
            return False
        spans = np.ptp([queries.min(axis=0), queries.max(axis=0), self.centre], axis=0)
        largest_distance = float(distance(spans, 2)) + self.longest * self.unit  # at p = 2
        # Single floats hold every whole number up to 2²⁴, and we stay a little below that.
        if p == 2:  # the score is the square
            return bool(largest_distance < 2**11.9)
        return bool(largest_distance < 2**23.9 / np.sqrt(len(spans)))  # p = 1 is up to √d times it


def table_for(points: Floats, extent: float) -> RoughPoints | None:
    """Make the table in which to scan points (n, d), unless they lie in a plane or are `HUGE`."""
    n, d = points.shape
    if d <= 2 or extent >= HUGE:
        return None
    # Where there are few points, settling the close calls of single floats costs more.
    return RoughPoints(points, np.float32 if n > d else np.float64, extent)


@dataclass(frozen=True)
class Products:
    """Scores for p = 2: squared distances as |a|² + |b|² − 2ab, by one matrix product.

    A query a becomes the row (−2a, 1, |a|²), and a point b is the table's column (b, |b|², 1).
    """

    table: RoughPoints

    @property
    def at_once(self) -> int:
        """How many queries to score together: enough for the product to run at full speed."""
        terms, n = self.table.rows.shape
        # Aim at 2²⁰ scores or more, from 64 queries or more, but hold at most 2²⁴ scores.
        for_full_speed = max(2**20 // n, 64, terms)
        within_memory = 2**24 // n
        return max(1, min(for_full_speed, within_memory))

    def gains_from_a_thread(self, queries: int) -> bool:
        """Tell whether this many queries are enough work to share between two threads."""
        terms, n = self.table.rows.shape
        # Below 2²³ scores, about eight million, a second thread is not worth starting.
        return bool(terms <= FEW_TERMS and queries * n > 2**23)

    def prepared(self, queries: Floats) -> Floats:
        """Return queries (m, d) as the rows (−2a, 1, |a|²) that `score` and `ceiling` take."""
        moved = self.table.moved(queries)
        result = np.ones((len(moved), len(self.table.rows)), self.table.rows.dtype)
        np.multiply(moved, -2, out=result[:, :-2])
        result[:, -1] = np.vecdot(moved, moved)
        return result

    def score(self, queries: Floats, out: Floats) -> None:
        """Write the score of each prepared query against each point into `out` (m, n)."""
        rows = self.table.rows
        if len(rows) > FEW_TERMS:
            np.matmul(queries, rows, out=out)
            return
        # Cut the table into pieces of about 2¹³ numbers. The columns from `end` on are left over.
        width = 2**9 // len(rows) * 16
        end = rows.shape[1] // width * width
        pieces = rows[:, :end].reshape(len(rows), -1, width).swapaxes(0, 1)
        for part in slices(len(queries), PIECE_QUERIES):
            block = queries[part]
            out_pieces = out[part, :end].reshape(len(block), -1, width).swapaxes(0, 1)
            np.matmul(block, pieces, out=out_pieces)
            np.matmul(block, rows[:, end:], out=out[part, end:])

    def ceiling(self, queries: Floats, scores: Floats) -> Floats:
        """Return the highest score of any point that is as near as those with `scores` (m, w)."""
        floats = np.finfo(scores.dtype)
        # A score is off by at most share × (|a| + |b|)² + tiny. Each term rounds once in the
        # table's floats (eps / 2) and a little in double ones (3e-16). Six more roundings stand for
        # preparing a and b, and the factor 1.01 is a margin of safety.
        roundings = len(self.table.rows) + 6
        share = roundings * (float(floats.eps) / 2 + 3e-16) * 1.01
        tiny = roundings * float(floats.tiny)
        # We do not know |b|, but it is at most |a| plus the true distance, which the score bounds.
        query_length = np.sqrt(queries[:, -1:], dtype=float)
        rough_distance = np.sqrt(np.abs(scores) + tiny, dtype=float)
        greatest_distance = (rough_distance + 2 * share**0.5 * query_length) / (1 - share**0.5)
        point_length = np.minimum(query_length + greatest_distance, self.table.longest)
        error = share * (query_length + point_length) ** 2 + tiny
        # One score may be too low and the other too high. `CLEAR` is a tiny margin for distances
        # that k-NN counts as tied.
        return np.asarray((scores + 2 * error) * (1 + 3 * CLEAR))


@dataclass(frozen=True)
class Differences:
    """Scores for any p, axis by axis: on the points' own `axes` (d, n), or on a table's."""

    axes: NDArray[Any]
    scoring: Scoring
    table: RoughPoints | None = None
    words: WordColumns = NO_WORDS

    @classmethod
    def on(cls, table: RoughPoints, p: float, words: WordColumns) -> "Differences":
        """Make scores that work on a table, in its type of float, for p from 1."""
        scoring = scoring_for(p, dimensions=len(table.centre), extent=1)
        return cls(table.rows[:-2], scoring, table=table, words=words.divided_by(table.unit))

    @classmethod
    def between(cls, points: Floats, p: float, extent: float, words: WordColumns) -> "Differences":
        """Make scores that work in double floats, on the points (n, d) as they are."""
        return cls(points.T.copy(), scoring_for(p, points.shape[1], extent), words=words)

    @classmethod
    def in_16_bits(cls, points: Floats, p: float, words: WordColumns) -> "Differences":
        """Make 16-bit scores, for `SMALL` whole numbers (n, d) such as pixels, at p = 1 or ∞."""
        scoring = scoring_for(p, points.shape[1], SMALL)
        return cls(points.astype(np.int16).T.copy(), scoring, words=words)

    @property
    def at_once(self) -> int:
        """How many queries to score together: few enough to stay in the cache."""
        # The terms of one axis, for all these queries, then take up about 2²⁰ bytes.
        return max(1, 2**20 // self.axes[0].nbytes)

    def gains_from_a_thread(self, queries: int) -> bool:
        """Tell whether this many queries are enough work to share between two threads."""
        # Below 2²⁴ terms, about 17 million, a second thread is not worth starting.
        return queries * self.axes.size > 2**24

    def prepared(self, queries: Floats) -> Floats:
        """Return queries (m, d) as `score` and `ceiling` take them: with their lengths last."""
        moved = self.table.moved(queries) if self.table else queries
        # `ceiling` needs the lengths only on a table. Otherwise p = ∞ gives the cheapest ones.
        lengths = distance(np.abs(moved), self.scoring.p if self.table else np.inf)
        return np.column_stack([moved, lengths]).astype(np.result_type(self.axes, np.float32))

    def score(self, queries: Floats, out: Floats) -> None:
        """Write the score of each prepared query against each point into `out` (m, n)."""
        combine = self.scoring.combine
        total, work = np.empty((2, *out.shape), self.axes.dtype)
        columns = queries[:, :-1].astype(self.axes.dtype).T[..., None]
        word_axes = set(self.words.places)

        def terms_along(axis: int, out: Floats) -> Floats:
            """Return the terms (m, n) of one axis, using `out` as the room to work in."""
            np.subtract(columns[axis], self.axes[axis], out=out)
            if axis not in word_axes:
                return self.scoring.term(out)
            # The codes of two different words are at least a word's gap apart.
            word_gap = out.dtype.type(self.words.gap)
            np.abs(out, out=out).clip(0, word_gap, out=out)
            if word_gap == 1:  # 0 and 1 are their own powers.
                return out
            return self.scoring.term(out)

        with np.errstate():  # on leaving, this also restores the size of the buffer
            np.setbufsize(256)  # a larger buffer makes NumPy copy the arrays that it broadcasts
            for part in slices(len(self.axes), AXES_AT_ONCE):
                axis_numbers = range(len(self.axes))[part]
                total = terms_along(axis_numbers[0], out=total)
                for axis in axis_numbers[1:]:
                    terms = terms_along(axis, out=work)
                    if isinstance(combine, np.ufunc):  # NumPy's own functions can work in place
                        combine(total, terms, out=total)
                    else:
                        total = combine(total, terms)
                out[:] = total if part.start == 0 else combine(out, total)

    def ceiling(self, queries: Floats, scores: Floats) -> Floats:
        """Return the highest score of any point that is as near as those with `scores` (m, w)."""
        floats = np.finfo(scores.dtype)
        d = len(self.axes)
        scores = scores.astype(float) + d * float(floats.tiny)
        if not self.table:  # The points are not rounded. The scores are, by at most the `slack`.
            return np.asarray(scores * (1 + self.scoring.slack))
        # Rounding has moved the query and the points a little, in proportion to the query's length.
        # A distance changes by no more than its two ends have moved.
        moved = 3 * float(floats.eps) * queries[:, -1:]
        # The score itself is off by a few roundings for each axis, with a wide margin on top.
        share = (4 * d + 400) * float(floats.eps)
        length = (self.scoring.length(scores) + moved) * (1 + share + CLEAR)
        return np.asarray(length**self.scoring.power + d * float(floats.tiny))


def _is_whole(points: Floats) -> bool:
    """Tell whether every coordinate of the points (n, d) is a whole number."""
    parts = slices(len(points), IN_CACHE // points.shape[1])
    return all((points[part] == np.rint(points[part])).all() for part in parts)
