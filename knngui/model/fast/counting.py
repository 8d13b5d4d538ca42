"""The winner for every k at once, where votes are equal and no distances tie.

When a vote ties, k-NN drops the farthest neighbour until one class leads (see knn/plain.py). So of
the classes with the top count, the one that reached it first wins. One pass over the neighbours,
with a running count for each class, therefore gives the answer for every k:

    label, from near to far    A  B  B  A  A
    its class's count so far   1  1  2  2  3
    winner at k = 1 … 5        A  A  B  B  A

Shapes: m points to be answered, with K neighbours each. `x << b` is x times 2^b, and `x >> b` is x
divided by 2^b, rounded down.
"""

import numpy as np

from knngui.model.arrays import Ints
from knngui.model.chunks import slices

LABELS_AT_ONCE = 2**15
"""How many labels are counted at once: few enough to stay in the cache."""
MANY_CLASSES = 64
"""Labels this high are numbered anew from 0, so that absent classes take no time."""
USABLE_BITS = 63
"""The bits of a 64-bit integer, without its sign."""


def votes_over_k(labels: Ints) -> Ints:
    """Return the winner for k = 1 … K, given labels from near to far: (m, K) -> (m, K)."""
    winners = np.empty(labels.shape, dtype=labels.dtype)
    for rows in slices(len(labels), LABELS_AT_ONCE // labels.shape[1]):
        block = labels[rows]
        # The leader is the voter with the highest count so far and, among those, the first. So its
        # standing is the highest, where standing = count × 2^bits − the voter's index in the block.
        bits = block.size.bit_length()
        places = np.arange(block.size).reshape(block.shape)
        standing = (_running_counts(block) << bits) - places
        best_so_far = np.maximum.accumulate(standing, axis=1)
        # The low bits of −standing are the voter's index, because the count lies above those bits.
        leader_places = (-best_so_far) & _low_bits(bits)
        winners[rows] = block.take(leader_places)
    return winners


def _running_counts(labels: Ints) -> Ints:
    """Return how many votes (m, K) each neighbour's class has once that neighbour has voted.

    One wide integer holds the counters of several classes, so one running sum serves them all.
    In decimal digits, the classes 0, 1, 1 would add 1, 10, 10. The sums 1, 11, 21 hold both counts.
    """
    if labels.max(initial=0) >= MANY_CLASSES:
        labels = np.unique(labels, return_inverse=True)[1].reshape(labels.shape)
    counter_bits = labels.shape[1].bit_length()
    classes_at_once = USABLE_BITS // counter_bits
    counts = np.zeros(labels.shape, dtype=np.int64)
    for first_class in range(0, int(labels.max(initial=0)) + 1, classes_at_once):
        # Each class has its own stretch of bits. For a class outside this round, the shift is too
        # large or negative. NumPy then gives 0, or a bit that the mask below removes.
        shifts = np.subtract(labels, first_class, dtype=np.int64) * counter_bits
        counters = np.cumsum(1 << shifts, axis=1)
        counters &= _low_bits(classes_at_once * counter_bits)
        counts |= (counters >> shifts) & _low_bits(counter_bits)  # each voter reads its own counter
    return counts


def _low_bits(bits: int) -> int:
    """Return the mask that keeps only so many of a number's lowest bits: 3 gives 0b111."""
    return (1 << bits) - 1
