"""The probe, which shows k-NN's answer at one place: the neighbours and the ball around them.

The probe follows the cursor, unless the user has *pinned* it to one place. *Spokes* are the lines
from it to the *voters*, the neighbours that vote. The *ball* holds all places that are no farther
than the farthest voter. It is a disc for the Euclidean distance (p = 2).

A *task* holds the training points, a *rule* holds k, p and the weights, and the *working* holds all
the steps of the answer.
"""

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
"""With more voters than this, only the farthest one gets a spoke."""
# The widths of spokes: the least, that of equal votes, and that of the heaviest vote.
_THINNEST = 0.6
_THIN = 1.3
_THICKEST = 5.0
_CURSOR_BITS = 10
"""The cursor's place is rounded to about 2⁻¹⁰ of a pixel."""


class Probe(NamedTuple):
    """The answer at the place `at`: its working, its voters' places (v, 2) and their ball."""

    at: tuple[float, float]
    working: Working
    xy: Floats
    ball: Floats  # The corners (m, 2) of its outline.


def probe_at(
    task: Task,
    rule: Rule,
    at: tuple[float, float],
    sight: Floats,
    left_out: LeftOut | None = None,
    every_row: bool = False,
) -> Probe:
    """Ask k-NN about one place, and return the answer with all that is needed to draw it.

    `sight` (2,) is how far the picture reaches from that place along each axis. A ball with no end,
    as at p = 0, is cut off well beyond that.

    With `left_out`, the query is a training point, which may not vote for itself. With `every_row`,
    the working also keeps the distances of the points that do not vote.
    """
    d = task.points.shape[1]  # It is 1 for points on a line.
    queries = left_out or [at[:d]]
    working = work_out(task, rule, queries, every_row)[0]
    xy = np.zeros((len(working.index), 2))
    unit = np.ones(2)
    xy[:, :d] = task.points[working.index]  # `index` lists the voters, nearest first.
    # If the features are rescaled, each coordinate is divided by its `unit` before measuring.
    if working.scales is not None:
        unit[:d] = working.scales.unit
    # The ball is found in the scaled units of the distance, and then taken back to the plot's.
    farthest = (xy[-1] - at) / unit
    # An endless ball is cut off at 4 times the reach of the picture, so that the cut is not seen.
    reach = 4 * max((sight / unit).max(), np.abs(farthest).max())
    return Probe(at, working, xy, at + ball_through(farthest, rule.p, reach) * unit)


def probe_place(plot: Plot, scene: Scene, path: str) -> tuple[float, float] | None:
    """Return where the probe is: at the pin that `path` holds, or else under the cursor.

    This also lets Shift-click on the plot pin it.
    """
    plot.probe = path
    pinned: tuple[float, float] | None = get(scene, path)
    if pinned:
        return pinned
    cursor = plot.cursor
    if not cursor:
        return None
    # While the picture is dragged, the same place stays under the cursor, but its last digits
    # change. Rounding them away saves asking k-NN again. The steps are powers of two, so that the
    # rounding is exact: `frexp` finds e with pixel ≈ 2^e, and `ldexp(1, e)` is 2^e.
    _, exponents = np.frexp(plot.frame.pixel)
    x_step, y_step = np.ldexp(1.0, exponents - _CURSOR_BITS).tolist()
    x = round(cursor[0] / x_step) * x_step
    y = round(cursor[1] / y_step) * y_step
    return plot.snap((x, y))


def draw_query(plot: Plot, at: tuple[float, float]) -> None:
    """Mark the place that is being asked about."""
    colours = plot.page.theme.colours
    if plot.page.theme.printed:  # A white rim keeps the black cross apart from black points.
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
    """Draw the ball and the neighbours of a place, as the layer "probe", and return the probe.

    `size` is that of the points. With `left_out`, the query is a training point, which may not
    vote for itself. The result is None if there is no place, or no answer yet.
    """
    if at is None or len(task) == 0:
        return None
    # How far the picture reaches from the probe along each axis. It is rounded up to a power of
    # two, so that most steps of a zoom or a pan ask nothing new.
    corners = np.reshape(plot.frame.box, (2, 2)).T  # [(left, bottom), (right, top)]
    sight = 2 ** np.ceil(np.log2(np.abs(corners - at).max(axis=0)))
    probe = plot.page.ask(
        f"probe of {plot.id}", probe_at, task, rule, at, sight, left_out, every_row
    )
    if probe is not None and probe.working.targets.max() >= len(classes):
        probe = None  # This earlier result has a voter of a class that has just been removed.
    if probe is not None:
        _draw_neighbours(plot, probe, classes, size)
    if left_out is None:
        draw_query(plot, probe.at if probe else at)
    else:  # A ring, because the point's own class must stay in sight.
        plot.add(Dots([at], plot.page.theme.colours.accent, size=2.5 * size, hollow=True))
    return probe


def _draw_neighbours(plot: Plot, probe: Probe, classes: Classes, size: float) -> None:
    """Draw the ball, the spokes, and the voters a little larger than the other points."""
    theme = plot.page.theme
    accent = theme.colours.accent
    ball = probe.ball
    if plot.is_a_line:  # With one feature the ball is an interval, which is drawn as a rectangle.
        reach = abs(probe.xy[-1, 0] - probe.at[0])
        height = theme.px(32) * plot.frame.pixel[1]
        ball = probe.at + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (reach, height)
    enlargement = 1.3 if len(probe.xy) <= MOST_SPOKES else 1.2
    plot.add(
        Shape(ball, accent, accent, opacity=0.1, width=2.2),
        *spokes(probe.at, probe.xy, probe.working, accent),
        class_dots(theme, classes, probe.xy, probe.working.targets, size * enlargement),
        layer="probe",
    )


def spokes(start: tuple[float, float], ends: Floats, working: Working, colour: str) -> list[Mark]:
    """Return lines to the voters, thicker for a heavier vote.

    A line is dashed if its voter ties with others for the last of the k places.
    """
    if len(ends) > MOST_SPOKES:
        return [Segments(start, ends[-1:], colour, _THIN)]
    widths = np.full(len(ends), _THIN)
    # `power` is above 0 if nearer neighbours get heavier votes.
    if working.rule.power:
        widths = np.maximum(_THICKEST * working.votes / working.votes.max(), _THINNEST)
    # Lines of the same width and dash are joined into one mark, because painting many small marks
    # is slower than painting one large mark.
    alike: dict[tuple[float, Dash], list[Floats]] = {}
    for end, width, share in zip(ends, widths.round(1).tolist(), working.shares, strict=True):
        dash: Dash = "solid" if share == 1 else "dash"
        alike.setdefault((width, dash), []).append(end)
    return [
        Segments(start, np.array(group), colour, width, dash)
        for (width, dash), group in alike.items()
    ]
