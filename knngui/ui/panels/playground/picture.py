"""Draws the playground: the plane, the pinned one of Compare, and what stands beside them."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools
from knngui.model.threads import side_by_side
from knngui.scene.examples import EXAMPLES
from knngui.scene.knn import Knn
from knngui.scene.playground import Playground
from knngui.scene.points import bounds
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import EAGER
from knngui.ui.panels.common.classes import class_dots, class_key
from knngui.ui.panels.common.metric import WEIGHT_TEXTS, p_text
from knngui.ui.panels.common.pictures import Regions, grids_in_turn, regions_of
from knngui.ui.panels.common.probe import Probe, draw_probe, probe_place
from knngui.ui.panels.common.regions import add_regions, draw_regions, shading_keys
from knngui.ui.panels.playground import captions, tools
from knngui.ui.panels.playground.errors import Errors, draw_error_curve, headline_errors
from knngui.ui.panels.playground.votes import draw_probe_tables, draw_shares
from knngui.ui.panels.view import Contents
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks import Dots, Hatch, Hint, Key, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.marks.markers import RADIUS
from knngui.ui.plot.marks.pixels import ink_width
from knngui.ui.plot.page import HINTS, LOWER_SIDE, MAIN, SIDE, UPPER_SIDE, WHOLE, Area, Page, Plot

CANVAS = "canvas"

CONTENTS = Contents(
    plots={
        "canvas": "Playground canvas",
        "pinned_canvas": "Pinned canvas",
        "probe_card": "Probe",
        "neighbours_card": "Neighbours",
        "vote_card": "Vote",
        "loss_chart": "Loss over k",
    },
    layers={
        "regions": "Regions",
        "mistakes": "Rings on mistakes",
        "probe": "Probe",
        "curve": "Error curves",
    },
    headlines={
        "leave_one_out_error": "Leave-one-out error",
        "training_error": "Training error",
        "k": "k",
        "p": "p",
        "weights": "Weights",
        "disagreement": "Area of disagreement",
    },
    published={"n": "Number of points", "answer": "Answer at the probe"},
)


class Comparison(NamedTuple):
    """Two classifiers' regions on one grid, and where they differ."""

    live: Regions
    pinned: Regions
    differs: Bools


def comparison(
    live: Knn, pinned: Knn, grid: Grid, line: float | None, shaded: bool
) -> Iterator[Comparison]:
    """Both at once, so that the stripes always belong to the pictures under them."""
    for pixels, width in grids_in_turn(grid, line, shaded, live, pinned):
        first, second = side_by_side(
            partial(regions_of, live, pixels, width, shaded),
            partial(regions_of, pinned, pixels, width, shaded),
        )
        yield Comparison(first, second, first.labels != second.labels)


def draw(scene: Scene, page: Page) -> None:
    playground = scene.playground
    errors = headline_errors(page, playground)
    page.publish("n", f"{len(playground.points):,}")
    # An exported picture has no controls to tell the rule. Compare has it over its pictures.
    for name, label, text in (
        ("k", "Neighbours k", f"{playground.k:,}"),
        ("p", "Metric p", p_text(playground.p)),
        ("weights", "Weights", WEIGHT_TEXTS[playground.weights]),
    ):
        if playground.rival is None and (name != "weights" or playground.rule.power):
            page.headline(name, label, text)
        else:
            page.publish(name, text)
    page.legend(*(class_key(page.theme, style) for style in playground.classes))
    if playground.layers.shading:
        page.legend(*shading_keys(page.theme))
    if playground.layers.mistakes:
        page.legend(Key("wrong if left out", page.theme.colours.alarm, hollow=True))
    if playground.rival is None:
        _draw_alone(scene, page, errors)
    else:
        pinned = playground.knn._replace(rule=playground.rival.rule)
        _draw_pair(scene, page, errors, pinned)


def _draw_alone(scene: Scene, page: Page, errors: Errors | None) -> None:
    playground, layers = scene.playground, scene.playground.layers
    listed = layers.probe and layers.neighbours
    plot = _plane(page, playground, CANVAS, MAIN if listed or layers.curve else WHOLE)
    draw_regions(
        plot, playground.knn, playground.classes, layers.regions, layers.boundary, layers.shading
    )
    probe = _draw_points(plot, scene, playground.knn, _query(scene, plot), errors)
    if listed:
        draw_probe_tables(page, playground, probe, UPPER_SIDE if layers.curve else SIDE)
    else:
        draw_shares(plot, playground, probe)
    if layers.curve:
        draw_error_curve(page, scene, LOWER_SIDE if listed else SIDE)
    page.publish("answer", playground.classes[probe.working.answer].name if probe else "–")
    page.caption(captions.alone(page, playground, probe))


