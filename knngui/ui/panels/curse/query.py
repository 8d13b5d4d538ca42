"""The data, on their own plane or on the sheet, and one query's neighbours in all d dimensions."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.curse.dimensions import around, whole
from knngui.model.curse.padded_error import PaddedTask, QueryVotes, probe_sweep
from knngui.model.curse.padding import Padding
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.scene.base import Box, put
from knngui.scene.curse import CurseSettings
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import class_dots
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.common.probe import MOST_SPOKES, draw_query
from knngui.ui.panels.common.votes import score
from knngui.ui.panels.curse import common, sweeps
from knngui.ui.panels.curse.curved_sheet import CurvedSheet
from knngui.ui.panels.curse.experiment import Experiment
from knngui.ui.plot.gesture import Pointer
from knngui.ui.plot.marks import Segments, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import Page, Plot

CANVAS = "canvas"
_VOTE_ROOM = 0.14
"""The share of the data's height that is kept free above them, for the vote."""
_SHEETS = {2: "A flat sheet, in 2 coordinates", 3: "A curved sheet, in 3 coordinates"}


class VotesOverD(NamedTuple):
    """The votes on the query `at` among the task's points, in one dimension or two."""

    task: Task
    at: tuple[float, float]
    votes: dict[int, QueryVotes]


def _probe(
    data: PaddedTask, at: tuple[float, float], rule: Rule, dimensions: list[int]
) -> VotesOverD:
    return VotesOverD(data.task, at, dict(probe_sweep(data, np.array(at), rule, dimensions)))


class DataPicture(NamedTuple):
    """A plot, where places (..., 2) of the data's plane are `seen` on it, and the way back."""

    plot: Plot
    seen: Callable[[Floats], Floats] = np.asarray
    place: Callable[[tuple[float, float]], Floats] = np.asarray


def _picture(page: Page, settings: CurseSettings, experiment: Experiment, d: float) -> DataPicture:
    unit, now = None if experiment.lopsided else (1.0, 1.0), whole(d)
    if settings.extra == "noise":
        title = "The data's own 2 coordinates" + (f", of {now:,}" if now > 2 else "")
        left, right, bottom, top = experiment.box
        box = Box(left, right, bottom, top + _VOTE_ROOM * (top - bottom))
        return DataPicture(page.plane(CANVAS, box, experiment.axes, common.PICTURE, title, unit))
    wave = Padding(True, settings.spread, settings.seed).first_wave(experiment.task.points)
    sheet = CurvedSheet(experiment.box, wave, min(common.eased(d) - 2, 1))
    title = f"A curved sheet, in 3 of its {now:,} coordinates" if now > 3 else _SHEETS[now]
    plot = page.plane(CANVAS, sheet.view(), None, common.PICTURE, title, unit)
    plot.add(*sheet.axes(page.theme, experiment.axes), *sheet.surface(page.theme), layer="sheet")
    return DataPicture(plot, sheet.seen, sheet.place)


def draw_data(
    page: Page, settings: CurseSettings, experiment: Experiment, data: PaddedTask | None
) -> None:
    """The points, the query, its neighbours and their vote."""
    box, at, d = experiment.box, settings.query, max(settings.d, 2)
    if at is None or not (box.left <= at[0] <= box.right and box.bottom <= at[1] <= box.top):
        at = experiment.home
    task, (plot, seen, place) = experiment.task, _picture(page, settings, experiment, d)
    if d > 2:
        plot.note(common.FLATTENED)

    def move(scene: Scene, pointer: Pointer) -> Scene:
        x, y = np.clip(place(pointer.at), box[::2], box[1::2]).tolist()
        return put(scene, "curse.query", (x, y))

    query = tuple(seen(np.array(at)))
    plot.on_press, plot.handles = click_or_drag("Move the query", move), [query]
    xy, size = seen(task.points), 0.85 * dot_size(len(task.points))
    opacity = 0.4 if settings.extra == "noise" else 0.8
    dots = class_dots(page.theme, experiment.classes, xy, task.targets, size, opacity=opacity)
    plot.add(dots, layer="points")
    page.publish("vote", None)
    page.publish("wins", None)
    if data is not None:
        dimensions = sorted(set(around(d)[:2]))
        probe = page.ask("curse probe", _probe, data, at, settings.rule, dimensions)
        if probe is not None and probe.task is task:
            if whole(d) not in probe.votes:  # It trails a drag of d.
                d = max(probe.votes)
            start = seen(np.array(probe.at))
            _draw_neighbours(plot, experiment, probe, start, xy, common.eased(d))
            _draw_vote(plot, experiment, probe.votes[whole(d)], whole(d))
    draw_query(plot, query)


def _draw_neighbours(
    plot: Plot, experiment: Experiment, probe: VotesOverD, start: Floats, xy: Floats, d: float
) -> None:
    """The query is seen at `start`, and the points at `xy`."""
    theme, labels, classes = plot.page.theme, experiment.task.targets, experiment.classes
    below, above, way = sweeps.pair(probe.votes, d)
    before, after = below.typical.index, above.typical.index
    stays, stayed = np.isin(before, after), np.isin(after, before)
    groups = (before[~stays], 1 - way), (after[~stayed], way), (before[stays], 1.0)
    few = len(before) <= MOST_SPOKES
    width, size = (2.2, 1.15) if few else (0.8, 0.8)
    for found, opacity in groups:
        spokes = Segments(start, xy[found], theme.colours.accent, width, opacity=opacity)
        plot.add(spokes, layer="neighbours")
    for found, opacity in groups:
        dots = class_dots(theme, classes, xy[found], labels[found], size, opacity=opacity)
        plot.add(dots, layer="neighbours")


def _draw_vote(plot: Plot, experiment: Experiment, votes: QueryVotes, d: int) -> None:
    working, classes, draws = votes.typical, experiment.classes, votes.draws
    tie = f", then {score(working, working.rounds[-1])}" if len(working.rounds) > 1 else ""
    vote = f"{score(working)}{tie}: {classes[working.answer].name}"
    plot.page.publish("vote", vote)
    plot.page.publish("wins", f"{votes.wins} of {draws}")
    words = f"Vote {vote}"
    if draws > 1 and d > 2:
        words = (
            f"This vote: {score(working)}\nIn {draws} tries with new noise, "
            f"{classes[votes.favourite].name} wins {votes.wins}"
        )
    corner = plot.frame.box.left, plot.frame.box.top
    text = Text(corner, words, bold=True, anchor=(0, 0), offset=(8, 5), backed=True)
    plot.add(text, layer="neighbours")
