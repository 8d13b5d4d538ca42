"""The Bayes error of any Gaussian mixture in the plane, by numerical integration (quadrature).

The mixture's components are bell-shaped clouds: see `Gaussians` for their height, lean and across.
A mass is a probability, and a spread is a standard deviation.

The Bayes error, the least error of any classifier, is the integral of the density of all classes
but the likeliest. A fixed grid would miss a narrow or distant component, so the places are chosen:
1. The plane is swept by horizontal lines. On a line, every component is a bell curve of known
   centre and width. Intervals of about that width, called pieces, are laid under each bell.
2. Each piece is integrated from the values at nine places in it, its nodes. They also give an
   estimate of the error. Where the best class changes, that density has a sharp bend and the
   estimate is large. Such a piece is split until the estimate is small.
3. The lines' totals are integrated over y in the same way. The pieces of the y axis, called bands,
   are laid where pairs of components overlap, and their nodes are the lines.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.bayes.gaussians import Gaussians
from knngui.model.bayes.known import sum_by_class
from knngui.model.chunks import slices

_ORDER = 8
"""On each piece, a polynomial of this degree is fitted to the function. It needs nine nodes."""
_PARTS = 4
"""A piece that is not exact enough is split into this many."""
_DEPTH = 12
"""The most times that a piece is split."""
_LOG_TAIL = np.log(1e-6)
"""A bell is covered until the log of its mass times its relative height has fallen to this."""
_LEAST_STEP = 1.2
"""A bell's own pieces are this many standard deviations wide, rounded up to a power of two."""
_BATCH = 8192
"""Components times pieces evaluated at once: few enough to stay in the processor's cache."""
_LINE_BATCH = 2**19
"""Lines times components squared that are cut into pieces at once, which bounds the memory."""


def _clenshaw_curtis() -> tuple[Floats, Floats]:
    """Return the nodes (9, 1) on [0, 1] of the Clenshaw–Curtis rule, and a matrix (3, 9) for it.

    The rule fits a sum of Chebyshev polynomials to the values at the nodes. The matrix turns those
    values into the integral, and into the last two coefficients, which are small if the fit is
    good. The nodes include both ends, so no bend can hide beside an edge.
    """
    angles = np.linspace(np.pi, 0, _ORDER + 1)
    degrees = np.arange(_ORDER + 1)
    coefficients = np.linalg.inv(np.cos(np.outer(angles, degrees)))
    # The polynomial of an even degree n has the mean 1 / (1 − n²). An odd one has the mean 0.
    weights = 1 / (1 - degrees[::2] ** 2) @ coefficients[::2]
    nodes = (1 + np.cos(angles)[:, None]) / 2
    return nodes, np.vstack([weights, coefficients[-2:]])


_NODES, _RULE = _clenshaw_curtis()
_KNOTS = np.arange(12.0)
"""0, 1, 2 …: enough ends of pieces to cross one bell."""


class _Pieces(NamedTuple):
    """A list of intervals, with the index of the line that each lies on. Fields are (pieces,)."""

    start: Floats
    width: Floats
    line: Ints

    def at(self, which: Ints | slice) -> "_Pieces":
        """Return only the pieces with these indices."""
        return _Pieces(self.start[which], self.width[which], self.line[which])

    def nodes(self) -> Floats:
        """Return the places of each piece's nodes, shape (nodes, pieces)."""
        return self.start + _NODES * self.width

    def split(self) -> "_Pieces":
        """Return the pieces that come from cutting each of these into `_PARTS` equal parts."""
        width = self.width / _PARTS
        start = self.start[:, None] + width[:, None] * _KNOTS[:_PARTS]
        return _Pieces(start.ravel(), width.repeat(_PARTS), self.line.repeat(_PARTS))


