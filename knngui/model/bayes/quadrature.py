"""Integrals over the whole plane of what a Gaussian mixture's classes have in common.

The plane is swept by horizontal lines. On a line every component is a bell curve of known centre
and width, so pieces of the right size can be laid where the mass is, however narrow or far away.
The lines are placed in the same way, by the bells that pairs of components overlap in. Pieces
that hold a kink of the integrand, where the best class changes, are then split until it is tame.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.bayes.gaussians import Gaussians
from knngui.model.bayes.known import sum_by_class
from knngui.model.chunks import slices

_ORDER = 8
_PARTS = 4
_DEPTH = 12
_LOG_TAIL = np.log(1e-6)
_BATCH = 8192
"""Components times pieces evaluated at once: few enough to stay in the processor's cache."""
_LINE_BATCH = 2**19
"""Lines times components squared that are cut into pieces at once, which bounds the memory."""


def _clenshaw_curtis() -> tuple[Floats, Floats]:
    """Nodes on [0, 1], and three rows that turn values at them into the integral and into the
    last two Chebyshev coefficients. The nodes include both ends, so no kink can hide by an edge."""
    angles = np.linspace(np.pi, 0, _ORDER + 1)
    degrees = np.arange(_ORDER + 1)
    coefficients = np.linalg.inv(np.cos(np.outer(angles, degrees)))
    weights = 1 / (1 - degrees[::2] ** 2) @ coefficients[::2]
    return (1 + np.cos(angles)[:, None]) / 2, np.vstack([weights, coefficients[-2:]])


_NODES, _RULE = _clenshaw_curtis()
_KNOTS = np.arange(12.0)


class _Pieces(NamedTuple):
    """Intervals, and the line that each lies on."""

    start: Floats
    width: Floats
    line: Ints

    def at(self, which: Ints | slice) -> "_Pieces":
        return _Pieces(self.start[which], self.width[which], self.line[which])

    def nodes(self) -> Floats:
        return self.start + _NODES * self.width

    def split(self) -> "_Pieces":
        width = self.width / _PARTS
        start = self.start[:, None] + width[:, None] * _KNOTS[:_PARTS]
        return _Pieces(start.ravel(), width.repeat(_PARTS), self.line.repeat(_PARTS))


def _cover(
    centre: Floats, spread: Floats, log_mass: Floats, matters: Callable[[Bools], Bools]
) -> _Pieces:
    """Pieces under bells of shape (bells, lines), none much wider than twice a bell that it meets.

    The ends are multiples of powers of two, so bells that overlap share them. `matters` is told
    which bells reach which pieces, shape (bells, pieces), and picks the pieces to keep.
    """
    step = np.exp2(np.ceil(np.log2(1.2 * spread)))
    spare = log_mass - _LOG_TAIL
    reach = spread * np.sqrt(2 * np.where(spare > 0, spare, np.nan))
    low, high = np.floor((centre - reach) / step) * step, np.ceil((centre + reach) / step) * step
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
    """Split pieces until each one's integral is within `tolerance`; the pieces and integrals.

    `integrand` gives the values at the nodes of some pieces, shape (nodes, pieces).
    """
    rounds = []
    for depth in range(_DEPTH + 1):
        sums = _RULE @ integrand(pieces) * pieces.width
        rough = (np.abs(sums[1]) + np.abs(sums[2]) > tolerance) & (depth < _DEPTH)
        rounds.append((*pieces, sums[0], rough))
        if not rough.any():
            break
        pieces = pieces.at(rough.nonzero()[0]).split()
    start, width, line, integrals, rough = map(np.concatenate, zip(*rounds, strict=True))
    kept = (~rough).nonzero()[0]
    return _Pieces(start, width, line).at(kept), integrals[kept]


