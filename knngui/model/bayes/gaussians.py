"""Weighted Gaussians in the plane, in the form that densities, draws and integrals all use."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints


class Gaussians(NamedTuple):
    """Components of positive weight; every field but `members` has shape (c, 1).

    With u and v standard normal, a component draws
    (x + lean·u + across·v, y + height·u). So `height` is its standard deviation in y, and
    `across` its standard deviation along any horizontal line.
    """

    x: Floats
    y: Floats
    height: Floats
    lean: Floats
    across: Floats
    weight: Floats
    """They sum to 1."""
    label: Ints
    members: Floats
    """Shape (classes, c): 1 where the component belongs to the class."""

    def place(self, which: Ints, u: Floats, v: Floats) -> Floats:
        """The points, shape (n, 2), that the components `which` make of standard normal u and v."""
        x, y, height, lean, across = (field[which, 0] for field in self[:5])
        return np.column_stack([x + lean * u + across * v, y + height * u])

    def log_densities(self, x: Floats, y: Floats) -> Floats:
        """The log of each weighted density, shape (c, m), at m places; finite everywhere."""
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
        logs: Floats = np.subtract(peak, np.fmin(u, 1e300, out=u), out=u)
        return logs


def factorise(means: Floats, covariances: Floats, shares: Floats, labels: Ints) -> Gaussians:
    """Components from checked arrays of shapes (c, 2), (c, 2, 2), (c,) and (c,)."""
    (xx, xy), (yx, yy) = covariances.transpose(1, 2, 0)
    with np.errstate(all="ignore"):
        height = np.sqrt(yy)
        lean = xy / height
        across = np.sqrt(xx - lean * lean)
        symmetric = np.abs(xy - yx) <= 1e-8 * np.sqrt(xx) * height
        # Rounding leaves a singular matrix a sliver of width, which must not pass for a real one.
        sound = symmetric & (height > 0) & (across > 3e-8 * np.abs(lean))
    if not sound.all():
        raise ValueError(f"covariances[{np.argmin(sound)}] must be symmetric and positive definite")
    live = shares > 0
    x, y, height, lean, across, shares = np.array([*means.T, height, lean, across, shares])[
        :, live, None
    ]
    members = (labels[live] == np.arange(labels.max() + 1)[:, None]).astype(np.float64)
    return Gaussians(x, y, height, lean, across, shares, labels[live, None], members)
