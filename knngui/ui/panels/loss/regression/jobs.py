"""What the regression view computes."""

from knngui.model.knn.rule import Rule
from knngui.model.loss.losses import LossName
from knngui.model.loss.regression import Fit, fitted
from knngui.scene.points import Points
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
