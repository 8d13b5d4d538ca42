"""What a press of the mouse on the playground does, for each tool.

A `Gesture` is one undo step: a press and the drag that follows. A brush works in *dabs*: one dab
sprays, erases or relabels the points in one circle. The *probe* is the place that k-NN is asked
about. A point is *left out* when it is the query and may not vote, and is *put back* when it may
vote again.
"""

import math
from collections.abc import Callable

import numpy as np

from knngui.scene.base import put
from knngui.scene.playground import Playground
from knngui.scene.scene import Scene
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.common.placing import place_points
from knngui.ui.panels.playground.query import leaving_out, left_out_row, put_back
from knngui.ui.plot.gesture import Gesture, Pointer, Snap

BRUSHES = {"spray": 36.0, "erase": 24.0, "relabel": 14.0}
"""Each brush's radius, in pixels at scale 1."""
SPRAY_DROPS = 3
"""How many points one dab of the spray adds."""

Dab = Callable[[Playground, Pointer], Playground]


def press(snap: Snap, scene: Scene, pointer: Pointer) -> Gesture | None:
    """Begin the gesture of the chosen tool. The right button deletes a point, whatever the tool.

    `pointer.delete` means that button. `snap` moves a place to the nearest one that is allowed.
    """
    playground = scene.playground
    if playground.tool in BRUSHES and not pointer.delete:
        return _stroke(scene, pointer, playground.tool)
    if playground.tool == "query" and not pointer.delete:

        def pin_probe(scene: Scene, pointer: Pointer) -> Scene:
            """Fix the probe at the pointer's place."""
            return put(scene, "playground.probe", snap(pointer.at))

        return click_or_drag("Query", pin_probe)(scene, pointer)
    all_voting = scene.but(playground=put_back(playground))
    gesture = place_points(
        all_voting, pointer, "playground.points", playground.label, "playground.selected", snap
    )
    # `holds` means that the press took an existing point. If the mouse is released with no drag,
    # that point is left out. If it was the one left out before, the click only puts it back.
    if gesture and gesture.holds and gesture.scene.playground.selected != left_out_row(playground):
        return gesture._replace(click=_leave_out)
    return gesture


def _leave_out(scene: Scene) -> Scene:
    """Leave the selected point out, if there is one."""
    row = scene.playground.selection()
    return scene if row is None else scene.but(playground=leaving_out(scene.playground, row))


def _stroke(scene: Scene, start: Pointer, tool: str) -> Gesture:
    """Begin a stroke of a brush.

    It dabs at even distances, so that a stroke is the same however often the mouse reports.
    """
    text, dab = _DABS[tool]
    # Dabs are half a radius apart, in pixels.
    spacing = 0.5 * BRUSHES[tool] * start.scale
    last = start

    def move(scene: Scene, pointer: Pointer) -> Scene:
        """Dab along the straight line from the last dab to the pointer."""
        nonlocal last
        playground = scene.playground
        while (distance := math.dist((pointer.x, pointer.y), (last.x, last.y))) >= spacing:
            x = last.x + (pointer.x - last.x) * spacing / distance
            y = last.y + (pointer.y - last.y) * spacing / distance
            last = pointer._replace(x=x, y=y)
            if pointer.frame.rect.contains(x, y):
                playground = dab(playground, last)
        # Erasing or relabelling twice does no harm, so these also dab right under the pointer.
        if tool != "spray":
            playground = dab(playground, pointer)
        return put(scene, "playground", playground)

    return Gesture(text, put(scene, "playground", dab(scene.playground, start)), move)


def _spray(playground: Playground, pointer: Pointer) -> Playground:
    """Add a few points of the chosen class at random places under the brush."""
    # The seed is the number of points, so the same stroke always gives the same drops.
    # Each drop gets two numbers from 0 to 1, for its distance from the centre and for its angle.
    areas, turns = np.random.default_rng(len(playground.points)).random((2, SPRAY_DROPS))
    # The square root spreads the drops evenly over the circle.
    radii = BRUSHES["spray"] * pointer.scale * np.sqrt(areas)
    offsets = radii * np.exp(2j * np.pi * turns)  # Each is a complex number x + iy.
    drops = [
        pointer.frame.to_data(pointer.x + offset.real, pointer.y + offset.imag)
        for offset in offsets
    ]
    if playground.on_a_line:
        drops = [(x, 0.0) for x, _ in drops]
    return playground.but(points=playground.points.added(drops, playground.label), selected=None)


def _erase(playground: Playground, pointer: Pointer) -> Playground:
    """Remove the points under the brush."""
    under = pointer.within(playground.points.xy, BRUSHES["erase"])
    if len(under) == 0:
        return playground
    return playground.but(points=playground.points.without(under), selected=None)


def _relabel(playground: Playground, pointer: Pointer) -> Playground:
    """Give the points under the brush the chosen class."""
    under = pointer.within(playground.points.xy, BRUSHES["relabel"])
    return playground.but(points=playground.points.relabelled(under, playground.label))


_DABS: dict[str, tuple[str, Dab]] = {
    "spray": ("Spray", _spray),
    "erase": ("Erase", _erase),
    "relabel": ("Relabel", _relabel),
}
"""For each brush, the name of its undo step and what one dab does."""
