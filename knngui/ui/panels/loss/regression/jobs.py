"""What the regression view computes."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.metric import distances
from knngui.model.knn.rule import Rule
from knngui.model.knn.working import Working
from knngui.model.loss.losses import LossName, loss_of
from knngui.model.loss.regression import (
    Fit,
    fitted,
    regressor_on,
)
from knngui.scene.points import Points
from knngui.ui.panels.common.table import ranking_of
from knngui.ui.plot.sheet import Ranking
from knngui.workers.pool import pool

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
