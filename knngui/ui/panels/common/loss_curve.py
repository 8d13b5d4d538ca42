"""The chart of loss over k that several views share. A click on it sets k.

The *loss* measures how wrong the answers are, for example as the fraction of wrong answers.
"""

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

SHORT = 30
"""Up to this many values of k the axis is linear. Beyond that it is logarithmic."""
EACH_TICKED = 12
"""Up to this many values of k, each one has a tick."""


class Loss(NamedTuple):
    """One curve of the chart: `values[i]` is the loss at k = i + 1.

    The views always draw training loss grey and dashed. `label_at` places the label along the
    curve, from 0 at the left to 1.
    """

    label: str
    values: Floats
    colour: str
    dash: Dash = "solid"
    layer: str = "curve"
    label_at: float = 1.0


def caveat(data: Playground | Scene) -> str:
    """Return ", optimistic" if the two plotted columns were chosen by looking at the data, else "".

    The word is written after the name of an error. Columns that were chosen because they suit these
    rows make the error look lower than it would be on new rows.
    """
    # `picked_from` is the number of columns from which the two were chosen, or 0 if they were not.
    return ", optimistic" if data.picked_from else ""


def best_k_range(possible: int) -> str:
    """Return the range to write after the words "best k", or "" if every `possible` k was tried.

    `possible` is the largest k that the data allows. The search stops at `K_MAX`, so with a lot of
    data the text is "best k of 1–…".
    """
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
    """Add a chart of curves over k, with the present k marked, and any `finding` as the title.

    `k_path` is where the scene holds k. `floors` are horizontal lines, such as the Bayes error;
    they are the layer "floor". Pass no `losses` while they are being computed.
    """
    most = max((len(loss.values) for loss in losses), default=100)
    k = min(get(scene, k_path), most)
    # The loss rises steeply as k comes close to n, and an axis tall enough for that would flatten
    # the rest. So the height is set by the first three quarters of the ks, or by those up to k.
    useful = max(k, 3 * most // 4, 3)
    peaks = [float(np.nanmax(loss.values[:useful])) for loss in losses]
    levels = [floor.value for floor in floors]
    peak = 1.04 * max([*peaks, *levels], default=0.0)  # With a little room above it.
    if not top:  # A chart of percentages ends just above 100% at most.
        top = min(round_up(peak), 1.04) if percent else round_up(peak, least=1e-12)
    x = _k_axis(most)
    title = finding or page.title_hint("Click to set k", f"{y_title} over k")
    plot = page.chart(
        "loss_chart", x, Axis(y_title, -0.03 * top, top, percent=percent), area, title
    )
    plot.add(InfiniteLine("x", k, page.theme.colours.edge, width=2.5, dash="solid"))
    plot.note(f"The upright line marks k = {k:,}.")
    plot.add(*floors, layer="floor" if floors else "")
    for label, values, colour, dash, layer, label_at in losses:
        ks = np.arange(1, len(values) + 1)
        plot.add(
            Curve(ks, values, colour, width=2.5, dash=dash, label=label, label_at=label_at),
            layer=layer,
        )
        marked = [(k, values[k - 1])] if 0 < k <= len(values) else []
        plot.add(Dots(marked, colour, size=0.8), layer=layer)

    def choose(scene: Scene, pointer: Pointer) -> Scene:
        """Set k to the nearest whole number under the pointer that the curves cover."""
        return put(scene, k_path, round(min(max(pointer.at[0], 1), most, MAX_K)))

    plot.on_press = click_or_drag("k", choose)
    return plot


def _k_axis(most: int) -> Axis:
    """Return an axis for k from 1 to `most`, with a little room at each end."""
    if most > SHORT:
        return Axis("k", 1 / 1.06, most * 1.06, log=True)
    ticks = None
    if most <= EACH_TICKED:
        ticks = tuple((k, str(k)) for k in range(1, most + 1))
    return Axis("k", 0.6, most + 0.4, whole=True, ticks=ticks)
