"""Step 2 of "Why twice": 1-NN errs exactly when two tosses of one coin differ.

Here x is one of a few *sites*. Each has a coin, which gives the label and shows heads with
chance θ. A *draw* is one random point: a site, and a toss of its coin. The student sees training
draws fill the sites. Soon every test draw has a neighbour at its own site, so 1-NN's error nears a
*limit*: the chance that two tosses differ. The *Bayes error* is the least error possible.
"""

import math

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.bayes.coins import SiteRun, Sites
from knngui.scene.scene import Scene
from knngui.ui.panels.bayes import common
from knngui.ui.panels.bayes.twice import charts
from knngui.ui.plot.marks import Bars, Dots, Segments, Text
from knngui.ui.plot.marks.markers import RADIUS
from knngui.ui.plot.page import MAIN, SIDE, Page, Plot
from knngui.ui.theme.numbers import number, percent, with_error

ABOUT = (
    "x is one of a few sites, and y is a toss of that site's coin. Each round adds a training draw"
    " and asks about a test draw. All draws at its site are equally near. As in the lecture, one"
    " picked at random answers. If they shared the vote, as tied points do elsewhere in this app,"
    " 1-NN would reach the Bayes error here.\n\n"
    "Press Space to fill the sites. ± is one standard error; the shaded band spans two each way."
)
_PITCHES = (30, 23, 18, 15, 13, 11, 10, 9, 8, 7, 6, 5, 4, 3)
"""Distances between two coins, in pixels. The largest at which every site's coins fit is used."""
_SETTLED = 0.03
"""The caption compares the share with its limit only once its standard error is below this."""


def draw(scene: Scene, page: Page) -> None:
    """Draw the sites with their draws, and 1-NN's share of wrong answers so far."""
    coins = scene.bayes.coins
    colours = page.theme.colours
    distribution = coins.distribution()
    n = coins.rounds
    run = distribution.run(n, coins.seed)
    limit = distribution.limit_risk(1)
    bayes_error = distribution.bayes_error()
    # The standard error (how far the share may be off by chance) after 1 round, 2, and so on.
    errors = distribution.run_error(charts.COUNTS)
    measured = with_error(run.wrong.mean(), errors[n - 1])
    page.headline("simulated", "1-NN's error, simulated", measured)
    # If `mixed`, each site's coin has a θ of its own.
    formula = "Mean of 2θ(1 − θ)" if coins.mixed else "2θ(1 − θ)"
    page.headline("exact", formula, percent(limit), colours.accent)
    common.headline_bayes_error(page, bayes_error)
    page.headline("twice", "2 × Bayes error", percent(2 * bayes_error), colours.best)
    page.publish("n", f"{n:,}")
    page.note("1-NN answers each test draw.")
    _draw_sites(page, distribution, run)
    titles = ("Test draws", "Share answered wrongly")
    chart = charts.running_share_chart(page, titles, run.wrong, limit, errors, SIDE)
    chart.add(common.bayes_error_line(page, bayes_error), layer="bayes_error")
    page.caption(f"{_last_round(run)}\n{_so_far(run, limit, bayes_error, errors[n - 1])}")


def _last_round(run: SiteRun) -> str:
    """Return a sentence on the latest test draw, and on the neighbour that answered it."""
    asked = "heads" if run.test_heads[-1] else "tails"
    answer = "heads" if run.heads[run.neighbour[-1]] else "tails"
    # `neighbour[-1]` is the index of the training draw that answered the latest test draw.
    if run.site[run.neighbour[-1]] != run.test_site[-1]:
        return f"The test draw, {asked}, finds its site empty; the nearest answers {answer}."
    return f"The test draw is {asked}, and a random draw at its site answers {answer}."


def _so_far(run: SiteRun, limit: float, bayes_error: float, error: float) -> str:
    """Return a sentence on 1-NN's errors so far. `error` is the standard error of their share."""
    share = run.wrong.mean()
    count = f"1-NN has erred on {run.wrong.sum():,} of {len(run.wrong):,}"
    # The 1e-9 keeps a rounding error from counting as "above".
    if share > 2 * bayes_error + 1e-9:
        return f"{count}: twice the Bayes error bounds only the limit."
    if error < _SETTLED and abs(share - limit) <= 2 * error:
        return f"{count}: about as often as two tosses differ."
    return f"{count}."


def _draw_sites(page: Page, distribution: Sites, run: SiteRun) -> None:
    """Draw a bin for each site, filled from the bottom, with the latest test draw above them."""
    card = page.card("sites_card", MAIN)
    theme = page.theme
    card.note("The draws are simulated.")
    charts.coin_legend(card)
    colours = theme.colours
    sites = np.arange(len(distribution.thetas))
    width = card.frame.width / len(sites)
    # The test draw stands above the bins, and the values of θ below them. y counts down, in pixels.
    top = theme.px(84)
    floor = card.frame.height - theme.px(40)
    middles = (sites + 0.5) * width
    inner = 0.88 * width
    card.add(Bars(middles - inner / 2 - 2, middles + inner / 2 + 2, top, floor + 2, colours.panel))
    for middle, theta in zip(middles, distribution.thetas, strict=True):
        card.add(Text((middle, floor + theme.px(26)), f"θ = {number(theta, 2)}"))
    fullest = np.bincount(run.site).max()
    # Find the largest spacing at which the fullest bin fits. `across` is how many coins fill a row.
    for pitch in map(theme.px, _PITCHES):
        across = max(1, int(inner / pitch))
        if math.ceil(fullest / across) * pitch <= floor - top:
            break
    # A draw's rank is the number of earlier draws at its site, and gives its place in the bin.
    counts_so_far = np.cumsum(run.site[:, None] == sites, axis=0)  # (draws, sites)
    rank = counts_so_far[np.arange(len(run.site)), run.site] - 1
    row, column = np.divmod(rank, across)
    x = middles[run.site] + (column - (across - 1) / 2) * pitch
    xy = np.column_stack([x, floor - (row + 0.5) * pitch])
    charts.add_coins(card, xy, run.heads, pitch)
    _draw_test_draw(card, run, middles, xy)


def _draw_test_draw(card: Plot, run: SiteRun, middles: Floats, xy: Floats) -> None:
    """Draw the latest test draw above its bin, with a line to the training draw that answers.

    `middles` holds the x of each bin, and `xy` (n, 2) the places of the training draws.
    """
    theme = card.page.theme
    test = middles[run.test_site[-1]], theme.px(52)
    answer = run.neighbour[-1:]
    colour = theme.colours.alarm if run.wrong[-1] else theme.colours.ink
    word = "wrongly" if run.wrong[-1] else "rightly"
    # The size of a ring around the answering coin, as a multiple of the usual marker's radius.
    ring = 0.66 * theme.px(_PITCHES[0]) / theme.stroke(RADIUS)
    card.add(
        Segments(test, xy[answer], colour, width=3),
        Dots(xy[answer], colour, size=ring, hollow=True),
        Text((test[0], theme.px(16)), f"Test draw, answered {word}", colour, bold=True),
        layer="tosses",
    )
    both = np.array([run.test_heads[-1], *run.heads[answer]])
    charts.add_coins(card, np.vstack([test, xy[answer]]), both, theme.px(_PITCHES[0]))