def _cover(
    centre: Floats, spread: Floats, log_mass: Floats, matters: Callable[[Bools], Bools]
) -> _Pieces:
    """Lay pieces under some bells (bells, lines), each at most about twice as wide as their spread.

    The ends are multiples of powers of two, so bells that overlap share them. `matters` is told
    which bells reach which pieces, shape (bells, pieces), and marks the pieces to keep.
    """
    step = np.exp2(np.ceil(np.log2(_LEAST_STEP * spread)))
    above_tail = log_mass - _LOG_TAIL
    # A bell that is too light gets NaN as its reach, and so makes no pieces.
    # At r spreads from its centre, the log of a bell has fallen by r² / 2.
    reach = spread * np.sqrt(2 * np.where(above_tail > 0, above_tail, np.nan))
    low = np.floor((centre - reach) / step) * step
    high = np.ceil((centre + reach) / step) * step

    # On each line, sort the ends of all the bells' pieces. Any two in a row then make a piece.
    knots = np.minimum(low.T[..., None] + step * _KNOTS, high.T[..., None])
    knots = np.sort(knots.reshape(len(knots), -1), axis=1)
    widths = knots[:, 1:] - knots[:, :-1]
    line, place = (widths > 0).nonzero()
    start = knots[line, place]
    kept = matters((low[:, line] <= start) & (start < high[:, line]))
    return _Pieces(start[kept], widths[line, place][kept], line[kept])


def _refine(
    integrand: Callable[[_Pieces], Floats], pieces: _Pieces, tolerance: float
) -> tuple[_Pieces, Floats]:
    """Split pieces until each one's error is within `tolerance`. Return them and their integrals.

    `integrand` is the function to integrate. It gives its values at the nodes: (nodes, pieces).
    """
    tried, integrals, was_split = [], [], []
    for depth in range(_DEPTH + 1):
        integral, next_to_last, last = _RULE @ integrand(pieces) * pieces.width
        error = np.abs(next_to_last) + np.abs(last)
        must_split = (error > tolerance) & (depth < _DEPTH)
        tried.append(pieces)
        integrals.append(integral)
        was_split.append(must_split)
        if not must_split.any():
            break
        pieces = pieces.at(must_split.nonzero()[0]).split()
    all_pieces = _Pieces(
        np.concatenate([level.start for level in tried]),
        np.concatenate([level.width for level in tried]),
        np.concatenate([level.line for level in tried]),
    )
    kept = np.flatnonzero(~np.concatenate(was_split))
    return all_pieces.at(kept), np.concatenate(integrals)[kept]


