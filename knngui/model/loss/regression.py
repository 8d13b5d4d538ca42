"""k-NN regression on pairs (x, y) with one input: its curve, and its losses over k."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.regressor import KNNRegressor
from knngui.model.knn.rule import Rule
from knngui.model.loss.curves import NoisyCurve
from knngui.model.loss.losses import Estimate, LossName, estimate, loss_of

TESTS = 2000
_PLACES = 3000
"""The view is cut into this many steps, and a weighted model is asked at least once in each."""
_BESIDE = 1e-7
"""How far to each side of a jump it is asked, as a share of the view's width."""


def regressor_on(pairs: Floats, rule: Rule, loss: LossName) -> KNNRegressor:
    """k-NN fitted to pairs (n, 2)."""
    return KNNRegressor.of(pairs[:, :1], pairs[:, 1], rule, loss)


class ModelCurve(NamedTuple):
    """The model as a line through (x, y), each (m,). x never falls; at a jump it stands still."""

    x: Floats
    y: Floats

    def between(self, left: float, right: float) -> "ModelCurve":
        """The part from `left` to `right`. Beyond its ends the line runs on level."""
        inside = slice(*np.searchsorted(self.x, (left, right), side="right"))
        first, last = np.interp((left, right), self.x, self.y)
        x = np.concatenate([[left], self.x[inside], [right]])
        return ModelCurve(x, np.concatenate([[first], self.y[inside], [last]]))


def model_curve(knn: KNNRegressor, left: float, right: float) -> ModelCurve:
    """With equal votes, the exact steps; with weights, the curve from `left` to `right`.

    The neighbours change only midway between a point and the k-th after it. Between such jumps
    equal votes stay the same, but weights vary with x, most sharply at the points themselves.
    """
    x = np.sort(knn.points[:, 0])
    jumps = np.unique((x[: -knn.k] + x[knn.k :]) / 2)
    if not knn.rule.power:
        edges = np.concatenate([[x[0] - np.ptp(x)], jumps, [x[-1] + np.ptp(x)]])
        levels = knn.predict((edges[:-1, None] + edges[1:, None]) / 2)
        return ModelCurve(edges.repeat(2)[1:-1], levels.repeat(2))
    beside = _BESIDE * (right - left)
    places = np.concatenate([x, jumps - beside, jumps + beside, [left, right]]).clip(left, right)
    steps = np.linspace(left, right, _PLACES + 1)
    empty = np.histogram(places, steps)[0] == 0
    places = np.unique(np.append(places, (steps[:-1] + steps[1:])[empty] / 2))
    return ModelCurve(places, knn.predict(places[:, None]))


class Fit(NamedTuple):
    """The model, its `answers` (n,) at the `pairs` (n, 2), and the other loss's model if wanted."""

    pairs: Floats
    rule: Rule
    loss: LossName
    curve: ModelCurve
    answers: Floats
    other: ModelCurve | None


def fitted(
    pairs: Floats, rule: Rule, loss: LossName, other: LossName | None, in_view: tuple[float, float]
) -> Fit:
    """The `Fit` to pairs (n, 2) under one loss, and perhaps an `other`, for a range of x."""
    knn = regressor_on(pairs, rule, loss)
    second = model_curve(regressor_on(pairs, rule, other), *in_view) if other else None
    return Fit(pairs, rule, loss, model_curve(knn, *in_view), knn.predict(knn.points), second)


def losses_over_k(knn: KNNRegressor, pairs: Floats) -> Floats:
    """The loss of each of the pairs (m, 2) for every k up to the regressor's: (m, min(k, n))."""
    return loss_of(pairs[:, 1:] - knn.predict_over_k(pairs[:, :1], knn.k), knn.loss)


def left_out_losses_over_k(knn: KNNRegressor) -> Floats:
    """Likewise for its own n ≥ 2 pairs, each with itself left out: (n, min(k, n - 1))."""
    answers = knn.leave_one_out_over_k(min(knn.k, len(knn.points) - 1))
    return loss_of(knn.values[:, None] - answers, knn.loss)


class Curves(NamedTuple):
    """Losses for k from 1 to K: the mean in `training` (K,), and each `held_out` pair's (m, K).

    With a `floor` those are fresh pairs. Without, each training pair is left out, if n ≥ 2.
    """

    loss: LossName
    training: Floats
    held_out: Floats | None
    held_out_mean: Floats | None
    floor: float | None

    def at(self, k: int) -> tuple[float, Estimate | None]:
        """The training and the held-out loss. A k above the number of voters uses them all."""
        held_out = None if self.held_out is None else estimate(self.held_out[:, :k][:, -1])
        return float(self.training[:k][-1]), held_out


def loss_curves(
    pairs: Floats, rule: Rule, loss: LossName, distribution: NoisyCurve | None, seed: int
) -> Curves:
    """For every k up to the rule's."""
    knn = regressor_on(pairs, rule, loss)
    training, held_out = losses_over_k(knn, pairs).mean(axis=0), None
    if distribution is not None:
        held_out = losses_over_k(knn, distribution.sample(TESTS, seed, test=True))
    elif len(pairs) > 1:
        held_out = left_out_losses_over_k(knn)
    mean = None if held_out is None else held_out.mean(axis=0)
    return Curves(
        loss, training, held_out, mean, distribution.noise_floor(loss) if distribution else None
    )
