"""The playground's switches for what its picture shows."""

from knngui.scene.base import put
from knngui.scene.playground import Playground
from knngui.ui.controls import (
    Row,
    Toggle,
)
from knngui.ui.panels.playground.overlays import is_numbered
from knngui.ui.panels.playground.sections import bound


def layer(name: str, label: str, tip: str) -> Toggle:
    return Toggle(name, label, f"playground.layers.{name}", tip=tip)


def _snapping(playground: Playground, on: bool) -> Playground:
    return playground.but(snap=on, layers=playground.layers.but(grid=on or playground.layers.grid))


def _gridded(playground: Playground, on: bool) -> Playground:
    return playground.but(snap=on and playground.snap, layers=playground.layers.but(grid=on))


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
                enabled=lambda scene: (
                    not is_numbered(put(scene.playground, "layers.numbers", False))
                ),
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
