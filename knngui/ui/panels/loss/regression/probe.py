"""The probe of the view Regression: one pair (x, y), k-NN's answer at its x, and the loss.

The probe follows the cursor, unless the user has *pinned* it at one place. Its *working* is the
record of the neighbours that vote (the *voters*). h(x) is k-NN's answer, the *residual* is y −
h(x), and the *loss* is its square or its absolute value.
"""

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
"""At most this many voters get a label with their vote."""
_FORMULAS = {"squared": r"(y - h(x))^2", "absolute": r"|y - h(x)|"}
"""Each loss's formula, in LaTeX."""
_DECIMALS_TRIED = 8
"""How many times `worked` tries, each time with one more decimal."""


class RegressionProbe(NamedTuple):
    """One prediction, worked out.

    `at` is the pair (x, y), and `neighbours` (v, 2) are the pairs that vote. `loss` names the kind
    of loss, and `cost` is its value for this pair.
    """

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
    """Ask k-NN about one x, and score its answer against y if that is given.

    With `every_row`, the working also keeps the distances of the pairs that do not vote.
    """
    (working,) = work_out(task, rule, [[x]], every_row)
    other = float(task.but(loss=OTHER[task.loss]).knn(rule).predict([[x]])[0])
    at = (x, working.answer) if y is None else (x, y)
    cost = float(loss_of(np.array(at[1] - working.answer), task.loss))
    neighbours = np.column_stack([task.points[working.index], working.targets])
    return RegressionProbe(at, working, neighbours, task.loss, cost, other, y is not None)


def draw_probe(plot: Plot, scene: Scene, size: float) -> RegressionProbe | None:
    """Draw a band around the probe that holds its neighbours, and return the probe.

    `size` is that of the pairs' dots. A lesson hides all this by the layer "probe".
    """
    settings = scene.loss.regression
    page = plot.page
    at: tuple[float, float | None] | None = probe_place(plot, scene, "loss.regression.probe")
    # A typed query is an x with no y.
    if settings.probe is None and settings.query is not None:
        at = settings.query, None
    probe = None
    if at is not None and len(settings.points):
        probe = page.ask("pair", probe_of, settings.task, settings.rule, *at, settings.table)
    if probe is not None:
        x, _ = probe.at
        colours = page.theme.colours
        box = plot.frame.box
        reach = abs(probe.neighbours[:, 0] - x).max()
        answer = x, probe.working.answer
        votes = [] if settings.table else _votes(plot, probe, reach)
        plot.add(
            Bars(x - reach, x + reach, box.bottom, box.top, colours.accent, opacity=0.1),
            *votes,
            Dots(probe.neighbours, colours.accent, size=1.4 * size),
            Segments(probe.at, answer, colours.alarm, width=3),
            Dots([answer], colours.accent, DIAMOND, size=1.1),
            layer="probe",
        )
        if probe.paired:
            draw_query(plot, probe.at)
        elif "probe" not in page.hidden_layers.omitted:
            # A lesson may only cover the answer for now. The line then still shows the x.
            end = answer if page.shows("probe") else (x, box.top)
            plot.add(Segments((x, box.bottom), [end], colours.accent, width=2, dash="dash"))
    return probe


