"""Draw the view Playground: the plane, and the tables and the curve that stand beside it.

The student sees points and k-NN's coloured regions, which follow every edit. This teaches how the
*rule* (k, the weights and the exponent p of the distance) shapes a classifier. The *probe* is the
place whose neighbours and vote are shown.

Compare shows two planes: one for the *live* rule, which the controls change, and one for a fixed,
*pinned* copy. That copy is `playground.rival`, which is None while Compare is off.
"""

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
from knngui.ui.panels.playground.table import points_table_of
from knngui.ui.panels.playground.votes import draw_probe_tables, draw_shares, draw_vote_card
from knngui.ui.panels.view import Contents
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks import Hatch, Key
from knngui.ui.plot.marks.pixels import ink_width
from knngui.ui.plot.page import LOWER_SIDE, MAIN, SIDE, UPPER_SIDE, Area, Page, Plot
from knngui.ui.theme.numbers import number
from knngui.workers.errors import ErrorsAtK

CANVAS = "canvas"
_VOTE_CARD_HEIGHT = HEIGHT + 14
"""The pixels for the bar of votes, with some room around it."""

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
    """Compute the regions of both rules, and where they differ.

    One job does both, so that the stripes always belong to the pictures under them. `line` is the
    boundary's width, or None for none. A `step` above 1 gives a quick draft from fewer pixels.
    """
    first, second = side_by_side(
        partial(regions_of, task, live, grid, line, shaded, step),
        partial(regions_of, task, pinned, grid, line, shaded, step),
    )
    return Comparison(first, second, first.labels != second.labels)


def draw(scene: Scene, page: Page) -> None:
    """Draw the headline and the legend, and then one plane or the two of Compare."""
    playground = scene.playground
    errors = headline_errors(page, playground)
    page.publish("n", f"{len(playground.points):,}")
    _show_rule(page, playground)
    # If the two axes were picked from a wider table to suit these points, a note warns of that.
    page.note(why_optimistic(playground.picked_from))
    page.legend(*class_keys(page, playground, errors))
    if playground.layers.shading:
        page.legend(*shading_keys(page.theme))
    if playground.rival is None:
        _draw_alone(scene, page, errors)
    else:
        _draw_pair(scene, page, errors, playground.rival)


def _show_rule(page: Page, playground: Playground) -> None:
    """Put k, p and any unequal weights in the headline, since an export has no controls to say so.

    Compare has them over its pictures, so there they are only published for a lesson's captions.
    """
    rule = playground.rule
    is_alone = playground.rival is None
    for name, label, text, in_headline in (
        ("k", "Neighbours k", f"{rule.k:,}", is_alone),
        ("p", "Metric p", p_text(rule.p), is_alone),
        ("weights", "Weights", WEIGHT_TEXTS[rule.weights], is_alone and rule.power != 0),
    ):
        if in_headline:
            page.headline(name, label, text)
        else:
            page.publish(name, text)


def _draw_alone(scene: Scene, page: Page, errors: ErrorsAtK | None) -> None:
    """Draw one plane, and beside it the table, the neighbours or the error curve if they are on.

    `errors` tells which points are answered wrongly when they may not vote on themselves. It is
    None until it is computed.
    """
    playground = scene.playground
    layers = scene.playground.layers
    lists_neighbours = layers.probe and layers.neighbours
    if playground.table:
        right_edge = _table_edge(page, playground)
    elif lists_neighbours or layers.curve:
        right_edge = MAIN.right
    else:
        right_edge = 1
    plot = plane(page, playground, CANVAS, Area(right=right_edge))
    page.note(rule_note(playground.rule))
    _explain_rings(plot, playground)
    fill = layers.regions
    line = layers.boundary
    shaded = layers.shading
    rule = playground.rule
    classes = playground.classes
    draw_regions(plot, playground.plane, rule, classes, fill, line, shaded, region_grid(plot))
    probe = draw_points(plot, playground, rule, place(scene, plot, errors), errors)
    if playground.table:
        _draw_beside_table(scene, page, probe)
    elif lists_neighbours:
        draw_probe_tables(page, playground, probe, UPPER_SIDE if layers.curve else SIDE)
    else:
        draw_shares(plot, playground, probe)
    if layers.curve and not playground.table:
        draw_error_curve(page, scene, LOWER_SIDE if lists_neighbours else SIDE)
    _publish_probe(page, playground, probe)
    page.caption(captions.alone(page, playground, probe, errors))


