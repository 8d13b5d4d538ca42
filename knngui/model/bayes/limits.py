"""k-NN's risk, its chance of a wrong answer, in the limit of endless training data, n → ∞.

As n grows, the k nearest points come as near to x as we like. Their labels are then k independent
draws from the posterior P(y|x), the chance of each class at x, and so is the true label. So the
error at x is the chance that the vote of k draws differs from one more draw. This file computes
that chance without simulation, by one method for two classes, one for three, and one for more.

A place is a position x, and its mass is the probability that it stands for.
"""

import math
from itertools import permutations

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices

MAX_K_OF_THREE = 10_001
"""The largest k that is allowed with three classes."""
MAX_K_OF_MORE = 31
"""The largest k that is allowed with four classes or more."""

_MARGINS = 8193
"""The vote of two classes is tabulated at so many margins. Chances of 0.7 and 0.3 have a margin
of 0.4."""
_DEVIATIONS = 9
"""A margin of this many standard deviations, each 1/√k, wins the vote for certain."""
_LEAST_MASS = 1e-14
"""A place with no more probability than this is left out."""
_BATCH_OF_THREE, _BATCH_OF_MORE = 50_000, 1000
"""The most places times k that are computed at once, with three classes and with more."""
_POOLED_CLASSES = 4
"""Places are pooled by the posteriors of this many of their likeliest classes."""
_LEAST_LOG = -60
"""A lower log is replaced by this. Such a small number changes no sum, and numbers that are almost
too small for a float (underflow) are slow to compute with."""


def cover_hart_bound(bayes_error: float, classes: int) -> float:
    """Return the most that 1-NN's limiting risk can be, for a Bayes error R and M classes.

    R is the least risk that any classifier can have. The bound is R(2 − M·R/(M − 1)), under 2R.
    """
    if classes <= 1:
        return 0.0
    return bayes_error * (2 - classes * bayes_error / (classes - 1))


