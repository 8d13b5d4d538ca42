"""Weighted Gaussians in the plane, in the form that densities, draws and integrals all use.

A Gaussian is a bell-shaped cloud of random points (draws). A mixture is made of several, its
components. A covariance matrix [[xx, xy], [yx, yy]] gives a cloud's size and tilt. It is valid if
xy = yx and the cloud has an area (it is positive definite).
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints

_ASYMMETRY = 1e-8
"""The two covariances of a matrix may differ by this share of √(xx·yy)."""
_THINNEST = 3e-8
"""Rounding can give a cloud with no area an `across` of up to this share of its `lean`."""
_LARGEST_EXPONENT = 1e300
"""An exponent that has overflowed is replaced by this, so that each log stays finite."""


class Gaussians(NamedTuple):
    """The c components of a mixture that have a weight above 0.

    Every field but `members` has shape (c, 1). With u and v standard normal, a component draws the
    point (x + lean·u + across·v, y + height·u). So (x, y) is its mean, `height` is its standard
    deviation in y, `across` is its standard deviation along any horizontal line, and `lean` says
    how far it tilts to the right.
    """

    x: Floats
    y: Floats
    height: Floats
    lean: Floats
    across: Floats
    weight: Floats
    """Each component's share of the draws. The shares sum to 1."""
    label: Ints
    members: Floats
    """Shape (classes, c): 1 where the component belongs to the class."""

    def place(self, which: Ints, u: Floats, v: Floats) -> Floats:
        """Return the points (n, 2) that the components `which` make from normal draws u and v."""
        # A NamedTuple can be sliced, so `self[:5]` is the first five fields.
        x, y, height, lean, across = (field[which, 0] for field in self[:5])
        return np.column_stack([x + lean * u + across * v, y + height * u])

    def log_densities(self, x: Floats, y: Floats) -> Floats:
        """Return the log (c, m) of each weighted density at m places. It is finite everywhere."""
        # Find the u and v that give each place, and from them the exponent (u² + v²) / 2. The
        # steps work in place, which is faster, and leave that exponent in `u`.
        with np.errstate(over="ignore", invalid="ignore"):
            u = y - self.y
            u *= np.sqrt(0.5) / self.height
            v = x - self.x
            v *= np.sqrt(0.5) / self.across
            v -= self.lean / self.across * u
            u *= u
            v *= v
            u += v
        peak = np.log(self.weight) - np.log(2 * np.pi * self.height) - np.log(self.across)
        logs: Floats = np.subtract(peak, np.fmin(u, _LARGEST_EXPONENT, out=u), out=u)
        return logs


def factorise(means: Floats, covariances: Floats, shares: Floats, labels: Ints) -> Gaussians:
    """Turn means (c, 2), covariances (c, 2, 2), shares (c,) and labels (c,) into `Gaussians`.

    Each covariance is written as L·Lᵀ (the Cholesky factorisation), where L holds only `height`,
    `lean` and `across`. A matrix that is not valid raises ValueError.
    """
    xx, xy = covariances[:, 0, 0], covariances[:, 0, 1]
    yx, yy = covariances[:, 1, 0], covariances[:, 1, 1]
    with np.errstate(all="ignore"):  # A bad matrix gives NaN, which fails the check below.
        height = np.sqrt(yy)
        lean = xy / height
        across = np.sqrt(xx - lean * lean)
        symmetric = np.abs(xy - yx) <= _ASYMMETRY * np.sqrt(xx) * height
        valid = symmetric & (height > 0) & (across > _THINNEST * np.abs(lean))
    if not valid.all():
        # On booleans, `argmin` finds the first False, which is the first bad matrix.
        raise ValueError(f"covariances[{np.argmin(valid)}] must be symmetric and positive definite")
    live = shares > 0  # Components that are never drawn are left out.
    classes = np.arange(labels.max() + 1)
    return Gaussians(
        x=means[live, :1],
        y=means[live, 1:],
        height=height[live, None],
        lean=lean[live, None],
        across=across[live, None],
        weight=shares[live, None],
        label=labels[live, None],
        members=(labels[live] == classes[:, None]).astype(np.float64),
    )
