"""The error of a vote among k independent draws from P(y|x): what k-NN becomes as n → ∞."""

import math
from itertools import permutations

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices

MAX_K_OF_THREE = 10_001
MAX_K_OF_MORE = 31


def cover_hart_bound(bayes_error: float, classes: int) -> float:
    """The most that 1-NN's limiting risk can be: R(2 − M·R/(M − 1)), which is under 2R."""
    return bayes_error * (2 - classes * bayes_error / (classes - 1)) if classes > 1 else 0.0


def coin_vote_error(theta: Floats, k: int) -> Floats:
    """The chance that the vote of k tosses differs from one more toss, for each bias θ."""
    # The tie rule makes an even k vote as k − 1 does. For odd k, the chance that the likelier side
    # wins grows with the margin t = |2θ − 1| at a rate proportional to (1 − t²)^((k − 1)/2).
    t = np.linspace(0, min(1, 9 / math.sqrt(k)), 8193)
    rate = (1 - t * t) ** float((k - 1) // 2)
    lead = np.cumulative_sum(rate[1:] + rate[:-1], include_initial=True)
    margin = np.abs(2 * theta - 1)
    error: Floats = (1 - margin * np.interp(margin, t, lead / lead[-1])) / 2
    return error


def limit_risk(masses: Floats, k: int, steps: int = 128) -> float:
    """The vote's error summed over places; `masses` is P(y, x) there, shape (classes, places).

    With three or more classes, places are pooled if their P(y|x) agree to 1 / `steps`.
    """
    total = masses.sum(axis=0)
    there = total > 1e-14
    masses, total = masses[:, there], total[there]
    if not there.any():
        return 0.0
    if k <= 2:
        return float(np.sum(total - (masses * masses).sum(axis=0) / total))
    if len(masses) == 2:
        return float(total @ coin_vote_error(masses[0] / total, k))
    most = MAX_K_OF_THREE if len(masses) == 3 else MAX_K_OF_MORE
    if k > most:
        raise ValueError(f"k must be at most {most} with {len(masses)} classes, not {k}")
    posteriors, total = _pooled(masses / total, total, steps)
    is_right, work = (_right_of_three, 50_000) if len(masses) == 3 else (_right_of_many, 1000)
    right = [is_right(posteriors[:, batch], k) for batch in slices(len(total), work // k)]
    return float(total @ (1 - np.concatenate(right)))


def _pooled(posteriors: Floats, total: Floats, steps: int) -> tuple[Floats, Floats]:
    """Merge places whose posteriors, in order of size, nearly agree. Each pool keeps its mean, so
    the loss of accuracy is of second order."""
    ranked = np.sort(posteriors, axis=0)[::-1]
    cells = (ranked[:4] * steps).astype(np.int64)
    _, pool = np.unique((steps + 1) ** np.arange(len(cells)) @ cells, return_inverse=True)
    masses = np.array([np.bincount(pool, row * total) for row in ranked])
    return masses / masses.sum(axis=0), masses.sum(axis=0)


def _log_factorials(k: int) -> Floats:
    return np.cumulative_sum(np.log(np.arange(1.0, k + 1)), include_initial=True)


def _right_of_three(posteriors: Floats, k: int) -> Floats:
    """The chance that k votes name one more draw, for posteriors of shape (3, places).

    A class with j ≥ k/3 votes wins unless another takes j or more of the other k − j. The chance
    of that falls by two binomial terms from each j to the next, so one running sum gives them all.
    """
    log_factorials = _log_factorials(k)

    def binomial(hits: Ints, draws: Ints | int, chance: Floats) -> Floats:
        misses = np.maximum(draws - hits, 0)
        chance = np.clip(chance, 1e-16, 1 - 1e-16)[:, None]
        ways = log_factorials[draws] - log_factorials[hits] - log_factorials[misses]
        logs = ways + hits * np.log(chance) + misses * np.log1p(-chance)
        mass: Floats = np.exp(np.maximum(logs, -60)) * (hits <= draws)
        return mass

    votes = np.arange(math.ceil(k / 3), k + 1)
    j = votes[2 * votes <= k]
    right = np.zeros(posteriors.shape[1])
    for own in range(3):
        wins = np.ones((len(right), len(votes)))
        for second, third in permutations(np.delete(posteriors, own, axis=0)):
            share = second / (second + third)
            steps = binomial(j, k - j - 1, share) + share[:, None] * binomial(
                j - 1, k - j - 1, share
            )
            level_or_ahead = np.cumsum(steps[:, ::-1], axis=1)[:, ::-1]
            # A level class takes the win half the time, or a third of it when all three tie.
            spared = np.where(3 * j == k, 2 / 3, 1 / 2) * binomial(j, k - j, share)
            wins[:, : len(j)] -= level_or_ahead - spared
        right += posteriors[own] * (wins * binomial(votes, k, posteriors[own])).sum(axis=1)
    return right


def _right_of_many(posteriors: Floats, k: int) -> Floats:
    """The same for posteriors of shape (classes, places).

    The counts are independent Poisson variables, given that they sum to k; a mean over roots of
    unity z picks out that sum. A class wins with j votes when the others have fewer, and wins a tie
    with s others in 1 case of s + 1, which is the integral of tˢ over [0, 1].
    """
    votes = np.arange(k + 1)
    log_factorials = _log_factorials(k)
    rates = np.maximum(k * posteriors, 1e-300)[..., None]
    poisson = np.exp(np.maximum(votes * np.log(rates) - rates - log_factorials, -60))
    # Sums that lie a whole turn away from k are too rare to matter. Conjugate roots pair off.
    half_turn = math.ceil(3 * math.sqrt(k)) + 3
    angles = np.pi * (np.arange(half_turn) + 0.5) / half_turn
    exactly = poisson[..., None] * np.exp(1j * np.outer(votes, angles))
    fewest = math.ceil(k / len(posteriors))
    fewer = np.cumsum(exactly, axis=2)[:, :, fewest - 1 : -1]
    exactly = exactly[:, :, fewest:]
    right = np.zeros(posteriors.shape[1])
    nodes, weights = np.polynomial.legendre.leggauss((len(posteriors) + 1) // 2)
    for node, weight in zip(nodes, weights, strict=True):
        beaten = fewer + (1 + node) / 2 * exactly
        all_beaten, one_wins = beaten[0], posteriors[0, :, None, None] * exactly[0]
        for label in range(1, len(posteriors)):
            wins = posteriors[label, :, None, None] * exactly[label]
            one_wins = one_wins * beaten[label] + all_beaten * wins
            all_beaten = all_beaten * beaten[label]
        right += weight / 2 * (one_wins.sum(axis=1) * np.exp(-1j * k * angles)).real.mean(axis=1)
    return right / math.exp(k * math.log(k) - k - log_factorials[k])
