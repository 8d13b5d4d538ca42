"""The drawing pad, on which the student draws a digit for k-NN to read.

A stroke is a list of places (x, y). They are measured from the pad's centre, in shares of its
shorter side, so that a drawing looks the same at any size.
"""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, Qt

from knngui.scene.data import Strokes
from knngui.scene.scene import Scene
from knngui.ui.panels.data.fitting import changed
from knngui.ui.panels.data.query import Query
from knngui.ui.panels.data.tiles import Tile, shades
from knngui.ui.plot.gesture import Gesture, Pointer
from knngui.ui.plot.marks import Shape, Text
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.lines import path_through
from knngui.ui.plot.page import HINTS, Area, Page, Plot

PEN = 0.06
"""The pen's width, as a share of the pad's shorter side."""
STEP = 0.005
"""The pen must move this far before its stroke gets a new place."""
_FARTHEST = 9
"""A place is painted at most this many sides away from the centre."""


@dataclass(frozen=True)
class Ink:
    """A mark that paints the strokes with a round pen."""

    strokes: Strokes

    def paint(self, context: PaintContext) -> None:
        """Paint each stroke as a thick line. Its first place gets a dot, so that a click shows."""
        frame = context.frame
        painter = context.painter
        side = min(frame.width, frame.height)
        centre = frame.rect.center().toTuple()
        pen = context.pen(context.theme.colours.ink, 1)
        pen.setWidthF(PEN * side)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        for stroke in self.strokes:
            places = np.clip(stroke, -_FARTHEST, _FARTHEST) * side + np.array(centre)
            painter.drawPoint(QPointF(*places[0]))
            painter.strokePath(path_through(places), pen)


def draw_pad(page: Page, query: Query, row_name: str, area: Area) -> Plot:
    """Add the pad to the page, and return it.

    It shows the drawing. If there is none, it shows the query's image, over which one can draw.
    """
    colours = page.theme.colours
    name = "The query" if query.row is None else f"Image {row_name}"
    if query.strokes:
        title = "Your drawing" + page.title_hint(": right-click to clear it")
    else:
        title = name + page.title_hint(": draw over it, or pick another")
    pad = page.card("pad", area, title)
    width, height = pad.frame.width, pad.frame.height
    if query.strokes:
        pad.add(Ink(query.strokes))
    elif query.images:
        side = 0.8 * min(width, height)
        values = query.values()
        # The image stands a little above the middle, which leaves room for the words under it.
        corner = (width - side) / 2, 0.4 * (height - side)
        pad.add(Tile(*corner, side, shades(query.images, values), colours.grid))
        invitation = "Draw a digit here"
        under_the_image = width / 2, height - 0.3 * (height - side)
        pad.add(Text(under_the_image, invitation, colours.accent, size=18, bold=True), layer=HINTS)
    border = [(1, 1), (width - 1, 1), (width - 1, height - 1), (1, height - 1)]
    pad.add(Shape(border, fill=None, outline=colours.edge))
    pad.on_press = _press
    return pad


def cleared(scene: Scene) -> Scene:
    """Return the scene without the drawing."""
    return changed(scene, strokes=())


def _press(scene: Scene, pointer: Pointer) -> Gesture:
    """Begin a new stroke, or with the right button clear the drawing."""
    if pointer.delete:
        return Gesture("Clear the drawing", cleared(scene))
    begun = changed(scene, strokes=(*scene.data.strokes, (_place(pointer),)))
    # With `holds`, the keyboard can draw too: the pen stays down until the next Enter.
    return Gesture("Draw", begun, _draw_on, holds=True)


def _draw_on(scene: Scene, pointer: Pointer) -> Scene:
    """Return the scene in which the last stroke goes on to the pointer."""
    strokes = scene.data.strokes
    earlier = strokes[:-1]
    last = strokes[-1] if strokes else ()  # The pad may have been cleared under the pen.
    if last and math.dist(last[-1], _place(pointer)) < STEP:
        return scene
    return changed(scene, strokes=(*earlier, (*last, _place(pointer))))


def _place(pointer: Pointer) -> tuple[float, float]:
    """Return the pointer's place as a stroke keeps it, held within the pad."""
    size = np.array([pointer.frame.width, pointer.frame.height])
    from_centre = np.clip(pointer.at, 0, size) - size / 2
    # Four decimals are finer than a pixel of the pad.
    x, y = (from_centre / size.min()).round(4).tolist()
    return x, y
