"""Draw the view Regression: the pairs (x, y), k-NN's curve h(x), and its residuals.

The student moves pairs and changes k, and sees the curve (the *model*) follow the noise or smooth
it away. A *residual* is y − h(x), and the *loss* is its cost. The *probe* is one x or pair whose
answer is worked out beside the plot. A *layer* is a part of the page that a lesson can hide.
"""

from functools import partial

import numpy as np

from knngui.model.loss.curves import CURVES, WIDTH
from knngui.model.loss.regression import Fit
from knngui.scene.base import Box
from knngui.scene.loss import PAIRS_VIEW, Regression
from knngui.scene.points import bounds
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import EAGER
from knngui.ui.panels.common.metric import WEIGHT_TEXTS
from knngui.ui.panels.common.placing import place_points
from knngui.ui.panels.common.table import draw_table, numbers_for_table, table_edge
from knngui.ui.panels.loss.regression import captions
from knngui.ui.panels.loss.regression.jobs import OTHER, average_name, fit_of
from knngui.ui.panels.loss.regression.losses import draw_losses
from knngui.ui.panels.loss.regression.probe import draw_probe, draw_sum
from knngui.ui.panels.loss.regression.table import PATH, points_table_of
from knngui.ui.panels.view import Contents
from knngui.ui.plot.marks import Curve, Dots, Hint, Key, Segments, Series
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import HINTS, MAIN, Area, Page, Plot

CANVAS = "canvas"
_ALONG = np.linspace(0, WIDTH, 501)
"""The values of x at which the true curve is drawn."""
_CROWD = 150
"""More pairs than this would hide the model, so it is then drawn over them."""

CONTENTS = Contents(
    plots={
        "canvas": "Regression canvas",
        "prediction_card": "One prediction",
        "table_card": "Pairs",
        "loss_chart": "Loss over k",
    },
    layers={
        "pairs": "Pairs",
        "true_curve": "True curve",
        "model": "Model",
        "residuals": "Residuals",
        "probe": "Probe",
        "formula": "Formula of the loss",
        "training_curve": "Training curve",
        "test_curve": "Test curve",
    },
    headlines={"test_loss": "Test loss", "training_loss": "Training loss", "floor": "Noise floor"},
    published={
        "k": "k",
        "weights": "Weights",
        "n": "Number of pairs",
        "loss": "Name of the loss",
        "average": "Name of the average",
        "x": "The probe's x",
        "y": "The probe's y",
        "answer": "Answer at the probe",
        "residual": "Residual at the probe",
        "probe_loss": "Loss at the probe",
    },
)


def draw(scene: Scene, page: Page) -> None:
    """Draw the plane with the model, and beside it one worked prediction and the losses over k."""
    settings = scene.loss.regression
    colours = page.theme.colours
    points = settings.points
    _publish_settings(page, settings)
    edge = table_edge(page) if settings.table else MAIN.right
    plot = page.plane(CANVAS, settings.camera, ("x", "y"), Area(right=edge), unit=None)
    plot.gridded = settings.table  # Coordinates in a table can then be found in the picture.
    plot.camera = f"{PATH}.camera"
    plot.home = lambda: _home(settings)
    plot.on_press = partial(place_points, path=f"{PATH}.points", selection=f"{PATH}.selected")
    plot.handles = points.xy
    if settings.curve is not None and page.shows("true_curve"):
        pale = page.theme.pale(colours.best, 0.4)
        plot.add(Curve(_ALONG, CURVES[settings.curve](_ALONG), pale, width=4.5))
        page.legend(Key("true curve", pale, "line"))
    size = 0.75 * dot_size(len(points))
    dots = Dots(points.xy, colours.muted, size=size)
    fit = None
    if len(points) == 0:
        plot.add(Hint("Click to place a pair (x, y), type some in the table, or choose a curve."))
    else:
        fit = _draw_model(plot, settings, dots)
    probe = draw_probe(plot, scene, size)
    side = Area(left=edge)
    if settings.table:
        points_table = points_table_of(page, settings, probe)
        # The line with the answer takes 52 pixels above the table.
        table_top = page.share_of_height(52)
        # If a lesson leaves the chart out, the table reaches down to the bottom.
        chart_top = 1.0 if "loss_chart" in page.hidden_layers.omitted else 0.64
        if points_table.selected is not None:
            ring = Dots(
                points.xy[points_table.selected], colours.ink, size=1.5, hollow=True, opacity=0.55
            )
            plot.add(ring, layer=HINTS)
        plot.add(
            numbers_for_table(points.xy, size, points_table.selected, points_table.working),
            layer="pairs",
        )
        draw_sum(page, settings, probe, side._replace(bottom=table_top))
        draw_table(page, points_table, side._replace(top=table_top, bottom=chart_top))
    else:
        # A `paired` probe has a y, so its loss is worked out. That needs room, as does the hint.
        worked_out = probe.paired if probe else page.shows(HINTS)
        chart_top = 0.36 if worked_out else 0.1  # Else the card holds only one line.
        draw_sum(page, settings, probe, side._replace(bottom=chart_top))
    curves = draw_losses(page, scene, side._replace(top=chart_top))
    page.caption(captions.caption(page, settings, fit, probe, curves))


