"""What the three steps of "Why twice" share: coins, a chart over θ, and a running share.

θ is the chance of heads. The best guess is the likelier side, so the least possible error, the
*Bayes error*, is min(θ, 1 − θ).

A *running share* is the share of the tosses so far in which something happened. It nears the true
chance as the tosses grow in number. Its *standard error* tells how far it may be off by chance:
about 95% of simulations are within two standard errors of the true value.
"""

import numpy as np

from knngui.model.arrays import Bools, Floats
from knngui.model.bayes.coins import best_guess_error, running_share
from knngui.scene.base import put
from knngui.scene.bayes import MAX_ROUNDS
from knngui.scene.classes import named_classes
from knngui.scene.scene import Scene
from knngui.ui.controls import Number
from knngui.ui.panels.common.classes import class_dots, class_key
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.plot.axis import Axis
from knngui.ui.plot.gesture import Pointer
from knngui.ui.plot.marks import Band, Curve, Dots, Formula, InfiniteLine, Segments, Series, Text
from knngui.ui.plot.marks.markers import RADIUS
from knngui.ui.plot.page import MAIN, Area, Page, Plot

SIDES = named_classes(("Heads", "Tails"))
THETAS = np.linspace(0, 1, 201)
COUNTS = np.arange(1, MAX_ROUNDS + 1)
THETA = Number(
    "theta",
    "θ",
    "bayes.coins.theta",
    [step / 100 for step in range(101)],
    stops=(0.5,),
    tip="The chance that the coin shows heads",
)


def coin_legend(card: Plot) -> None:
    """Add keys that tell which marker is heads and which is tails."""
    card.legend(*(class_key(card.page.theme, side) for side in SIDES))


def add_coins(card: Plot, xy: Floats, heads: Bools, pitch: float) -> None:
    """Draw one coin for each toss at `xy` (n, 2), in pixels. `heads` (n,) tells their sides.

    `pitch` is the distance in pixels between the centres of two coins. It decides their size.
    """
    theme = card.page.theme
    # A size is a multiple of the usual marker's radius. A radius of 0.4 × pitch leaves a little
    # space between two coins. The size is then kept between 0.1 and 2.2.
    size_that_fits = 0.4 * pitch / theme.stroke(RADIUS)
    size = round(min(2.2, size_that_fits) * 20) / 20  # In steps of 0.05.
    labels = np.where(heads, 0, 1)  # Heads is the first of the `SIDES`.
    card.add(class_dots(theme, SIDES, xy, labels, max(size, 0.1)), layer="tosses")


def theta_chart(page: Page, theta: float, y_title: str, top: float) -> Plot:
    """Add a chart over θ with the Bayes error on it. A click or a drag sets θ.

    An upright line marks the present `theta`. The y axis runs from 0 to `top`.
    """

    def choose(scene: Scene, pointer: Pointer) -> Scene:
        """Set θ from the pointer, to two decimals."""
        return put(scene, "bayes.coins.theta", round(min(max(pointer.at[0], 0.0), 1.0), 2))

    x = Axis("Chance of heads, θ", -0.02, 1.02)
    y = Axis(y_title, -0.02 * top, top, percent=True)
    chart = page.chart("theta_chart", x, y, MAIN)
    colours = page.theme.colours
    chart.on_press = click_or_drag("θ", choose)
    chart.add(InfiniteLine("x", theta, colours.edge, width=2.5, dash="solid"))
    chart.add(
        Curve(THETAS, best_guess_error(THETAS), colours.best, width=3, dash="dash"),
        Series("Bayes error", THETAS, best_guess_error(THETAS)),
        Text((0.5, 0.25), "Bayes error", colours.best, bold=True, anchor=(0.5, 1)),
        Formula((0.5, 0.24), r"\min(\theta,1-\theta)", colours.best, size=20, anchor=(0.5, 0)),
        Dots([(theta, float(best_guess_error(theta)))], colours.best),
        layer="bayes_error",
    )
    return chart


def add_measurement(chart: Plot, theta: float, share: float, error: float) -> None:
    """Mark a simulated share at θ, with a bar that shows how far it may be off by chance.

    `error` is the share's standard error. The bar reaches twice that far up and down.
    """
    ink = chart.page.theme.colours.ink
    ends = [(theta, share + side * error) for side in (-2, 2)]
    chart.add(
        Segments(ends[:1], ends[1:], ink, width=2.5),
        Dots([(theta, share)], ink, size=1.5, hollow=True),
        layer="simulated",
    )


def running_share_chart(
    page: Page, titles: tuple[str, str], events: Bools, limit: float, errors: Floats, area: Area
) -> Plot:
    """Add a chart of the running share of `events`, which should come close to `limit`.

    `errors` holds the standard error for each count of tosses. A band spans two of them each way.
    `titles` are those of the x axis and the y axis.
    """
    ticks = tuple((10**power, f"{10**power:,}") for power in range(4))
    x = Axis(titles[0], 1, MAX_ROUNDS * 1.25, log=True, ticks=ticks)
    chart = page.chart("share_chart", x, Axis(titles[1], -0.03, 1.03, percent=True), area)
    chart.note("The draws are simulated.")
    colours = page.theme.colours
    share = running_share(events)
    # The band is smooth, so about 80 counts, evenly spread on the logarithmic axis, are enough to
    # draw it. Subtracting 1 turns a count into its index.
    few = np.unique(np.geomspace(1, MAX_ROUNDS, 80).round().astype(int)) - 1
    chart.add(
        Band(
            COUNTS[few],
            limit - 2 * errors[few],
            limit + 2 * errors[few],
            colours.accent,
            opacity=0.13,
        ),
        InfiniteLine("y", limit, colours.accent, width=2.5, dash="solid", label="exact"),
        layer="exact",
    )
    chart.add(
        Curve(COUNTS[: len(share)], share, colours.ink, width=2, label="simulated", label_at=0.3),
        Dots([(len(share), share[-1])], colours.ink, size=0.7),
        layer="simulated",
    )
    return chart
