"""Rough scores from queries to all the points, each kind with a bound on its rounding.

`ceiling` is that bound: no point that is as near as one with a given score scores above it. It
depends on the query and the score alone, so a far outlier blurs nothing but its own query.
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
"""Up to this many, a matrix product is over so soon that BLAS's threads mostly wait for each other.
It is then cut into pieces that BLAS does not share out, and the whole scan is shared instead."""
AXES_AT_ONCE = 64
HUGE = 1e300  # from here on, differences may overflow
SMALL = 255
"""Among whole numbers up to this size, the gaps along `AXES_AT_ONCE` axes add up within 16 bits."""


class RoughPoints:
    """Points (n, d) in a type of float, about their `centre`, in a `unit` that keeps them below 1.

    `rows` (d + 2, n) holds the axes, the squared lengths, and ones.
    """

    def __init__(self, points: Floats, dtype: type[np.floating[Any]], extent: float) -> None:
        n, d = points.shape
        sample = np.sort(points[:: 1 + n // 64], axis=0)
        self.centre = sample[len(sample) // 2]
        # A power of two, so that dividing by it rounds nothing.
        self.unit = 2.0 ** max(int(np.frexp(extent)[1]) + 1, -1000)
        self.rows = np.empty((d + 2, n), dtype)
        self.rows[-1] = 1
        self.whole = True
        for part in slices(n, 2**16 // d):
            block = self.moved(points[part])
            self.rows[:d, part], self.rows[d, part] = block.T, np.vecdot(block, block)
            self.whole = self.whole and _is_whole(points[part])
        self.longest = float(np.sqrt(self.rows[d].max()))

    def moved(self, points: Floats) -> Floats:
        """Points (m, d) in the table's terms."""
        moved: Floats = points - self.centre
        moved *= 1 / self.unit
        return moved

    def is_exact_for(self, queries: Floats, p: float) -> bool:
        """Whether all scores are whole numbers, and so small that they are never rounded."""
        if not (self.whole and self.unit < 2**50 and p in (1, 2, np.inf) and _is_whole(queries)):
            return False
        spans = np.ptp([queries.min(axis=0), queries.max(axis=0), self.centre], axis=0)
        largest = float(distance(spans, 2)) + self.longest * self.unit  # at p = 2
        return largest < (2**11.9 if p == 2 else 2**23.9 / np.sqrt(len(spans)))


def table_for(points: Floats, extent: float) -> RoughPoints | None:
    """The table in which to scan points (n, d), unless they lie in a plane or are `HUGE`."""
    n, d = points.shape
    if d <= 2 or extent >= HUGE:
        return None
    # Where there are few points, settling the close calls of single floats costs more.
    return RoughPoints(points, np.float32 if n > d else np.float64, extent)


