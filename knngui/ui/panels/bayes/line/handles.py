"""The handles on the densities and on the user's threshold, and what dragging them does.

Each class's curve is its *density* (where its points tend to lie) times its *prior* (how common it
is). The density is a bell, or straight pieces between *corners*. The *threshold* is the x at which
the user's own rule changes its answer.

A *handle* is a place that can be grabbed. A class's marker moves its whole density. The *grips*,
drawn as diamonds, change the shape of the selected class or move the threshold.
"""

import math
from contextlib import suppress
from typing import Literal, NamedTuple

import numpy as np

from knngui.scene.base import put
from knngui.scene.line import Line, with_chosen
from knngui.scene.line_classes import MAX_PLACE, MIN_WIDTH, LineClass, shifted
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import DIAMOND
from knngui.ui.panels.common.dragging import click_or_drag, dragged_place
from knngui.ui.plot.frame import Frame
from knngui.ui.plot.gesture import Gesture, Pointer
from knngui.ui.plot.marks import Dots
from knngui.ui.plot.page import HINTS, Plot

THRESHOLD_GRIP = 0.84
"""How high the grip of the user's threshold stands, as a share of the axis: above the peaks."""
_AT_ONE_DEVIATION = math.exp(-0.5)
"""The height of a bell one standard deviation from its mean, as a share of its peak."""


class Handle(NamedTuple):
    """A place that can be grabbed, and what dragging it does.

    `label` is the class that it belongs to. For a corner, `corner` is the index of that corner.
    """

    at: tuple[float, float]
    does: Literal["move", "stretch", "corner", "threshold"]
    label: int = 0
    corner: int = 0


def marker_place(shape: LineClass) -> tuple[float, float]:
    """Return where a class's marker stands on its curve, away from the grips at the corners.

    That is the top of a bell or a box, or else a third of the way down the largest piece.
    """
    if shape.kind in ("normal", "uniform"):
        return shape.peak
    corners = np.column_stack([shape.places, shape.heights])
    # Twice the area under each straight piece: its width times the sum of its two heights.
    areas = np.diff(corners[:, 0]) * (corners[:-1, 1] + corners[1:, 1])
    piece = int(areas.argmax())
    lower, higher = sorted(corners[piece : piece + 2], key=lambda corner: corner[1])
    x, height = (higher + (lower - higher) / 3).tolist()
    # Dividing by the area turns the height into a density, and the curve is density × prior.
    return x, height * shape.prior / shape.area


def _grips(shape: LineClass, label: int) -> list[Handle]:
    """Return the handles that change the shape of a class: a bell's sides, or the corners."""
    if shape.kind == "normal":
        height = _AT_ONE_DEVIATION * shape.peak[1]
        sides = shape.mean - shape.deviation, shape.mean + shape.deviation
        return [Handle((x, height), "stretch", label) for x in sides]
    scale = shape.prior / shape.area
    return [
        Handle((x, scale * shape.heights[corner]), "corner", label, corner)
        for corner, x in enumerate(shape.places)
    ]


def _handles(line: Line, frame: Frame, with_shapes: bool) -> list[Handle]:
    """Return the selected class's grips, each class's marker, and the user's threshold.

    `with_shapes` is False while a lesson hides the curves, and then only the threshold is left.
    """
    handles = []
    if with_shapes:
        handles += _grips(line.chosen(), line.selection())
        handles += [
            Handle(marker_place(shape), "move", label) for label, shape in enumerate(line.classes)
        ]
    if line.rival == "threshold":
        handles.append(Handle((line.threshold, THRESHOLD_GRIP * frame.box.top), "threshold"))
    return handles


def add_handles(plot: Plot, line: Line) -> None:
    """Draw the grips, and make the plot react to the mouse and the keys."""
    page = plot.page
    # The rival is the rule that is compared with the best one. A hidden rival cannot be dragged.
    line = line if page.shows("rival") else line.but(rival="none")
    handles = _handles(line, plot.frame, page.shows("densities"))
    for handle in handles:
        if handle.does == "threshold":
            plot.add(Dots([handle.at], page.theme.colours.accent, DIAMOND, size=1.3), layer=HINTS)
        elif handle.does != "move":
            plot.add(Dots([handle.at], page.theme.colours.paper, DIAMOND, size=0.9), layer=HINTS)
    plot.handles = [handle.at for handle in handles]

    def press(scene: Scene, pointer: Pointer) -> Gesture | None:
        """Grab the handle under the pointer, or else move the user's threshold there."""
        touched = pointer.nearest([handle.at for handle in handles])
        if touched is not None and not pointer.delete:  # `delete` means a right-click.
            return _grab(scene, pointer, handles[touched])
        if line.rival == "threshold":
            return click_or_drag("Move your threshold", _set_threshold)(scene, pointer)
        return None

    plot.on_press = press


