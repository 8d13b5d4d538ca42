"""The drawing pad. Strokes are kept in shares of its shorter side, about its centre."""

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
STEP = 0.005
"""The pen must move this far to leave a new place."""


@dataclass(frozen=True)
class Ink:
    """Strokes of a round pen."""

    strokes: Strokes

    def paint(self, context: PaintContext) -> None:
        frame, painter = context.frame, context.painter
        side, centre = min(frame.width, frame.height), frame.rect.center().toTuple()
        pen = context.pen(context.theme.colours.ink, 1)
        pen.setWidthF(PEN * side)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        for stroke in self.strokes:
            places = np.clip(stroke, -9, 9) * side + np.array(centre)
            painter.drawPoint(QPointF(*places[0]))
            painter.strokePath(path_through(places), pen)


def draw_pad(page: Page, query: Query, row_name: str, area: Area) -> Plot:
    """What is drawn; or else the query's image, over which one can draw."""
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
        side, values = 0.8 * min(width, height), query.values()
        corner = (width - side) / 2, 0.4 * (height - side)
        pad.add(Tile(*corner, side, shades(query.images, values), colours.grid))
        invitation = "Draw a digit here"
        at = width / 2, height - 0.3 * (height - side)
        pad.add(Text(at, invitation, colours.accent, 18, bold=True), layer=HINTS)
    pad.add(
        Shape(
            [(1, 1), (width - 1, 1), (width - 1, height - 1), (1, height - 1)], None, colours.edge
        )
    )
    pad.on_press = _press
    return pad


def cleared(scene: Scene) -> Scene:
    return changed(scene, strokes=())


def _press(scene: Scene, pointer: Pointer) -> Gesture:
    if pointer.delete:
        return Gesture("Clear the drawing", cleared(scene))
    begun = changed(scene, strokes=(*scene.data.strokes, (_place(pointer),)))
    return Gesture("Draw", begun, _draw_on, holds=True)


def _draw_on(scene: Scene, pointer: Pointer) -> Scene:
    *others, last = scene.data.strokes or ((),)  # The pad may have been cleared under the pen.
    if last and math.dist(last[-1], _place(pointer)) < STEP:
        return scene
    return changed(scene, strokes=(*others, (*last, _place(pointer))))


def _place(pointer: Pointer) -> tuple[float, float]:
    size = np.array([pointer.frame.width, pointer.frame.height])
    x, y = ((np.clip(pointer.at, 0, size) - size / 2) / size.min()).round(4).tolist()
    return x, y
