"""A lesson's picture of one distance, from the new point to the playground's first point.

The student sees the two *gaps* (the differences in each coordinate) as the sides of a right
triangle. Beside it, two distances are worked out from them: the Euclidean, which is the straight
line, and the Manhattan, which is the sum of the gaps.
"""

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.metric import distances
from knngui.scene.base import put
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import class_dots
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.common.probe import PLUS
from knngui.ui.panels.slides.vote import NEW_POINT, POINT_SIZE
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.gesture import Pointer
from knngui.ui.plot.marks import Dots, Formula, Hint, Segments, Text
from knngui.ui.plot.page import Area, Page, Plot
from knngui.ui.theme.numbers import number

_SPLIT = 0.6
"""The share of the width that the picture takes. The arithmetic has the rest."""
_TYPE_SIZE = 24


def _move_to_whole_numbers(scene: Scene, pointer: Pointer) -> Scene:
    """Put the new point where the arithmetic can be done in one's head."""
    x, y = pointer.at
    return put(scene, "playground.probe", (float(round(x)), float(round(y))))


def draw(scene: Scene, page: Page) -> None:
    """Draw the two points with their triangle, and the arithmetic beside them."""
    playground = scene.playground
    theme = page.theme
    points = playground.points
    plot = page.plane(
        "canvas", playground.camera, ("Coordinate 1", "Coordinate 2"), Area(right=_SPLIT)
    )
    plot.gridded = True
    plot.on_press = click_or_drag("Move the new point", _move_to_whole_numbers)
    if len(points) == 0:
        plot.add(Hint("A distance needs a training point."))
        return
    new = np.array(playground.probe or NEW_POINT)  # The probe is None until the user moves it.
    other = points.xy[0]
    _draw_triangle(plot, new, other)
    plot.add(
        class_dots(theme, playground.classes, points.xy[:1], points.labels[:1], POINT_SIZE),
        Dots([new], theme.colours.accent, PLUS, size=1.4 * POINT_SIZE),
    )
    _draw_working(page, new, other)
    page.caption("A distance combines the gaps between the coordinates of two points.")


def _draw_triangle(plot: Plot, new: Floats, other: Floats) -> None:
    """Draw the straight line, the two gaps with their lengths, and both points' coordinates."""
    colours = plot.page.theme.colours
    corner = np.array([other[0], new[1]])
    across, up = np.abs(other - new).tolist()
    rightward, upward = np.where(other >= new, 1, -1).tolist()

    def label(at: Floats, words: str, right: int, above: int, colour: str | None = None) -> Text:
        """Return words beside a place. `right` and `above` are 1, 0 or −1, and pick the side."""
        # The anchor is the spot of the text that lies at the place, from (0, 0) at its top left to
        # (1, 1) at its bottom right. The offset is in pixels, with y counted downward.
        anchor = (1 - right) / 2, (1 + above) / 2
        offset = 10 * right, -20 * above
        return Text(
            (at[0], at[1]),
            words,
            colour,
            _TYPE_SIZE,
            bold=True,
            anchor=anchor,
            offset=offset,
            backed=True,
        )

    plot.add(
        Segments(corner, [new, other], colours.ink, width=3, dash="dash"),
        Segments(new, [other], colours.accent, width=4),
        label((new + corner) / 2, number(across), 0, -upward),
        label((corner + other) / 2, number(up), rightward, 0),
        label(new, f"({number(new[0])}, {number(new[1])})", 0, -upward, colours.accent),
        label(other, f"({number(other[0])}, {number(other[1])})", 0, upward),
    )


def _draw_working(page: Page, new: Floats, other: Floats) -> None:
    """Write out the gaps, and the Euclidean and the Manhattan distance that they give."""
    colours = page.theme.colours
    card = page.card("working_card", Area(left=_SPLIT))
    across, up = map(number, np.abs(other - new).tolist())
    # The third argument is the exponent p of the distance: 2 for Euclidean, and 1 for Manhattan.
    euclidean = number(float(distances([new], [other], 2)[0, 0]))
    manhattan = number(float(distances([new], [other], 1)[0, 0]))
    page.publish("euclidean", euclidean)
    page.publish("manhattan", manhattan)
    lines = (
        ("The gaps", f"{_gap(new[0], other[0])}, \\quad {_gap(new[1], other[1])}", colours.ink),
        ("In a straight line", rf"\sqrt{{{across}^2 + {up}^2}} = {euclidean}", colours.accent),
        ("Along the axes", f"{across} + {up} = {manhattan}", colours.ink),
    )
    middle = card.frame.width / 2
    pitch = card.frame.height / len(lines)  # The height of each heading with its formula.
    for row, (heading, latex, colour) in enumerate(lines):
        card.add(
            Text((middle, (row + 0.25) * pitch), heading, colour, _TYPE_SIZE, bold=True),
            Formula((middle, (row + 0.6) * pitch), latex, colour, size=28),
        )


def _gap(start: float, end: float) -> str:
    """Write the subtraction for one gap in LaTeX, with the larger coordinate first."""
    low, high = sorted((float(start), float(end)))
    taken = f"({low:.3g})" if low < 0 else f"{low:.3g}"
    return f"{high:.3g} - {taken} = {high - low:.3g}"


CONTENTS = Contents(
    plots={"canvas": "Two points and their gaps", "working_card": "Working"},
    published={"euclidean": "Euclidean distance", "manhattan": "Manhattan distance"},
)
VIEW = View("slides.one_distance", "One distance", draw, CONTENTS)
