"""Draws the playground: the plane, the pinned one of Compare, and what stands beside them."""

from functools import partial
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.threads import side_by_side
from knngui.scene.playground import Playground, why_optimistic
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import PICTURE
from knngui.ui.panels.common.metric import WEIGHT_TEXTS, p_text, rule_note
from knngui.ui.panels.common.pictures import Regions, regions_of
from knngui.ui.panels.common.probe import Probe
from knngui.ui.panels.common.regions import add_regions, draw_regions, shading_keys
from knngui.ui.panels.common.share_bar import HEIGHT
from knngui.ui.panels.common.table import FEW, FOLD_WIDTH, NARROW, WIDTH, draw_table, table_edge
from knngui.ui.panels.playground import captions
from knngui.ui.panels.playground.errors import class_keys, draw_error_curve, headline_errors
from knngui.ui.panels.playground.overlays import region_grid
from knngui.ui.panels.playground.plane import draw_points, place, plane
from knngui.ui.panels.playground.table import sheet_of
from knngui.ui.panels.playground.votes import draw_probe_tables, draw_shares, draw_vote_card
from knngui.ui.panels.view import Contents
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks import Hatch, Key
from knngui.ui.plot.marks.pixels import ink_width
from knngui.ui.plot.page import LOWER_SIDE, MAIN, SIDE, UPPER_SIDE, Area, Page, Plot
from knngui.ui.theme.numbers import number
from knngui.workers.errors import ErrorsAtK

CANVAS = "canvas"

CONTENTS = Contents(
    plots={
        "canvas": "Playground canvas",
        "pinned_canvas": "Pinned canvas",
        "probe_card": "Probe",
        "neighbours_card": "Neighbours",
        "vote_card": "Vote",
        "table_card": "Points",
        "loss_chart": "Loss over k",
    },
    layers={
        "regions": "Regions",
        "mistakes": "Rings on mistakes",
        "probe": "Probe",
        "curve": "Error curves",
        "best_k": "Mark on the best k",
        "voronoi": "Voronoi cells",
    },
    headlines={
        "leave_one_out_error": "Leave-one-out error",
        "training_error": "Training error",
        "k": "k",
        "p": "p",
        "weights": "Weights",
        "disagreement": "Area of disagreement",
    },
    published={
        "n": "Number of points",
        "answer": "Answer at the probe",
        "scaled_query": "The probe as it is measured",
        "best_k": "Best k",
    },
)


class Comparison(NamedTuple):
    """Two classifiers' regions on one grid, and where they differ."""

    live: Regions
    pinned: Regions
    differs: Bools


def comparison(
    task: Task,
    live: Rule,
    pinned: Rule,
    grid: Grid,
    line: float | None,
    shaded: bool,
    step: int = 1,
) -> Comparison:
    """Both at once, so that the stripes always belong to the pictures under them."""
    first, second = side_by_side(
        partial(regions_of, task, live, grid, line, shaded, step),
        partial(regions_of, task, pinned, grid, line, shaded, step),
    )
    return Comparison(first, second, first.labels != second.labels)


def draw(scene: Scene, page: Page) -> None:
    playground = scene.playground
    errors = headline_errors(page, playground)
    page.publish("n", f"{len(playground.points):,}")
    # An exported picture has no controls to tell the rule. Compare has it over its pictures.
    for name, label, text in (
        ("k", "Neighbours k", f"{playground.rule.k:,}"),
        ("p", "Metric p", p_text(playground.rule.p)),
        ("weights", "Weights", WEIGHT_TEXTS[playground.rule.weights]),
    ):
        if playground.rival is None and (name != "weights" or playground.rule.power):
            page.headline(name, label, text)
        else:
            page.publish(name, text)
    page.note(why_optimistic(playground.picked_from))
    page.legend(*class_keys(page, playground, errors))
    if playground.layers.shading:
        page.legend(*shading_keys(page.theme))
    if playground.rival is None:
        _draw_alone(scene, page, errors)
    else:
        _draw_pair(scene, page, errors, playground.rival)


def _draw_alone(scene: Scene, page: Page, errors: ErrorsAtK | None) -> None:
    playground, layers = scene.playground, scene.playground.layers
    listed = layers.probe and layers.neighbours
    edge = (
        _table_edge(page, playground)
        if playground.table
        else MAIN.right
        if listed or layers.curve
        else 1
    )
    plot = plane(page, playground, CANVAS, Area(right=edge))
    page.note(rule_note(playground.rule))
    _explain_rings(plot, playground)
    fill, line, shaded = layers.regions, layers.boundary, layers.shading
    rule, classes = playground.rule, playground.classes
    draw_regions(plot, playground.plane, rule, classes, fill, line, shaded, region_grid(plot))
    probe = draw_points(plot, playground, rule, place(scene, plot, errors), errors)
    if playground.table:
        _draw_beside_table(scene, page, probe)
    elif listed:
        draw_probe_tables(page, playground, probe, UPPER_SIDE if layers.curve else SIDE)
    else:
        draw_shares(plot, playground, probe)
    if layers.curve and not playground.table:
        draw_error_curve(page, scene, LOWER_SIDE if listed else SIDE)
    _publish_probe(page, playground, probe)
    page.caption(captions.alone(page, playground, probe, errors))