def _explain_rings(plot: Plot, playground: Playground) -> None:
    """Say in the legend what the rings mean, if mistakes are ringed."""
    if playground.layers.mistakes:
        plot.legend(Key("wrong if left out", plot.page.theme.colours.alarm, hollow=True))
        if folds := playground.folds_in_use:
            plot.note(f"The points are left out in {folds} folds.")


def _table_edge(page: Page, playground: Playground) -> float:
    """Return where the table of points begins, as a share of the page's width.

    The table is narrower, and leaves the picture more room, if its names and votes are short.
    """
    # Votes are short if they are not weighted, which is when `power` is 0.
    short = all(len(style.name) <= 2 for style in playground.classes) and not playground.rule.power
    width = NARROW if short and len(playground.points) <= FEW else WIDTH
    if playground.folds_in_use:
        width += FOLD_WIDTH
    return table_edge(page, width)


def _draw_beside_table(scene: Scene, page: Page, probe: Probe | None) -> None:
    """Draw the column beside the plane. From the top: the vote, the table and the error curve."""
    playground = scene.playground
    layers = scene.playground.layers
    side = Area(_table_edge(page, playground))
    top = 0.0
    bottom = 0.64 if layers.curve else 1.0
    if layers.probe and playground.rival is None:
        top = page.share_of_height(_VOTE_CARD_HEIGHT)
        draw_vote_card(page, playground, probe, side._replace(bottom=top))
    points_table = points_table_of(page, playground, probe)
    draw_table(page, points_table, side._replace(top=top, bottom=bottom))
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
    """Draw Compare: the live rule on the left, the pinned on the right, and one probe on both."""
    playground = scene.playground
    layers = scene.playground.layers
    live = scene.playground.rule
    if playground.table:
        plane_width = _table_edge(page, playground) / 2
    else:
        plane_width = 0.35 if layers.curve else 0.5
    left = plane(page, playground, CANVAS, Area(right=plane_width), f"Live: {_setting(live)}")
    beside = Area(left=plane_width, right=2 * plane_width)
    right = plane(page, playground, "pinned_canvas", beside, f"Pinned: {_setting(pinned)}")
    _explain_rings(left, playground)
    left.note(f"The stripes show where it differs from {_setting(pinned)}.")
    right.note(f"The stripes show where it differs from {_setting(live)}.")
    share = _draw_compared_regions(left, right, playground, pinned)
    page.legend(Key("they disagree", page.theme.colours.alarm, "hatch"))
    probe_place = place(scene, left, errors) or place(scene, right, None)
    probes = (
        draw_points(left, playground, live, probe_place, errors),
        draw_points(right, playground, pinned, probe_place, None),
    )
    for plot, probe in zip((left, right), probes, strict=True):
        draw_shares(plot, playground, probe)
    if playground.table:
        _draw_beside_table(scene, page, probes[0])
    elif layers.curve:
        draw_error_curve(page, scene, Area(left=2 * plane_width, top=0.15, bottom=0.85))
    _publish_probe(page, playground, probes[0])
    page.caption(captions.compared(page, playground, share, probes))


def _draw_compared_regions(
    left: Plot, right: Plot, playground: Playground, pinned: Rule
) -> float | None:
    """Draw both rules' regions, with stripes where they differ.

    Return the share of the area that is striped, or None while that is not known exactly.
    """
    if len(playground.points) == 0:
        return None
    page = left.page
    layers = playground.layers
    line = ink_width(page.theme, page.ratio) if layers.boundary else None
    request = playground.plane, playground.rule, pinned, region_grid(left), line, layers.shading
    both = page.ask("compared regions", comparison, *request, pace=PICTURE)
    if both is None:
        return None
    stripes = Hatch(both.live.grid, both.differs, page.theme.colours.alarm)
    for plot, regions in ((left, both.live), (right, both.pinned)):
        add_regions(plot, regions, playground.classes, layers.regions)
        plot.add(stripes, layer="disagreement")
    if both.live.grid.step != 1:  # A draft would give only an estimate.
        return None
    return float(np.count_nonzero(both.differs) / both.differs.size)


def _setting(rule: Rule) -> str:
    """Return a rule as short text, such as "k = 3, p = 2"."""
    weights = f", {WEIGHT_TEXTS[rule.weights]}" if rule.power else ""
    return f"k = {rule.k}, p = {p_text(rule.p)}{weights}"
