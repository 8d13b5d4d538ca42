"""Draws the Gaussian components of P as ellipses, and lets the user drag them.

P is the distribution that the points come from, and a *component* is one bell-shaped cloud in it.
Its `length` and `width` are its standard deviations along its two axes.

A *handle* is a place that can be grabbed. Each component's centre is one. The selected component
also has four *grips* on its ellipse, which stretch and turn it.
"""

import math
from collections.abc import Callable

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.bayes.ellipses import half_axes, outline
from knngui.scene.bayes import BayesSettings, moved, reshaped, with_component, without_component
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.scene.mixtures import MAX_SPREAD, MIN_SPREAD, Component
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import DIAMOND, class_dots
from knngui.ui.panels.common.dragging import dragged_place
from knngui.ui.plot.frame import Frame
from knngui.ui.plot.gesture import Gesture, Move, Pointer
from knngui.ui.plot.marks import Dots, Segments, Shape
from knngui.ui.plot.page import HINTS, Plot

GRIPS = 4
MOST_ELLIPSES = 8  # With more components than this, only the selected one gets an ellipse.
NEAREST_GRIP = 20
"""The least distance from a grip to its centre, in pixels at scale 1, so that both can be hit."""


def _grips(component: Component, frame: Frame, scale: float) -> Floats:
    """Return both ends of both axes, shape (4, 2), anticlockwise from the end of the length."""
    # `frame.pixel[0]` is the width of one pixel in the plot's units.
    least = NEAREST_GRIP * scale * frame.pixel[0]
    axes = half_axes(max(component.length, least), max(component.width, least), component.angle)
    grips: Floats = np.vstack([axes, -axes]) + np.array([component.x, component.y])
    return grips


def _handles(settings: BayesSettings, frame: Frame, scale: float) -> Floats:
    """Return the places (m, 2) of the selected component's four grips, and then every centre."""
    return np.vstack([_grips(settings.component(), frame, scale), settings.mixture().means])


def draw_components(plot: Plot, settings: BayesSettings) -> None:
    """Draw each component's centre and its ellipse at one standard deviation, with the grips.

    The ellipse is dotted if the component has weight 0, which means that it gives no points.
    """
    theme = plot.page.theme
    mixture = settings.mixture()
    if not plot.page.shows("components"):
        return
    # An exported picture hides the hints, and then no component is shown as selected.
    chosen = settings.selection() if plot.page.shows(HINTS) else None
    colours = theme.colours
    few = len(settings.components) <= MOST_ELLIPSES
    for index, component in enumerate(settings.components):
        ring = mixture.means[index] + outline(component.length, component.width, component.angle)
        colour = colours.accent if index == chosen else colours.muted
        width = 2.5 if index == chosen else 1.0
        if few or index == chosen:
            plot.add(
                Shape(
                    ring,
                    fill=None,
                    outline=colour,
                    width=width,
                    dash="solid" if component.weight else "dot",
                )
            )
    plot.handles = handles = _handles(settings, plot.frame, theme.scale)
    plot.on_press = _press
    # Grips 0 and 2 are opposite each other, as are 1 and 3, so these lines are the two axes.
    plot.add(Segments(handles[:2], handles[2:GRIPS], colours.accent, width=1.0), layer=HINTS)
    plot.add(
        class_dots(theme, DEFAULT_CLASSES, mixture.means, mixture.labels, size=1.3 if few else 1.1)
    )
    plot.add(Dots(handles[:GRIPS], colours.paper, DIAMOND, size=0.8), layer=HINTS)


def _press(scene: Scene, pointer: Pointer) -> Gesture | None:
    """Answer a press: add a component on empty space, or remove, move or stretch one.

    `pointer.delete` is true for a right-click. The handles with indices below `GRIPS` are the
    grips, and the rest are the centres. `holds=True` lets the keyboard carry a handle too.
    """
    settings = scene.bayes
    handles = _handles(settings, pointer.frame, pointer.scale)
    touched = pointer.nearest(handles)
    if touched is None:
        if pointer.delete:
            return None
        added = with_component(settings, pointer.at)
        return Gesture("Add a component", scene.but(bayes=added), _drag(added, pointer, moved))
    if touched >= GRIPS:
        settings = settings.but(selected=touched - GRIPS)
    if pointer.delete:
        return Gesture("Remove a component", scene.but(bayes=without_component(settings)))
    grabbed = tuple(handles[touched].tolist())
    if touched >= GRIPS:
        move = _drag(settings, pointer, moved, grabbed)
        return Gesture("Move a component", scene.but(bayes=settings), move, holds=True)
    component = settings.component()
    axis = "length" if touched % 2 == 0 else "width"
    # The grip of a thin ellipse stands this far outside it.
    standoff = math.dist(grabbed, (component.x, component.y)) - getattr(component, axis)

    def stretch(settings: BayesSettings, to: tuple[float, float]) -> BayesSettings:
        """Stretch and turn the component so that the grip lies at `to`. Grips are 90° apart."""
        dx, dy = to[0] - component.x, to[1] - component.y
        spread = min(max(math.hypot(dx, dy) - standoff, MIN_SPREAD), MAX_SPREAD)
        # Grip i lies 90° × i from the length's axis. `remainder` brings the angle into −180 to 180.
        angle = math.remainder(math.degrees(math.atan2(dy, dx)) - 90 * touched, 360)
        return reshaped(settings, angle=angle, **{axis: spread})

    move = _drag(settings, pointer, stretch, grabbed)
    return Gesture("Stretch a component", scene, move, holds=True)


def _drag(
    start: BayesSettings,
    press: Pointer,
    edit: Callable[[BayesSettings, tuple[float, float]], BayesSettings],
    grabbed: tuple[float, float] | None = None,
) -> Move:
    """Return a drag that calls `edit` with wherever the `grabbed` place has been carried to."""
    carried = dragged_place(press, grabbed or press.at)

    def move(scene: Scene, pointer: Pointer) -> Scene:
        """Apply the edit for the pointer's present position."""
        current = scene.bayes
        if (len(current.components), current.selected) != (len(start.components), start.selected):
            # The user changed the components with the keyboard during the drag, so stop moving.
            return scene
        return scene.but(bayes=edit(current, carried(pointer)))

    return move
