"""What the regression view computes."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.metric import distances
from knngui.model.knn.rule import Rule
from knngui.model.knn.working import Working
from knngui.model.loss.curves import NoisyCurve
from knngui.model.loss.losses import Estimate, LossName, estimate, loss_of
from knngui.model.loss.regression import (
    Fit,
    fitted,
    left_out_losses_over_k,
    losses_over_k,
    regressor_on,
)
from knngui.scene.points import Points
from knngui.ui.panels.common.table import ranking_of
from knngui.ui.plot.sheet import Ranking
from knngui.workers.pool import pool

TESTS = 2000
_AVERAGES: dict[LossName, str] = {"squared": "mean", "absolute": "median"}
OTHER: dict[LossName, LossName] = {"squared": "absolute", "absolute": "squared"}


def average_name(loss: LossName, rule: Rule) -> str:
    """Such as "median" or "weighted mean"."""
    return f"weighted {_AVERAGES[loss]}" if rule.power else _AVERAGES[loss]


def fit_of(
    points: Points, rule: Rule, loss: LossName, both: bool, in_view: tuple[float, float]
) -> Fit:
    """A drag waits for this, so it goes to a worker."""
    return pool.call(fitted, points.xy, rule, loss, OTHER[loss] if both else None, in_view)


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


def curves_of(
    points: Points, rule: Rule, loss: LossName, distribution: NoisyCurve | None, seed: int
) -> Curves:
    """For every k up to the rule's."""
    knn = regressor_on(points.xy, rule, loss)
    training, held_out = losses_over_k(knn, points.xy).mean(axis=0), None
    if distribution is not None:
        held_out = losses_over_k(knn, distribution.sample(TESTS, seed, test=True))
    elif len(points) > 1:
        held_out = left_out_losses_over_k(knn)
    mean = None if held_out is None else held_out.mean(axis=0)
    return Curves(
        loss, training, held_out, mean, distribution.noise_floor(loss) if distribution else None
    )


class Probe(NamedTuple):
    """A pair `at`, the `working` at its x, the voters' `neighbours` (v, 2), and the pair's loss."""

    at: tuple[float, float]
    working: Working
    neighbours: Floats
    loss: LossName
    cost: float
    other_answer: float
    """The answer under the other loss."""
    paired: bool
    """Whether a y was given. If not, the pair is the model's own, and has no loss to show."""
    ranking: Ranking


def probe_of(points: Points, rule: Rule, loss: LossName, x: float, y: float | None) -> Probe:
    knn = regressor_on(points.xy, rule, loss)
    working = knn.working([x])
    other = float(regressor_on(points.xy, rule, OTHER[loss]).predict([[x]])[0])
    at = x, working.answer if y is None else y
    cost = float(loss_of(np.array(at[1] - working.answer), loss))
    ranking = ranking_of(working, distances([[x]], knn.points, rule.p)[0])
    return Probe(at, working, points.xy[working.index], loss, cost, other, y is not None, ranking)