class _Lines:
    """The mixture along the horizontal lines at the heights `ys`.

    Each line is rescaled so that its heaviest bell has mass 1. Multiplying by `scale` (lines,)
    undoes that. `pieces` cover the stretches where classes meet.
    """

    def __init__(self, parts: Gaussians, ys: Floats) -> None:
        u = (ys - parts.y) / parts.height  # in standard deviations, shape (components, lines)
        log_mass = np.log(parts.weight / (np.sqrt(2 * np.pi) * parts.height)) - u * u / 2
        top = log_mass.max(axis=0)
        log_mass -= top
        self.scale: Floats = np.exp(top)
        self._parts = parts
        self._centre = parts.x + parts.lean * u
        self._log_peak = log_mass - np.log(np.sqrt(2 * np.pi) * parts.across)
        self.pieces = _cover(self._centre, parts.across, log_mass, self._contested)

    def _contested(self, reached: Bools) -> Bools:
        """Mark the pieces that two or more classes reach. A class that is alone is never wrong."""
        # Multiplying by `members` counts the bells of each class that reach a piece.
        contested: Bools = (self._parts.members @ reached > 0).sum(axis=0) > 1
        return contested

    def densities(self, pieces: _Pieces) -> Floats:
        """Return each class's density at the nodes, shape (classes, nodes, pieces)."""
        # Even with no pieces there is one batch, which gives the result its shape.
        batches = slices(max(1, len(pieces.line)), _BATCH // len(self._centre))
        return np.concatenate([self._batch(pieces.at(batch)) for batch in batches], axis=2)

    def _batch(self, pieces: _Pieces) -> Floats:
        """Return `densities` for a few pieces. The steps work in place, which is faster."""
        # log density = log peak − (x − centre)² / (2·across²)
        logs = pieces.nodes() - self._centre[:, None, pieces.line]
        logs *= np.sqrt(0.5) / self._parts.across[..., None]
        logs *= logs
        np.subtract(self._log_peak[:, None, pieces.line], logs, out=logs)
        densities = sum_by_class(self._parts.members, logs.reshape(len(logs), -1))
        return densities.reshape(len(densities), *logs.shape[1:])

    def refined(self, tolerance: float) -> tuple[_Pieces, Floats]:
        """Split the pieces as needed, and return them with the Bayes error's integral on each."""

        def all_but_likeliest(pieces: _Pieces) -> Floats:
            """Return the Bayes error's density at the nodes: that of all but the best class."""
            densities = self.densities(pieces)
            lost: Floats = densities.sum(axis=0) - densities.max(axis=0)
            return lost

        return _refine(all_but_likeliest, self.pieces, tolerance)


def _overlaps(parts: Gaussians) -> _Pieces:
    """Return the first bands: pieces of the y axis under √(pᵢ·pⱼ), for every pair i, j.

    Two thin components cross in a small patch that neither one's own spread in y would reveal.
    √(pᵢ·pⱼ) is again a Gaussian, and lies on that patch. It is never below min(pᵢ, pⱼ), which is
    the error that the pair causes. Below, arrays are (i, j), and `.T` gives component j's value.
    """
    x, y, height, lean, across, weight = parts[:6]
    slope = lean / height  # how far a bell's centre moves in x for each step in y
    rise = y.T - y
    gap = x - x.T + slope.T * rise  # between the two bells' centres, at the height of i's mean
    closing = slope - slope.T  # how fast that gap changes with y

    # Once x is integrated out, the exponent has three squares in y: the distance from i's mean,
    # the distance from j's mean, and the gap. These are their factors.
    of_i = 0.5 / height**2
    of_j = 0.5 / height.T**2
    of_gap = 0.5 / (across**2 + across.T**2)
    # Completing the square gives a bell in y: its 1/variance, its centre and its mass.
    precision = of_i + of_j + of_gap * closing**2
    shift = (of_j * rise - of_gap * gap * closing) / precision  # from i's mean to that centre
    apart = of_i * shift**2 + of_j * (shift - rise) ** 2 + of_gap * (gap + closing * shift) ** 2
    shared = 4 * of_gap * across * across.T / (precision * height * height.T)
    log_mass = (np.log(weight) + np.log(weight.T) + np.log(shared) - apart) / 2

    pairs = np.tri(len(x), dtype=bool)  # each pair once
    centre = (y + shift)[pairs, None]
    spread = (precision**-0.5)[pairs, None]
    rivals = (parts.label != parts.label.T)[pairs]  # Only pairs of different classes cause errors.
    return _cover(
        centre, spread, log_mass[pairs, None], lambda reached: reached[rivals].any(axis=0)
    )


def _lines(parts: Gaussians, ys: Floats) -> Iterator[tuple[slice, _Lines]]:
    """Yield the lines at the heights `ys` in batches, each with its slice of `ys`."""
    # Fewer than 10 components count as 10, which limits the number of lines in a batch.
    for batch in slices(len(ys), _LINE_BATCH // max(len(parts.x), 10) ** 2):
        yield batch, _Lines(parts, ys[batch])


def _sweep(parts: Gaussians, tolerance: float) -> tuple[_Pieces, Floats]:
    """Integrate the Bayes error over the plane. Return the final bands, and each one's integral."""

    def along_lines(bands: _Pieces) -> Floats:
        """Return the integral along the line at each node of the bands, shape (nodes, bands)."""
        ys = bands.nodes()
        totals = np.empty(ys.size)
        for batch, lines in _lines(parts, ys.ravel()):
            pieces, integrals = lines.refined(tolerance)
            totals[batch] = np.bincount(pieces.line, integrals, len(lines.scale)) * lines.scale
        return totals.reshape(ys.shape)

    return _refine(along_lines, _overlaps(parts), tolerance)


def bayes_error(parts: Gaussians, tolerance: float = 4e-5) -> float:
    """Return the mass of all classes but the likeliest. `tolerance` is a piece's allowed error."""
    _, integrals = _sweep(parts, tolerance)
    return float(integrals.sum())


def class_masses(parts: Gaussians, tolerance: float = 1e-5) -> Iterator[Floats]:
    """Yield each class's mass at all the nodes in the plane, in batches (classes, nodes).

    A mass is a density times the area that its node stands for. These nodes can integrate any error
    that depends on P(y|x) alone and is 0 where one class is certain.
    """
    bands, _ = _sweep(parts, tolerance)
    weights = _RULE[0][:, None]
    heights = (weights * bands.width).ravel()
    for batch, lines in _lines(parts, bands.nodes().ravel()):
        pieces, _ = lines.refined(tolerance)
        areas = weights * pieces.width * (heights[batch] * lines.scale)[pieces.line]
        yield (lines.densities(pieces) * areas).reshape(len(parts.members), -1)
