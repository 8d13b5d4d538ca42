"""Draws the pairs, the model and its residuals."""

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
from knngui.ui.panels.loss.regression.table import PATH, sheet_of
from knngui.ui.panels.view import Contents
from knngui.ui.plot.marks import Curve, Dots, Hint, Key, Segments, Series
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import HINTS, MAIN, Area, Page, Plot

CANVAS = "canvas"
_ALONG = np.linspace(0, WIDTH, 501)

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
    settings, colours = scene.loss.regression, page.theme.colours
    points = settings.points
    page.publish("k", str(settings.rule.k))
    page.publish("n", f"{len(points):,}")
    page.publish("loss", settings.loss)
    page.publish("average", average_name(settings.loss, settings.rule))
    page.publish("weights", WEIGHT_TEXTS[settings.rule.weights])
    average = average_name(settings.loss, settings.rule)
    page.note(f"k = {settings.rule.k:,}, and the answer is the neighbours' {average}.")
    if settings.rule.power:
        page.note(f"The weights are {WEIGHT_TEXTS[settings.rule.weights]}.")
    if settings.curve is not None:
        page.note("The pairs are simulated.")
    edge = table_edge(page) if settings.table else MAIN.right
    plot = page.plane(CANVAS, settings.camera, ("x", "y"), Area(right=edge), unit=None)
    plot.gridded = settings.table  # Coordinates in a table can then be found in the picture.
    plot.camera, plot.home = f"{PATH}.camera", lambda: _home(settings)
    plot.on_press = partial(place_points, path=f"{PATH}.points", selection=f"{PATH}.selected")
    plot.handles = points.xy
    if settings.curve is not None and page.shows("true_curve"):
        pale = page.theme.pale(colours.best, 0.4)
        plot.add(Curve(_ALONG, CURVES[settings.curve](_ALONG), pale, 4.5))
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
        sheet, top = sheet_of(page, settings, probe), page.share_of_height(52)
        split = 1.0 if "loss_chart" in page.hidden_layers.omitted else 0.64
        if sheet.selected is not None:
            ring = Dots(points.xy[sheet.selected], colours.ink, size=1.5, hollow=True, opacity=0.55)
            plot.add(ring, layer=HINTS)
        plot.add(numbers_for_table(points.xy, size, sheet.selected, sheet.working), layer="pairs")
        draw_sum(page, settings, probe, side._replace(bottom=top))
        draw_table(page, sheet, side._replace(top=top, bottom=split))
    else:
        worked_out = probe.paired if probe else page.shows(HINTS)
        split = 0.36 if worked_out else 0.1  # Else the card holds only one line.
        draw_sum(page, settings, probe, side._replace(bottom=split))
    curves = draw_losses(page, scene, side._replace(top=split))
    page.caption(captions.caption(page, settings, fit, probe, curves))


def _home(settings: Regression) -> Box:
    """The usual view of a known curve if it holds every pair, or else one that does."""
    (x, y), (left, right, bottom, top) = settings.points.xy.T, PAIRS_VIEW
    inside = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
    usual = inside.all() and (settings.curve is not None or len(x) == 0)
    return PAIRS_VIEW if usual else bounds(settings.points.xy)


def _draw_model(plot: Plot, settings: Regression, dots: Dots) -> Fit | None:
    """The model lies under a few pairs, and over a crowd that would bury it."""
    page, colours, crowd = plot.page, plot.page.theme.colours, len(settings.points) > 150
    ends = plot.frame.box[:2]
    span = ends if settings.rule.power else (0, WIDTH)  # Steps are the same in any view.
    request = settings.points, settings.rule, settings.loss, settings.both, span
    fit = page.ask("fit", fit_of, *request, pace=EAGER)
    if fit is not None and settings.residuals and page.shows("residuals"):
        feet = np.column_stack([fit.pairs[:, 0], fit.answers])
        colour = page.theme.pale(colours.alarm, 0.35 if crowd or page.theme.printed else 0.75)
        plot.add(Segments(fit.pairs, feet, colour, 0.8 if crowd else 1.5))
        page.legend(Key("residual", colour, "line"))
    if crowd:
        plot.add(dots, layer="pairs")
    if fit is not None and page.shows("model"):
        if fit.other is not None:
            plot.add(Curve(*fit.other.between(*ends), colours.ink, 2.5))
        plot.add(Curve(*fit.curve.between(*ends), colours.accent, 3))
        page.legend(Key(f"h: {average_name(fit.loss, fit.rule)}", colours.accent, "line"))
        if fit.other is not None:
            page.legend(Key(average_name(OTHER[fit.loss], fit.rule), colours.ink, "line"))
        plot.add(Series("pairs", *fit.pairs.T), Series("h(x)", fit.pairs[:, 0], fit.answers))
    if not crowd:
        plot.add(dots, layer="pairs")
    return fit
