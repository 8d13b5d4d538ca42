"""Shortlists as the data gain axis after axis: each score is kept, and takes in the new ones.

A score is a cheap number in the order of the distances. It has one term, gap^p, for the gap along
each axis. So the scores on 20 axes are those on 10 with ten more terms. A shortlist holds all
points whose score is within rounding of the k-th, and the plain rule (knn/plain.py) ranks them.

Shapes: m queries (points to be answered) and n points, on the first d of their D axes.
"""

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

SCORES_AT_ONCE = 2**18
"""How many scores are sorted at once."""
GAPS_AT_ONCE = 2**22
"""How many gaps the rule may have to compute for one batch of shortlists, which bounds memory."""


class Sums(NamedTuple):
    """The `scores` (m, n) of m queries against n points, on their first `d` axes."""

    scores: Floats
    scoring: Scoring
    d: int

    def shortlists(self, among: Ints, k: int) -> Iterator[Shortlist]:
        """Yield every query's shortlist, out of only the points whose rows are listed in `among`.

        The shortlists name a point by its index in `among`, and not by its row.
        """
        queries = np.arange(len(self.scores))
        # `sorted_by` works on groups of queries that share their points. [None] makes one group.
        places = np.arange(len(among))[None]
        for block in slices(len(queries), SCORES_AT_ONCE // len(among)):
            scores = self.scores[block].take(among, axis=1)[None]
            listed = sorted_by(queries[None, block], places, scores, k, self.scoring)
            for part in slices(len(listed.rows), GAPS_AT_ONCE // (listed.found.shape[1] * self.d)):
                yield Shortlist(
                    rows=listed.rows[part], found=listed.found[part], close=listed.close[part]
                )


def sums_over_d(
    points: Floats,
    queries: Floats,
    p: float,
    dimensions: Sequence[int],
    words: WordColumns = NO_WORDS,
) -> Iterator[Sums]:
    """Yield the scores of queries (m, D) against points (n, D), at each of the `dimensions`.

    Those must ascend. Each result overwrites the one before, so use it before you ask for the next.
    """
    extent = max(extent_of(points), extent_of(queries))
    scores = np.zeros((len(queries), len(points)))
    done = 0
    for d in dimensions:
        # For d = 1 the score would be the plain gap, to which later terms could not be added.
        scoring = scoring_for(p, max(d, 2), extent)
        new_axes = Differences(points[:, done:d].T.copy(), scoring, words=words.between(done, d))
        prepared = new_axes.prepared(queries[:, done:d])
        side_by_side(  # two threads take every other query
            partial(_take_in, new_axes, prepared[0::2], scores[0::2]),
            partial(_take_in, new_axes, prepared[1::2], scores[1::2]),
        )
        yield Sums(scores=scores, scoring=scoring, d=d)
        done = d


def _take_in(new_axes: Differences, queries: Floats, scores: Floats) -> None:
    """Update the `scores` (m, n) of prepared queries in place, by the terms of the new axes."""
    for part in slices(len(queries), new_axes.at_once):
        new_scores = np.empty_like(scores[part])
        new_axes.score(queries[part], out=new_scores)
        scores[part] = new_axes.scoring.combine(scores[part], new_scores)