def _publish_settings(page: Page, settings: Regression) -> None:
    """Give the settings as figures that a lesson can quote, and as notes for an export."""
    average = average_name(settings.loss, settings.rule)
    weights = WEIGHT_TEXTS[settings.rule.weights]
    page.publish("k", str(settings.rule.k))
    page.publish("n", f"{len(settings.points):,}")
    page.publish("loss", settings.loss)
    page.publish("average", average)
    page.publish("weights", weights)
    page.note(f"k = {settings.rule.k:,}, and the answer is the neighbours' {average}.")
    if settings.rule.power:  # Nearer neighbours count more.
        page.note(f"The weights are {weights}.")
    if settings.curve is not None:
        page.note("The pairs are simulated.")


def _home(settings: Regression) -> Box:
    """Return the box to show when the zoom is reset.

    That is the usual box of a known curve if it holds every pair, or else one that does.
    """
    x, y = settings.points.xy.T
    left, right, bottom, top = PAIRS_VIEW
    inside = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
    usual = inside.all() and (settings.curve is not None or len(x) == 0)
    return PAIRS_VIEW if usual else bounds(settings.points.xy)


def _draw_model(plot: Plot, settings: Regression, dots: Dots) -> Fit | None:
    """Draw the residuals, k-NN's curve and the pairs' `dots`. Return the fit once it is ready.

    The curve lies under a few pairs, and over a crowd that would hide it.
    """
    page = plot.page
    colours = plot.page.theme.colours
    is_crowded = len(settings.points) > _CROWD
    ends = plot.frame.box.left, plot.frame.box.right
    # With equal weights the curve is made of steps, which need no new fit after a zoom.
    span = ends if settings.rule.power else (0, WIDTH)
    request = settings.points, settings.rule, settings.loss, settings.both, span
    fit = page.ask("fit", fit_of, *request, pace=EAGER)
    if fit is not None and settings.residuals and page.shows("residuals"):
        on_the_curve = np.column_stack([fit.pairs[:, 0], fit.answers])
        colour = page.theme.pale(colours.alarm, 0.35 if is_crowded or page.theme.printed else 0.75)
        plot.add(Segments(fit.pairs, on_the_curve, colour, width=0.8 if is_crowded else 1.5))
        page.legend(Key("residual", colour, "line"))
    if is_crowded:
        plot.add(dots, layer="pairs")
    if fit is not None and page.shows("model"):
        if fit.other is not None:  # The user has asked for the other loss's curve too.
            plot.add(Curve(*fit.other.between(*ends), colours.ink, 2.5))
        plot.add(Curve(*fit.curve.between(*ends), colours.accent, 3))
        page.legend(Key(f"h: {average_name(fit.loss, fit.rule)}", colours.accent, "line"))
        if fit.other is not None:
            page.legend(Key(average_name(OTHER[fit.loss], fit.rule), colours.ink, "line"))
        plot.add(Series("pairs", *fit.pairs.T), Series("h(x)", fit.pairs[:, 0], fit.answers))
    if not is_crowded:
        plot.add(dots, layer="pairs")
    return fit
