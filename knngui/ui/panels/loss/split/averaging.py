"""The stage Many samples runs the whole procedure again and again: split, choose k, and test.

The student sees a bar for the mean *loss* (fraction of wrong answers) on each of the training,
validation and test sets. A line marks the *true risk*: the loss over the whole distribution P,
which is given by its `components`. This teaches that only the test loss is fair on average.

`shares` says how large each set is. A *standard error* tells how far a mean may be off by chance.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.validation import K_MAX
from knngui.model.loss.losses import Estimate, estimate
from knngui.model.loss.splits import NAMES, SetName, Shares, scored, split_setup
from knngui.scene.bayes import drawn
from knngui.scene.mixtures import Components, mixture_of
from knngui.scene.playground import why_optimistic
from knngui.scene.scene import Scene
from knngui.scene.split import known_components, sample_of, three_sets
from knngui.ui.jobs.pacing import SLOW
from knngui.ui.panels.common.loss_curve import best_k_range
from knngui.ui.panels.loss.shared import NOTHING, percent_with_error
from knngui.ui.panels.loss.split import captions
from knngui.ui.panels.loss.split.jobs import for_any_k
from knngui.ui.panels.loss.split.plane import JOBS, colour_of
from knngui.ui.plot.axis import Axis, round_up
from knngui.ui.plot.marks import Bars, Hint, InfiniteLine, Key, Segments, Text
from knngui.ui.plot.page import Page, Plot
from knngui.ui.theme.numbers import counted, percent

SAMPLES = 200
"""How many times the procedure is run."""
_PLACES = 1024
"""At how many places each true risk is integrated. The errors average out over the samples."""
_REPORT_EVERY = 10
"""The number of samples from one update of the chart to the next."""
_BEYOND_LUCK = 3
"""A difference of more than this many standard errors is not taken for luck."""
_SETS = Axis(
    "",
    -0.6,
    2.6,
    ticks=tuple((at, f"{name.capitalize()}: {JOBS[name]}") for at, name in enumerate(NAMES)),
)


class Outcomes(NamedTuple):
    """Each sample's three `losses` (samples, 3), and its true risk if P is known (samples,)."""

    losses: Floats
    risks: Floats | None


def outcomes_of(
    sample: Task, rule: Rule, shares: Shares, components: Components | None
) -> Iterator[Outcomes]:
    """Draw a sample, split it, choose k by validation, and test. Yield the outcomes so far.

    If P is unknown (`components` is None), the same sample is split anew each time.
    """
    losses, risks = [], []
    for repeat in range(SAMPLES):
        if components is not None:
            sample = drawn(components, len(sample), shares.seed, repeat).task()
        setup = split_setup(sample, rule, shares, repeat)
        scores = scored(setup, K_MAX)
        k = scores["validation"].best_k
        losses.append([scores[name].error(k) for name in NAMES])
        if components is not None:
            # The risk is measured at places called nodes, which lie on spirals. Each repeat rotates
            # those by another seventh of a turn, so that their errors cancel in the mean.
            nodes = mixture_of(components).risk_nodes(_PLACES, repeat / 7)
            risks.append(nodes.risk(setup.task.knn(rule.but(k=k)).predict(nodes.points)))
        if len(losses) % _REPORT_EVERY == 0:
            yield Outcomes(np.array(losses), np.array(risks) if risks else None)


