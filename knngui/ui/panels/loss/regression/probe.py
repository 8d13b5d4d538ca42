"""The probe: one pair (x, y), the model's answer at its x, and the loss of that one prediction."""

import math
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.holding_out import work_out
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.working import Working
from knngui.model.loss.losses import LossName, loss_of
from knngui.scene.loss import Regression
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import DIAMOND
from knngui.ui.panels.common.probe import PLUS, draw_query, probe_place
from knngui.ui.panels.common.votes import votes_heading
from knngui.ui.panels.loss.regression.jobs import OTHER, average_name
from knngui.ui.panels.loss.shared import NOTHING
from knngui.ui.plot.marks import Bars, CardTable, Dots, Formula, Key, Mark, Segments, Text
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import HINTS, Area, Page, Plot
from knngui.ui.plot.row_figures import vote_text
from knngui.ui.theme import BODY, LARGE, SMALL
from knngui.ui.theme.numbers import number

_MOST_LABELS = 12
_FORMULAS = {"squared": r"(y - h(x))^2", "absolute": r"|y - h(x)|"}


class RegressionProbe(NamedTuple):
    """A pair `at`, the `working` at its x, the voters' `neighbours` (v, 2), and the pair's loss."""

    at: tuple[float, float]
    working: Working
    neighbours: Floats
    loss: LossName
    cost: float
    other_answer: float
    """The answer under the other loss."""
    paired: bool
    """Whether a y was given. If not, the pair is the model's own, and has no loss to show."""


def probe_of(
    task: Task, rule: Rule, x: float, y: float | None, every_row: bool = False
) -> RegressionProbe:
    """Ask k-NN about one x, and score its answer against y if that is given."""
    (working,) = work_out(task, rule, [[x]], every_row)
    other = float(task.but(loss=OTHER[task.loss]).knn(rule).predict([[x]])[0])
    at = x, working.answer if y is None else y
    cost = float(loss_of(np.array(at[1] - working.answer), task.loss))
    neighbours = np.column_stack([task.points[working.index], working.targets])
    return RegressionProbe(at, working, neighbours, task.loss, cost, other, y is not None)


def draw_probe(plot: Plot, scene: Scene, size: float) -> RegressionProbe | None:
    """Light up the neighbours in a band, as the layer "probe". `size` is that of the pairs."""
    settings, page = scene.loss.regression, plot.page
    at: tuple[float, float | None] | None = probe_place(plot, scene, "loss.regression.probe")
    if settings.probe is None and settings.query is not None:
        at = settings.query, None
    probe = None
    if at is not None and len(settings.points):
        probe = page.ask("pair", probe_of, settings.task, settings.rule, *at, settings.table)
    if probe is not None:
        (x, _), colours, box = probe.at, page.theme.colours, plot.frame.box
        reach, answer = abs(probe.neighbours[:, 0] - x).max(), (x, probe.working.answer)
        plot.add(
            Bars(x - reach, x + reach, box.bottom, box.top, colours.accent, 0.1),
            *([] if settings.table else _votes(plot, probe, reach)),
            Dots(probe.neighbours, colours.accent, size=1.4 * size),
            Segments(probe.at, answer, colours.alarm, 3),
            Dots([answer], colours.accent, DIAMOND, size=1.1),
            layer="probe",
        )
        if probe.paired:
            draw_query(plot, probe.at)
        elif "probe" not in page.hidden_layers.omitted:
            # While the answer is covered, the line still shows which x is asked about.
            end = answer if page.shows("probe") else (x, box.top)
            plot.add(Segments((x, box.bottom), [end], colours.accent, 2, "dash"))
    return probe


