"""The two charts of the view Dimensions: the error over d, and the distances at one d.

d is the number of columns in use, and `Noisy` holds the table's rows with columns of noise added.
`added` counts from the real table: 0 is all the real columns, a negative number leaves some out,
and a positive number adds noise.
"""

import numpy as np

from knngui.model.curse.concentration import histogram
from knngui.model.data.noise import MAX_NOISE, Contrast, Noisy, steps
from knngui.scene.scene import Scene
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.data.fitting import changed
from knngui.ui.plot.axis import Axis, round_up
from knngui.ui.plot.gesture import Pointer
from knngui.ui.plot.marks import Band, Bars, Curve, Dots, InfiniteLine, Segments, Series, Text
from knngui.ui.plot.page import Area, Page, Plot
from knngui.ui.state.timeline import nearest_index
from knngui.ui.theme import BODY, SMALL
from knngui.ui.theme.numbers import counted, percent

Errors = dict[int, float]
"""The error for each number of added columns that is known."""

ERRORS = Area(right=0.45)
_DISTANCES = Area(left=0.45)
_EDGES = np.linspace(0, 2, 51)
"""The edges of the histograms' bars, in shares of the mean distance."""
_SHARES = tuple((fifth / 5, percent(fifth / 5, 0)) for fifth in range(6))
"""The ticks from 0% to 100%, for an axis that has room above 100% for a note."""


def draw_errors(
    page: Page, noisy: Noisy, curve: Errors, added: int, error: float | None, column: str
) -> None:
    """Draw the error over the number of dimensions. A click sets how many columns are in use.

    `error` is the one at `added`, and `column` is the word for one column, such as "pixel".
    """
    colours = page.theme.colours
    regression = noisy.task.regression
    real_d = noisy.dimensions(0)
    present_d = noisy.dimensions(added)
    baseline = noisy.baseline  # The error of always answering the commonest class, or the mean.
    highest = max([baseline, *curve.values(), error or 0])
    if regression:
        top = round_up(1.05 * highest, least=1e-12)  # The tiny least value keeps the top above 0.
    else:  # The axis runs to at least 10%, and to at most a little over 100%.
        top = min(round_up(1.05 * highest, least=0.1), 1.04)
    # A lesson can hide the part of the curve that lies ahead of the present d.
    ahead = page.shows("ahead")
    shows_noise = ahead or added > 0
    last = noisy.dimensions(MAX_NOISE) if shows_noise else max(real_d, 2)
    x = Axis("Dimensions d", 0.9, 1.15 * last, log=True)
    y = Axis(
        "Mean squared error" if regression else "Error", -0.02 * top, top, percent=not regression
    )
    # If the first column never varies, the curve can start near 100%. A note then explains why.
    starts_constant = False
    if top >= 1 and not regression:
        # This `added` leaves only the first column. `ptp` is its largest value minus its least.
        first_column = noisy.points(1 - noisy.columns)
        starts_constant = not np.ptp(first_column, axis=0).any()
    if starts_constant:
        y = Axis(y.title, y.low, 1.18, ticks=_SHARES)  # The note stands above 100%.
    title = f"Adding {column}s one by one"
    if shows_noise:
        title += ", then noise"
    plot = page.chart("error_chart", x, y, ERRORS, title)
    if shows_noise:
        plot.add(Band([real_d, x.high], y.low, y.high, colours.alarm, opacity=0.06))
    plot.add(Segments((present_d, y.low), [(present_d, y.high)], colours.edge, width=2.5))
    if starts_constant:
        note = f"The first {column} never varies, so it tells\nnothing: all tie, and k-NN is lost"
        plot.add(
            Text((1, 1.02), note, colours.ink, SMALL, anchor=(0, 1), backed=True), layer="curve"
        )
    constant = "always the mean" if regression else "guessing"
    plot.add(InfiniteLine("y", baseline, colours.muted, label=constant), layer="baseline")
    # Both parts include 0, so that the two curves join there.
    real_part = {step: value for step, value in curve.items() if step <= 0}
    noisy_part = {step: value for step, value in curve.items() if step >= 0}
    _draw_part(plot, noisy, real_part, added, f"real {column}s", colours.accent)
    _draw_part(plot, noisy, noisy_part, added, "with noise", colours.alarm)
    if error is not None:
        plot.add(
            Dots([(present_d, error)], colours.alarm if added > 0 else colours.accent),
            layer="curve",
        )

    def choose(scene: Scene, pointer: Pointer) -> Scene:
        """Use the number of columns that is nearest to the pointer."""
        all_steps = steps(noisy.columns)
        place = nearest_index([noisy.dimensions(count) for count in all_steps], pointer.at[0])
        return changed(scene, added=all_steps[place])

    plot.on_press = click_or_drag("Columns", choose)