def draw(scene: Scene, page: Page) -> None:
    """Draw a bar for each set's mean loss, and a line at the true risk if that is known."""
    setup = for_any_k(three_sets(scene))
    reasons = (captions.why_empty(setup, name) for name in NAMES)
    # The first reason why nothing can be shown, such as an empty set, or "" if there is none.
    obstacle = next((reason for reason in reasons if reason), "")
    request = sample_of(scene), setup.rule, scene.loss.split.shares, known_components(scene)
    outcomes = None if obstacle else page.ask("split outcomes", outcomes_of, *request, pace=SLOW)
    if outcomes is None:
        page.headline("test_loss", "Test loss", NOTHING if obstacle else None)
        chart = page.chart("average_chart", _SETS, Axis("Mean loss", 0, 0.2, percent=True))
        chart.add(Hint(obstacle or "Testing …"))
        page.caption(obstacle)
        return
    page.progress = len(outcomes.losses) / SAMPLES
    count = min(scene.loss.split.repeats, len(outcomes.losses))
    samples = counted(count, "split" if outcomes.risks is None else "simulated data set")
    page.publish("repeats", f"{count:,}")
    # The axis ends 15% above the largest mean plus its standard deviation.
    top = 1.15 * float((outcomes.losses.mean(axis=0) + outcomes.losses.std(axis=0)).max())
    y = Axis("Mean loss", 0, min(round_up(top), 1.1), percent=True)
    chart = page.chart("average_chart", _SETS, y, title=f"The mean over {samples}")
    chart.note("Each time, the validation set chooses k, so its loss is optimistic.")
    means = {name: estimate(outcomes.losses[:count, index]) for index, name in enumerate(NAMES)}
    _show_means(chart, means)
    more = "P is unknown, so there is no true risk to set them against."
    # If the axes were picked from a wider table to suit these points, that warning matters more.
    more = why_optimistic(scene.picked_from) or more
    if outcomes.risks is not None:
        risk = float(outcomes.risks[:count].mean())
        accent = page.theme.colours.accent
        page.headline("risk", "True risk", percent(risk), accent)
        chart.add(
            InfiniteLine("y", risk, accent, width=3, dash="dash", label="true risk", label_at=0),
            layer="risk",
        )
        more = _verdict(means["validation"], means["test"], risk)
    shows_both = page.shows("risk") and page.shows("test_loss")
    each = "each of " if count > 1 else ""
    choice = f"the validation set chooses the best k{best_k_range(len(setup.task))}"
    page.caption(f"In {each}{samples}, {choice}.\n{more if shows_both else ''}")


def _show_means(chart: Plot, means: dict[SetName, Estimate]) -> None:
    """Give each set's mean loss as a figure and as a bar, or as "?" if a lesson covers it."""
    page = chart.page
    for name in reversed(NAMES):  # The test loss comes first in the headline.
        colour = colour_of(page.theme, name)
        layer = f"{name}_loss"
        value = percent_with_error(means[name])
        if name == "test" or page.shows("bar_figures"):
            page.headline(layer, f"{name.capitalize()} loss", value, colour)
        else:  # A lesson has hidden the figures that repeat the bars, but may still quote them.
            page.publish(layer, value)
        if page.shows(layer):
            _draw_bar(chart, NAMES.index(name), means[name], colour, name)
        elif layer in page.hidden_layers.covered:
            chart.add(
                Text(
                    (NAMES.index(name), 0),
                    "?",
                    colour,
                    size=48,
                    bold=True,
                    anchor=(0.5, 1),
                    offset=(0, -8),
                )
            )
    if any(page.shows(f"{name}_loss") for name in NAMES):
        chart.legend(Key("± one standard error", page.theme.colours.muted, "line"))


def _draw_bar(chart: Plot, x: int, loss: Estimate, colour: str, name: str) -> None:
    """Draw one mean loss as a bar at `x`, with its figure and a line for ± one standard error."""
    mean, _, error = loss
    ends = (x, max(mean - error, 0)), (x, mean + error)
    chart.add(
        Bars(x - 0.4, x + 0.4, 0, [mean], chart.page.theme.pale(colour, 0.35), label=name),
        Segments(*ends, colour, 4),
        Text((x, 0), percent(mean), colour, size=28, bold=True, anchor=(0.5, 1), offset=(0, -8)),
    )


def _verdict(validation: Estimate, test: Estimate, risk: float) -> str:
    """Return whether the validation loss is clearly under the true risk, as a sentence."""
    if validation.mean < risk - _BEYOND_LUCK * validation.standard_error:
        fair = abs(test.mean - risk) <= _BEYOND_LUCK * test.standard_error
        return "So its own loss is too low." + (" The test loss is fair." if fair else "")
    return "So far, its own loss cannot be told from the true risk."
