"""The answers for every k up to K from one list of neighbours, by running totals.

Going from k − 1 to k adds one vote. The plain rule (knn/plain.py) gives it to the next neighbour,
or shares it equally in a group of neighbours that are equally far, and so have the same rank.
Adding these votes one by one passes through the totals for every k, so nothing is counted twice.

Shapes: m queries (points to be answered), each with a list of w neighbours from near to far. One
entry may stand for several `copies` of a point. K is the rule's k.
"""

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.chunks import slices
from knngui.model.fast.counting import votes_over_k
from knngui.model.interrupt import checkpoint
from knngui.model.knn import averages, plain
from knngui.model.knn.neighbours import Neighbours

TOTALS_AT_ONCE = 2**19
"""How many totals of classes are held at once, which bounds the memory in use."""
VALUES_AT_ONCE = 2**15
"""How many neighbours' values go into weighted medians at once."""


def winners(near: Neighbours, labels: Ints) -> Ints:
    """Return the winning class (m, K) for k = 1 … K, given the neighbours' labels (m, w)."""
    k_max = near.rule.k
    answers = np.empty((len(labels), k_max), dtype=labels.dtype)
    simple = _one_vote_each(near)
    if simple.any():
        answers[simple] = votes_over_k(labels[simple, :k_max])
    rest = np.flatnonzero(~simple)
    classes = int(labels.max()) + 1
    for part in slices(len(rest), TOTALS_AT_ONCE // (classes * max(k_max, labels.shape[1]))):
        rows = rest[part]
        answers[rows] = _winners_by_totals(near[rows], labels[rows], classes).T
    return answers


def _winners_by_totals(near: Neighbours, labels: Ints, classes: int) -> Ints:
    """Return the winners (K, m), for votes that may have weights and distances that may tie."""
    leading = plain.leaders(_running_totals(near, near.weights, labels, classes))
    class_numbers = np.arange(classes, dtype=np.min_scalar_type(classes))
    # `leading` is (K, m, classes). This is the highest class that leads, and ties are mended below.
    best: Ints = (leading * class_numbers).max(axis=-1)
    tied = leading.sum(axis=-1, dtype=class_numbers.dtype) > 1
    if tied[0].any():  # at k = 1 there is no lower k to go back to, so ask the rule
        stuck = near[tied[0]]
        best[0, tied[0]] = plain.winners(
            stuck.ranks, stuck.copies, stuck.weights, labels[tied[0]], k=1
        )
    for row in np.flatnonzero(tied[1:].any(axis=1)) + 1:  # a tie takes the answer of k − 1
        np.copyto(best[row], best[row - 1], where=tied[row])
    return best


def means(near: Neighbours, values: Floats) -> Floats:
    """Return the mean (m, K) of the neighbours' values (m, w) for k = 1 … K."""
    # With all neighbours in one class, the totals are plain sums.
    sums = _running_totals(near, near.weights * values, labels=0, classes=1)
    votes = _running_totals(near, near.weights, labels=0, classes=1)
    return np.asarray(sums / votes)[..., 0].T


def medians(near: Neighbours, values: Floats) -> Floats:
    """Return the median (m, K) of the neighbours' values (m, w) for k = 1 … K."""
    k_max = near.rule.k
    answers = np.empty((len(values), k_max))
    simple = _one_vote_each(near)
    if simple.any():
        answers[simple] = _running_medians(values[simple, :k_max])
    # Queries with no ties are quicker, so they are kept apart from those with ties.
    untied = near.untied()
    for rest in (np.flatnonzero(untied & ~simple), np.flatnonzero(~untied)):
        for part in slices(len(rest), VALUES_AT_ONCE // values.shape[1]):
            rows = rest[part]
            answers[rows] = _weighted_medians(near[rows], values[rows])
    return answers


def _one_vote_each(near: Neighbours) -> Bools:
    """Mark the queries (m,) whose first K neighbours have equal votes and tie with nobody."""
    return near.untied() & (near.rule.power == 0)  # A vote is divided by distance^power.


def _weighted_medians(near: Neighbours, values: Floats) -> Floats:
    """Return the medians (m, K) for votes of any size, with the values sorted once for all k."""
    m, width = values.shape
    by_value = values.argsort(axis=1)
    # `take` reads an array as one long row, so each row's start is added to its order.
    flat_order = by_value + np.arange(m)[:, None] * width
    sorted_values = values.take(flat_order)
    sorted_weights = near.weights.take(flat_order)
    positions = by_value.argsort(axis=1)  # where each neighbour's value stands once sorted
    none_tie = near.untied().all()
    votes_up_to = np.zeros(values.shape)  # for each sorted value, its votes and all before it
    answers = []
    for k in range(1, near.rule.k + 1):
        checkpoint()
        if none_tie:  # the k-th joins the totals from its own value on
            from_its_value_on = positions[:, [k - 1]] <= np.arange(width)
            votes_up_to += from_its_value_on * near.weights[:, [k - 1]]
        else:
            votes_up_to = np.cumsum(near.shares(k).take(flat_order) * sorted_weights, axis=1)
        answers.append(averages.median_by_totals(votes_up_to, sorted_values))
    return np.column_stack(answers)


def _running_totals(near: Neighbours, amounts: Floats, labels: Ints | int, classes: int) -> Floats:
    """Sum the neighbours' amounts (m, w) by their shares, for each k and class: (K, m, classes).

    Neighbours that tie form a group, and each vote that goes to a group adds its mean amounts.
    With the ranks [0, 1, 1] and the amounts [5, 2, 4], the votes add 5, 3 and 3.
    """
    k_max = near.rule.k
    m, width = near.index.shape
    # Number the groups of all queries in one row. Each query has room for w, and an empty one.
    stride = width + 1
    group_count = m * stride
    groups = near.ranks + (np.arange(m) * stride - near.ranks[:, 0])[:, None]
    sizes = np.bincount(groups.ravel(), near.copies.ravel(), group_count).astype(np.intp)
    sizes[width::stride] = k_max  # the empty group takes the votes that nobody else does
    # Deal out the K votes from near to far: each group takes one for each of its points.
    votes_so_far = np.minimum(np.cumsum(sizes.reshape(m, -1), axis=1), k_max)
    votes_of_group = np.diff(votes_so_far, prepend=0).ravel()
    group_of_vote = np.repeat(np.arange(group_count), votes_of_group).reshape(m, k_max)

    # Find each group's mean amount for each class, and look it up for each vote in turn.
    parts = amounts * near.copies / np.maximum(sizes.take(groups), 1)
    cells = groups + labels * group_count  # of a table: classes × groups
    group_means = np.bincount(cells.ravel(), parts.ravel(), classes * group_count)
    totals = np.asarray(group_means, float).reshape(classes, -1).take(group_of_vote.T, axis=1)
    for k in range(1, k_max):  # many times faster than cumsum
        totals[:, k] += totals[:, k - 1]
    return np.moveaxis(totals, 0, -1)


def _running_medians(values: Floats) -> Floats:
    """Return the median of the first 1, 2, … K values of each row: (m, K) -> (m, K).

    This is an insertion sort of all rows at once. It moves the values' ranks, which need far
    fewer bytes than floats, and notes the two in the middle after each step.
    """
    m, k_max = values.shape
    row_starts = np.arange(m)[:, None] * k_max
    order = values.argsort(axis=1) + row_starts
    ranks = np.empty(values.shape, dtype=np.min_scalar_type(k_max))
    ranks.ravel()[order] = np.arange(k_max)
    # Each column is one query's sorted ranks so far. Only their lower half is ever needed.
    ordered = np.full((k_max // 2 + 2, m), k_max, dtype=ranks.dtype)
    ordered[0] = 0  # a floor under the ranks, which start in row 1
    middles = np.empty((2, k_max, m), dtype=ranks.dtype)
    for seen, new_rank in enumerate(np.ascontiguousarray(ranks.T)):
        checkpoint()
        filled = ordered[: seen + 2]
        # Each entry stays if it is smaller. Else it becomes the new rank, or the entry before it.
        np.minimum(filled[1:], np.maximum(filled[:-1], new_rank), out=filled[1:])
        middles[0, seen] = ordered[seen // 2 + 1]
        middles[1, seen] = ordered[(seen + 1) // 2 + 1]
    below, above = values.take(order).take(middles.transpose(0, 2, 1) + row_starts)
    medians: Floats = (below + above) / 2
    return medians