def coin_vote_error(theta: Floats, k: int) -> Floats:
    """Return the chance that the vote of k tosses differs from one more toss.

    `theta` holds each coin's chance θ of heads.
    """
    # The tie rule makes an even k vote as k − 1 does. For odd k, the chance that the likelier side
    # wins grows with the margin t = |2θ − 1| at a rate proportional to (1 − t²)^((k − 1)/2).
    t = np.linspace(0, min(1, _DEVIATIONS / math.sqrt(k)), _MARGINS)
    rate = (1 - t * t) ** float((k - 1) // 2)
    integral = np.cumulative_sum(rate[1:] + rate[:-1], include_initial=True)  # by trapezoids
    margin = np.abs(2 * theta - 1)
    # The lead is the chance that the likelier side wins, minus the chance that it loses.
    lead = np.interp(margin, t, integral / integral[-1])
    error: Floats = (1 - margin * lead) / 2
    return error


def limit_risk(masses: Floats, k: int, steps: int = 128) -> float:
    """Return the error of a vote of k draws, summed over places.

    `masses` (classes, places) is the probability P(y, x) of each class at each place. With three
    or more classes, places are pooled to save time, if their P(y|x) agree to 1 / `steps`.
    """
    total = masses.sum(axis=0)
    has_mass = total > _LEAST_MASS
    if not has_mass.any():
        return 0.0
    masses = masses[:, has_mass]
    total = total[has_mass]
    classes = len(masses)
    # The nearest point decides, even at k = 2, where it breaks any tie. It is right with the
    # chance Σ P(y|x)².
    if k <= 2:
        return float(np.sum(total - (masses * masses).sum(axis=0) / total))
    if classes == 2:
        return float(total @ coin_vote_error(masses[0] / total, k))

    most = MAX_K_OF_THREE if classes == 3 else MAX_K_OF_MORE
    if k > most:
        raise ValueError(f"k must be at most {most} with {classes} classes, not {k}")
    posteriors, total = _pooled(masses / total, total, steps)
    chance_right = _right_of_three if classes == 3 else _right_of_many
    batch_size = (_BATCH_OF_THREE if classes == 3 else _BATCH_OF_MORE) // k
    right = [chance_right(posteriors[:, batch], k) for batch in slices(len(total), batch_size)]
    return float(total @ (1 - np.concatenate(right)))


def _pooled(posteriors: Floats, total: Floats, steps: int) -> tuple[Floats, Floats]:
    """Merge places whose posteriors nearly agree, and return each pool's posteriors and mass.

    The error does not depend on which class is which, so the posteriors are sorted by size first.
    Each pool keeps the mean of its posteriors, so errors above and below that mean nearly cancel.
    """
    ranked = np.sort(posteriors, axis=0)[::-1]
    digits = (ranked[:_POOLED_CLASSES] * steps).astype(np.int64)
    keys = (steps + 1) ** np.arange(len(digits)) @ digits  # the digits of one number for each place
    _, pool_of = np.unique(keys, return_inverse=True)
    masses = np.array([np.bincount(pool_of, row * total) for row in ranked])
    return masses / masses.sum(axis=0), masses.sum(axis=0)


def _log_factorials(k: int) -> Floats:
    """Return log(j!) for j = 0 … k."""
    return np.cumulative_sum(np.log(np.arange(1.0, k + 1)), include_initial=True)


def _right_of_three(posteriors: Floats, k: int) -> Floats:
    """Return the chance (places,) that k votes name one more draw, for posteriors (3, places).

    A class with j ≥ k/3 votes wins unless another class, a rival, takes j or more of the other
    k − j. The chance of that falls by two `binomial` terms from each j to the next, so one running
    sum gives them all.
    """
    log_factorials = _log_factorials(k)

    def binomial(hits: Ints, draws: Ints | int, chance: Floats) -> Floats:
        """Return the chance (places, len(hits)) of exactly so many hits in so many draws."""
        misses = np.maximum(draws - hits, 0)
        chance = np.clip(chance, 1e-16, 1 - 1e-16)[:, None]  # so that both logs are finite
        ways = log_factorials[draws] - log_factorials[hits] - log_factorials[misses]
        logs = ways + hits * np.log(chance) + misses * np.log1p(-chance)
        return np.where(hits <= draws, np.exp(np.maximum(logs, _LEAST_LOG)), 0.0)

    votes = np.arange(math.ceil(k / 3), k + 1)  # the numbers of votes that can win
    j = votes[2 * votes <= k]  # those of them that a rival can still reach
    right = np.zeros(posteriors.shape[1])
    for label in range(3):
        wins = np.ones((len(right), len(votes)))  # the chance of winning with each number of votes
        for rival, third in permutations(np.delete(posteriors, label, axis=0)):
            share = rival / (rival + third)  # the rival's chance of each of the other votes
            first_term = binomial(j, k - j - 1, share)
            second_term = share[:, None] * binomial(j - 1, k - j - 1, share)
            falls = first_term + second_term
            level_or_ahead = np.cumsum(falls[:, ::-1], axis=1)[:, ::-1]  # summed from the right
            # A level rival takes the win half the time, or a third of it when all three tie.
            spared = np.where(3 * j == k, 2 / 3, 1 / 2) * binomial(j, k - j, share)
            wins[:, : len(j)] -= level_or_ahead - spared
        right += posteriors[label] * (wins * binomial(votes, k, posteriors[label])).sum(axis=1)
    return right


def _right_of_many(posteriors: Floats, k: int) -> Floats:
    """Return the chance (places,) that k votes name one more draw, for any number of classes.

    `posteriors` is (classes, places). The method has three ideas:

    1. The classes' counts of votes behave as independent Poisson counts that happen to sum to k.
       Such a count with the mean r is j with the chance r^j·e^−r / j!, and these chances multiply.
    2. To keep only the outcomes that sum to k, a count j is marked with the factor z^j, for z on
       the complex unit circle. In the mean of (product · z^−k) over z, the other sums cancel.
    3. A class wins with j votes when the others have fewer. It wins a tie with s others in 1 case
       of s + 1, which is the integral of tˢ over [0, 1]. So each tie is marked with a factor t.
    """
    classes, places = posteriors.shape
    votes = np.arange(k + 1)
    log_factorials = _log_factorials(k)
    rates = np.maximum(k * posteriors, 1e-300)[..., None]  # above 0, so that the log is finite
    poisson = np.exp(np.maximum(votes * np.log(rates) - rates - log_factorials, _LEAST_LOG))

    # With N values of z, the sums k ± N do not cancel either. The sum has the standard deviation
    # √k, and N = 2·half_turn is over six of those, so such sums are too rare to matter. The lower
    # half of the circle only mirrors the upper half.
    half_turn = math.ceil(3 * math.sqrt(k)) + 3
    angles = np.pi * (np.arange(half_turn) + 0.5) / half_turn
    # The marked chances of exactly j votes, and of fewer, have shape (classes, places, j, z).
    exactly = poisson[..., None] * np.exp(1j * np.outer(votes, angles))
    fewest = math.ceil(k / classes)  # A winner has at least this many votes.
    fewer = np.cumsum(exactly, axis=2)[:, :, fewest - 1 : -1]
    exactly = exactly[:, :, fewest:]

    right = np.zeros(places)
    # The integrand is a polynomial in t, so this Gauss–Legendre rule gives its integral exactly.
    nodes, weights = np.polynomial.legendre.leggauss((classes + 1) // 2)
    for node, weight in zip(nodes, weights, strict=True):
        t = (1 + node) / 2
        beaten = fewer + t * exactly
        # Among the classes so far: all are beaten, or one is the true label and beats the rest.
        all_beaten = beaten[0]
        one_wins = posteriors[0, :, None, None] * exactly[0]
        for label in range(1, classes):
            wins = posteriors[label, :, None, None] * exactly[label]
            one_wins = one_wins * beaten[label] + all_beaten * wins
            all_beaten = all_beaten * beaten[label]
        with_sum_k = (one_wins.sum(axis=1) * np.exp(-1j * k * angles)).real.mean(axis=1)
        right += weight / 2 * with_sum_k
    chance_of_sum_k = math.exp(k * math.log(k) - k - log_factorials[k])
    return right / chance_of_sum_k
