"""Coin tosses that show why 1-NN is wrong at most twice as often as the best classifier.

At one place x, a label is like a toss of a coin with the chance θ (`theta`) of heads. The best
classifier names the likelier side, and its risk (its chance of being wrong) is the Bayes error.
1-NN names the result of another toss, and k-NN the vote of k tosses. `Sites` is a row of such
places, each with a coin of its own. A draw is one random site with its toss.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.bayes.limits import coin_vote_error
from knngui.model.fast.counting import votes_over_k


def best_guess_error(theta: ArrayLike) -> Floats:
    """Return the Bayes error of a coin, which comes from always naming its likelier side."""
    error: Floats = np.minimum(theta, np.subtract(1, theta))
    return error


def differ_chance(theta: ArrayLike) -> Floats:
    """Return the chance 2θ(1 − θ) that two tosses differ."""
    chance: Floats = 2 * np.multiply(theta, np.subtract(1, theta))
    return chance


def toss(theta: float, rounds: int, tosses: int, seed: int) -> Bools:
    """Toss a coin, and return True for heads, in an array of shape (rounds, tosses).

    With the same seed, a small change of θ turns over only a few coins.
    """
    theta = checks.real_number("theta", theta, 0, 1)
    return np.random.default_rng(seed).random((rounds, tosses)) < theta


def running_share(events: Bools) -> Floats:
    """Return the share of True among the first 1, 2, 3 … events."""
    share: Floats = np.cumsum(events) / np.arange(1, len(events) + 1)
    return share


def vote_errors(theta: float, k_max: int, rounds: int, seed: int) -> Floats:
    """Simulate votes, and return each one's chance of missing one more toss: (rounds, k_max).

    The columns are for k = 1 … k_max. If that last toss were simulated too, luck could put the mean
    below the Bayes error.
    """
    # Each round has k_max tosses that vote, and one more toss, which is not used here.
    heads = toss(theta, rounds, k_max + 1, seed)[:, :-1].astype(np.uint8)
    # A vote for heads (1) is wrong with the chance 1 − θ, and a vote for tails with the chance θ.
    return np.where(votes_over_k(heads) == 1, 1 - theta, theta)


class SiteRun(NamedTuple):
    """A simulation of 1-NN on `Sites`, in n rounds. Every field has shape (n,).

    Each round adds a training draw, and then asks 1-NN about a test draw.
    """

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
    """A distribution in which x is one of a row of equally likely sites, and y is a coin toss.

    `thetas` gives each site's chance of heads.
    """

    def __init__(self, thetas: ArrayLike) -> None:
        self.thetas = checks.finite_array("thetas", thetas, (None,))
        if not len(self.thetas) or (self.thetas < 0).any() or (self.thetas > 1).any():
            raise ValueError("thetas must be one or more chances from 0 to 1")

    def bayes_error(self) -> float:
        """Return the risk of naming each coin's likelier side."""
        return float(best_guess_error(self.thetas).mean())

    def limit_risk(self, k: int) -> float:
        """Return k-NN's risk as n → ∞."""
        return float(coin_vote_error(self.thetas, checks.whole_number("k", k)).mean())

    def run_error(self, rounds: ArrayLike) -> Floats:
        """Return how far the share of wrong answers in a long run may be off by chance.

        This is the standard error of that share after so many `rounds`. It is larger than for
        independent tosses, because one training draw answers several test draws, whose results then
        go together. The mean square of that number of test draws is 2, which adds the `shared`
        variance.
        """
        shared = np.mean((1 - 2 * self.thetas) ** 2 * differ_chance(self.thetas))
        limit = self.limit_risk(1)
        error: Floats = np.sqrt(np.divide(limit * (1 - limit) + shared, rounds))
        return error

    def run(self, n: int, seed: int) -> SiteRun:
        """Simulate n rounds. A longer run extends a shorter one.

        All draws at the nearest occupied site tie, and a random one of them answers. If they shared
        the one vote, as in `KNNClassifier`, the error would fall to the Bayes error.
        """
        n = checks.whole_number("n", n)
        # Each round uses five uniform numbers from 0 to 1: a site and a toss for the training draw,
        # the same for the test draw, and one to pick among tied neighbours.
        where, coin, test_where, test_coin, pick = np.random.default_rng(seed).random((n, 5)).T
        sites = np.arange(len(self.thetas))
        site = (where * len(sites)).astype(np.intp)
        test_site = (test_where * len(sites)).astype(np.intp)
        heads = coin < self.thetas[site]
        test_heads = test_coin < self.thetas[test_site]

        # How many training draws each site holds in each round, shape (n, sites).
        held = np.cumsum(site[:, None] == sites, axis=0)
        # An empty site counts as farther away than any other.
        distances = np.where(held > 0, np.abs(test_site[:, None] - sites), len(sites))
        nearest_site = distances.argmin(axis=1)
        # Pick one of the draws that the nearest site holds so far, and find its round.
        picked = (pick * held[np.arange(n), nearest_site]).astype(np.intp)
        rounds_by_site = np.argsort(site, kind="stable")
        site_starts = np.cumsum(held[-1]) - held[-1]
        neighbour = rounds_by_site[site_starts[nearest_site] + picked]
        return SiteRun(site, heads, test_site, test_heads, neighbour)
