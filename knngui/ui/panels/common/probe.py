"""The probe: one query's neighbours, the ball that holds them, and their vote."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.ball import ball_through
from knngui.model.knn.holding_out import LeftOut, work_out
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.working import Working
from knngui.scene.base import get
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import Classes, class_dots
from knngui.ui.plot.marks import Dots, Mark, Segments, Shape
from knngui.ui.plot.marks.context import Dash
from knngui.ui.plot.page import Plot

PLUS = 5
"""The marker that stands for the query."""
MOST_SPOKES = 30
_THINNEST, _THIN, _THICKEST = 0.6, 1.3, 5.0
"""Widths of spokes: the least, that of equal votes, and that of the heaviest vote."""


class Probe(NamedTuple):
    """The `working` at a place, where its voters lie (v, 2), and the ball that holds them."""

    at: tuple[float, float]
    working: Working
    xy: Floats
    ball: Floats


def probe_at(
    task: Task,
    rule: Rule,
    at: tuple[float, float],
    sight: Floats,
    left_out: LeftOut | None = None,
    every_row: bool = False,
) -> Probe:
    """Ask k-NN about one place. The ball is cut off well beyond `sight` (2,) along each axis."""
    d = task.points.shape[1]  # It is 1 for points on a line.
    (working,) = work_out(task, rule, left_out or [at[:d]], every_row)
    xy, unit = np.zeros((len(working.index), 2)), np.ones(2)
    xy[:, :d] = task.points[working.index]
    if working.scales is not None:
        unit[:d] = working.scales.unit
    farthest = (xy[-1] - at) / unit
    reach = 4 * max((sight / unit).max(), np.abs(farthest).max())
    return Probe(at, working, xy, at + ball_through(farthest, rule.p, reach) * unit)


def probe_place(plot: Plot, scene: Scene, path: str) -> tuple[float, float] | None:
    """Where the probe is: at the pin that `path` holds, or else under the cursor.

    This also lets Shift-click on the plot pin it.
    """
    plot.probe = path
    pinned: tuple[float, float] | None = get(scene, path)
    if pinned or not (cursor := plot.cursor):
        return pinned
    # A pan keeps one place under the cursor. Without its last digits, that asks nothing new.
    x, y = np.ldexp(1.0, np.frexp(plot.frame.pixel)[1] - 10).tolist()
    return plot.snap((round(cursor[0] / x) * x, round(cursor[1] / y) * y))


def draw_query(plot: Plot, at: tuple[float, float]) -> None:
    """Mark the place that is being asked about."""
    colours = plot.page.theme.colours
    if plot.page.theme.printed:  # A rim of paper keeps the black cross apart from black points.
        plot.add(Dots([at], colours.paper, PLUS, size=1.45, hollow=True))
    plot.add(Dots([at], colours.accent, PLUS, size=1.25))


def draw_probe(
    plot: Plot,
    task: Task,
    rule: Rule,
    classes: Classes,
    at: tuple[float, float] | None,
    size: float = 1.0,
    left_out: LeftOut | None = None,
    every_row: bool = False,
) -> Probe | None:
    """Draw the ball and the neighbours, as the layer "probe". `size` is that of the points."""
    if at is None or len(task) == 0:
        return None
    # Rounded up, so that most steps of a zoom or a pan ask nothing new.
    sight = 2 ** np.ceil(np.log2(np.abs(np.reshape(plot.frame.box, (2, 2)).T - at).max(axis=0)))
    probe = plot.page.ask(
        f"probe of {plot.id}", probe_at, task, rule, at, sight, left_out, every_row
    )
    if probe is not None and probe.working.targets.max() >= len(classes):
        probe = None  # It names a class that has just been removed.
    if probe is not None:
        theme, few = plot.page.theme, len(probe.xy) <= MOST_SPOKES
        accent = theme.colours.accent
        ball = probe.ball
        if plot.is_a_line:  # There the ball is an interval.
            reach, height = abs(probe.xy[-1, 0] - probe.at[0]), theme.px(32) * plot.frame.pixel[1]
            ball = probe.at + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (reach, height)
        plot.add(
            Shape(ball, accent, accent, opacity=0.1, width=2.2),
            *spokes(probe.at, probe.xy, probe.working, accent),
            class_dots(
                theme, classes, probe.xy, probe.working.targets, size * (1.3 if few else 1.2)
            ),
            layer="probe",
        )
    if left_out is None:
        draw_query(plot, probe.at if probe else at)
    else:  # A ring, for the point's own class must stay in sight.
        plot.add(Dots([at], plot.page.theme.colours.accent, size=2.5 * size, hollow=True))
    return probe


def spokes(start: tuple[float, float], ends: Floats, working: Working, colour: str) -> list[Mark]:
    """Lines to the voters: dashed for a shared place, and the thicker the more a vote weighs."""
    if len(ends) > MOST_SPOKES:
        return [Segments(start, ends[-1:], colour, _THIN)]
    widths = np.full(len(ends), _THIN)
    if working.rule.power:
        widths = np.maximum(_THICKEST * working.votes / working.votes.max(), _THINNEST)
    # One mark for each look: marks cost time by their number, not by their size.
    alike: dict[tuple[float, Dash], list[Floats]] = {}
    for end, width, share in zip(ends, widths.round(1).tolist(), working.shares, strict=True):
        alike.setdefault((width, "solid" if share == 1 else "dash"), []).append(end)
    return [Segments(start, np.array(some), colour, *look) for look, some in alike.items()]
