"""The answers for every k up to K from one list of neighbours, by running totals."""

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.chunks import slices
from knngui.model.fast.counting import votes_over_k
from knngui.model.interrupt import checkpoint
from knngui.model.knn import averages, plain
from knngui.model.knn.neighbours import Neighbours


def winners(near: Neighbours, labels: Ints) -> Ints:
    """The winning class for k = 1 … K, the rule's k, given the neighbours' labels: (m, K)."""
    depth = near.rule.k
    answers = np.empty((len(labels), depth), dtype=labels.dtype)
    clear = _one_vote_each(near)
    if clear.any():
        answers[clear] = votes_over_k(labels[clear, :depth])
    rest, classes = np.flatnonzero(~clear), int(labels.max()) + 1
    for part in slices(len(rest), 2**19 // (classes * max(depth, labels.shape[1]))):
        some, voters = near[rest[part]], labels[rest[part]]
        leading = plain.leaders(_running_totals(some, some.weights, voters, classes))
        counting = np.arange(classes, dtype=np.min_scalar_type(classes))
        best = (leading * counting).max(axis=-1)
        tied = leading.sum(axis=-1, dtype=counting.dtype) > 1
        if (first := tied[0]).any():
            even = some[first]
            best[0, first] = plain.winners(even.ranks, even.copies, even.weights, voters[first], 1)
        for k in np.flatnonzero(tied[1:].any(axis=1)) + 1:  # a tie lowers k by one
            np.copyto(best[k], best[k - 1], where=tied[k])
        answers[rest[part]] = best.T
    return answers


def means(near: Neighbours, values: Floats) -> Floats:
    """The mean of the neighbours' values (m, w) for k = 1 … K: (m, K)."""
    sums, votes = (_running_totals(near, near.weights * each, 0, 1) for each in (values, 1))
    return np.asarray(sums / votes)[..., 0].T


def medians(near: Neighbours, values: Floats) -> Floats:
    """The median of the neighbours' values (m, w) for k = 1 … K: (m, K)."""
    depth = near.rule.k
    answers = np.empty((len(values), depth))
    clear, untied = _one_vote_each(near), near.untied()
    if clear.any():
        answers[clear] = _running_medians(values[clear, :depth])
    for rest in np.flatnonzero(untied & ~clear), np.flatnonzero(~untied):
        for part in slices(len(rest), 2**15 // values.shape[1]):
            answers[rest[part]] = _weighted_medians(near[rest[part]], values[rest[part]])
    return answers


def _one_vote_each(near: Neighbours) -> Bools:
    """The queries (m,) whose first K neighbours have equal votes and tie with nobody."""
    return near.untied() & (near.rule.power == 0)


def _weighted_medians(near: Neighbours, values: Floats) -> Floats:
    """`medians` for any votes, with the values sorted once for all k."""
    slots = values.argsort(axis=1)
    order = slots + np.arange(len(slots))[:, None] * slots.shape[1]
    values, weights, untied = values.take(order), near.weights.take(order), near.untied().all()
    positions, up_to, answers = slots.argsort(axis=1), np.zeros(values.shape), []
    for k in range(1, near.rule.k + 1):
        checkpoint()
        if untied:  # the k-th joins the totals from its own value on
            up_to += (positions[:, [k - 1]] <= np.arange(slots.shape[1])) * near.weights[:, [k - 1]]
        else:
            up_to = np.cumsum(near.shares(k).take(order) * weights, axis=1)
        answers.append(averages.median_by_totals(up_to, values))
    return np.column_stack(answers)


def _running_totals(near: Neighbours, amounts: Floats, labels: Ints | int, classes: int) -> Floats:
    """The sums of the neighbours' amounts (m, w) by their shares, for each k: (K, m, classes).

    Each place that goes to a group of tied points adds the group's mean amounts.
    """
    depth, (m, width) = near.rule.k, near.index.shape
    groups = near.ranks + (np.arange(m) * (width + 1) - near.ranks[:, 0])[:, None]
    count = m * (width + 1)
    sizes = np.bincount(groups.ravel(), near.copies.ravel(), count).astype(np.intp)
    sizes[width :: width + 1] = depth  # an empty group takes the places that nobody else does
    filled = np.minimum(np.cumsum(sizes.reshape(m, -1), axis=1), depth)
    holders = np.repeat(np.arange(count), np.diff(filled, prepend=0).ravel()).reshape(m, depth)

    parts = amounts * near.copies / np.maximum(sizes.take(groups), 1)
    means = np.bincount((groups + labels * count).ravel(), parts.ravel(), classes * count)
    totals = np.asarray(means, float).reshape(classes, count).take(holders.T, axis=1)
    for k in range(1, depth):  # many times faster than cumsum
        totals[:, k] += totals[:, k - 1]
    return np.moveaxis(totals, 0, -1)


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