@dataclass(frozen=True)
class Products:
    """Squared Euclidean distances as |a|² + |b|² − 2ab, by one matrix product."""

    table: RoughPoints

    @property
    def at_once(self) -> int:
        """How many queries to score together: enough for the product to run at full speed."""
        terms, n = self.table.rows.shape
        return max(1, min(max(2**20 // n, 64, terms), 2**24 // n))

    def gains_from_a_thread(self, queries: int) -> bool:
        """Whether to share this many queries between two threads."""
        terms, n = self.table.rows.shape
        return bool(terms <= FEW_TERMS and queries * n > 2**23)

    def prepared(self, queries: Floats) -> Floats:
        """Queries (m, d) in the form that `score` and `ceiling` take."""
        moved = self.table.moved(queries)
        result = np.ones((len(moved), len(self.table.rows)), self.table.rows.dtype)
        np.multiply(moved, -2, out=result[:, :-2])
        result[:, -1] = np.vecdot(moved, moved)
        return result

    def score(self, queries: Floats, out: Floats) -> None:
        """Fill `out` (m, n)."""
        rows = self.table.rows
        if len(rows) > FEW_TERMS:
            np.matmul(queries, rows, out=out)
            return
        width = 2**9 // len(rows) * 16
        end = rows.shape[1] // width * width
        pieces = rows[:, :end].reshape(len(rows), -1, width).swapaxes(0, 1)
        for part in slices(len(queries), 32):
            some = queries[part]
            np.matmul(
                some, pieces, out=out[part, :end].reshape(len(some), -1, width).swapaxes(0, 1)
            )
            np.matmul(some, rows[:, end:], out=out[part, end:])

    def ceiling(self, queries: Floats, scores: Floats) -> Floats:
        """The highest score of any point as near as those with `scores` (m, w)."""
        floats, terms = np.finfo(scores.dtype), len(self.table.rows) + 6
        share, tiny = terms * (float(floats.eps) / 2 + 3e-16) * 1.01, terms * float(floats.tiny)
        own = np.sqrt(queries[:, -1:], dtype=float)
        apart = (np.sqrt(np.abs(scores) + tiny, dtype=float) + 2 * share**0.5 * own) / (
            1 - share**0.5
        )
        error = share * (own + np.minimum(own + apart, self.table.longest)) ** 2 + tiny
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
        """In the table's type of float, for p from 1."""
        scoring = scoring_for(p, len(table.centre), 1)
        return cls(table.rows[:-2], scoring, table, words.divided_by(table.unit))

    @classmethod
    def between(cls, points: Floats, p: float, extent: float, words: WordColumns) -> "Differences":
        """In double floats, on the points (n, d) as they are."""
        return cls(points.T.copy(), scoring_for(p, points.shape[1], extent), words=words)

    @classmethod
    def in_16_bits(cls, points: Floats, p: float, words: WordColumns) -> "Differences":
        """For `SMALL` whole numbers (n, d), such as pixels, at p = 1 or ∞."""
        scoring = scoring_for(p, points.shape[1], SMALL)
        return cls(points.astype(np.int16).T.copy(), scoring, words=words)

    @property
    def at_once(self) -> int:
        """How many queries to score together: few enough to stay in the cache."""
        return max(1, 2**20 // self.axes[0].nbytes)

    def gains_from_a_thread(self, queries: int) -> bool:
        """Whether to share this many queries between two threads."""
        return queries * self.axes.size > 2**24

    def prepared(self, queries: Floats) -> Floats:
        """Queries (m, d) in the form that `score` and `ceiling` take: their lengths come last."""
        moved = self.table.moved(queries) if self.table else queries
        lengths = distance(np.abs(moved), self.scoring.p if self.table else np.inf)
        return np.column_stack([moved, lengths]).astype(np.result_type(self.axes, np.float32))

    def score(self, queries: Floats, out: Floats) -> None:
        """Fill `out` (m, n)."""
        term, combine = self.scoring.term, self.scoring.combine
        total, work = np.empty((2, *out.shape), self.axes.dtype)
        columns = queries[:, :-1].astype(self.axes.dtype).T[..., None]
        words = set(self.words.places)

        def terms_along(axis: int, out: Floats) -> Floats:
            np.subtract(columns[axis], self.axes[axis], out=out)
            if axis not in words:
                return term(out)
            # The codes of two different words are at least a word's gap apart.
            word_gap = out.dtype.type(self.words.gap)
            np.abs(out, out=out).clip(0, word_gap, out=out)
            return out if word_gap == 1 else term(out)  # 0 and 1 are their own powers.

        with np.errstate():
            np.setbufsize(256)  # a larger buffer makes NumPy copy the arrays that it broadcasts
            for part in slices(len(self.axes), AXES_AT_ONCE):
                first, *others = range(len(self.axes))[part]
                total = terms_along(first, total)
                for axis in others:
                    terms = terms_along(axis, work)
                    if isinstance(combine, np.ufunc):
                        combine(total, terms, out=total)
                    else:
                        total = combine(total, terms)
                out[:] = combine(out, total) if part.start else total

    def ceiling(self, queries: Floats, scores: Floats) -> Floats:
        """The highest score of any point as near as those with `scores` (m, w)."""
        floats, d = np.finfo(scores.dtype), len(self.axes)
        scores = scores.astype(float) + d * float(floats.tiny)
        if not self.table:
            return np.asarray(scores * (1 + self.scoring.slack))
        # Rounding has moved the query and the points, which the triangle inequality allows for.
        share, moved = (4 * d + 400) * float(floats.eps), 3 * float(floats.eps) * queries[:, -1:]
        length = (self.scoring.length(scores) + moved) * (1 + share + CLEAR)
        return np.asarray(length**self.scoring.power + d * float(floats.tiny))


def _is_whole(points: Floats) -> bool:
    parts = slices(len(points), 2**16 // points.shape[1])
    return all((points[part] == np.rint(points[part])).all() for part in parts)
