"""What a view is told about a press on one of its plots, and what it answers."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Floats, Ints
from knngui.scene.scene import Scene
from knngui.ui.plot.frame import Frame


class Pointer(NamedTuple):
    """The mouse, or the keyboard's cursor, at a position on a canvas.

    Reaches are in pixels at scale 1.
    """

    x: float
    y: float
    frame: Frame
    scale: float
    delete: bool = False
    """The right button, or the Delete key."""

    @property
    def at(self) -> tuple[float, float]:
        """The place in data coordinates."""
        return self.frame.to_data(self.x, self.y)

    def nearest(self, xy: ArrayLike, reach: float = 12) -> int | None:
        """The index of the place among (n, 2) under the pointer: the topmost, if several."""
        gaps = self._gaps(xy)
        if len(gaps) == 0 or not gaps.min() <= reach:
            return None
        return len(gaps) - 1 - int(gaps[::-1].argmin())

    def within(self, xy: ArrayLike, reach: float) -> Ints:
        """The indices of the places among (n, 2) that are under a round brush."""
        return np.flatnonzero(self._gaps(xy) <= reach)

    def _gaps(self, xy: ArrayLike) -> Floats:
        x, y = self.frame.to_pixels(xy).T
        gaps: Floats = np.hypot(x - self.x, y - self.y) / self.scale
        return gaps


Snap = Callable[[tuple[float, float]], tuple[float, float]]
"""Takes a place to the nearest that is allowed."""
Move = Callable[[Scene, Pointer], Scene]


class Gesture(NamedTuple):
    """One undo step called `text`: the scene after the press, and how a drag goes on from there."""

    text: str
    scene: Scene
    move: Move | None = None
    holds: bool = False
    """Whether something was picked up: the keyboard then carries it until the next Enter."""
    click: Callable[[Scene], Scene] | None = None
    """What else happens if the press ends with no drag."""


Press = Callable[[Scene, Pointer], Gesture | None]
