"""k-NN's answers on the first d coordinates of some data, for a growing d.

The l_p distance comes from the sum Σ |x − x′|^p, which has one term for each coordinate. So the
sums for one d can be kept and added to for the next, which is faster than a new search for each d.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.fast.sums import sums_over_d
from knngui.model.knn.estimator import Answers, Estimator
from knngui.model.knn.words import NO_WORDS, WordColumns

_FEWEST_FOR_SUMS = 3
"""With fewer values of d than this, each gets a search of its own."""


def answers_over_d(
    fit: Callable[[Floats], Estimator],
    points: Floats,
    queries: Floats | int,
    p: float,
    dimensions: Sequence[int],
    words: WordColumns = NO_WORDS,
) -> Iterator[Answers]:
    """Yield the answers (m,) on the first d coordinates, for each of the ascending `dimensions`.

    `fit` makes k-NN from the first columns of the `points` (n, D), with this same p and the same
    `words`. `words` says which columns hold words, such as "red", and not measurements.

    `queries` is an array (m, D), or else a number m. The number asks for leave-one-out: each of the
    first m points is a query, and may not vote on itself.
    """
    left_out = None
    if isinstance(queries, int):
        left_out = np.arange(queries)
        asked = points[:queries]
    else:
        asked = queries
    # A new search for each d is the faster way in two cases. At p = 2 it is a single matrix
    # product. At p = ∞ many points are often equally far, and a new search handles that faster.
    if p in (2, np.inf) or len(dimensions) < _FEWEST_FOR_SUMS:
        for d in dimensions:
            knn = fit(points[:, :d])
            yield knn.predict(asked[:, :d]) if left_out is None else knn.leave_one_out(left_out)
    else:
        for sums in sums_over_d(points, asked, p, dimensions, words):
            knn = fit(points[:, : sums.d])
            yield knn.predict_by(sums, asked[:, : sums.d], left_out)
