"""A slow, literal reading of the k-NN rule, in 60-digit arithmetic, and cases to try it on."""

import math
from collections import Counter
from decimal import MAX_EMAX, MIN_EMIN, Decimal, localcontext
from functools import cache
from itertools import chain, zip_longest

import numpy as np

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


def groups_of(rows, key):
    """The rows in ascending groups, within which `key`, a count and a logarithm, agrees."""
    groups = []
    for row in sorted(rows, key=key):
        count, log = key(groups[-1][0]) if groups else (None, None)
        if count == key(row)[0] and key(row)[1] - log <= 1e-12:
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def tied_groups(gaps, p):
    """The keys of `gaps`, whose values ascend, in groups of tied points from near to far."""
    result = []
    for group in groups_of(gaps, lambda row: size(gaps[row], p)):
        if p == math.inf or len(gaps[group[0]]) == 1 or len(group) == 1:
            result.append(sorted(group))
            continue
        sharing = groups_of(group, lambda row: size(gaps[row][-1:], 1))
        parts = [tied_groups({row: gaps[row][:-1] for row in rows}, p) for rows in sharing]
        result += [sorted(chain(*level)) for level in zip_longest(*parts, fillvalue=[])]
    return result


def gaps_to(points, query, without=None):
    rows = enumerate(np.abs(np.subtract(points, query)).tolist())
    return {row: tuple(sorted(gaps)) for row, gaps in rows if row != without}


def order(points, query, p):
    """All indices from the nearest point to the farthest, the earlier of two tied first."""
    return list(chain(*tied_groups(gaps_to(points, query), p)))


def votes(points, query, k, p, weights="uniform", without=None):
    """Each voter's vote by its index, nearest first, in units of the nearest's whole vote."""
    gaps, shares = gaps_to(points, query, without), {}
    for group in tied_groups(gaps, p):
        if len(shares) < k:
            shares |= dict.fromkeys(group, min(1, (k - len(shares)) / len(group)))
    power = {"uniform": 0, "distance": 1, "squared": 2}[weights]
    if not power:
        return shares
    if not any(gaps[next(iter(shares))]):
        return {row: share * (not any(gaps[row])) for row, share in shares.items()}
    logs = {row: size(gaps[row], p)[1] if p else math.log(size(gaps[row], p)[0]) for row in shares}
    least = min(logs.values())
    return {row: share * math.exp(power * (least - logs[row])) for row, share in shares.items()}


def totals(points, labels, query, k, p, weights="uniform", without=None):
    """Each label's votes, in the order of their nearest voters."""
    result = Counter()
    for row, vote in votes(points, query, k, p, weights, without).items():
        result[labels[row]] += vote
    return result


def predict(points, labels, query, k, p, weights="uniform", without=None):
    """The label with most votes; on a tie, lower k. At k = 1 the earliest decides."""
    counted = totals(points, labels, query, k, p, weights, without)
    top = [label for label in counted if counted[label] >= max(counted.values()) * (1 - 1e-12)]
    if len(top) == 1 or k == 1:
        return top[0]
    return predict(points, labels, query, k - 1, p, weights, without)


def average(points, values, query, k, p, loss, weights="uniform", without=None):
    """The value of least loss by the votes; where a stretch has the least, its middle."""
    cast = [(values[row], v) for row, v in votes(points, query, k, p, weights, without).items()]
    whole = sum(vote for _, vote in cast)
    if loss == "squared":
        return sum(value * vote for value, vote in cast) / whole
    best = [
        middle
        for middle, _ in cast
        if max(sum(v for x, v in cast if x < middle), sum(v for x, v in cast if x > middle))
        <= whole / 2 * (1 + 5e-13)
    ]
    return (min(best) + max(best)) / 2


def winner(labels):
    """The most common of labels that come nearest first; on a tie, drop the farthest."""
    top = Counter(labels).most_common(2)
    return top[0][0] if len(top) == 1 or top[0][1] > top[1][1] else winner(labels[:-1])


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
