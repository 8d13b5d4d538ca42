"""What a press on the playground does, for each tool."""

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

Dab = Callable[[Playground, Pointer], Playground]


def press(snap: Snap, scene: Scene, pointer: Pointer) -> Gesture | None:
    """The right button deletes a point, whatever the tool."""
    playground = scene.playground
    if playground.tool in BRUSHES and not pointer.delete:
        return _stroke(scene, pointer, playground.tool)
    if playground.tool == "query" and not pointer.delete:
        pin = click_or_drag("Query", lambda now, to: put(now, "playground.probe", snap(to.at)))
        return pin(scene, pointer)
    voting = scene.but(playground=put_back(playground))
    gesture = place_points(
        voting, pointer, "playground.points", playground.label, "playground.selected", snap
    )
    if gesture and gesture.holds and gesture.scene.playground.selected != left_out_row(playground):
        return gesture._replace(click=_leave_out)
    return gesture


def _leave_out(scene: Scene) -> Scene:
    row = scene.playground.selection()
    return scene if row is None else scene.but(playground=leaving_out(scene.playground, row))


def _stroke(scene: Scene, start: Pointer, tool: str) -> Gesture:
    """Dabs at even distances, so that a stroke is the same however fast the mouse reports."""
    text, dab = _DABS[tool]
    spacing, last = 0.5 * BRUSHES[tool] * start.scale, start

    def move(scene: Scene, pointer: Pointer) -> Scene:
        nonlocal last
        playground = scene.playground
        while (gap := math.dist(pointer[:2], last[:2])) >= spacing:
            x, y = (a + (b - a) * spacing / gap for a, b in zip(last[:2], pointer[:2], strict=True))
            last = pointer._replace(x=x, y=y)
            if pointer.frame.rect.contains(x, y):
                playground = dab(playground, last)
        if tool != "spray":
            playground = dab(playground, pointer)
        return put(scene, "playground", playground)

    return Gesture(text, put(scene, "playground", dab(scene.playground, start)), move)


def _spray(playground: Playground, pointer: Pointer) -> Playground:
    area, turn = np.random.default_rng(len(playground.points)).random((2, SPRAY_DROPS))
    offsets = BRUSHES["spray"] * pointer.scale * np.sqrt(area) * np.exp(2j * np.pi * turn)
    drops = [pointer.frame.to_data(pointer.x + z.real, pointer.y + z.imag) for z in offsets]
    if playground.on_a_line:
        drops = [(x, 0.0) for x, _ in drops]
    return playground.but(points=playground.points.added(drops, playground.label), selected=None)


def _erase(playground: Playground, pointer: Pointer) -> Playground:
    under = pointer.within(playground.points.xy, BRUSHES["erase"])
    if len(under) == 0:
        return playground
    return playground.but(points=playground.points.without(under), selected=None)


def _relabel(playground: Playground, pointer: Pointer) -> Playground:
    under = pointer.within(playground.points.xy, BRUSHES["relabel"])
    return playground.but(points=playground.points.relabelled(under, playground.label))


_DABS: dict[str, tuple[str, Dab]] = {
    "spray": ("Spray", _spray),
    "erase": ("Erase", _erase),
    "relabel": ("Relabel", _relabel),
}
