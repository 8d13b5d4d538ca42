"""The vote among neighbours. Labels always come nearest first."""

import numpy as np

from knngui.model.arrays import Ints


def vote(labels: Ints) -> Ints:
    """The most common label of each row: (m, k) -> (m,).

    When the vote ties, the farthest neighbour is dropped until one class leads. So of the classes
    with the top count, the one that reached it first wins.
    """
    first_to_the_top = running_counts(labels).argmax(axis=1)
    return labels[np.arange(len(labels)), first_to_the_top]


def running_counts(labels: Ints) -> Ints:
    """How many votes each neighbour's class has once that neighbour has voted: (m, k) -> (m, k)."""
    counts = np.zeros(labels.shape, dtype=np.int32)
    for label in np.unique(labels):
        votes = labels == label
        counts += votes * votes.cumsum(axis=1, dtype=np.int32)
    return counts


def votes_over_k(labels: Ints) -> Ints:
    """The winner for every k from 1 to K: (m, K) -> (m, K)."""
    top = np.maximum.accumulate(running_counts(labels), axis=1)
    takes_the_lead = np.diff(top, axis=1, prepend=0) > 0
    leader = np.maximum.accumulate(takes_the_lead * np.arange(labels.shape[1]), axis=1)
    return np.take_along_axis(labels, leader, axis=1)


def tie_steps(labels: Ints) -> list[Ints]:
    """The votes for each class, indexed by label, in the rounds k, k - 1, ... until one leads."""
    rounds: list[Ints] = [np.bincount(labels)]
    while np.count_nonzero(rounds[-1] == rounds[-1].max()) > 1:
        rounds.append(np.bincount(labels[: -len(rounds)], minlength=len(rounds[0])))
    return rounds
