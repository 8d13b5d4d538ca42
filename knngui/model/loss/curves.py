"""Known curves f, pairs y = f(x) + noise drawn from them, and the loss that noise alone causes.

A loss is the cost of one prediction: its squared or its absolute error. The risk is the mean loss
on new pairs. Gaussian noise follows a bell curve around 0, and σ is its standard deviation.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.loss.losses import LossName

CurveName = Literal["wave", "line", "step", "chirp"]

WIDTH = 10.0
"""x is uniform from 0 to this."""

CURVES: dict[CurveName, Callable[[Floats], Floats]] = {
    "wave": lambda x: 1.5 * np.sin(0.8 * x),
    "line": lambda x: 0.3 * x - 1.5,
    "step": lambda x: np.where(x < WIDTH / 2, -1.0, 1.0),
    "chirp": lambda x: 1.5 * np.sin(0.2 * x**2),  # a wave that gets faster and faster
}
"""Each curve f, by its name. The numbers only set its shape, and keep it within ±1.5."""


class NoisyCurve(NamedTuple):
    """A distribution of pairs (x, y), in which y is the named curve's value plus noise.

    `noise` is the standard deviation of that Gaussian noise.
    """

    name: CurveName
    noise: float

    def sample(self, n: int, seed: int, test: bool = False) -> Floats:
        """Draw n pairs (x, y), as (n, 2).

        A larger n extends a smaller one. A `test` sample shares no draw with a training sample.
        """
        # x and the noise have a random generator each, so a larger n only adds pairs at the end.
        uniform, normal = np.random.default_rng((seed, int(test))).spawn(2)
        x = uniform.uniform(0, WIDTH, n)
        return np.column_stack([x, CURVES[self.name](x) + self.noise * normal.standard_normal(n)])

    def noise_floor(self, loss: LossName) -> float:
        """Return the least risk that any model can have, which is that of the curve itself.

        The curve is both the mean and the median of y. Its risk is the mean squared noise σ², or
        the mean absolute noise σ·√(2/π).
        """
        return self.noise**2 if loss == "squared" else self.noise * float(np.sqrt(2 / np.pi))
