"""The curved sheet on which the data lie, seen in its first three coordinates."""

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
_STEPS, _LINES = 36, 12
"""Along each side: the straight pieces of a ruled line, and the squares between those lines."""
_CUTS, _SHADES = 200, 12
"""From left to right: the places at which the shade may change; and how many shades there are."""


@dataclass(frozen=True)
class CurvedSheet:
    """The `box` of the plane, raised by a `wave`. `bend` runs from 0, flat, to 1, its true height.

    The viewer looks along the wave's crests, so that no part of the sheet hides another.
    """

    box: Box
    wave: Wave
    bend: float

    @cached_property
    def _turn(self) -> Floats:
        """Takes offsets in the plane to offsets to the right of the viewer, and away."""
        x, y = self.wave.pace / np.hypot(*self.wave.pace)
        x, y = (x, y) if x >= 0 else (-x, -y)
        return np.array([[x, -y], [y, x]])

    @cached_property
    def _corners(self) -> Floats:
        left, right, bottom, top = self.box
        return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])

    def _seen_at(self, places: ArrayLike, heights: ArrayLike) -> Floats:
        right, away = np.moveaxis((places - self._corners.mean(axis=0)) @ self._turn, -1, 0)
        return np.stack([right, away * np.sin(TILT) + np.multiply(heights, np.cos(TILT))], axis=-1)

    def seen(self, places: ArrayLike) -> Floats:
        """Where places (..., 2) of the plane appear, once they are on the sheet: (..., 2)."""
        return self._seen_at(places, self.bend * self.wave.heights(np.asarray(places)))

    def place(self, seen: tuple[float, float]) -> Floats:
        """The place (2,) of the plane that appears there."""
        crest = self._corners.mean(axis=0) + seen[0] * self._turn[:, 0]
        away = (seen[1] - self.seen(crest)[1]) / np.sin(TILT)
        place: Floats = crest + away * self._turn[:, 1]
        return place

    @property
    def _floor(self) -> float:
        return -1.25 * self.wave.amplitude

    def view(self) -> Box:
        """What a picture must show, however far the sheet is bent."""
        ends = self._seen_at(np.tile(self._corners, (2, 1)), np.repeat([1, -1], 4) * self._floor)
        (left, bottom), (right, top) = 1.04 * ends.min(axis=0), 1.04 * ends.max(axis=0)
        return Box(float(left), float(right), float(bottom), float(top))

    def axes(self, theme: Theme, titles: tuple[str, str]) -> list[Mark]:
        """A floor under the sheet, and posts up to its corners, with the three axes named."""
        colours, floor = theme.colours, self._seen_at(self._corners, self._floor)
        side = floor[:, 0].argmin()
        post = self._seen_at(self._corners[side], -self._floor)
        middles = (floor + np.roll(floor, -1, axis=0)) / 2
        marks: list[Mark] = [
            Shape(floor, outline=colours.edge, width=1.5),
            Segments(floor, self.seen(self._corners), colours.edge, 1.5, "dot"),
            Segments(floor[side], [post], colours.edge, 1.5),
            Text(tuple(post), "x₃", colours.muted, anchor=(0, 1)),
        ]
        for title, edges in zip(titles, (middles[::2], middles[1::2]), strict=True):
            nearer = tuple(edges[edges[:, 1].argmin()])
            marks.append(Text(nearer, title, colours.muted, anchor=(0.5, 0), offset=(0, 6)))
        return marks

    def surface(self, theme: Theme) -> list[Mark]:
        """The sheet, lit from the left and ruled in squares."""
        left, right, bottom, top = self.box
        xs, ys = np.linspace(left, right, _STEPS + 1), np.linspace(bottom, top, _STEPS + 1)
        mesh, colours = self.seen(np.dstack(np.meshgrid(xs, ys))), theme.colours
        marks = self._bands(theme)
        lines = np.concatenate([mesh, mesh.swapaxes(0, 1)]).reshape(2, -1, _STEPS + 1, 2)
        for every, colour, width in (_STEPS // _LINES, colours.edge, 1), (_STEPS, colours.muted, 2):
            ruled = lines[:, ::every]
            marks.append(Segments(ruled[:, :, :-1], ruled[:, :, 1:], colour, width))
        return marks

    def _bands(self, theme: Theme) -> list[Mark]:
        """The slope is the same all along a line of sight, so each shade is an upright band."""
        centre, (rightward, away) = self._corners.mean(axis=0), self._turn.T
        corners = (self._corners - centre) @ rightward
        cuts = np.union1d(np.linspace(corners.min(), corners.max(), _CUTS), corners)
        middles = centre + cuts[:, None] * rightward
        # How far a line of sight runs to each side of the box tells where it enters and leaves.
        to_sides = np.sort((self._corners[::2, None] - middles) / away, axis=0)
        ends = to_sides[0].max(axis=1), to_sides[1].min(axis=1)
        near, far = (self.seen(middles + end[:, None] * away) for end in ends)
        slopes = self.bend * self.wave.slopes(middles) @ rightward
        shades = np.round(_SHADES * (0.5 - np.arctan(slopes) / np.pi)) / _SHADES
        marks: list[Mark] = []
        for run in np.split(np.arange(len(cuts)), np.flatnonzero(np.diff(shades)) + 1):
            band = slice(run[0], run[-1] + 3)  # It runs on under the next, which leaves no seam.
            colour = theme.pale(theme.colours.muted, 0.02 + 0.4 * shades[run[0]] ** 2)
            marks.append(Shape(np.vstack([near[band], far[band][::-1]]), colour))
        return marks
