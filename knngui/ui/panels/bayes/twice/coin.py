"""Step 1 of "Why twice": guessing one toss of a coin by another toss.

The student sees pairs of tosses, and how often the two differ. That chance is q = 2θ(1 − θ), where
θ is the chance of heads. It is at most twice the *Bayes error*, which is the error of the best
guess: always naming the likelier side.
"""

import numpy as np

from knngui.model.arrays import Bools
from knngui.model.bayes.coins import best_guess_error, differ_chance, toss
from knngui.model.loss.losses import share_error
from knngui.scene.bayes import MAX_ROUNDS
from knngui.scene.scene import Scene
from knngui.ui.panels.bayes import common
from knngui.ui.panels.bayes.twice import charts
from knngui.ui.panels.bayes.twice.charts import COUNTS, THETAS
from knngui.ui.plot.marks import Bars, Curve, Dots, Formula, Key, Series
from knngui.ui.plot.page import SIDE, Page, Plot
from knngui.ui.theme.numbers import counted, percent, with_error

ABOUT = (
    "Guess a toss by another toss: you are wrong when the two differ. The best guess, the likelier"
    " side, is wrong with chance min(θ, 1 − θ).\n\nPress Space to toss. ± is one standard error;"
    " the bar and the shaded band span two each way."
)
_SPLIT = 0.44
"""The share of the side column's height that the pairs of coins take."""
_COLUMNS = 6
_ROWS = 6


def draw(scene: Scene, page: Page) -> None:
    """Draw the exact and the simulated chance that two tosses differ, and the tosses."""
    coins = scene.bayes.coins
    colours = page.theme.colours
    theta = coins.theta
    count = coins.pairs
    # Shape (count, 2), True for heads. All the pairs are tossed and the first ones kept, so that
    # earlier pairs stay the same as the count grows.
    pairs = toss(theta, MAX_ROUNDS, 2, coins.seed)[:count]
    differ = pairs[:, 0] != pairs[:, 1]
    chance = float(differ_chance(theta))
    bayes_error = float(best_guess_error(theta))
    # The standard error (how far the share may be off by chance) after 1 pair, 2 pairs, and so on.
    errors = share_error(chance, COUNTS)
    page.headline("exact", "Two tosses differ", percent(chance), colours.accent)
    page.headline("simulated", "Simulated", with_error(differ.mean(), errors[count - 1]))
    common.headline_bayes_error(page, bayes_error)
    page.headline("twice", "2 × Bayes error", percent(2 * bayes_error), colours.best)
    page.publish("n", f"{count:,}")
    page.note(f"The coin shows heads with chance θ = {theta:g}.")

    chart = _draw_exact_curves(page, theta, chance, bayes_error)
    charts.add_measurement(chart, theta, differ.mean(), errors[count - 1])
    _draw_pairs(page, pairs)
    if page.shows("simulated"):
        chart.legend(Key("simulated", colours.ink, hollow=True))
    area = SIDE._replace(top=_SPLIT)
    charts.running_share_chart(
        page, ("Pairs tossed", "Share that differ"), differ, chance, errors, area
    )
    caption = f"The two tosses differed in {differ.sum():,} of {counted(count, 'simulated pair')}."
    # A lesson may hide these numbers, and then the caption must not reveal them.
    if page.shows("exact") and page.shows("twice"):
        caption += (
            f"\nThe exact chance, {percent(chance)},"
            f" is at most twice the Bayes error of {percent(bayes_error)}."
        )
    page.caption(caption)


def _draw_exact_curves(page: Page, theta: float, chance: float, bayes_error: float) -> Plot:
    """Add the chart over θ, on which the chance of differing stays under twice the Bayes error."""
    colours = page.theme.colours
    chart = charts.theta_chart(page, theta, "Chance", top=1.12)
    twice = 2 * best_guess_error(THETAS)
    chart.add(
        Curve(THETAS, twice, colours.best, width=3, dash="dot"),
        Series("2 × Bayes", THETAS, twice),
        Formula((0.5, 1.01), r"2\min(\theta,1-\theta)", colours.best, size=20, anchor=(0.5, 1)),
        Dots([(theta, 2 * bayes_error)], colours.best),
        layer="twice",
    )
    chances = differ_chance(THETAS)
    chart.add(
        Curve(THETAS, chances, colours.accent, width=4),
        Series("two tosses differ", THETAS, chances),
        Formula((0.5, 0.52), r"q = 2\theta(1-\theta)", colours.accent, size=20, anchor=(0.5, 1)),
        Dots([(theta, chance)], colours.accent),
        layer="exact",
    )
    return chart


def _draw_pairs(page: Page, pairs: Bools) -> None:
    """Draw the latest of the `pairs` (n, 2), each in a fixed cell that a later pair takes over."""
    latest = np.arange(len(pairs))[-_COLUMNS * _ROWS :]
    title = "The pairs so far" if len(latest) == len(pairs) else f"The last {len(latest)} pairs"
    card = page.card("tosses_card", SIDE._replace(bottom=_SPLIT), title)
    card.note("The tosses are simulated.")
    charts.coin_legend(card)
    if page.shows("simulated"):
        card.legend(Key("differ", page.theme.pale(page.theme.colours.alarm, 0.35), "area"))
    width, height = card.frame.width / _COLUMNS, card.frame.height / _ROWS
    row, column = np.divmod(latest % (_COLUMNS * _ROWS), _COLUMNS)
    x = (column + 0.5) * width
    y = (row + 0.5) * height
    # The distance between the two coins of a pair, in pixels, such that both fit in their cell.
    pitch = min(0.37 * width, 0.8 * height)
    differ = pairs[latest, 0] != pairs[latest, 1]
    # A pair that differs gets a red box, a little smaller than its cell.
    dx, dy = 0.46 * width, 0.44 * height
    edges = (x[differ] - dx, x[differ] + dx, y[differ] - dy, y[differ] + dy)
    if page.shows("tosses"):
        card.add(Bars(*edges, page.theme.colours.alarm, 0.35), layer="simulated")
    # The first toss stands left of the cell's middle, and the second right of it.
    for which, side in enumerate((-0.5, 0.5)):
        charts.add_coins(card, np.column_stack([x + side * pitch, y]), pairs[latest, which], pitch)
