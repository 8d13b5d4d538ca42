"""The unit cube as a picture: a segment, a square, a cube, and then its front face again.

The *unit cube* has edge 1 and d dimensions. As d grows from 1 to 3, the picture *unfolds*: each new
axis grows out of the shape before it. From d = 4 on no true picture exists, so the cube turns to
show only two of its coordinates.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Floats
from knngui.model.curse.dimensions import around
from knngui.scene.base import Box
from knngui.ui.panels.curse.common import CUBE, FLATTENED
from knngui.ui.plot.marks import Mark, Segments, Shape, Text
from knngui.ui.plot.page import Page, Plot
from knngui.ui.theme import SMALL

SLANT = np.array([0.42, 0.3])
"""Where the third axis points on the screen."""
THIN = 0.07
"""How thick the segment is drawn, so that its points do not all hide one another."""

_AT_REST = "The unit segment", "The unit square", "The unit cube"
_ON_THE_WAY = "From segment to square", "From square to cube", "From three dimensions to four"

_CORNERS = np.array(list(product((0, 1), repeat=3)))
"""The cube's corners. Corner (x, y, z) has the number 4x + 2y + z, which the tables below use."""
_FACES = np.array([(0, 4, 6, 2), (2, 6, 7, 3), (4, 5, 7, 6)])
"""Front, top and right: the three that face the viewer."""
_SEEN = np.array([(0, 4), (4, 6), (6, 2), (2, 0), (2, 3), (3, 7), (7, 6), (7, 5), (5, 4)])
"""The nine edges that the viewer sees, as pairs of corners."""
_BEHIND = [0, 3, 5]
"""The corners next to the one hidden corner, number 1."""
_RIMS = np.array([[(0, 2), (2, 3)], [(0, 4), (4, 5)], [(2, 6), (6, 4)]])
"""For a slice across each axis, its two edges that lie on visible faces."""
_UNFOLDED = np.array([(1, 0, 0, 0), (1, 1, 0, 0), (1, 1, 1, 1), (1, 1, 1, 0)])
"""One row for each of d = 1, 2, 3 and 4: a `Solid`'s three numbers of `grown`, and its `depth`."""


class Solid(NamedTuple):
    """The unit cube as it is drawn at some d, which may lie between two whole numbers."""

    grown: Floats
    """For each of the first three axes, how much of it there is yet, from 0 to 1."""
    depth: float
    """How far the third axis is turned into view, from 0 to 1."""

    def flat(self, places: ArrayLike) -> Floats:
        """Return where places (..., 3) of the unit cube are drawn in the unit square: (..., 2)."""
        offsets = np.asarray(places) - 0.5
        height = THIN + (1 - THIN) * self.grown[1]
        slant = self.depth * SLANT
        seen: Floats = offsets[..., :2] * (1, height) + offsets[..., 2:] * slant
        # A slanted cube is taller than its front face, so it is shrunk to fit.
        return 0.5 + seen / (1 + float(slant[1]))

    def corners(self, low: ArrayLike, high: ArrayLike) -> Floats:
        """Return the drawn corners (..., 8, 2) of boxes that run from `low` to `high` (..., 3).

        Along an axis that has not grown yet, a box fills the whole cube.
        """
        start = self.grown * np.asarray(low)
        end = 1 - self.grown * (1 - np.asarray(high))
        # Along each axis, a 1 in `_CORNERS` picks the box's end, and a 0 picks its start.
        return self.flat(np.where(_CORNERS, end[..., None, :], start[..., None, :]))

    def faces(self, low: ArrayLike, high: ArrayLike) -> Floats:
        """Return the visible faces of boxes from `low` to `high`, as polygons (faces, 4, 2)."""
        # With no depth, only the front face can be seen.
        faces = _FACES if self.depth else _FACES[:1]
        return self.corners(low, high)[..., faces, :].reshape(-1, 4, 2)

    def fill(self, edge: float, colour: str) -> Mark:
        """Return a mark that fills the centred cube with this edge."""
        return Shape(self.faces(0.5 - edge / 2, 0.5 + edge / 2), colour)

    def outline(self, edge: float, colour: str, width: float) -> list[Mark]:
        """Return the lines of the centred cube with this edge. Those at the back are dashed."""
        corners = self.corners(0.5 - edge / 2, 0.5 + edge / 2)
        if not self.depth:
            return [Shape(corners[_FACES[0]], outline=colour, width=width)]
        return [
            Segments(
                corners[1],
                corners[_BEHIND],
                colour,
                0.6 * width,
                dash="dash",
                opacity=0.6 * self.depth,
            ),
            Segments(corners[_SEEN[:, 0]], corners[_SEEN[:, 1]], colour, width),
        ]

    def lattice(self, cuts: int, colour: str) -> Mark:
        """Return the lines that cut the visible faces into `cuts` slices along each axis."""
        lines = []
        # An axis is cut only once it is more than half grown.
        for axis in np.flatnonzero(self.grown > 0.5):
            low, high = np.zeros((cuts - 1, 3)), np.ones((cuts - 1, 3))
            # Each cut is a box that has no thickness along this axis.
            low[:, axis] = high[:, axis] = np.arange(1, cuts) / cuts
            slices = self.flat(np.where(_CORNERS, high[:, None], low[:, None]))
            lines.append(slices[:, _RIMS[axis]].reshape(-1, 2, 2))
        ends = np.vstack(lines)
        return Segments(ends[:, 0], ends[:, 1], colour, width=1.0)


def solid_at(d: float) -> Solid:
    """Return the cube as it is drawn at d.

    The second axis grows from d = 1 to 2, and the third from 2 to 3. By 4 it has turned away.
    """
    below, above, progress = around(min(d, 4))
    mixed = (1 - progress) * _UNFOLDED[below - 1] + progress * _UNFOLDED[above - 1]
    return Solid(grown=mixed[:3], depth=float(mixed[3]))


def cube_plot(page: Page, d: float, beyond: str) -> Plot:
    """Add the main picture, still empty. `beyond` is its title from four dimensions on."""
    if d >= 4:
        title = beyond
    elif d == int(d):
        title = _AT_REST[int(d) - 1]
    else:
        title = _ON_THE_WAY[int(d) - 1]
    plot = page.plane(
        "canvas", Box(-0.06, 1.06, -0.085, 1.025), titles=None, area=CUBE, title=title
    )
    if d > 2:  # Warn that a flat picture cannot show the true distances between the points.
        plot.note(FLATTENED)
    return plot


def dimension_line(solid: Solid, edge: float, text: str, colour: str) -> list[Mark]:
    """Return a measuring line under the picture, as wide as the centred cube with this edge."""
    # Take the x of corners 0 and 4, which are the lower ones of the front face.
    left, right = solid.corners(0.5 - edge / 2, 0.5 + edge / 2)[[0, 4], 0]
    cube_bottom = solid.corners(0.0, 1.0)[0, 1]
    y = cube_bottom - 0.022
    # The line itself, and a short upright stroke at each end.
    starts = [(left, y), (left, y - 0.01), (right, y - 0.01)]
    ends = [(right, y), (left, y + 0.01), (right, y + 0.01)]
    at = (left + right) / 2, y
    return [
        Segments(starts, ends, colour, width=2),
        Text(at, text, colour, SMALL + 1, bold=True, anchor=(0.5, 0), offset=(0, 4)),
    ]
