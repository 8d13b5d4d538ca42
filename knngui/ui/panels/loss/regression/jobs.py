"""The job that fits k-NN's curve for the view Regression, and the name of each loss's average.

The *loss* is the cost of a wrong answer: the error squared, or its absolute value. `rule.power` is
above 0 if nearer neighbours count more.
"""

from knngui.model.knn.rule import Rule
from knngui.model.loss.losses import LossName
from knngui.model.loss.regression import Fit, fitted
from knngui.scene.points import Points
from knngui.workers.pool import pool

_AVERAGES: dict[LossName, str] = {"squared": "mean", "absolute": "median"}
"""For each loss, the average of the neighbours that makes it least."""
OTHER: dict[LossName, LossName] = {"squared": "absolute", "absolute": "squared"}
"""For each of the two losses, the other one."""


def average_name(loss: LossName, rule: Rule) -> str:
    """Return the name of the average that k-NN takes, such as "median" or "weighted mean"."""
    return f"weighted {_AVERAGES[loss]}" if rule.power else _AVERAGES[loss]


def fit_of(
    points: Points, rule: Rule, loss: LossName, both: bool, in_view: tuple[float, float]
) -> Fit:
    """Fit k-NN's curve over the range of x `in_view`. With `both`, fit the other loss's too.

    A drag waits for this, so it runs in a worker process.
    """
    return pool.call(fitted, points.xy, rule, loss, OTHER[loss] if both else None, in_view)