def _rounded(value: float, pixel: float) -> float:
    """Round a dragged value to the digits that one pixel can tell apart, and keep it in range.

    `pixel` is the width of one pixel in units of x. If it is 0.004, three decimals are kept.
    """
    decimals = -math.floor(math.log10(abs(pixel)))
    return min(max(round(value, decimals), -MAX_PLACE), MAX_PLACE)


def _set_threshold(scene: Scene, pointer: Pointer) -> Scene:
    """Put the user's threshold under the pointer, but keep it in the picture."""
    box = pointer.frame.box
    x = min(max(pointer.at[0], box.left), box.right)
    return put(scene, "bayes.line.threshold", _rounded(x, pointer.frame.pixel[0]))


def _grab(scene: Scene, press: Pointer, handle: Handle) -> Gesture | None:
    """Start the drag of a handle. Grabbing a class's handle also selects that class.

    `holds=True` lets the keyboard carry the handle too.
    """
    if handle.does == "threshold":
        return Gesture("Move your threshold", scene, _set_threshold, holds=True)
    if handle.label >= len(scene.bayes.line.classes):
        return None  # The class has gone since the handle was drawn.
    start = scene.bayes.line.but(selected=handle.label)
    carried = dragged_place(press, handle.at)

    def move(scene: Scene, pointer: Pointer) -> Scene:
        """Reshape the class for the pointer's present position. Its prior stays as it is."""
        current = scene.bayes.line
        if (current.selected, current.chosen().kind) != (start.selected, start.chosen().kind):
            # The user changed the class with the keyboard during the drag, so stop moving.
            return scene
        with suppress(ValueError):  # A shape cannot lose all its area, so it stays as it was.
            shape = _dragged(start.chosen(), handle, carried(pointer), pointer.frame.pixel[0])
            return put(
                scene, "bayes.line", with_chosen(current, shape.but(prior=current.chosen().prior))
            )
        return scene

    text = "Move a density" if handle.does == "move" else "Shape a density"
    return Gesture(text, put(scene, "bayes.line", start), move, holds=True)


def _dragged(shape: LineClass, handle: Handle, to: tuple[float, float], pixel: float) -> LineClass:
    """Return the shape once one of its handles has been carried to a place.

    `pixel` is the width of one pixel in units of x. A corner cannot pass its neighbours.
    """
    x, y = to
    if handle.does == "move":
        return shifted(shape, _rounded(x - handle.at[0], pixel))
    if handle.does == "stretch":
        # Keep the grips at least 12 pixels from the mean, so that they do not hide the marker.
        deviation = max(abs(x - shape.mean), 12 * pixel)
        return shape.but(deviation=max(_rounded(deviation, pixel), MIN_WIDTH))
    places = list(shape.places)
    corner = handle.corner
    left = places[corner - 1] if corner > 0 else -math.inf
    right = places[corner + 1] if corner + 1 < len(places) else math.inf
    places[corner] = min(max(_rounded(x, pixel), left), right)
    shape = shape.but(places=tuple(places))
    # Only straight pieces have free heights. A box or a triangle gets its height from its width.
    return _with_corner_at_height(shape, corner, y) if shape.kind == "pieces" else shape


def _with_corner_at_height(shape: LineClass, corner: int, y: float) -> LineClass:
    """Return the shape with one corner at height y. The others are scaled to keep the area."""
    places = shape.places
    heights = list(shape.heights)
    # Raising the corner by 1 adds this much area: a triangle between its two neighbours.
    left = places[max(corner - 1, 0)]
    right = places[min(corner + 1, len(places) - 1)]
    area_per_height = (right - left) / 2
    area_of_others = shape.area - area_per_height * heights[corner]
    # Nothing can be scaled if the curve is flat at 0, or if this corner holds all the area.
    if shape.prior == 0 or area_of_others <= 1e-9 * shape.area:
        return shape
    density = max(y, 0.0) / shape.prior
    # A density has a total area of 1, so this corner alone may not add more than that.
    if area_per_height > 0:
        density = min(density, 1 / area_per_height)
    # The other corners are scaled to fill the area that is left.
    scale = max(1 - area_per_height * density, 0.0) / area_of_others
    heights = [scale * height for height in heights]
    heights[corner] = density
    return shape.but(heights=tuple(heights))
