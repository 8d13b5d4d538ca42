"""Shortlists as the data gain axis after axis: each score is kept, and takes in the new ones."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.fast.rough import Differences
from knngui.model.fast.shortlists import Shortlist, sorted_by
from knngui.model.fast.tiles.scores import Scoring, extent_of, scoring_for
from knngui.model.knn.words import NO_WORDS, WordColumns
from knngui.model.threads import side_by_side


class Sums(NamedTuple):
    """The `scores` (m, n) of m queries against n points, on their first `d` axes."""

    scores: Floats
    scoring: Scoring
    d: int

    def shortlists(self, among: Ints, k: int) -> Iterator[Shortlist]:
        """For every query, with places `among` some of the points in place of their rows."""
        queries, places = np.arange(len(self.scores)), np.arange(len(among))[None]
        for block in slices(len(queries), 2**18 // len(among)):
            scores = self.scores[block].take(among, axis=1)[None]
            rows, found, close, _ = sorted_by(queries[None, block], places, scores, k, self.scoring)
            for part in slices(len(rows), 2**22 // (found.shape[1] * self.d)):
                yield Shortlist(rows[part], found[part], close[part])


def sums_over_d(
    points: Floats,
    queries: Floats,
    p: float,
    dimensions: Sequence[int],
    words: WordColumns = NO_WORDS,
) -> Iterator[Sums]:
    """For points (n, D) and queries (m, D), at each of some ascending `dimensions` up to D.

    Each takes over the memory of the last.
    """
    extent = max(extent_of(points), extent_of(queries))
    scores, halves = np.zeros((len(queries), len(points))), (slice(0, None, 2), slice(1, None, 2))
    for done, d in zip([0, *dimensions], dimensions, strict=False):
        scoring = scoring_for(p, max(d, 2), extent)
        new = Differences(points[:, done:d].T.copy(), scoring, words=words.between(done, d))
        asked = new.prepared(queries[:, done:d])
        side_by_side(*(partial(_add, new, asked[half], scores[half]) for half in halves))
        yield Sums(scores, new.scoring, d)


def _add(new: Differences, queries: Floats, scores: Floats) -> None:
    for part in slices(len(queries), new.at_once):
        new.score(queries[part], more := np.empty_like(scores[part]))
        scores[part] = new.scoring.combine(scores[part], more)
