"""k-NN's answers as the data gain coordinate after coordinate."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.fast.sums import sums_over_d
from knngui.model.knn.estimator import Answers, Estimator
from knngui.model.knn.words import NO_WORDS, WordColumns


def answers_over_d(
    fit: Callable[[Floats], Estimator],
    points: Floats,
    queries: Floats | int,
    p: float,
    dimensions: Sequence[int],
    words: WordColumns = NO_WORDS,
) -> Iterator[Answers]:
    """The answers (m,) on the first d coordinates, for each of some ascending `dimensions`.

    `fit` gives k-NN under this p on some columns of the `points` (n, D). `queries` are places
    (m, D), or a number m: the first m points, each with itself left out. `fit` must know
    the same `words`.
    """
    left_out = np.arange(queries) if isinstance(queries, int) else None
    asked = points[:queries] if isinstance(queries, int) else queries
    # At p = 2 a new search is one matrix product, and at p = ∞ it is better at ties.
    if p in (2, np.inf) or len(dimensions) < 3:
        for d in dimensions:
            knn = fit(points[:, :d])
            yield knn.predict(asked[:, :d]) if left_out is None else knn.leave_one_out(left_out)
    else:
        for sums in sums_over_d(points, asked, p, dimensions, words):
            yield fit(points[:, : sums.d]).predict_by(sums, asked[:, : sums.d], left_out)
