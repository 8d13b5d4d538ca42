"""Why 1-NN errs at most twice as often as the best: coins, and a few sites that hold them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.bayes.limits import coin_vote_error
from knngui.model.fast.counting import votes_over_k


def best_guess_error(theta: ArrayLike) -> Floats:
    """The Bayes error of a coin: always name its likelier side."""
    error: Floats = np.minimum(theta, np.subtract(1, theta))
    return error


def differ_chance(theta: ArrayLike) -> Floats:
    """q = 2θ(1 − θ): the chance that two tosses differ."""
    chance: Floats = 2 * np.multiply(theta, np.subtract(1, theta))
    return chance


def toss(theta: float, rounds: int, tosses: int, seed: int) -> Bools:
    """True for heads, shape (rounds, tosses). A small change of θ turns over only a few coins."""
    theta = checks.real_number("theta", theta, 0, 1)
    return np.random.default_rng(seed).random((rounds, tosses)) < theta


def running_share(events: Bools) -> Floats:
    """The share of True among the first 1, 2, ... events."""
    share: Floats = np.cumsum(events) / np.arange(1, len(events) + 1)
    return share


def vote_errors(theta: float, k_max: int, rounds: int, seed: int) -> Floats:
    """Each simulated vote's chance of missing one more toss, for k = 1 ... k_max: (rounds, k_max).

    Were that toss simulated too, its luck could put the mean below the Bayes error.
    """
    heads = toss(theta, rounds, k_max + 1, seed)[:, :-1].astype(np.uint8)
    return np.where(votes_over_k(heads) == 1, 1 - theta, theta)


class SiteRun(NamedTuple):
    """Each round adds a training draw, then asks 1-NN about a test draw. All have shape (n,)."""

    site: Ints
    heads: Bools
    test_site: Ints
    test_heads: Bools
    neighbour: Ints
    """The round whose training draw answers the test draw."""

    @property
    def wrong(self) -> Bools:
        """Whether each test draw was answered wrongly."""
        wrong: Bools = self.heads[self.neighbour] != self.test_heads
        return wrong


class Sites:
    """A discrete P: x is one of a row of equally likely sites, and y is a toss of its coin."""

    def __init__(self, thetas: ArrayLike) -> None:
        self.thetas = checks.finite_array("thetas", thetas, (None,))
        if not len(self.thetas) or (self.thetas < 0).any() or (self.thetas > 1).any():
            raise ValueError("thetas must be one or more chances from 0 to 1")

    def bayes_error(self) -> float:
        """The risk of naming each coin's likelier side."""
        return float(best_guess_error(self.thetas).mean())

    def limit_risk(self, k: int) -> float:
        """k-NN's risk as n → ∞."""
        return float(coin_vote_error(self.thetas, checks.whole_number("k", k)).mean())

    def run_error(self, rounds: ArrayLike) -> Floats:
        """The standard error of a run's share of wrong answers, once it is long.

        It exceeds that of independent tosses, as one training draw answers many test draws: the
        mean square of that number is 2.
        """
        shared = np.mean((1 - 2 * self.thetas) ** 2 * differ_chance(self.thetas))
        limit = self.limit_risk(1)
        error: Floats = np.sqrt(np.divide(limit * (1 - limit) + shared, rounds))
        return error

    def run(self, n: int, seed: int) -> SiteRun:
        """n rounds; a longer run extends a shorter one.

        All draws at the nearest occupied site tie, and a random one of them answers. Were they to
        share the place, as in `KNNClassifier`, the error would fall to the Bayes error.
        """
        n = checks.whole_number("n", n)
        where, coin, test_where, test_coin, pick = np.random.default_rng(seed).random((n, 5)).T
        row = np.arange(len(self.thetas))
        site, test_site = (np.array([where, test_where]) * len(row)).astype(np.intp)
        held = np.cumsum(site[:, None] == row, axis=0)
        source = np.where(held > 0, np.abs(test_site[:, None] - row), len(row)).argmin(axis=1)
        rank = (pick * held[np.arange(n), source]).astype(np.intp)
        first = np.cumsum(held[-1]) - held[-1]
        neighbour = np.argsort(site, kind="stable")[first[source] + rank]
        heads, test_heads = coin < self.thetas[site], test_coin < self.thetas[test_site]
        return SiteRun(site, heads, test_site, test_heads, neighbour)
