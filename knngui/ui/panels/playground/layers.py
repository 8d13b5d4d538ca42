"""The playground's switches for its layers: the parts of the picture that can be hidden.

With *snapping*, a point that is placed or dragged jumps to the nearest crossing of the grid. The
*probe* is the place whose neighbours are shown.
"""

from knngui.scene.base import put
from knngui.scene.playground import Playground
from knngui.scene.scene import Scene
from knngui.ui.controls import (
    Row,
    Toggle,
)
from knngui.ui.panels.playground.overlays import is_numbered
from knngui.ui.panels.playground.sections import bound


def layer(name: str, label: str, tip: str) -> Toggle:
    """Return a tick box for the field `name` of the playground's layers."""
    return Toggle(name, label, f"playground.layers.{name}", tip=tip)


def _snapping(playground: Playground, on: bool) -> Playground:
    """Turn snapping on or off. Turning it on also shows the grid."""
    return playground.but(snap=on, layers=playground.layers.but(grid=on or playground.layers.grid))


def _gridded(playground: Playground, on: bool) -> Playground:
    """Show or hide the grid. Hiding it also turns snapping off."""
    return playground.but(snap=on and playground.snap, layers=playground.layers.but(grid=on))


def _may_hide_numbers(scene: Scene) -> bool:
    """Tell whether unticking the box Numbers would hide the points' numbers.

    It would not while a table of few points is open, because then they are always shown.
    """
    return not is_numbered(put(scene.playground, "layers.numbers", False))


MORE_LAYERS = (
    Row(
        "layers_0",
        (
            layer("regions", "Regions", "Colour each place by the class that wins there"),
            layer("boundary", "Boundary", "Draw the lines between regions"),
        ),
    ),
    Row(
        "cells_and_numbers",
        (
            layer("voronoi", "Voronoi cells", "Outline the places to which each point is nearest"),
            Toggle(
                "numbers",
                "Numbers",
                bound(
                    is_numbered,
                    lambda playground, on: put(playground, "layers.numbers", on),
                ),
                tip="Number the points, as the open table does by itself for a few",
                enabled=_may_hide_numbers,
            ),
        ),
    ),
    Row(
        "grid_and_snap",
        (
            Toggle(
                "grid",
                "Grid",
                bound(lambda playground: playground.layers.grid, _gridded),
                tip="Rule the picture at round values; zoom in for finer ones",
            ),
            Toggle(
                "snap",
                "Snap to grid",
                bound(lambda playground: playground.snap, _snapping),
                tip="Put points and the probe on the grid's crossings",
            ),
        ),
    ),
    layer("neighbours", "List the neighbours", "List the probe's voters beside the picture"),
)
