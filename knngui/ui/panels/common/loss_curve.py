"""The one plot of loss over k, on which a click sets k."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.validation import K_MAX
from knngui.scene.base import MAX_K, get, put
from knngui.scene.playground import Playground
from knngui.scene.scene import Scene
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.plot.axis import Axis, round_up
from knngui.ui.plot.gesture import Pointer
from knngui.ui.plot.marks import Curve, Dots, InfiniteLine
from knngui.ui.plot.marks.context import Dash
from knngui.ui.plot.page import Area, Page, Plot

SHORT, EACH_TICKED = 30, 12
"""Up to so many values of k the axis is linear, and up to so many each has a tick."""


class Loss(NamedTuple):
    """`values[i]` is the loss at k = i + 1. Training loss is always muted and dashed."""

    label: str
    values: Floats
    colour: str
    dash: Dash = "solid"
    layer: str = "curve"
    label_at: float = 1.0


def caveat(data: Playground | Scene) -> str:
    """What follows the name of an error that was measured on axes picked to suit the rows."""
    return ", optimistic" if data.picked_from else ""


def best_k_range(possible: int) -> str:
    """What follows the words "best k". It is empty if the search took in every `possible` k."""
    return f" of 1–{K_MAX}" if possible >= K_MAX else ""


def loss_over_k(
    page: Page,
    scene: Scene,
    k_path: str,
    losses: Sequence[Loss],
    area: Area,
    y_title: str = "Error",
    floors: Sequence[InfiniteLine] = (),
    percent: bool = True,
    top: float | None = None,
    finding: str = "",
) -> Plot:
    """Curves over k, with the present k marked, and any `finding` as the title.

    `floors` are level lines, such as the Bayes error; they are the layer "floor". Pass no
    `losses` while they are on their way.
    """
    most = max((len(loss.values) for loss in losses), default=100)
    k = min(get(scene, k_path), most)
    # As k nears n the loss shoots up, and an axis that held that would flatten all the rest.
    useful = max(k, 3 * most // 4, 3)
    peaks = [float(np.nanmax(loss.values[:useful])) for loss in losses]
    peak = 1.04 * max([*peaks, *(rule.value for rule in floors)], default=0.0)
    top = top or (min(round_up(peak), 1.04) if percent else round_up(peak, 1e-12))
    x = Axis("k", 1 / 1.06, most * 1.06, log=True)
    if most <= SHORT:
        ticks = tuple((each, str(each)) for each in range(1, most + 1))
        x = Axis("k", 0.6, most + 0.4, whole=True, ticks=ticks if most <= EACH_TICKED else None)
    title = finding or page.title_hint("Click to set k", f"{y_title} over k")
    plot = page.chart(
        "loss_chart", x, Axis(y_title, -0.03 * top, top, percent=percent), area, title
    )
    plot.add(InfiniteLine("x", k, page.theme.colours.edge, 2.5, "solid"))
    plot.note(f"The upright line marks k = {k:,}.")
    plot.add(*floors, layer="floor" if floors else "")
    for label, values, colour, dash, layer, label_at in losses:
        ks = np.arange(1, len(values) + 1)
        plot.add(Curve(ks, values, colour, 2.5, dash, label, label_at), layer=layer)
        plot.add(Dots([(k, value) for value in values[k - 1 : k]], colour, size=0.8), layer=layer)

    def choose(scene: Scene, pointer: Pointer) -> Scene:
        return put(scene, k_path, round(min(max(pointer.at[0], 1), most, MAX_K)))

    plot.on_press = click_or_drag("k", choose)
    return plot