def _explain_rings(plot: Plot, playground: Playground) -> None:
    if playground.layers.mistakes:
        plot.legend(Key("wrong if left out", plot.page.theme.colours.alarm, hollow=True))
        if folds := playground.folds_in_use:
            plot.note(f"The points are left out in {folds} folds.")


def _table_edge(page: Page, playground: Playground) -> float:
    """Short names and short votes need less of the picture's room."""
    short = all(len(style.name) <= 2 for style in playground.classes) and not playground.rule.power
    width = NARROW if short and len(playground.points) <= FEW else WIDTH
    return table_edge(page, width + FOLD_WIDTH * bool(playground.folds_in_use))


def _draw_beside_table(scene: Scene, page: Page, probe: Probe | None) -> None:
    """From the top: the vote, the table and the error curve."""
    playground, layers = scene.playground, scene.playground.layers
    side = Area(_table_edge(page, playground))
    top, bottom = 0.0, 0.64 if layers.curve else 1.0
    if layers.probe and playground.rival is None:
        top = page.share_of_height(HEIGHT + 14)
        draw_vote_card(page, playground, probe, side._replace(bottom=top))
    sheet = sheet_of(page, playground, probe)
    draw_table(page, sheet, side._replace(top=top, bottom=bottom))
    if layers.curve:
        draw_error_curve(page, scene, side._replace(top=bottom))


def _publish_probe(page: Page, playground: Playground, probe: Probe | None) -> None:
    """Let captions quote the answer at the probe, and the probe's place after scaling."""
    answer = place = "–"
    if probe:
        working = probe.working
        answer = playground.classes[working.answer].name
        coordinates = [number(x, 3) for x in working.measured(working.query).tolist()]
        place = f"({', '.join(coordinates)})"
    page.publish("answer", answer)
    page.publish("scaled_query", place)


def _draw_pair(scene: Scene, page: Page, errors: ErrorsAtK | None, pinned: Rule) -> None:
    playground, layers, live = scene.playground, scene.playground.layers, scene.playground.rule
    half = _table_edge(page, playground) / 2 if playground.table else 0.35 if layers.curve else 0.5
    left = plane(page, playground, CANVAS, Area(right=half), f"Live: {_setting(live)}")
    beside = Area(left=half, right=2 * half)
    right = plane(page, playground, "pinned_canvas", beside, f"Pinned: {_setting(pinned)}")
    _explain_rings(left, playground)
    left.note(f"The stripes show where it differs from {_setting(pinned)}.")
    right.note(f"The stripes show where it differs from {_setting(live)}.")
    share = None
    if len(playground.points):
        line = ink_width(page.theme, page.ratio) if layers.boundary else None
        both = page.ask(
            "compared regions",
            comparison,
            playground.plane,
            live,
            pinned,
            region_grid(left),
            line,
            layers.shading,
            pace=PICTURE,
        )
        if both is not None:
            if both.live.grid.step == 1:  # A draft would give only an estimate.
                share = np.count_nonzero(both.differs) / both.differs.size
            stripes = Hatch(both.live.grid, both.differs, page.theme.colours.alarm)
            for plot, regions in ((left, both.live), (right, both.pinned)):
                add_regions(plot, regions, playground.classes, layers.regions)
                plot.add(stripes, layer="disagreement")
    page.legend(Key("they disagree", page.theme.colours.alarm, "hatch"))
    at = place(scene, left, errors) or place(scene, right, None)
    probes = (
        draw_points(left, playground, live, at, errors),
        draw_points(right, playground, pinned, at, None),
    )
    for plot, probe in zip((left, right), probes, strict=True):
        draw_shares(plot, playground, probe)
    if playground.table:
        _draw_beside_table(scene, page, probes[0])
    elif layers.curve:
        draw_error_curve(page, scene, Area(left=2 * half, top=0.15, bottom=0.85))
    _publish_probe(page, playground, probes[0])
    page.caption(captions.compared(page, playground, share, probes))


def _setting(rule: Rule) -> str:
    weights = f", {WEIGHT_TEXTS[rule.weights]}" if rule.power else ""
    return f"k = {rule.k}, p = {p_text(rule.p)}{weights}"
