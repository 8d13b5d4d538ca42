"""k-NN regression on pairs (x, y) with one input: its curve, and its losses over k.

A loss is the cost of one prediction: its squared or its absolute error. The risk is the mean loss
on new pairs. The view is the range of x that is on the screen.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.holding_out import Setup
from knngui.model.knn.regressor import KNNRegressor
from knngui.model.knn.rule import Rule
from knngui.model.knn.validation import Validation, judged, on_training_set
from knngui.model.loss.losses import LossName

TESTS = 2000
"""The number of fresh pairs in a test set."""
_PLACES = 3000
"""The view is cut into this many steps, and a weighted model is asked at least once in each."""
_BESIDE = 1e-7
"""How far to each side of a jump the model is asked, as a share of the view's width."""


def regressor_on(pairs: Floats, rule: Rule, loss: LossName) -> KNNRegressor:
    """Return k-NN fitted to pairs (n, 2), to predict y from x."""
    return KNNRegressor.of(pairs[:, :1], pairs[:, 1], rule, loss)


class ModelCurve(NamedTuple):
    """A model drawn as a line through (x, y), each (m,). x ascends, and repeats at a jump."""

    x: Floats
    y: Floats

    def between(self, left: float, right: float) -> "ModelCurve":
        """Return the part from `left` to `right`. Beyond its ends the line is horizontal."""
        start, stop = np.searchsorted(self.x, (left, right), side="right")
        inside = slice(start, stop)
        first, last = np.interp((left, right), self.x, self.y)
        x = np.concatenate([[left], self.x[inside], [right]])
        return ModelCurve(x, np.concatenate([[first], self.y[inside], [last]]))


def model_curve(knn: KNNRegressor, left: float, right: float) -> ModelCurve:
    """Return the model's line: exact steps with equal votes, or a curve from `left` to `right`.

    The neighbours change only midway between a point and the k-th after it. Between such jumps
    equal votes stay the same, but weights vary with x, most sharply at the points themselves.
    """
    x = np.sort(knn.points[:, 0])
    jumps = np.unique((x[: -knn.k] + x[knn.k :]) / 2)
    if not knn.rule.power:  # The power 0 means that all votes are equal.
        # The two outer steps reach beyond the points, by the points' range (`ptp`) on each side.
        edges = np.concatenate([[x[0] - np.ptp(x)], jumps, [x[-1] + np.ptp(x)]])
        levels = knn.predict((edges[:-1, None] + edges[1:, None]) / 2)
        # Each step is a flat line from one edge to the next, so it needs two corners.
        return ModelCurve(edges.repeat(2)[1:-1], levels.repeat(2))
    beside = _BESIDE * (right - left)
    places = np.concatenate([x, jumps - beside, jumps + beside, [left, right]]).clip(left, right)
    # Add the middle of each step of the view that has no place yet.
    steps = np.linspace(left, right, _PLACES + 1)
    empty = np.histogram(places, steps)[0] == 0
    places = np.unique(np.append(places, (steps[:-1] + steps[1:])[empty] / 2))
    return ModelCurve(places, knn.predict(places[:, None]))


class Fit(NamedTuple):
    """A fitted model: its `curve`, and its `answers` (n,) at the training `pairs` (n, 2).

    `other` is the curve of the model with the other loss, if that was asked for.
    """

    pairs: Floats
    rule: Rule
    loss: LossName
    curve: ModelCurve
    answers: Floats
    other: ModelCurve | None


def fitted(
    pairs: Floats, rule: Rule, loss: LossName, other: LossName | None, in_view: tuple[float, float]
) -> Fit:
    """Fit k-NN to pairs (n, 2) under one loss, and perhaps an `other`, for the x `in_view`."""
    knn = regressor_on(pairs, rule, loss)
    second = model_curve(regressor_on(pairs, rule, other), *in_view) if other else None
    return Fit(pairs, rule, loss, model_curve(knn, *in_view), knn.predict(knn.points), second)


class Losses(NamedTuple):
    """A record of k-NN's answers over k, for the `training` pairs and `held_out` test pairs.

    `floor` is the least possible risk, if the distribution is known. The held-out pairs are then
    fresh ones. Otherwise each training pair is left out in turn, which needs n ≥ 2.
    """

    training: Validation
    held_out: Validation | None
    floor: float | None


def losses_of(setup: Setup, k_max: int, floor: float | None) -> Losses:
    """Return the training and held-out `Losses` for every k up to `k_max`."""
    task, rule, hold_out = setup
    training = on_training_set(task, rule, k_max)
    held_out = None
    if hold_out.test is not None or len(task) > 1:
        # This uses the test pairs, or else leaves out each training pair in turn.
        held_out = judged(task, rule, hold_out, k_max)
    for validation in (training, held_out):
        if validation is not None:
            _ = validation.errors  # They are cached here, so that painting need not compute them.
    return Losses(training, held_out, floor)