def _draw_pair(scene: Scene, page: Page, errors: Errors | None, pinned: Knn) -> None:
    playground, layers, live = scene.playground, scene.playground.layers, scene.playground.knn
    half = 0.35 if layers.curve else 0.5
    left = _plane(page, playground, CANVAS, Area(right=half), f"Live: {_setting(live)}")
    beside = Area(left=half, right=2 * half)
    right = _plane(page, playground, "pinned_canvas", beside, f"Pinned: {_setting(pinned)}")
    share = None
    if len(playground.points):
        line = ink_width(page.theme, page.ratio) if layers.boundary else None
        both = page.ask(
            "compared regions",
            comparison,
            live,
            pinned,
            left.frame.grid,
            line,
            layers.shading,
            pace=EAGER,
        )
        if both is not None:
            share = np.count_nonzero(both.differs) / both.differs.size
            stripes = Hatch(both.live.grid, both.differs, page.theme.colours.alarm)
            for plot, regions in ((left, both.live), (right, both.pinned)):
                add_regions(plot, regions, playground.classes, layers.regions)
                plot.add(stripes, layer="disagreement")
    page.legend(Key("they disagree", page.theme.colours.alarm, "hatch"))
    at = _query(scene, left) or _query(scene, right)
    probes = (
        _draw_points(left, scene, live, at, errors),
        _draw_points(right, scene, pinned, at, None),
    )
    for plot, probe in zip((left, right), probes, strict=True):
        draw_shares(plot, playground, probe)
    if layers.curve:
        draw_error_curve(page, scene, Area(left=2 * half, top=0.15, bottom=0.85))
    page.caption(captions.compared(page, playground, share, probes))


def _setting(knn: Knn) -> str:
    rule = knn.rule
    weights = f", {WEIGHT_TEXTS[rule.weights]}" if rule.power else ""
    return f"k = {rule.k}, p = {p_text(rule.p)}{weights}"


def _plane(page: Page, playground: Playground, id: str, area: Area, title: str = "") -> Plot:
    plot = page.plane(id, playground.camera, playground.axes, area, title, playground.unit)
    plot.camera, plot.home = "playground.camera", lambda: bounds(playground.points.xy)
    if playground.tool != "pan":
        plot.on_press, plot.handles = tools.press, playground.points.xy
    return plot


def _query(scene: Scene, plot: Plot) -> tuple[float, float] | None:
    """The probe's place. It keeps out of the way of a brush, and of a point that is being moved."""
    playground = scene.playground
    at = probe_place(plot, scene, "playground.probe")
    if at is None or not playground.layers.probe:
        return None
    if playground.probe is None:
        if playground.tool in tools.BRUSHES:
            return None
        if (selected := playground.selection()) is not None:
            cursor, point = plot.frame.to_pixels([at, playground.points.xy[selected]])
            if np.hypot(*(cursor - point)) <= plot.page.theme.px(12):
                return None
    return at


def _draw_points(
    plot: Plot, scene: Scene, knn: Knn, at: tuple[float, float] | None, errors: Errors | None
) -> Probe | None:
    playground, theme = scene.playground, plot.page.theme
    points, size = playground.points, dot_size(len(playground.points))
    if len(points) == 0:
        plot.add(Hint("Click to place a point.\nThe keys 1, 2, 3 … choose its class."))
    if playground.layers.mistakes and errors is not None and len(errors.wrong) == len(points):
        rings = Dots(points.xy[errors.wrong], theme.colours.alarm, size=1.9 * size, hollow=True)
        plot.add(rings, layer="mistakes")
    plot.add(class_dots(theme, playground.classes, points.xy, points.labels, size))
    probe = draw_probe(plot, knn, playground.classes, at, size)
    if (selected := playground.selection()) is not None and plot.page.shows(HINTS):
        one = slice(selected, selected + 1)
        plot.add(class_dots(theme, playground.classes, points.xy[one], points.labels[one]))
        plot.add(Dots(points.xy[one], theme.colours.ink, size=1.75, hollow=True, opacity=0.55))
    if playground.tool in tools.BRUSHES and plot.cursor:
        brush = tools.BRUSHES[playground.tool] * theme.scale / theme.stroke(RADIUS)
        plot.add(Dots([plot.cursor], theme.colours.accent, size=brush, hollow=True))
    if playground.recipe and (credit := EXAMPLES[playground.recipe.example].credit):
        corner = plot.frame.box.right, plot.frame.box.bottom
        plot.add(Text(corner, credit, theme.colours.muted, 11, anchor=(1, 1), offset=(-4, -2)))
    return probe
