"""The main picture of the view "k-NN fails": the data, and one query's neighbours.

The data have two real coordinates, and the other d − 2 are added: either random noise, or values
that bend the plane into a sheet. The picture shows the plane or the sheet, but the neighbours
are found in all d dimensions. So with noise, the student sees lines to "neighbours" that are far
away in the plane.
"""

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
    """The votes on the query `at` among the task's points, by dimension.

    It holds the present d, or during the animation the two simulated dimensions around it.
    """

    task: Task
    at: tuple[float, float]
    votes: dict[int, QueryVotes]


def _probe(
    data: PaddedTask, at: tuple[float, float], rule: Rule, dimensions: list[int]
) -> VotesOverD:
    """Find the query's neighbours and their vote in each of the `dimensions`."""
    return VotesOverD(data.task, at, dict(probe_sweep(data, np.array(at), rule, dimensions)))


class DataPicture(NamedTuple):
    """A plot of the data, with the functions between the data's plane and the plot.

    `seen` takes places (..., 2) of the plane to the plot, and `place` takes one point of the plot
    back. On a flat picture, both change nothing.
    """

    plot: Plot
    seen: Callable[[Floats], Floats] = np.asarray
    place: Callable[[tuple[float, float]], Floats] = np.asarray


def _picture(page: Page, settings: CurseSettings, experiment: Experiment, d: float) -> DataPicture:
    """Add the plot, still without points: the data's own plane, or else the curved sheet."""
    # (1.0, 1.0) gives both axes the same scale. That would squash `lopsided` data flat, so they
    # get None, which stretches them to fill the plot.
    unit = None if experiment.lopsided else (1.0, 1.0)
    whole_d = whole(d)
    if settings.extra == "noise":
        title = "The data's own 2 coordinates"
        if whole_d > 2:
            title += f", of {whole_d:,}"
        left, right, bottom, top = experiment.box
        box = Box(left, right, bottom, top + _VOTE_ROOM * (top - bottom))
        return DataPicture(page.plane(CANVAS, box, experiment.axes, common.PICTURE, title, unit))
    padding = Padding(surface=True, spread=settings.spread, seed=settings.seed)
    wave = padding.first_wave(experiment.task.points)
    bend = min(common.eased(d) - 2, 1)  # The sheet is flat at d = 2, and fully bent from d = 3.
    sheet = CurvedSheet(experiment.box, wave, bend)
    title = (
        f"A curved sheet, in 3 of its {whole_d:,} coordinates" if whole_d > 3 else _SHEETS[whole_d]
    )
    plot = page.plane(
        CANVAS, sheet.view(), titles=None, area=common.PICTURE, title=title, unit=unit
    )
    plot.add(*sheet.axes(page.theme, experiment.axes), *sheet.surface(page.theme), layer="sheet")
    return DataPicture(plot, sheet.seen, sheet.place)


def draw_data(
    page: Page, settings: CurseSettings, experiment: Experiment, data: PaddedTask | None
) -> None:
    """Draw the points, the query, its neighbours and their vote.

    `data` holds the points with all their coordinates, and is None until they are computed.
    """
    box = experiment.box
    task = experiment.task
    d = max(settings.d, 2)
    at = _query_place(settings, experiment)
    plot, seen, place = _picture(page, settings, experiment, d)
    if d > 2:  # Warn that a flat picture cannot show the true distances between the points.
        plot.note(common.FLATTENED)

    def move(scene: Scene, pointer: Pointer) -> Scene:
        """Put the query under the pointer, but keep it in the data's box."""
        x, y = np.clip(place(pointer.at), (box.left, box.bottom), (box.right, box.top)).tolist()
        return put(scene, "curse.query", (x, y))

    query = tuple(seen(np.array(at)))
    plot.on_press = click_or_drag("Move the query", move)
    plot.handles = [query]
    xy = seen(task.points)
    size = 0.85 * dot_size(len(task.points))
    opacity = 0.4 if settings.extra == "noise" else 0.8
    dots = class_dots(page.theme, experiment.classes, xy, task.targets, size, opacity=opacity)
    plot.add(dots, layer="points")
    page.publish("vote", None)
    page.publish("wins", None)
    if data is not None:
        below, above, _ = around(d)
        probe = page.ask("curse probe", _probe, data, at, settings.rule, sorted({below, above}))
        # The result comes from the background, and may still be for earlier data.
        if probe is not None and probe.task is task:
            if whole(d) not in probe.votes:  # In a drag of d, the votes may be for an earlier d.
                d = max(probe.votes)
            start = seen(np.array(probe.at))
            _draw_neighbours(plot, experiment, probe, start, xy, common.eased(d))
            _draw_vote(plot, experiment, probe.votes[whole(d)], whole(d))
    draw_query(plot, query)


