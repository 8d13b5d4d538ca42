"""k-NN regression on pairs (x, y) with one input: its curve, and its losses over k."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.holding_out import Setup
from knngui.model.knn.regressor import KNNRegressor
from knngui.model.knn.rule import Rule
from knngui.model.knn.validation import Validation, judged, on_training_set
from knngui.model.loss.losses import LossName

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


class Losses(NamedTuple):
    """k-NN's answers over k, for the `training` pairs and for the `held_out` ones.

    With a noise `floor` those are fresh pairs. Without, each training pair is left out, if n ≥ 2.
    """

    training: Validation
    held_out: Validation | None
    floor: float | None


def losses_of(setup: Setup, k_max: int, floor: float | None) -> Losses:
    """The `Losses` for every k up to `k_max`."""
    task, rule, hold_out = setup
    training, held_out = on_training_set(task, rule, k_max), None
    if hold_out.test is not None or len(task) > 1:
        held_out = judged(task, rule, hold_out, k_max)
    for each in filter(None, (training, held_out)):
        _ = each.errors  # The curve is kept once it is computed, so painting need not wait for it.
    return Losses(training, held_out, floor)