def _draw_part(plot: Plot, noisy: Noisy, part: Errors, added: int, label: str, colour: str) -> None:
    """Draw a part of the error curve: thick up to `added`, and thin beyond it if that is shown."""
    ahead = plot.page.shows("ahead")
    ds = np.array([noisy.dimensions(step) for step in part])
    errors = np.array(list(part.values()))
    reached = np.array(list(part), int) <= added
    if len(part) > 1 and ahead:
        plot.add(Curve(ds, errors, colour, width=1.3, label=label, label_at=0.6), layer="curve")
    if reached.sum() > 1:
        thick_label = "" if ahead else label
        thick = Curve(
            ds[reached], errors[reached], colour, width=3.5, label=thick_label, label_at=0.6
        )
        plot.add(thick, layer="curve")


def draw_distances(page: Page, contrast: Contrast | None, name: str) -> None:
    """Draw how far the nearest row is, for the data and for uniform random points.

    Each gets a bar as long as the distance to the nearest, under the histogram of all distances.
    `name` is what the data are called.

    All distances are divided by their mean. If the nearest is at almost 100%, it is hardly nearer
    than any other row. `contrast` holds these distances, and is None until they are computed.
    """
    colours = page.theme.colours
    pairs = page.shows("pairs")  # A lesson can hide the histograms, and leave only the bars.
    x = Axis("Share of the mean distance", 0, _EDGES[-1] if pairs else 1.1, percent=True)
    title = "How far is the nearest" + (
        f", in {counted(contrast.d, 'dimension')}?" if contrast else "?"
    )
    plot = page.chart("distances_chart", x, Axis("", 0, 2.1, ticks=()), _DISTANCES, title)
    if contrast is None:
        return
    plot.add(InfiniteLine("x", 1, colours.muted, label="mean distance"))
    # Each group has its distances, its label, its colour, its layer and the bottom of its bar.
    groups = (
        (contrast.own, name, colours.accent, "", 1.25),
        (contrast.uniform, "Random points, simulated", colours.muted, "uniform", 0.27),
    )
    for distances, label, colour, layer, bottom in groups:
        top = bottom + (0.15 if pairs else 0.45)
        if pairs:
            heights = histogram(distances.pairs, _EDGES)[0]
            middles = (_EDGES[1:] + _EDGES[:-1]) / 2
            plot.add(
                Bars(_EDGES[:-1], _EDGES[1:], top, top + 0.55 * heights, colour, opacity=0.25),
                Series(label, middles, heights),
                Text((x.high, top), "all pairs", colour, SMALL, anchor=(1, 1), offset=(-6, 0)),
                layer=layer,
            )
        words = f"{label}: {percent(distances.nearest, 0)}"
        plot.add(
            Bars(0, min(distances.nearest, x.high), bottom, top, colour),
            Text(
                (0, bottom),
                words,
                colour,
                BODY if pairs else 20,
                bold=True,
                anchor=(0, 0),
                offset=(6, 4),
                backed=True,
            ),
            layer=layer,
        )