def _query_place(settings: CurseSettings, experiment: Experiment) -> tuple[float, float]:
    """Return where the user put the query, if that is among the data, or else where it starts."""
    if settings.query is not None:
        x, y = settings.query
        box = experiment.box
        if box.left <= x <= box.right and box.bottom <= y <= box.top:
            return settings.query
    return experiment.home


def _draw_neighbours(
    plot: Plot, experiment: Experiment, probe: VotesOverD, start: Floats, xy: Floats, d: float
) -> None:
    """Draw lines from the query, seen at `start`, to its neighbours among the points at `xy`.

    Between two dimensions, the old neighbours fade out and the new ones fade in.
    """
    theme = plot.page.theme
    labels = experiment.task.targets
    classes = experiment.classes
    below, above, progress = sweeps.pair(probe.votes, d)
    # The neighbours' indices at the two dimensions. The noise is tried many times, and `typical` is
    # a try with an ordinary result.
    before, after = below.typical.index, above.typical.index
    stays = np.isin(before, after)
    is_new = ~np.isin(after, before)
    # Each group has its rows and its opacity.
    groups = (before[~stays], 1 - progress), (after[is_new], progress), (before[stays], 1.0)
    few = len(before) <= MOST_SPOKES
    width = 2.2 if few else 0.8
    size = 1.15 if few else 0.8
    for rows, opacity in groups:
        spokes = Segments(start, xy[rows], theme.colours.accent, width, opacity=opacity)
        plot.add(spokes, layer="neighbours")
    for rows, opacity in groups:
        dots = class_dots(theme, classes, xy[rows], labels[rows], size, opacity=opacity)
        plot.add(dots, layer="neighbours")


def _draw_vote(plot: Plot, experiment: Experiment, votes: QueryVotes, d: int) -> None:
    """Write the vote in the corner. With noise, say too how often the answer at d = 2 wins.

    `votes.draws` counts the tries with new noise. `votes.favourite` is the answer at d = 2, and
    `votes.wins` counts the tries that still give it.
    """
    working = votes.typical
    classes = experiment.classes
    draws = votes.draws
    # After a tie the votes are counted again with a smaller k. Each count is a round.
    tie = f", then {score(working, working.rounds[-1])}" if len(working.rounds) > 1 else ""
    vote = f"{score(working)}{tie}: {classes[working.answer].name}"
    plot.page.publish("vote", vote)
    plot.page.publish("wins", f"{votes.wins} of {draws}")
    words = f"Vote {vote}"
    # At d = 2 there is no noise yet, so the tries cannot differ.
    if draws > 1 and d > 2:
        words = (
            f"This vote: {score(working)}\nIn {draws} tries with new noise, "
            f"{classes[votes.favourite].name} wins {votes.wins}"
        )
    corner = plot.frame.box.left, plot.frame.box.top
    text = Text(corner, words, bold=True, anchor=(0, 0), offset=(8, 5), backed=True)
    plot.add(text, layer="neighbours")