def _votes(plot: Plot, probe: RegressionProbe, reach: float) -> list[Mark]:
    """Return labels with the nearest voters' votes, or none if all the votes are 1.

    The labels stand in a column beside the band, whose half-width is `reach`. A line joins each to
    its pair.
    """
    working = probe.working
    box = plot.frame.box
    theme = plot.page.theme
    # Votes differ from 1 if equally far pairs share one, or if nearer pairs count more (`power`).
    if not (working.shared or working.rule.power):
        return []
    # Both lengths are turned from pixels into the plot's units.
    margin, line_height = abs(plot.frame.pixel) * (theme.px(24), theme.px(19))
    is_in_left_half = 2 * probe.at[0] < box.left + box.right
    side = 1 if is_in_left_half else -1  # The labels go to the side with more room.
    x = np.clip(
        probe.at[0] + side * (reach + margin), box.left + 4 * margin, box.right - 4 * margin
    )
    pairs = probe.neighbours[:_MOST_LABELS]
    # The list stands above low pairs and hangs under high ones, clear of the model's curve.
    pair_ys = pairs[:, 1]
    list_height = line_height * len(pairs)
    pairs_are_low = 2 * pair_ys.mean() < box.bottom + box.top
    if pairs_are_low:
        list_bottom = pair_ys.max() + line_height
    else:
        list_bottom = pair_ys.min() - line_height - list_height
    # The list must also stay inside the plot.
    list_bottom = min(list_bottom, box.top - line_height - list_height)
    list_bottom = max(list_bottom, box.bottom + line_height)
    label_ys = list_bottom + line_height * np.arange(len(pairs))
    anchor = (0.0 if is_in_left_half else 1.0, 0.5)
    heading = votes_heading(working)
    marks: list[Mark] = [
        Text(
            (x, list_bottom + list_height),
            heading,
            theme.colours.muted,
            SMALL,
            anchor=anchor,
            backed=True,
        )
    ]
    # The labels are in the order of their pairs' heights, so that the lines seldom cross.
    for voter, y in zip(pair_ys.argsort().tolist(), label_ys.tolist(), strict=True):
        text = vote_text(working, working.row(working.index[voter]))
        marks += [
            Segments((x, y), [pairs[voter]], theme.colours.muted, width=1),
            Text((x, y), text, size=SMALL, bold=True, anchor=anchor, backed=True),
        ]
    return marks


def worked(probe: RegressionProbe) -> dict[str, str]:
    """Return the figures of the probe's calculation as text, each under its id.

    They get more decimals until a student who calculates with them gets the loss that is shown.
    """
    x, y = probe.at
    answer = probe.working.answer
    largest = max(abs(y), abs(answer))
    exponent = math.floor(math.log10(largest)) if largest else 0
    least = max(0, 3 - exponent)  # This gives four significant digits.
    for decimals in range(least, least + _DECIMALS_TRIED):
        rounded_y = round(y, decimals)
        rounded_answer = round(answer, decimals)
        residual = round(rounded_y - rounded_answer, decimals)
        loss = number(float(loss_of(np.array(residual), probe.loss)))
        if loss == number(probe.cost):
            break
    return {
        "x": number(x, 3 if probe.paired else 10),
        "probe_loss": loss,
        "y": number(rounded_y, 12),
        "answer": number(rounded_answer, 12),
        "residual": number(residual, 12),
    }


def draw_sum(page: Page, settings: Regression, probe: RegressionProbe | None, area: Area) -> None:
    """Draw the card with the loss's formula, worked out at the probe.

    If the probe has no y, or the table needs the room, the card shows only the answer.
    """
    figures = dict.fromkeys(("x", "y", "answer", "residual", "probe_loss"), NOTHING)
    if probe is not None:
        figures = worked(probe)
    for name, text in figures.items():
        page.publish(name, text)
    card = page.card("prediction_card", area)
    colours = page.theme.colours
    px = page.theme.px
    if probe is not None and (settings.table or not probe.paired):
        answer = "h({x}) = {answer}".format(**figures)
        card.add(Text((px(4), px(18)), answer, size=26, bold=True, anchor=(0, 0.5)), layer="probe")
        if probe.working.rests_on_tie:  # A choice among equally near pairs could change h(x).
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
        card.add(CardTable((), rows, align="lr", strong=[3], size=BODY, top=px(40)), layer="probe")
    elif len(settings.points) and not settings.table:
        hint = (
            "Point at the picture to try a pair (x, y) and see its loss. Shift-click pins it, and "
            "a click adds it to the data."
        )
        card.add(Text((px(4), px(44)), hint, colours.muted, SMALL + 1, anchor=(0, 0)), layer=HINTS)
