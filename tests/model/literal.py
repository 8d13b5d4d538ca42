"""A slow, literal reading of the k-NN rule, in 60-digit arithmetic, and cases to try it on."""

import math
from collections import Counter
from decimal import MAX_EMAX, MIN_EMIN, Decimal, localcontext
from functools import cache, cmp_to_key

import numpy as np

from knngui.model.curse.dimensions import FLIGHTS

EVERY_KIND_OF_P = [0, 1e-9, 0.001, 0.5, 1, 1.5, 2, 3, 7, 50, 1000, 1e9, math.inf]


@cache
def size(gaps, p):
    """What orders gaps under l_p: a count that comes first, and the logarithm of a length."""
    with localcontext(prec=60, Emax=MAX_EMAX, Emin=MIN_EMIN):
        gaps = [Decimal(gap) for gap in gaps if gap]
        if not gaps:
            return 0, 0
        if p == 0:
            return len(gaps), math.prod(gaps).ln() / len(gaps)
        if p == math.inf:
            return 1, max(gaps).ln()
        return 1, sum(gap ** Decimal(p) for gap in gaps).ln() / Decimal(p)


def compare(a, b, p):
    """-1, 0 or 1 as the ascending gaps `a` are nearer than `b`, tied with them, or farther."""
    (count_a, log_a), (count_b, log_b) = size(a, p), size(b, p)
    if count_a != count_b:
        return -1 if count_a < count_b else 1
    if abs(log_a - log_b) > 1e-12:
        return -1 if log_a < log_b else 1
    if p < math.inf and len(a) > 1 and math.isclose(a[-1], b[-1], rel_tol=1e-12):
        return compare(a[:-1], b[:-1], p)
    return 0


def order(points, query, p):
    """All indices from the nearest point to the farthest. A stable sort keeps ties in order."""
    gaps = [tuple(sorted(row)) for row in np.abs(np.subtract(points, query)).tolist()]
    return sorted(range(len(gaps)), key=cmp_to_key(lambda i, j: compare(gaps[i], gaps[j], p)))


def winner(labels):
    """The most common label; on a tie, drop the farthest and vote again."""
    top = Counter(labels).most_common(2)
    return top[0][0] if len(top) == 1 or top[0][1] > top[1][1] else winner(labels[:-1])


def predict(points, labels, query, k, p, without=None):
    return winner([labels[i] for i in order(points, query, p) if i != without][:k])


def scattered(rng, n, d=2):
    return rng.normal(size=(n, d))


def gridded(rng, n, d=2):
    """Tenths are not exact in binary, so equal distances differ by rounding."""
    return rng.integers(-6, 7, size=(n, d)) * 0.1 * 3


def duplicated(rng, n, d=2):
    return scattered(rng, n // 6 + 1, d)[rng.integers(n // 6 + 1, size=n)]


def clustered(rng, n, d=2):
    return duplicated(rng, 18, d)[rng.integers(18, size=n)] + 1e-4 * scattered(rng, n, d)


def stretched(rng, n, d=2):
    return scattered(rng, n, d) * np.geomspace(1, 0.001, d)


LAYOUTS = [scattered, gridded, duplicated, clustered, stretched]


def padded(plane, padding, stream):
    """Places (n, 2) with all the coordinates that they gain: (n, 1000)."""
    flights = (padding.coordinates(plane, stream, flight) for flight in range(len(FLIGHTS)))
    return np.vstack([plane.T, *(rung for flight in flights for rung in flight)]).T
