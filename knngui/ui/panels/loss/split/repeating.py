"""The stage Test again takes the test many times, with the same k.

A *test loss* is the fraction of wrong answers on one test set, and `repeats.wrong` (sets, points)
marks those answers. The student sees a histogram of the test losses grow, beside the latest test
set. This teaches that one test loss is only an estimate of the *true risk*: the loss over the whole
distribution P. If P is unknown, the risk is None, and the same points are split again and again.

The *spread* is the standard deviation of the test losses. A *standard error* tells how far a mean
may be off by chance.
"""

import math

import numpy as np

from knngui.model.loss.losses import Estimate, estimate, loss_histogram, share_error
from knngui.scene.loss import MAX_REPEATS
from knngui.scene.scene import Scene
from knngui.scene.split import known_components, sample_of, three_sets
from knngui.ui.jobs.pacing import SLOW
from knngui.ui.panels.common.classes import class_dots
from knngui.ui.panels.common.regions import draw_regions
from knngui.ui.panels.loss.shared import NOTHING, percent_with_error
from knngui.ui.panels.loss.split import captions
from knngui.ui.panels.loss.split.jobs import Repeats, repeats_of
from knngui.ui.panels.loss.split.plane import classes_of, plane, ring_mistakes
from knngui.ui.plot.axis import Axis, round_up
from knngui.ui.plot.marks import Bars, Dots, Hint, InfiniteLine, Key
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import MAIN, SIDE, Page
from knngui.ui.theme.numbers import counted, percent

HISTOGRAM = "histogram_chart"
MOST_BARS = 70
"""The histogram has about this many bars at most."""
SMALL_TEST = 25
"""The axis fits the wide histogram of test sets this small, so larger ones need not move it."""
ENOUGH = 30
"""The standard deviation of fewer test losses than this is mostly luck, so it is not shown."""


def draw(scene: Scene, page: Page) -> None:
    """Draw the histogram and the latest test set, or else say why there are none yet."""
    settings = scene.loss.split
    setup = three_sets(scene)
    components = known_components(scene)
    knows_distribution = components is not None
    obstacle = captions.why_empty(setup, "training")
    if not obstacle and not knows_distribution:  # If P is known, the test sets are drawn from it.
        obstacle = captions.why_empty(setup, "test")
    repeats = None
    if not obstacle:
        size = settings.test_size if knows_distribution else 0
        request = sample_of(scene), setup.rule, settings.shares, components, size
        repeats = page.ask("repeats", repeats_of, *request, pace=SLOW)
    # An earlier result may be for the other source of points, and is then of no use.
    if repeats is None or (repeats.risk is not None) != knows_distribution:
        page.headline("mean_loss", "Mean test loss, simulated", NOTHING if obstacle else None)
        axes = Axis("Test loss", 0, 0.5, percent=True), Axis("Test sets", 0, 100)
        page.chart(HISTOGRAM, *axes, MAIN).add(Hint(obstacle or "Testing …"))
        page.caption(obstacle)
        return
    page.progress = len(repeats.wrong) / MAX_REPEATS
    count = min(settings.repeats, len(repeats.wrong))
    test_loss = estimate(repeats.wrong[:count].mean(axis=1))
    _headline(page, repeats, test_loss, count)
    _draw_histogram(page, repeats, count)
    _draw_latest(page, scene, repeats, count)
    finding, more = _caption(repeats, test_loss, count, page.shows("risk"))
    remarks = captions.remarks(scene, setup)
    first_remark = remarks[0] if remarks else ""
    page.caption(f"{finding}\n{first_remark or more}")


def _headline(page: Page, repeats: Repeats, test_loss: Estimate, count: int) -> None:
    """Show the mean and the spread of the first `count` test losses, and the true risk if known."""
    colours = page.theme.colours
    risk = repeats.risk
    # New test sets together act as one large test set, so the standard error is that of all their
    # points. Splits of one sample reuse the same points, so the formula would not hold: they get 0.
    error = 0.0 if risk is None else float(share_error(test_loss.mean, repeats.wrong[:count].size))
    mean = percent_with_error(test_loss._replace(standard_error=error))
    page.headline("mean_loss", "Mean test loss, simulated", mean, colours.accent)
    if risk is not None:
        page.headline("risk", "True risk", percent(risk), colours.accent)
    spread = percent(test_loss.spread) if count >= ENOUGH else NOTHING
    page.headline("spread", "Spread", spread)
    page.publish("repeats", f"{count:,}")
    page.publish("test_size", f"{repeats.wrong.shape[1]:,}")
    page.legend(Key("mistake", colours.alarm, hollow=True))


