"""What a view is told about a press on one of its plots, and what it answers.

A *view* is one tab of the window, and the *scene* is one frozen value with all data and settings.
A *gesture* is one action of the user, from a press through any drag to the release. The *canvas* is
the widget that shows a plot, and its `Frame` converts between pixels and the data's coordinates.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Floats, Ints
from knngui.scene.scene import Scene
from knngui.ui.plot.frame import Frame


class Pointer(NamedTuple):
    """The mouse, or the keyboard's cursor, at a position on a canvas.

    `scale` is the factor by which everything is enlarged in a big window. A `reach` is a distance
    in pixels at scale 1, which means before that enlarging.
    """

    x: float
    y: float
    frame: Frame
    scale: float
    delete: bool = False
    """Whether the user pressed the right button or the Delete key."""

    @property
    def at(self) -> tuple[float, float]:
        """The place in data coordinates."""
        return self.frame.to_data(self.x, self.y)

    def nearest(self, xy: ArrayLike, reach: float = 12) -> int | None:
        """Return the index of the nearest of the places (n, 2), or None if none is within `reach`.

        Of several equally near places, the last wins, because it is painted on top.
        """
        distances = self._distances(xy)
        # "Not <=" differs from ">" in that it is also true for NaN.
        if len(distances) == 0 or not distances.min() <= reach:
            return None
        # `argmin` finds the first of equal values, so it is given the distances in reverse.
        steps_from_the_end = int(distances[::-1].argmin())
        return len(distances) - 1 - steps_from_the_end

    def within(self, xy: ArrayLike, reach: float) -> Ints:
        """Return the indices of the places (n, 2) under a round brush of radius `reach`."""
        return np.flatnonzero(self._distances(xy) <= reach)

    def _distances(self, xy: ArrayLike) -> Floats:
        """Return how far each of the places (n, 2) is from the pointer, in pixels at scale 1."""
        x, y = self.frame.to_pixels(xy).T
        distances: Floats = np.hypot(x - self.x, y - self.y) / self.scale
        return distances


Snap = Callable[[tuple[float, float]], tuple[float, float]]
"""A function that takes a place to the nearest place that is allowed."""
Move = Callable[[Scene, Pointer], Scene]
"""A function that returns the scene after the pointer has moved in a drag."""


class Gesture(NamedTuple):
    """A view's answer to a press, which makes one undo step.

    `text` names the undo step, and `scene` is the scene just after the press. If the user then
    drags, `move` is called for each new position.
    """

    text: str
    scene: Scene
    move: Move | None = None
    holds: bool = False
    """Whether something was picked up: the keyboard then carries it until the next Enter."""
    click: Callable[[Scene], Scene] | None = None
    """A further change to the scene, which is made only if the press ends with no drag."""


Press = Callable[[Scene, Pointer], Gesture | None]
"""A function that answers a press with a gesture, or with None if the press does nothing."""
