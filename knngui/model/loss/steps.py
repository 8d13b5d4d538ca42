"""k-NN regression on pairs (x, y) with one input: its step curve, and its losses over k."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from knngui.model.arrays import Floats
from knngui.model.knn.regressor import KNNRegressor
from knngui.model.loss.losses import LossName, loss_of

_CLOSE = 1e-11
"""Places this near, as a share of the data's width, may tie: the search must decide."""


def regressor_on(pairs: Floats, k: int, loss: LossName) -> KNNRegressor:
    """k-NN fitted to pairs (n, 2)."""
    return KNNRegressor(pairs[:, :1], pairs[:, 1], k, loss=loss)


class Steps(NamedTuple):
    """A model that is `levels[i]` between `jumps[i - 1]` and `jumps[i]`: (s,) and (s - 1,)."""

    jumps: Floats
    levels: Floats

    def corners(self, left: float, right: float) -> tuple[Floats, Floats]:
        """The x and y of a line along the steps from `left` to `right`."""
        first, last = np.searchsorted(self.jumps, (left, right))
        edges = np.concatenate([[left], self.jumps[first:last], [right]])
        return edges.repeat(2)[1:-1], self.levels[first : last + 1].repeat(2)


def steps_of(knn: KNNRegressor) -> Steps:
    """The exact model. Its neighbours change only midway between a point and the k-th after it."""
    order = knn.points[:, 0].argsort()
    x, k = knn.points[order, 0], min(knn.k, len(order))
    jumps, span = (x[:-k] + x[k:]) / 2, x[-1] - x[0]
    if (np.diff(x) > _CLOSE * span).all():
        # With no ties to break, each step's neighbours are the next run of k, and need no search.
        runs = sliding_window_view(knn.values[order], k)
        return Steps(jumps, runs.mean(axis=1) if knn.loss == "squared" else np.median(runs, axis=1))
    jumps = np.unique(jumps)
    edges = np.concatenate([[x[0] - span], jumps, [x[-1] + span]])
    return Steps(jumps, knn.predict((edges[:-1, None] + edges[1:, None]) / 2))


def own_answers(knn: KNNRegressor, steps: Steps) -> Floats:
    """h(x) at the regressor's own points, (n,): read off its steps, except right on a jump."""
    x = knn.points[:, 0]
    slack = _CLOSE * np.ptp(x)
    step = np.searchsorted(steps.jumps, x - slack)
    answers: Floats = steps.levels[step]
    tied = step != np.searchsorted(steps.jumps, x + slack, side="right")
    answers[tied] = knn.predict(knn.points[tied])
    return answers


def losses_over_k(knn: KNNRegressor, pairs: Floats, loss: LossName) -> Floats:
    """The loss of each of the pairs (m, 2) for every k up to the regressor's: (m, min(k, n))."""
    return loss_of(pairs[:, 1:] - knn.predict_over_k(pairs[:, :1], knn.k), loss)


def left_out_losses_over_k(knn: KNNRegressor, loss: LossName) -> Floats:
    """Likewise for its own n ≥ 2 pairs, each with itself left out: (n, min(k, n - 1))."""
    answers = knn.leave_one_out_over_k(min(knn.k, len(knn.points) - 1))
    return loss_of(knn.values[:, None] - answers, loss)
