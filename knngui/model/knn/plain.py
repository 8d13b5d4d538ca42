"""The k-NN rule on one page, to be read from top to bottom.

Part 1 classifies one new point. It is all that the lecture's rule needs.
Part 2 is the full rule, as the app uses it: for many new points at once, with tied distances and
with weights. The code in `knngui.model.fast` gives the same answers sooner.
"""

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints

# Part 1: one new point


def classify(x: Floats, points: Floats, labels: Ints, k: int) -> int:
    """Return the label that k-NN gives to the new point x, where no two distances are equal."""
    # 1. measure how far each point is from x
    distances = distance(abs(points - x), p=2)
    # 2. sort by distance, and keep the k nearest
    nearest = np.argsort(distances)[:k]
    # 3. let their labels vote
    return most_common(labels[nearest])


def distance(gaps: Floats, p: float) -> Floats:
    """Return the l_p distance (Σ gap^p)^(1/p) for each row of gaps.

    A gap is |x − x′| along one axis, so a row has one gap for each axis.
    """
    if p == 0:  # Hamming: count the axes along which the two points differ.
        return np.sum(gaps > 0, axis=-1, dtype=float)
    if p == 1:  # Manhattan: add up the gaps.
        return np.sum(gaps, axis=-1, dtype=float)
    largest = np.max(gaps, axis=-1, initial=0)
    if p == np.inf:  # Chebyshev: only the largest gap counts.
        return largest
    # A large gap to a large power would overflow. So we divide the gaps by the largest one
    # first, and multiply the result by it afterwards. That does not change the distance.
    can_divide = (largest > 0) & (largest < np.inf)
    unit = np.where(can_divide, largest, 1)
    small_gaps = gaps / unit[..., None]
    return unit * np.sum(small_gaps**p, axis=-1) ** (1 / p)


def most_common(labels: Ints) -> int:
    """Return the label that wins the vote of some neighbours, which are given from near to far."""
    while True:
        votes = np.bincount(labels)  # votes[c] is the number of neighbours with the label c.
        leading = np.flatnonzero(votes == votes.max())
        if len(leading) == 1:
            return int(leading[0])
        # The vote is a tie. The farthest neighbour drops out, and the others vote again.
        labels = labels[:-1]


# Part 2: the full rule
#
# A new point is called a query. Each array below has one row for each query, and one column for
# each of its neighbours, from near to far.

ROUNDING = 1e-12
"""Two numbers count as equal if they differ by less than this share of their size."""


def shares(ranks: Ints, copies: Ints, k: int) -> Floats:
    """Return how many of the k votes each neighbour gets.

    The k nearest points get one vote each. If several points are exactly as far as the k-th, they
    share the votes that are left. Neighbours at equal distances have equal `ranks`. One neighbour
    may stand for several `copies` of a point that lie at the same place.

    For example, the ranks 0, 1, 1, 2 with k = 2 give the votes 1, ½, ½, 0.
    """
    points_ahead = np.cumsum(copies, axis=1) - copies  # how many points come before each one
    kth_rank = np.max(np.where(points_ahead < k, ranks, 0), axis=1, keepdims=True)
    nearer = np.where(ranks < kth_rank, copies, 0)
    tied = np.where(ranks == kth_rank, copies, 0)
    votes_left = k - nearer.sum(axis=1, keepdims=True)
    tied_points = tied.sum(axis=1, keepdims=True)
    # No point gets more than one vote, even if there are fewer than k points.
    share_of_each = votes_left / np.maximum(tied_points, votes_left)
    return nearer + tied * share_of_each


def weights(log_distances: Floats, power: int) -> Floats:
    """Return each neighbour's weight 1 / distance^power, scaled so that the nearest weighs 1.

    We work with the logarithms of the distances, since for a small p a distance can overflow.
    """
    nearest = log_distances.min(axis=1, keepdims=True)
    return np.exp(power * (nearest - log_distances))


def totals(votes: Floats, labels: Ints, classes: int) -> Floats:
    """Add up the votes, in a table with a row for each query and a column for each class."""
    queries = len(labels)
    # Number the result's cells row by row, and find the cell that each vote belongs to.
    first_cell_of_row = classes * np.arange(queries)[:, None]
    cells = first_cell_of_row + labels
    sums = np.bincount(cells.ravel(), weights=votes.ravel(), minlength=queries * classes)
    return sums.reshape(-1, classes)


def leaders(totals: Floats) -> Bools:
    """Mark, for each query, the classes that have the most votes. In a tie there are several."""
    most = totals.max(axis=-1, keepdims=True)
    return totals >= most * (1 - ROUNDING)


def winners(ranks: Ints, copies: Ints, weights: Floats, labels: Ints, k: int) -> Ints:
    """Return the class that wins each query's vote.

    While a vote is a tie, k is lowered by one and the vote is taken again.
    """
    answers = np.empty(len(labels), labels.dtype)
    rows = np.arange(len(labels))  # These queries have no winner yet.
    while k > 0 and len(rows) > 0:
        # 1. the k nearest points vote, each with its weight
        votes = shares(ranks[rows], copies[rows], k) * weights[rows]
        # 2. add up the votes, and answer with the class that leads
        leading = leaders(totals(votes, labels[rows], classes=int(labels.max()) + 1))
        answers[rows] = leading.argmax(axis=1)  # On booleans, argmax finds the first True.
        # 3. where several classes lead, go round again with a lower k
        tied = leading.sum(axis=1) > 1
        rows = rows[tied]
        k -= 1
    if len(rows) > 0:
        # Even k = 1 is a tie, because the nearest points are equally far and of different classes.
        # Then the first voter in the list decides, among those whose class leads.
        class_leads = np.take_along_axis(leading[tied], labels[rows], axis=1)
        has_a_vote = votes[tied] > 0
        first = (class_leads & has_a_vote).argmax(axis=1)
        answers[rows] = labels[rows, first]
    return answers
