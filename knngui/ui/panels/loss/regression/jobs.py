"""What the regression view computes."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.loss.curves import NoisyCurve
from knngui.model.loss.losses import Estimate, LossName, estimate, loss_of
from knngui.model.loss.steps import (
    Steps,
    left_out_losses_over_k,
    losses_over_k,
    own_answers,
    regressor_on,
    steps_of,
)
from knngui.scene.loss import MAX_LOSS_K
from knngui.scene.points import Points

TESTS = 2000
AVERAGES: dict[LossName, str] = {"squared": "mean", "absolute": "median"}
OTHER: dict[LossName, LossName] = {"squared": "absolute", "absolute": "squared"}


class Fit(NamedTuple):
    """The model, its `answers` (n,) at the `pairs` (n, 2), and the other loss's model if wanted."""

    pairs: Floats
    loss: LossName
    steps: Steps
    answers: Floats
    other: Steps | None


def fit_of(points: Points, k: int, loss: LossName, both: bool) -> Fit:
    knn = regressor_on(points.xy, k, loss)
    other = steps_of(regressor_on(points.xy, k, OTHER[loss])) if both else None
    steps = steps_of(knn)
    return Fit(points.xy, loss, steps, own_answers(knn, steps), other)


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


def curves_of(points: Points, loss: LossName, world: NoisyCurve | None, seed: int) -> Curves:
    knn = regressor_on(points.xy, MAX_LOSS_K, loss)
    training, held_out = losses_over_k(knn, points.xy, loss).mean(axis=0), None
    if world is not None:
        held_out = losses_over_k(knn, world.sample(TESTS, seed, test=True), loss)
    elif len(points) > 1:
        held_out = left_out_losses_over_k(knn, loss)
    mean = None if held_out is None else held_out.mean(axis=0)
    return Curves(loss, training, held_out, mean, world.noise_floor(loss) if world else None)


class Probe(NamedTuple):
    """A pair `at`, its `neighbours` (k, 2), each loss's answer there, and what the chosen costs."""

    at: tuple[float, float]
    neighbours: Floats
    answers: dict[LossName, float]
    loss: LossName
    cost: float


def probe_of(points: Points, k: int, loss: LossName, at: tuple[float, float]) -> Probe:
    models = {name: regressor_on(points.xy, k, name) for name in AVERAGES}
    answers = {name: float(knn.predict([at[:1]])[0]) for name, knn in models.items()}
    neighbours = points.xy[models[loss].neighbours([at[:1]])[0]]
    return Probe(
        at, neighbours, answers, loss, float(loss_of(np.array(at[1] - answers[loss]), loss))
    )
