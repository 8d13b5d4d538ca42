"""What a known distribution P says about each place of a grid, for drawing it as a map.

P is a mixture of bell-shaped clouds, its components, from which points x and their labels y are
drawn. The density p(x) says how likely a draw is near x, and the posterior P(y|x) is the chance of
each class there. The best answer is the likeliest class, and its overall error is the Bayes error.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bytes, Floats
from knngui.model.bayes.known import NEGLIGIBLE
from knngui.model.bayes.mixture import GaussianMixture

_TIE = 1e-9
"""Posteriors that differ by no more than this count as equal."""


def best_answers(posterior: Floats) -> Bytes:
    """Return the likeliest class at each place, given posteriors with the classes on axis 0.

    Of classes that tie up to rounding, the first is taken. Otherwise rounding would choose, and a
    tied area would be drawn as scattered dots.
    """
    nearly_top = posterior.max(axis=0) - _TIE
    best = np.zeros(posterior.shape[1:], np.uint8)
    # Go from the last class to the first, so that the first of those that tie is written last.
    for label in reversed(range(len(posterior))):
        best[posterior[label] >= nearly_top] = label
    return best


class Evaluation(NamedTuple):
    """The values of P on a grid, or at one place: P(y|x) and log p(x).

    `posterior` has the classes on an extra first axis.
    """

    posterior: Floats
    log_density: Floats

    @property
    def joint(self) -> Floats:
        """The joint density P(y)·p(x|y) of each class."""
        joint: Floats = self.posterior * self._density
        return joint

    @property
    def wrong(self) -> Floats:
        """The chance that the best answer is wrong: 1 − max P(y|x)."""
        wrong: Floats = np.maximum(1 - self.posterior.max(axis=0), 0)
        return wrong

    @property
    def error_density(self) -> Floats:
        """The density of wrong answers, whose integral is the Bayes error."""
        return self.wrong * self._density

    @property
    def _density(self) -> Floats:
        """The density p(x) of all classes together."""
        return np.exp(np.maximum(self.log_density, NEGLIGIBLE))


def evaluate_grid(mixture: GaussianMixture, xs: Floats, ys: Floats) -> Evaluation:
    """Evaluate P at every (xs[j], ys[i]). The arrays' last two axes are (len(ys), len(xs))."""
    places = np.empty((2, len(ys), len(xs)))
    places[0] = xs
    places[1] = ys[:, None]
    posterior, log_density = mixture.evaluate(places.reshape(2, -1).T)
    return Evaluation(
        posterior.reshape(-1, len(ys), len(xs)), log_density.reshape(len(ys), len(xs))
    )


def refined_answers(
    mixture: GaussianMixture, coarse: Bytes, xs: Floats, ys: Floats, factor: int
) -> Bytes:
    """Return the best answers at (xs[j], ys[i]), given those for blocks of `factor`² places.

    Only the blocks beside a change of answer are computed again, so a tiny region can be missed.
    """
    changes_across = coarse[:, 1:] != coarse[:, :-1]
    changes_up = coarse[1:] != coarse[:-1]
    beside_change = np.zeros(coarse.shape, bool)
    beside_change[:, 1:] |= changes_across
    beside_change[:, :-1] |= changes_across
    beside_change[1:] |= changes_up
    beside_change[:-1] |= changes_up

    # Enlarge both arrays from blocks to single places, and compute the doubtful places again.
    block_rows = np.arange(len(ys)) // factor
    block_columns = np.arange(len(xs)) // factor
    best: Bytes = coarse.take(block_columns, axis=1).take(block_rows, axis=0)
    doubtful = beside_change.take(block_columns, axis=1).take(block_rows, axis=0)
    i, j = np.divmod(np.flatnonzero(doubtful), len(xs))
    posterior, _ = mixture.evaluate(np.column_stack([xs[j], ys[i]]))
    best[i, j] = best_answers(posterior)
    return best


def evaluate_at(mixture: GaussianMixture, at: tuple[float, float]) -> Evaluation:
    """Evaluate P at one place (x, y)."""
    posterior, log_density = mixture.evaluate([at])
    return Evaluation(posterior[:, 0], log_density[0])


def typical_peak(mixture: GaussianMixture) -> float:
    """Return a typical height of the density at the components' centres, to scale the shading.

    It is the geometric mean (the mean of the logs), so that one very high peak does not decide it.
    """
    _, log_densities = mixture.evaluate(mixture.means)
    return float(np.exp(np.average(log_densities, weights=mixture.weights)))


def centre_of(mixture: GaussianMixture) -> tuple[float, float]:
    """Return the mean of all draws. Views look there until the user picks a place."""
    x, y = np.average(mixture.means, axis=0, weights=mixture.weights).tolist()
    return x, y