def _votes(plot: Plot, probe: RegressionProbe, reach: float) -> list[Mark]:
    """Unless all are 1, the nearest voters' votes: a line apart, beside the band."""
    working, box, theme = probe.working, plot.frame.box, plot.page.theme
    if not (working.shared or working.rule.power):
        return []
    across, line = abs(plot.frame.pixel) * (theme.px(24), theme.px(19))
    side = 1 if 2 * probe.at[0] < box.left + box.right else -1
    x = np.clip(
        probe.at[0] + side * (reach + across), box.left + 4 * across, box.right - 4 * across
    )
    pairs = probe.neighbours[:_MOST_LABELS]
    # The list stands above low pairs and hangs under high ones, clear of the model's curve.
    heights, height = pairs[:, 1], line * len(pairs)
    low = 2 * heights.mean() < box.bottom + box.top
    foot = heights.max() + line if low else heights.min() - line - height
    foot = max(min(foot, box.top - line - height), box.bottom + line)
    levels, anchor = foot + line * np.arange(len(pairs)), ((1 - side) / 2, 0.5)
    heading = votes_heading(working)
    marks: list[Mark] = [
        Text((x, foot + height), heading, theme.colours.muted, SMALL, anchor=anchor, backed=True)
    ]
    for voter, y in zip(heights.argsort().tolist(), levels.tolist(), strict=True):
        text = vote_text(working, working.row(working.index[voter]))
        marks += [
            Segments((x, y), [pairs[voter]], theme.colours.muted, 1),
            Text((x, y), text, size=SMALL, bold=True, anchor=anchor, backed=True),
        ]
    return marks


def worked(probe: RegressionProbe) -> dict[str, str]:
    """The sum's figures, with decimals added until working from them gives the loss as shown."""
    (x, y), answer = probe.at, probe.working.answer
    least = max(0, 3 - math.floor(math.log10(max(abs(y), abs(answer)) or 1)))
    for decimals in range(least, least + 8):
        pair = round(y, decimals), round(answer, decimals)
        residual = round(pair[0] - pair[1], decimals)
        loss = number(float(loss_of(np.array(residual), probe.loss)))
        if loss == number(probe.cost):
            break
    terms = zip(("y", "answer", "residual"), (*pair, residual), strict=True)
    return {"x": number(x, 3 if probe.paired else 10), "probe_loss": loss} | {
        name: number(v, 12) for name, v in terms
    }


def draw_sum(page: Page, settings: Regression, probe: RegressionProbe | None, area: Area) -> None:
    """The loss's formula, worked out at the probe."""
    figures = dict.fromkeys(("x", "y", "answer", "residual", "probe_loss"), NOTHING)
    if probe is not None:
        figures = worked(probe)
    for name, text in figures.items():
        page.publish(name, text)
    card, colours, px = page.card("prediction_card", area), page.theme.colours, page.theme.px
    if probe is not None and (settings.table or not probe.paired):
        answer = "h({x}) = {answer}".format(**figures)
        card.add(Text((px(4), px(18)), answer, size=26, bold=True, anchor=(0, 0.5)), layer="probe")
        if probe.working.rests_on_tie:
            corner = card.frame.width, px(18)
            tie = Text(corner, "on a tie", colours.alarm, LARGE, bold=True, anchor=(1, 0.5))
            card.add(tie, layer="probe")
        return
    if not page.shows("formula"):
        return
    title = f"{settings.loss.capitalize()} loss"
    card.add(
        Text((px(4), px(16)), title, size=BODY, bold=True, anchor=(0, 0.5)),
        Formula((card.frame.width - px(4), px(16)), _FORMULAS[settings.loss], anchor=(1, 0.5)),
    )
    if probe is not None:
        name = average_name(probe.loss, probe.working.rule)
        average = f"h(x), the {name} of {len(probe.neighbours)}"
        rows: list[list[Cell]] = [
            [Key("a pair (x, y)", colours.accent, PLUS), "({x}, {y})".format(**figures)],
            [Key(average, colours.accent, DIAMOND), figures["answer"]],
            [Key("residual y − h(x)", colours.alarm, "line"), figures["residual"]],
            ["loss", figures["probe_loss"]],
        ]
        card.add(CardTable((), rows, "lr", strong=[3], size=BODY, top=px(40)), layer="probe")
    elif len(settings.points) and not settings.table:
        hint = (
            "Point at the picture to try a pair (x, y) and see its loss. Shift-click pins it, and "
            "a click adds it to the data."
        )
        card.add(Text((px(4), px(44)), hint, colours.muted, SMALL + 1, anchor=(0, 0)), layer=HINTS)
