"""The picture of data that lie on a curved sheet, seen in their first three coordinates.

The sheet is the data's plane, raised and lowered by a sine wave. The wave's *crests* are its
ridges, and its *amplitude* is how high they rise. A *place* is a point of the flat plane, and
`seen` tells where on the screen it appears. The viewer looks from the front and from above, and a
*line of sight* is a line on the plane that runs straight away from the viewer.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Floats
from knngui.model.curse.padding import Wave
from knngui.scene.base import Box
from knngui.ui.plot.marks import Mark, Segments, Shape, Text
from knngui.ui.theme import Theme

TILT = np.radians(38)
"""How far above the plane the viewer stands."""
_STEPS = 36
"""How many straight pieces make one line of the grid on the sheet."""
_SQUARES = 12
"""How many squares lie between the grid's lines, along each side."""
_CUTS = 200
"""At how many places, from left to right, the shade may change."""
_SHADES = 12
"""How many steps lie between the lightest shade and the darkest."""
_FLOOR_DEPTH = 1.25
"""How far the floor lies under the flat sheet, in amplitudes of the wave."""
_VIEW_ROOM = 1.04
"""The picture is this many times as large as what it must show, which leaves a margin."""


@dataclass(frozen=True)
class CurvedSheet:
    """A rectangle `box` of the plane, raised by a `wave`, as a viewer sees it.

    `bend` runs from 0, which is flat, to 1, the wave's true height. The viewer looks along the
    wave's crests, so that no part of the sheet hides another.
    """

    box: Box
    wave: Wave
    bend: float

    @cached_property
    def _turn(self) -> Floats:
        """The rotation (2, 2) whose columns point to the viewer's right, and straight ahead."""
        # `pace` points in the direction in which the wave rises and falls. Make its length 1.
        x, y = self.wave.pace / np.hypot(*self.wave.pace)
        if x < 0:  # Of the two ways to look along the crests, take the one with x₁ to the right.
            x, y = -x, -y
        return np.array([[x, -y], [y, x]])

    @cached_property
    def _corners(self) -> Floats:
        """The four corners (4, 2) of the box, anticlockwise from the bottom left."""
        left, right, bottom, top = self.box
        return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])

    def _seen_at(self, places: ArrayLike, heights: ArrayLike) -> Floats:
        """Return where places (..., 2) appear on the screen when they are at these heights."""
        turned = (places - self._corners.mean(axis=0)) @ self._turn
        right = turned[..., 0]
        away = turned[..., 1]
        # From above at an angle, a place appears higher if it is farther away or is raised.
        up = away * np.sin(TILT) + np.multiply(heights, np.cos(TILT))
        return np.stack([right, up], axis=-1)

    def seen(self, places: ArrayLike) -> Floats:
        """Return where places (..., 2) of the plane appear once they are on the sheet: (..., 2)."""
        return self._seen_at(places, self.bend * self.wave.heights(np.asarray(places)))

    def place(self, seen: tuple[float, float]) -> Floats:
        """Return the place (2,) of the plane that appears at a point of the screen.

        This undoes `seen`. The sheet is level along a line of sight, so x on the screen gives the
        height, and what is left of y tells how far away the place is.
        """
        crest = self._corners.mean(axis=0) + seen[0] * self._turn[:, 0]
        away = (seen[1] - self.seen(crest)[1]) / np.sin(TILT)
        place: Floats = crest + away * self._turn[:, 1]
        return place

    @property
    def _floor(self) -> float:
        """The height of the floor, which is negative: it lies under the wave's lowest point."""
        return -_FLOOR_DEPTH * self.wave.amplitude

    def view(self) -> Box:
        """Return the box that a picture must show, however far the sheet is bent."""
        # Each corner twice: on the floor, and as far above the flat sheet.
        corners = np.tile(self._corners, (2, 1))
        heights = np.repeat([1, -1], 4) * self._floor
        extremes = self._seen_at(corners, heights)
        left, bottom = _VIEW_ROOM * extremes.min(axis=0)
        right, top = _VIEW_ROOM * extremes.max(axis=0)
        return Box(float(left), float(right), float(bottom), float(top))

    def axes(self, theme: Theme, titles: tuple[str, str]) -> list[Mark]:
        """Return marks for a floor, posts up to the sheet's corners, and the three axes' names."""
        colours = theme.colours
        floor = self._seen_at(self._corners, self._floor)
        leftmost = floor[:, 0].argmin()
        post_top = self._seen_at(self._corners[leftmost], -self._floor)
        # The middle of each of the floor's four edges: the mean of a corner and the next corner.
        middles = (floor + np.roll(floor, -1, axis=0)) / 2
        marks: list[Mark] = [
            Shape(floor, outline=colours.edge, width=1.5),
            Segments(floor, self.seen(self._corners), colours.edge, width=1.5, dash="dot"),
            Segments(floor[leftmost], [post_top], colours.edge, width=1.5),
            Text(tuple(post_top), "x₃", colours.muted, anchor=(0, 1)),
        ]
        # Two opposite edges of the floor run along each axis. The nearer one gets its title.
        for title, edges in zip(titles, (middles[::2], middles[1::2]), strict=True):
            nearer = tuple(edges[edges[:, 1].argmin()])
            marks.append(Text(nearer, title, colours.muted, anchor=(0.5, 0), offset=(0, 6)))
        return marks

    def surface(self, theme: Theme) -> list[Mark]:
        """Return marks for the sheet, lit from the left, with a grid that shows its bend."""
        left, right, bottom, top = self.box
        xs = np.linspace(left, right, _STEPS + 1)
        ys = np.linspace(bottom, top, _STEPS + 1)
        mesh = self.seen(np.dstack(np.meshgrid(xs, ys)))
        # The mesh's rows, then its columns. The shape is (2, lines, points on a line, 2).
        lines = np.stack([mesh, mesh.swapaxes(0, 1)])

        def grid_lines(every: int, colour: str, width: float) -> Mark:
            """Return one in `every` of the lines, in both directions."""
            chosen = lines[:, ::every]
            return Segments(chosen[:, :, :-1], chosen[:, :, 1:], colour, width)

        squares = grid_lines(_STEPS // _SQUARES, theme.colours.edge, width=1)
        border = grid_lines(_STEPS, theme.colours.muted, width=2)
        return [*self._bands(theme), squares, border]

    def _bands(self, theme: Theme) -> list[Mark]:
        """Return the shading of the sheet, as upright bands of one shade each.

        Bands are enough, because the slope is the same all along a line of sight.
        """
        centre = self._corners.mean(axis=0)
        rightward, away = self._turn.T
        corner_offsets = (self._corners - centre) @ rightward
        even_cuts = np.linspace(corner_offsets.min(), corner_offsets.max(), _CUTS)
        cuts = np.union1d(even_cuts, corner_offsets)
        middles = centre + cuts[:, None] * rightward  # One place on each line of sight.

        # Find where each line of sight enters and leaves the box. `to_sides` (2, cuts, 2) holds how
        # far it runs to the nearer and the farther side, along each axis. It is inside the box
        # after passing both nearer sides, and until it reaches the first of the farther sides.
        opposite_corners = self._corners[::2, None]
        to_sides = np.sort((opposite_corners - middles) / away, axis=0)
        enters = to_sides[0].max(axis=1)
        leaves = to_sides[1].min(axis=1)
        near_edge = self.seen(middles + enters[:, None] * away)
        far_edge = self.seen(middles + leaves[:, None] * away)

        # A shade runs from 0, where the sheet faces the light at the left, to 1.
        slopes = self.bend * self.wave.slopes(middles) @ rightward
        shades = np.round(_SHADES * (0.5 - np.arctan(slopes) / np.pi)) / _SHADES
        # Neighbouring cuts with the same shade form one run, which is painted as one band.
        changes = np.flatnonzero(np.diff(shades)) + 1
        marks: list[Mark] = []
        for run in np.split(np.arange(len(cuts)), changes):
            # Each band reaches two cuts into the next one, so that no thin gap shows between them.
            band = slice(run[0], run[-1] + 3)
            # The grey runs from 2% to 42% of full strength. Squaring keeps a level part pale: 12%.
            strength = 0.02 + 0.4 * shades[run[0]] ** 2
            colour = theme.pale(theme.colours.muted, strength)
            marks.append(Shape(np.vstack([near_edge[band], far_edge[band][::-1]]), colour))
        return marks