def _draw_histogram(page: Page, repeats: Repeats, count: int) -> None:
    """Draw the histogram of the first `count` test losses.

    The axes are those of the finished histogram, so that it grows into them.
    """
    colours = page.theme.colours
    size = repeats.wrong.shape[1]
    mistakes = repeats.wrong.sum(axis=1)
    centre = float(mistakes.mean() / size) if repeats.risk is None else repeats.risk
    # A test loss is almost never more than four standard errors above the centre.
    four_errors_up = centre + 4 * float(share_error(centre, SMALL_TEST))
    reach = max(four_errors_up, float(mistakes.max() / size))
    right = min(round_up(reach), 1.0)
    bar_width = math.ceil(right * size / MOST_BARS)  # This is counted in mistakes.
    _, counts_so_far = loss_histogram(mistakes, size, bar_width)
    # The tallest bar so far, scaled up to the number of tests that there will be in the end.
    tallest = counts_so_far.max() * MAX_REPEATS / len(mistakes)
    top = round_up(1.12 * float(tallest))
    margin = max(0.5 / size, 0.01 * right)  # Half of one mistake, or 1% of the axis.
    noun = "Splits" if repeats.risk is None else "Test sets"
    title = f"Mean 0-1 loss on {counted(size, 'test point')}"
    x = Axis(title, -margin, right + margin, percent=True)
    plot = page.chart(HISTOGRAM, x, Axis(noun, 0, top, whole=True), MAIN)
    edges, counts = loss_histogram(mistakes[:count], size, bar_width)
    # Each bar loses 6% of its width on each side, so that the bars stand apart.
    gap = 0.06 * bar_width / size
    lefts, rights = edges[:-1] + gap, edges[1:] - gap
    pale = page.theme.pale(colours.accent, 0.4)
    plot.add(Bars(lefts, rights, 0, counts, pale, label="count"), layer="histogram")
    if count < MAX_REPEATS:
        latest_bar = mistakes[count - 1] // bar_width
        top_of_bar = edges[latest_bar : latest_bar + 2].mean(), counts[latest_bar]
        plot.add(Dots([top_of_bar], colours.accent), layer="histogram")
        plot.legend(Key("latest", colours.accent))
    if repeats.risk is not None:
        plot.add(
            InfiniteLine("x", repeats.risk, colours.accent, width=3, label="true risk"),
            layer="risk",
        )


def _draw_latest(page: Page, scene: Scene, repeats: Repeats, count: int) -> None:
    """Draw test set number `count` over k-NN's regions, with its mistakes ringed."""
    training, test = repeats.sets(count - 1)
    wrong = repeats.wrong[count - 1]
    noun = "Split" if repeats.risk is None else "Test set"
    title = f"{noun} {count}: {np.count_nonzero(wrong):,} of {len(wrong):,} wrong"
    plot = plane(page, scene, SIDE._replace(top=0.1, bottom=0.85), title)
    size = 0.65 * dot_size(len(test))
    classes = classes_of(scene)
    draw_regions(plot, training, repeats.rule, classes)
    plot.add(class_dots(page.theme, classes, test.points, test.targets, size), layer="test_points")
    ring_mistakes(plot, test.points, wrong, size)


def _caption(repeats: Repeats, test_loss: Estimate, count: int, tell_risk: bool) -> tuple[str, str]:
    """Return the caption's two lines: the mean test loss, and how far one test strays from it."""
    size = repeats.wrong.shape[1]
    k = repeats.rule.k
    risk = repeats.risk
    mean = percent(test_loss.mean)
    if risk is None:
        return (
            f"Over {counted(count, 'split')} of the same points, k = {k} loses {mean} on average.",
            "That carries this sample's luck. P is unknown, so there is no true risk.",
        )
    finding = f"Over {counted(count, 'new test set')}, k = {k} loses {mean} on average"
    if not tell_risk:
        return f"{finding}.", ""
    stray = percent(float(share_error(risk, size)))
    return (
        f"{finding}; its true risk is {percent(risk)}.",
        f"One test set strays by about {stray}. Four times the points would halve that.",
    )
