"""The data's own plane, with one query and its neighbours in all d dimensions."""

from typing import NamedTuple

import numpy as np

from knngui.model.curse.dimensions import around, whole
from knngui.model.curse.padded_error import PaddedTrial, Trial, probe_sweep
from knngui.model.knn.rule import Rule
from knngui.model.knn.working import Working
from knngui.scene.base import put
from knngui.scene.curse import CurseSettings
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import class_dots
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.common.probe import MOST_SPOKES, draw_query
from knngui.ui.panels.common.votes import score
from knngui.ui.panels.curse import common, sweeps
from knngui.ui.panels.curse.experiment import Experiment
from knngui.ui.plot.gesture import Pointer
from knngui.ui.plot.marks import Segments, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import Page, Plot

CANVAS = "canvas"


class Probe(NamedTuple):
    """The vote on the query `at` among the trial's points, in one dimension or two."""

    trial: Trial
    at: tuple[float, float]
    workings: dict[int, Working]


def _probe(data: PaddedTrial, at: tuple[float, float], rule: Rule, dimensions: list[int]) -> Probe:
    return Probe(data.trial, at, dict(probe_sweep(data, np.array(at), rule, dimensions)))


def draw_plane(
    page: Page, settings: CurseSettings, experiment: Experiment, data: PaddedTrial | None
) -> str | None:
    """The points, the query and its neighbours. Returns their vote, in words."""
    box, at, d = experiment.box, settings.query, max(settings.d, 2)
    if at is None or not (box.left <= at[0] <= box.right and box.bottom <= at[1] <= box.top):
        at = experiment.home
    trial, title = experiment.trial, "The first two coordinates"
    unit = None if experiment.lopsided else (1.0, 1.0)
    plot = page.plane(CANVAS, box, experiment.axes, common.PICTURE, title, unit)

    def move(scene: Scene, pointer: Pointer) -> Scene:
        x, y = np.clip(pointer.at, box[::2], box[1::2]).tolist()
        return put(scene, "curse.query", (x, y))

    plot.on_press, plot.handles = click_or_drag("Move the query", move), [at]
    size = dot_size(len(trial.points))
    dots = class_dots(page.theme, experiment.classes, trial.points, trial.labels, size, opacity=0.4)
    plot.add(dots, layer="points")
    vote = None
    if data is not None:
        dimensions = sorted(set(around(d)[:2]))
        probe = page.ask("curse probe", _probe, data, at, settings.rule, dimensions)
        if probe is not None and probe.trial is trial:
            if whole(d) not in probe.workings:  # It trails a drag of d.
                d = max(probe.workings)
            _draw_neighbours(plot, experiment, probe, common.eased(d))
            vote = _draw_vote(plot, experiment, probe.workings[whole(d)])
    draw_query(plot, at)
    return vote


def _draw_neighbours(plot: Plot, experiment: Experiment, probe: Probe, d: float) -> None:
    theme, trial, classes = plot.page.theme, experiment.trial, experiment.classes
    below, above, way = sweeps.pair(probe.workings, d)
    before, after = below.index, above.index
    stays, stayed = np.isin(before, after), np.isin(after, before)
    groups = (before[~stays], 1 - way), (after[~stayed], way), (before[stays], 1.0)
    few = len(before) <= MOST_SPOKES
    for found, opacity in groups:
        ends, width = trial.points[found], 1.6 if few else 0.8
        spokes = Segments(probe.at, ends, theme.colours.ink, width, opacity=0.8 * opacity)
        plot.add(spokes, layer="neighbours")
    for found, opacity in groups:
        xy, labels, size = trial.points[found], trial.labels[found], 1.15 if few else 0.8
        plot.add(class_dots(theme, classes, xy, labels, size, opacity=opacity), layer="neighbours")


def _draw_vote(plot: Plot, experiment: Experiment, working: Working) -> str:
    tie = f", then {score(working, working.rounds[-1])}" if len(working.rounds) > 1 else ""
    vote = f"{score(working)}{tie}: {experiment.classes[working.answer].name}"
    corner = plot.frame.box.left, plot.frame.box.top
    words = Text(corner, f"Vote {vote}", bold=True, anchor=(0, 0), offset=(8, 5), backed=True)
    plot.add(words, layer="neighbours")
    return vote
