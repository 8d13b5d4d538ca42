"""The answers for every k up to K from one list of neighbours, by running totals."""

from collections.abc import Callable

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.interrupt import checkpoint
from knngui.model.knn import averages, plain
from knngui.model.knn.neighbours import Neighbours
from knngui.model.knn.voting import votes_over_k


def winners(near: Neighbours, labels: Ints) -> Ints:
    """The winning class for k = 1 … K, the rule's k, given the neighbours' labels: (m, K)."""
    depth = near.rule.k
    answers = np.empty((len(labels), depth), dtype=labels.dtype)
    clear = near.one_vote_each()
    if clear.any():
        answers[clear] = votes_over_k(labels[clear, :depth])
    rest = np.flatnonzero(~clear)
    classes = np.flatnonzero(np.bincount(labels[rest].ravel()))
    for part in slices(len(rest), 2**19 // (depth * len(classes) + 1)):
        some, voters = near[rest[part]], labels[rest[part]]
        running = _running_totals(some)
        totals = np.array([running(some.weights * (voters == each)) for each in classes])
        leading = plain.leaders(np.moveaxis(totals, 0, -1))
        best = (leading * classes).max(axis=-1)
        best[:, 0] = plain.winners(some.ranks, some.copies, some.weights, voters, 1)
        # A tied vote has the answer of the last k that did not tie.
        deciding = np.maximum.accumulate((leading.sum(axis=-1) == 1) * np.arange(depth), axis=1)
        answers[rest[part]] = np.take_along_axis(best, deciding, axis=1)
    return answers


def means(near: Neighbours, values: Floats) -> Floats:
    """The mean of the neighbours' values (m, w) for k = 1 … K: (m, K)."""
    depth = near.rule.k
    if near.one_vote_each().all():
        return np.cumsum(values[:, :depth], axis=1) / np.arange(1, depth + 1)
    running = _running_totals(near)
    return running(near.weights * values) / running(near.weights)


def medians(near: Neighbours, values: Floats) -> Floats:
    """The median of the neighbours' values (m, w) for k = 1 … K: (m, K)."""
    depth = near.rule.k
    answers = np.empty((len(values), depth))
    clear = near.one_vote_each()
    if clear.any():
        answers[clear] = _running_medians(values[clear, :depth])
    if not clear.all():
        rest, values = near[~clear], values[~clear]
        for k in range(1, depth + 1):
            checkpoint()
            votes = rest.votes(k)
            voting = votes.any(axis=0)
            answers[~clear, k - 1] = averages.median(votes[:, voting], values[:, voting])
    return answers


def _running_totals(near: Neighbours) -> Callable[[Floats], Floats]:
    """A function that sums an amount for each neighbour (m, w), by its share at each k: (m, K).

    Each place that goes to a group of tied points adds the group's mean amount.
    """
    depth, (m, width) = near.rule.k, near.index.shape
    groups = near.ranks - near.ranks[:, :1] + (width + 1) * np.arange(m)[:, None]
    sizes = np.bincount(groups.ravel(), near.copies.ravel(), m * (width + 1)).astype(np.intp)
    sizes[width :: width + 1] = depth  # an empty group takes the places that nobody else does
    filled = np.minimum(np.cumsum(sizes.reshape(m, -1), axis=1), depth)
    holders = np.repeat(np.arange(len(sizes)), np.diff(filled, prepend=0).ravel()).reshape(m, -1)
    parts = near.copies / np.maximum(sizes.take(groups), 1)

    def running(amounts: Floats) -> Floats:
        each = np.bincount(groups.ravel(), (amounts * parts).ravel(), len(sizes))
        return np.cumsum(each.take(holders), axis=1, dtype=np.float64)

    return running


def _running_medians(values: Floats) -> Floats:
    """The median of the first 1, 2, … K values of each row: (m, K) -> (m, K)."""
    rows, depth = values.shape
    offsets = np.arange(rows)[:, None] * depth
    order = values.argsort(axis=1) + offsets
    # An insertion sort of all rows at once. It moves ranks, which are far narrower than floats.
    ranks = np.empty(values.shape, dtype=np.min_scalar_type(depth))
    ranks.ravel()[order] = np.arange(depth)
    ordered = np.full((depth // 2 + 2, rows), depth, dtype=ranks.dtype)
    ordered[0] = 0  # a floor under the ranks, which start in row 1
    middles = np.empty((2, depth, rows), dtype=ranks.dtype)
    for seen, rank in enumerate(np.ascontiguousarray(ranks.T)):
        checkpoint()
        filled = ordered[: seen + 2]
        np.minimum(filled[1:], np.maximum(filled[:-1], rank), out=filled[1:])
        middles[0, seen], middles[1, seen] = ordered[seen // 2 + 1], ordered[(seen + 1) // 2 + 1]
    below, above = values.take(order).take(middles.transpose(0, 2, 1) + offsets)
    medians: Floats = (below + above) / 2
    return medians
