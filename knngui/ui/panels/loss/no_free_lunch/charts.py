"""The charts of the view No free lunch: k-NN's error in each world, against guessing.

A *world* is one way to label points. Its *level* runs from smooth labels, through ever finer
checkerboards, to pure chance, and `SQUARES` gives the number of squares along a side at each level.
In the *lattice* world, near points have opposite labels.
"""

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.loss.losses import estimate
from knngui.model.loss.worlds import GUESSING, SQUARES
from knngui.scene.base import put
from knngui.scene.scene import Scene
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.loss.no_free_lunch.controls import PATH
from knngui.ui.panels.loss.no_free_lunch.jobs import Worlds
from knngui.ui.plot.axis import Axis
from knngui.ui.plot.gesture import Pointer
from knngui.ui.plot.marks import Band, Bars, Curve, Dots, InfiniteLine, Segments, Series, Text
from knngui.ui.plot.marks.context import Dash
from knngui.ui.plot.page import Area, Page, Plot
from knngui.ui.theme import SMALL
from knngui.ui.theme.numbers import percent

CHART = "error_chart"
_PLACES = np.array([*SQUARES[:-1], 5 * SQUARES[-2]])
"""Where each level stands on the axis. Pure chance stands apart, past the finest checkerboard."""
_TICKS = ((1, "smooth"), (8, "8"), (32, "32"), (_PLACES[-1], "chance"))


def _add_guessing(plot: Plot, left: float) -> None:
    """Draw a horizontal line at the error of guessing.

    Its name stands at x = `left`. On the right it would cover the curve that meets the line.
    """
    muted = plot.page.theme.colours.muted
    plot.add(
        InfiniteLine("y", GUESSING, muted, width=2, dash="dot"),
        Text(
            (left, GUESSING),
            "guessing",
            muted,
            SMALL,
            bold=True,
            anchor=(0, 1),
            offset=(6, -3),
            backed=True,
        ),
        # A series is only exported. This one has no x, so that is NaN.
        Series("guessing", np.nan, GUESSING),
        layer="guessing",
    )


def draw_levels(page: Page, level: int, worlds: Worlds | None, area: Area) -> None:
    """Draw the training error and the test error at every level. A click sets the level.

    A band around the test error shows ± one standard error: how far it may be off by chance.
    `worlds` is None until it is computed.
    """
    colours = page.theme.colours
    levels = worlds.levels if worlds else []
    x = Axis("Squares along a side", 0.6, 2.4 * _PLACES[-1], log=True, ticks=_TICKS)
    training = np.array([outcome.training.error() for outcome in levels])
    estimates = [estimate(outcome.test.losses()) for outcome in levels]
    test = np.array([loss.mean for loss in estimates])
    standard_error = np.array([loss.standard_error for loss in estimates])
    # The axis always reaches well above guessing (50%), and 5% above the highest error.
    top = max(0.62, 1.05 * float(np.append(test, training).max(initial=0)))
    y = Axis("Error", -0.03 * top, top, percent=True)
    plot = page.chart(
        CHART, x, y, area, page.title_hint("Click to set the labels", "Error as the labels change")
    )
    plot.on_press = click_or_drag("Labels", _choose)
    plot.add(InfiniteLine("x", _PLACES[level], colours.edge, width=2.5, dash="solid"))
    _add_guessing(plot, x.low)
    if not levels:
        return
    # The last level is pure chance. It gets a dot of its own, joined to the curve by a dotted line.
    squares = _PLACES[:-1]
    marked = [level, -1]
    lower, upper = test - standard_error, test + standard_error
    spread = Band(squares, lower[:-1], upper[:-1], colours.accent)
    plot.add(spread, layer="test_curve")
    curves: list[tuple[str, Floats, str, Dash]] = [
        ("training", training, colours.muted, "dash"),
        ("test", test, colours.accent, "solid"),
    ]
    for name, values, colour, dash in curves:
        places = np.column_stack([_PLACES, values])
        plot.add(
            Curve(squares, values[:-1], colour, width=2.5, dash=dash, label=name, label_at=0.6),
            Segments(places[-2], places[-1], colour, width=1.5, dash="dot"),
            Dots(places[marked], colour, size=0.8),
            Series(f"{name}, at pure chance", np.nan, values[-1]),
            layer=f"{name}_curve",
        )


def _choose(scene: Scene, pointer: Pointer) -> Scene:
    """Set the level to the one that is nearest to the pointer."""
    # Distances are compared in pixels, because the axis is logarithmic. Only x is used.
    level_xs = pointer.frame.to_pixels(np.column_stack([_PLACES, _PLACES]))[:, 0]
    distances = abs(level_xs - pointer.x)
    return put(scene, f"{PATH}.level", int(distances.argmin()))


def draw_three_worlds(page: Page, worlds: Worlds | None, area: Area) -> None:
    """Draw a bar for k-NN's test error in the smooth world, by chance, and on the lattice."""
    ticks = ((0, "smooth"), (1, "chance"), (2, "lattice"))
    axes = Axis("World", -0.6, 2.6, ticks=ticks), Axis("Test error", 0, 1.09, percent=True)
    plot = page.chart(CHART, *axes, area, "One learner, three worlds")
    if worlds is not None:
        outcomes = worlds.levels[0], worlds.levels[-1], worlds.lattice
        errors = [outcome.test.error() for outcome in outcomes]
        centres = np.arange(3)
        accent = page.theme.colours.accent
        bars = Bars(
            centres - 0.3, centres + 0.3, 0, errors, page.theme.pale(accent, 0.55), label="k-NN"
        )
        figures = [
            Text((x, error), percent(error, 0), accent, bold=True, anchor=(0.5, 1), offset=(0, -4))
            for x, error in enumerate(errors)
        ]
        plot.add(bars, *figures, layer="test_curve")
    _add_guessing(plot, axes[0].low)
