"""Paints hatching: patterns of lines that tell the classes' areas apart in black-and-white print.

Long parallel lines are laid over a rectangle. Each line is tested at many places, and only the
*runs* (unbroken rows) of places that lie in the class's area are drawn. Places are in pixels on the
*canvas*, which is the plot's widget.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from knngui.model.arrays import Bools, Floats, Ints
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.lines import path_through

Inside = Callable[[Floats, Floats], Bools]
"""A function that takes places on the canvas, as x (n,) and y (n,), and tells which are inside."""


class Pattern(NamedTuple):
    """Parallel lines at each of some angles, in degrees clockwise, and `spacing` pixels apart."""

    angles: tuple[int, ...]
    spacing: float
    dotted: bool = False


PATTERNS = (
    Pattern((45,), 8),
    Pattern((45,), 7, dotted=True),
    Pattern((0,), 6),
    Pattern((45, 135), 11),
    Pattern((90,), 6),
    Pattern((135,), 8),
    Pattern((0, 90), 9),
    Pattern((0,), 4, dotted=True),
    Pattern((70,), 4),
    Pattern((0, 60, 120), 12),
)
"""The pattern for each of the classes' colours."""
_LINE_WIDTH = 0.6
_DOT_WIDTH = 1.3
_FINENESS = 0.5
"""The distance in pixels between the places at which a solid line is tested."""


def paint_hatching(
    context: PaintContext, colour: str, rect: QRectF, inside: Inside | None = None
) -> None:
    """Hatch a rectangle, or the part of it that is `inside`, for the class of this colour."""
    theme = context.theme
    pattern = PATTERNS[theme.colours.classes.index(colour)]
    spacing = theme.scale * pattern.spacing  # A larger picture gets a larger pattern.
    pen = context.pen(theme.colours.ink, _DOT_WIDTH if pattern.dotted else _LINE_WIDTH)
    if pattern.dotted:
        # Qt measures a dash and its gap in widths of the pen. Together they make one `spacing`.
        pen.setDashPattern([1, spacing / pen.widthF() - 1])
    # A dotted line is tested only at its dots, so that every run starts on a dot of the pattern.
    step = spacing if pattern.dotted else _FINENESS
    for angle in pattern.angles:
        direction = np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])
        x, y = _places_on_lines(rect, direction, spacing, step)
        kept = (x >= rect.left()) & (x < rect.right()) & (y >= rect.top()) & (y < rect.bottom())
        if inside is not None:
            kept[kept] = inside(x[kept], y[kept])  # Only the places in the rectangle are tested.
        starts, ends = _kept_stretches(x, y, kept)
        ends += direction * pen.widthF()  # A run of one place needs a length to be seen.
        if len(starts):
            # All runs go into one path, in the order start, end, NaN. The path breaks at each NaN.
            breaks = np.full_like(ends, np.nan)
            corners = np.hstack([starts, ends, breaks]).reshape(-1, 2)
            context.painter.strokePath(path_through(corners[:-1].round(2)), pen)


def _kept_stretches(x: Floats, y: Floats, kept: Bools) -> tuple[Floats, Floats]:
    """Return the first places (n, 2) and the last places (n, 2) of all runs of `kept` places.

    The three arguments have the shape (lines, places).
    """
    # Along a line, `kept` changes at the start of a run, and again just after the run's end.
    lines, changes = np.nonzero(np.diff(kept, prepend=False, append=False))
    places = np.dstack([x, y])  # (lines, places, 2)
    starts = places[lines[::2], changes[::2]]
    ends = places[lines[1::2], changes[1::2] - 1]
    return starts, ends


def _places_on_lines(
    rect: QRectF, direction: Floats, spacing: float, step: float
) -> tuple[Floats, Floats]:
    """Return the x and the y, both (lines, places), of places on lines that cover a rectangle.

    The lines run in one `direction` (2,), a vector of length 1, and are `spacing` apart. On a line,
    places are `step` apart.
    """
    normal = np.array([-direction[1], direction[0]])  # At a right angle to the lines.
    left, top, right, bottom = rect.left(), rect.top(), rect.right(), rect.bottom()
    corners = np.array([(left, top), (right, top), (left, bottom), (right, bottom)])
    # `corners @ direction` tells how far each corner lies in that direction.
    along = _multiples_among(corners @ direction, step)
    across = _multiples_among(corners @ normal, spacing)[:, None]
    return along * direction[0] + across * normal[0], along * direction[1] + across * normal[1]


def _multiples_among(values: Floats, step: float) -> Floats:
    """Return the multiples of `step`, from just under the least value to just over the greatest."""
    return np.arange(np.floor(values.min() / step), np.ceil(values.max() / step) + 1) * step


@dataclass(frozen=True)
class ClassHatching:
    """The hatching of all the classes' areas on a plot.

    `labels` (rows, columns) gives the class at each place of the `grid`, as an index into
    `colours`. Row 0 is the lowest.
    """

    grid: Grid
    labels: Ints | Bools
    colours: tuple[str, ...]

    def paint(self, context: PaintContext) -> None:
        """Hatch the area of each class that has one, as far as it is in view."""
        box = self.grid.box
        corners = context.frame.to_pixels([(box.left, box.top), (box.right, box.bottom)])
        left, top = corners[0].tolist()
        right, bottom = corners[1].tolist()
        rect = QRectF(left, top, right - left, bottom - top)
        for label, colour in enumerate(self.colours):
            if (self.labels == label).any():
                inside = partial(self._has_label, label, rect)
                in_view = rect.intersected(context.frame.rect)
                paint_hatching(context, colour, in_view, inside)

    def _has_label(self, label: int, rect: QRectF, x: Floats, y: Floats) -> Bools:
        """Tell which positions, x (n,) and y (n,), have this `label`, if the grid fills `rect`."""
        rows, columns = self.labels.shape
        column = ((x - rect.left()) / rect.width() * columns).astype(int).clip(0, columns - 1)
        row = ((rect.bottom() - y) / rect.height() * rows).astype(int).clip(0, rows - 1)
        has_label: Bools = self.labels[row, column] == label
        return has_label
