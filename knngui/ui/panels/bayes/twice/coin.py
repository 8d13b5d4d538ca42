"""Step 1: two tosses differ with chance 2θ(1 − θ), at most twice that of the rarer side."""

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
from knngui.ui.plot.page import SIDE, Page
from knngui.ui.theme.numbers import counted, percent, with_error

ABOUT = (
    "Guess a toss by another toss: you are wrong when the two differ. The best guess, the likelier"
    " side, is wrong with chance min(θ, 1 − θ).\n\nPress Space to toss. ± is one standard error;"
    " the bar and the shaded band span two each way."
)
_SPLIT = 0.44
_ACROSS, _DOWN = 6, 6


def draw(scene: Scene, page: Page) -> None:
    coins, colours = scene.bayes.coins, page.theme.colours
    theta, count = coins.theta, coins.pairs
    pairs = toss(theta, MAX_ROUNDS, 2, coins.seed)[:count]
    differ = pairs[:, 0] != pairs[:, 1]
    q, best = float(differ_chance(theta)), float(best_guess_error(theta))
    errors = share_error(q, COUNTS)
    page.headline("exact", "Two tosses differ", percent(q), colours.accent)
    page.headline("simulated", "Simulated", with_error(differ.mean(), errors[count - 1]))
    common.headline_bayes_error(page, best)
    page.headline("twice", "2 × Bayes error", percent(2 * best), colours.best)
    page.publish("n", f"{count:,}")
    page.note(f"The coin shows heads with chance θ = {theta:g}.")

    chart = charts.theta_chart(page, theta, "Chance", 1.12)
    chart.add(
        Curve(THETAS, 2 * best_guess_error(THETAS), colours.best, 3, "dot"),
        Series("2 × Bayes", THETAS, 2 * best_guess_error(THETAS)),
        Formula((0.5, 1.01), r"2\min(\theta,1-\theta)", colours.best, 20, (0.5, 1)),
        Dots([(theta, 2 * best)], colours.best),
        layer="twice",
    )
    chart.add(
        Curve(THETAS, differ_chance(THETAS), colours.accent, 4),
        Series("two tosses differ", THETAS, differ_chance(THETAS)),
        Formula((0.5, 0.52), r"q = 2\theta(1-\theta)", colours.accent, 20, (0.5, 1)),
        Dots([(theta, q)], colours.accent),
        layer="exact",
    )
    charts.add_measurement(chart, theta, differ.mean(), errors[count - 1])
    _draw_pairs(page, pairs)
    if page.shows("simulated"):
        chart.legend(Key("simulated", colours.ink, hollow=True))
    area = SIDE._replace(top=_SPLIT)
    charts.running_share_chart(page, ("Pairs tossed", "Share that differ"), differ, q, errors, area)
    bound = f"The exact chance, {percent(q)}, is at most twice the Bayes error of {percent(best)}."
    page.caption(
        f"The two tosses differed in {differ.sum():,} of {counted(count, 'simulated pair')}.\n"
        + (bound if page.shows("exact") and page.shows("twice") else "")
    )


def _draw_pairs(page: Page, pairs: Bools) -> None:
    """The latest pairs, each in a fixed cell that a later pair takes over."""
    latest = np.arange(len(pairs))[-_ACROSS * _DOWN :]
    title = "The pairs so far" if len(latest) == len(pairs) else f"The last {len(latest)} pairs"
    card = page.card("tosses_card", SIDE._replace(bottom=_SPLIT), title)
    card.note("The tosses are simulated.")
    charts.coin_legend(card)
    if page.shows("simulated"):
        card.legend(Key("differ", page.theme.pale(page.theme.colours.alarm, 0.35), "area"))
    width, height = card.frame.width / _ACROSS, card.frame.height / _DOWN
    row, column = np.divmod(latest % (_ACROSS * _DOWN), _ACROSS)
    x, y, pitch = (column + 0.5) * width, (row + 0.5) * height, min(0.37 * width, 0.8 * height)
    differ = pairs[latest, 0] != pairs[latest, 1]
    dx, dy = 0.46 * width, 0.44 * height
    edges = (x[differ] - dx, x[differ] + dx, y[differ] - dy, y[differ] + dy)
    if page.shows("tosses"):
        card.add(Bars(*edges, page.theme.colours.alarm, 0.35), layer="simulated")
    for which, side in enumerate((-0.5, 0.5)):
        charts.add_coins(card, np.column_stack([x + side * pitch, y]), pairs[latest, which], pitch)