class _Lines:
    """The mixture along horizontal lines, each rescaled so that its heaviest bell has mass 1."""

    def __init__(self, parts: Gaussians, ys: Floats) -> None:
        u = (ys - parts.y) / parts.height
        log_mass = np.log(parts.weight / (np.sqrt(2 * np.pi) * parts.height)) - u * u / 2
        top = log_mass.max(axis=0)
        log_mass -= top
        self.scale: Floats = np.exp(top)
        self._parts = parts
        self._centre = parts.x + parts.lean * u
        self._log_peak = log_mass - np.log(np.sqrt(2 * np.pi) * parts.across)
        self.pieces = _cover(self._centre, parts.across, log_mass, self._contested)

    def _contested(self, reached: Bools) -> Bools:
        """Where one class is alone, no answer is ever wrong."""
        contested: Bools = (self._parts.members @ reached > 0).sum(axis=0) > 1
        return contested

    def densities(self, pieces: _Pieces) -> Floats:
        """Each class's density at the nodes, shape (classes, nodes, pieces)."""
        # Even with no pieces there is one batch, which gives the result its shape.
        batches = slices(max(1, len(pieces.line)), _BATCH // len(self._centre))
        return np.concatenate([self._batch(pieces.at(batch)) for batch in batches], axis=2)

    def _batch(self, pieces: _Pieces) -> Floats:
        logs = pieces.nodes() - self._centre[:, None, pieces.line]
        logs *= np.sqrt(0.5) / self._parts.across[..., None]
        logs *= logs
        np.subtract(self._log_peak[:, None, pieces.line], logs, out=logs)
        densities = sum_by_class(self._parts.members, logs.reshape(len(logs), -1))
        return densities.reshape(len(densities), *logs.shape[1:])

    def refined(self, tolerance: float) -> tuple[_Pieces, Floats]:
        """Pieces on which the Bayes error's density is tame, and its integral over each."""

        def all_but_likeliest(pieces: _Pieces) -> Floats:
            densities = self.densities(pieces)
            lost: Floats = densities.sum(axis=0) - densities.max(axis=0)
            return lost

        return _refine(all_but_likeliest, self.pieces, tolerance)


def _overlaps(parts: Gaussians) -> _Pieces:
    """Pieces of the y axis under √(pᵢ·pⱼ), which is again a Gaussian, for every pair i, j.

    Two thin components cross in a small patch that neither one's own spread in y would reveal.
    """
    x, y, height, lean, across, weight = parts[:6]
    slope, rise = lean / height, y.T - y
    gap, closing = x - x.T + slope.T * rise, slope - slope.T
    own, other, joint = 0.5 / height**2, 0.5 / height.T**2, 0.5 / (across**2 + across.T**2)
    precision = own + other + joint * closing**2
    shift = (other * rise - joint * gap * closing) / precision
    apart = own * shift**2 + other * (shift - rise) ** 2 + joint * (gap + closing * shift) ** 2
    shared = 4 * joint * across * across.T / (precision * height * height.T)
    log_mass = (np.log(weight) + np.log(weight.T) + np.log(shared) - apart) / 2
    pairs = np.tri(len(x), dtype=bool)
    centre, spread, log_mass = np.array([y + shift, precision**-0.5, log_mass])[:, pairs, None]
    rivals = (parts.label != parts.label.T)[pairs]
    return _cover(centre, spread, log_mass, lambda reached: reached[rivals].any(axis=0))


def _lines(parts: Gaussians, ys: Floats) -> Iterator[tuple[slice, _Lines]]:
    for batch in slices(len(ys), _LINE_BATCH // max(len(parts.x), 10) ** 2):
        yield batch, _Lines(parts, ys[batch])


def _sweep(parts: Gaussians, tolerance: float) -> tuple[_Pieces, Floats]:
    def along_lines(bands: _Pieces) -> Floats:
        ys = bands.nodes()
        totals = np.empty(ys.size)
        for batch, lines in _lines(parts, ys.ravel()):
            pieces, integrals = lines.refined(tolerance)
            totals[batch] = np.bincount(pieces.line, integrals, len(lines.scale)) * lines.scale
        return totals.reshape(ys.shape)

    return _refine(along_lines, _overlaps(parts), tolerance)


def bayes_error(parts: Gaussians, tolerance: float = 4e-5) -> float:
    """The mass of all classes but the likeliest, over the plane; `tolerance` is for one piece."""
    return float(_sweep(parts, tolerance)[1].sum())


def class_masses(parts: Gaussians, tolerance: float = 1e-5) -> Iterator[Floats]:
    """Each class's mass at the nodes of a rule, in batches of shape (classes, nodes).

    The rule suits any error that depends on P(y|x) alone and is 0 where one class is certain.
    """
    bands, _ = _sweep(parts, tolerance)
    weights = _RULE[0][:, None]
    heights = (weights * bands.width).ravel()
    for batch, lines in _lines(parts, bands.nodes().ravel()):
        pieces, _ = lines.refined(tolerance)
        areas = weights * pieces.width * (heights[batch] * lines.scale)[pieces.line]
        yield (lines.densities(pieces) * areas).reshape(len(parts.members), -1)
