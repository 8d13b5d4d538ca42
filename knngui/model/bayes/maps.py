"""What a known P says about each place of a grid: densities, the best answer, and its error."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bytes, Floats
from knngui.model.bayes.mixture import GaussianMixture

_TIE = 1e-9


def best_answers(posterior: Floats) -> Bytes:
    """argmax P(y|x) along axis 0. Of classes that tie up to rounding, the first: never speckle."""
    nearly_top = posterior.max(axis=0) - _TIE
    best = np.zeros(posterior.shape[1:], np.uint8)
    for label in reversed(range(len(posterior))):
        best[posterior[label] >= nearly_top] = label
    return best


class Evaluation(NamedTuple):
    """P on a grid, or at one place. `posterior` has the classes on an extra first axis."""

    posterior: Floats
    log_density: Floats

    @property
    def joint(self) -> Floats:
        """P(y)·p(x|y) for each class."""
        joint: Floats = self.posterior * self._density
        return joint

    @property
    def wrong(self) -> Floats:
        """1 − max P(y|x): the chance that the best answer is wrong."""
        wrong: Floats = np.maximum(1 - self.posterior.max(axis=0), 0)
        return wrong

    @property
    def error_density(self) -> Floats:
        """What the Bayes error is the integral of."""
        return self.wrong * self._density

    @property
    def _density(self) -> Floats:
        return np.exp(np.maximum(self.log_density, -200))


def evaluate_grid(mixture: GaussianMixture, xs: Floats, ys: Floats) -> Evaluation:
    """P at every (xs[j], ys[i]), in arrays whose last two axes are (len(ys), len(xs))."""
    places = np.empty((2, len(ys), len(xs)))
    places[0], places[1] = xs, ys[:, None]
    posterior, log_density = mixture.evaluate(places.reshape(2, -1).T)
    return Evaluation(
        posterior.reshape(-1, len(ys), len(xs)), log_density.reshape(len(ys), len(xs))
    )


def refined_answers(
    mixture: GaussianMixture, coarse: Bytes, xs: Floats, ys: Floats, factor: int
) -> Bytes:
    """The best answers at (xs[j], ys[i]), given those for blocks of `factor` × `factor` places.

    Only the places beside a change of answer are asked again, so a speck can be missed.
    """
    across, up = coarse[:, 1:] != coarse[:, :-1], coarse[1:] != coarse[:-1]
    edge = np.zeros(coarse.shape, bool)
    for side, change in (
        (edge[:, 1:], across),
        (edge[:, :-1], across),
        (edge[1:], up),
        (edge[:-1], up),
    ):
        side |= change
    rows, columns = np.arange(len(ys)) // factor, np.arange(len(xs)) // factor
    best: Bytes = coarse.take(columns, axis=1).take(rows, axis=0)
    doubtful = edge.take(columns, axis=1).take(rows, axis=0)
    i, j = np.divmod(np.flatnonzero(doubtful), len(xs))
    best[i, j] = best_answers(mixture.evaluate(np.column_stack([xs[j], ys[i]]))[0])
    return best


def evaluate_at(mixture: GaussianMixture, at: tuple[float, float]) -> Evaluation:
    """P at one place."""
    posterior, log_density = mixture.evaluate([at])
    return Evaluation(posterior[:, 0], log_density[0])


def typical_peak(mixture: GaussianMixture) -> float:
    """The geometric mean of the density at the components' centres: a yardstick for shading."""
    return float(np.exp(np.average(mixture.evaluate(mixture.means)[1], weights=mixture.weights)))


def centre_of(mixture: GaussianMixture) -> tuple[float, float]:
    """The mean of x."""
    x, y = np.average(mixture.means, axis=0, weights=mixture.weights).tolist()
    return x, y
