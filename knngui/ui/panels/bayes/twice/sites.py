"""Step 2: where P sits on a few sites, 1-NN errs just when two tosses of one coin differ."""

import math

import numpy as np

from knngui.model.bayes.coins import SiteRun, Sites
from knngui.scene.scene import Scene
from knngui.ui.panels.bayes import common
from knngui.ui.panels.bayes.twice import charts
from knngui.ui.plot.marks import Bars, Dots, Segments, Text
from knngui.ui.plot.marks.markers import RADIUS
from knngui.ui.plot.page import MAIN, SIDE, Page
from knngui.ui.theme.numbers import number, percent, with_error

ABOUT = (
    "x is one of a few sites, and y is a toss of that site's coin. Each round adds a training draw"
    " and asks about a test draw. All draws at its site are equally near. As in the lecture, one"
    " picked at random answers. If they shared the vote, as tied points do elsewhere in this app,"
    " 1-NN would reach the Bayes error here.\n\n"
    "Press Space to fill the sites. ± is one standard error; the shaded band spans two each way."
)
_PITCHES = (30, 23, 18, 15, 13, 11, 10, 9, 8, 7, 6, 5, 4, 3)
"""Pixels from one draw to the next: the first at which the fullest site still fits."""


def draw(scene: Scene, page: Page) -> None:
    coins, colours = scene.bayes.coins, page.theme.colours
    distribution, n = coins.distribution(), coins.rounds
    run = distribution.run(n, coins.seed)
    limit, best, errors = (
        distribution.limit_risk(1),
        distribution.bayes_error(),
        distribution.run_error(charts.COUNTS),
    )
    measured = with_error(run.wrong.mean(), errors[n - 1])
    page.headline("simulated", "1-NN's error, simulated", measured)
    formula = "Mean of 2θ(1 − θ)" if coins.mixed else "2θ(1 − θ)"
    page.headline("exact", formula, percent(limit), colours.accent)
    common.headline_bayes_error(page, best)
    page.headline("twice", "2 × Bayes error", percent(2 * best), colours.best)
    page.publish("n", f"{n:,}")
    page.note("1-NN answers each test draw.")
    _draw_sites(page, distribution, run)
    titles = ("Test draws", "Share answered wrongly")
    chart = charts.running_share_chart(page, titles, run.wrong, limit, errors, SIDE)
    chart.add(common.bayes_error_line(page, best), layer="bayes_error")
    page.caption(f"{_last_round(run)}\n{_so_far(run, limit, best, errors[n - 1])}")


def _last_round(run: SiteRun) -> str:
    asked, answer = (
        "heads" if h else "tails" for h in (run.test_heads[-1], run.heads[run.neighbour[-1]])
    )
    if run.site[run.neighbour[-1]] != run.test_site[-1]:
        return f"The test draw, {asked}, finds its site empty; the nearest answers {answer}."
    return f"The test draw is {asked}, and a random draw at its site answers {answer}."


def _so_far(run: SiteRun, limit: float, best: float, error: float) -> str:
    share = run.wrong.mean()
    count = f"1-NN has erred on {run.wrong.sum():,} of {len(run.wrong):,}"
    if share > 2 * best + 1e-9:
        return f"{count}: twice the Bayes error bounds only the limit."
    if error < 0.03 and abs(share - limit) <= 2 * error:
        return f"{count}: about as often as two tosses differ."
    return f"{count}."


def _draw_sites(page: Page, distribution: Sites, run: SiteRun) -> None:
    """A bin for each site, filled from the bottom, with the latest test draw above them."""
    card, theme = page.card("sites_card", MAIN), page.theme
    card.note("The draws are simulated.")
    charts.coin_legend(card)
    colours, sites = theme.colours, np.arange(len(distribution.thetas))
    width, top, floor = (
        card.frame.width / len(sites),
        theme.px(84),
        card.frame.height - theme.px(40),
    )
    middles, inner = (sites + 0.5) * width, 0.88 * width
    card.add(Bars(middles - inner / 2 - 2, middles + inner / 2 + 2, top, floor + 2, colours.panel))
    for middle, theta in zip(middles, distribution.thetas, strict=True):
        card.add(Text((middle, floor + theme.px(26)), f"θ = {number(theta, 2)}"))
    fullest = np.bincount(run.site).max()
    for pitch in map(theme.px, _PITCHES):
        across = max(1, int(inner / pitch))
        if math.ceil(fullest / across) * pitch <= floor - top:
            break
    rank = np.cumsum(run.site[:, None] == sites, axis=0)[np.arange(len(run.site)), run.site] - 1
    row, column = np.divmod(rank, across)
    x = middles[run.site] + (column - (across - 1) / 2) * pitch
    xy = np.column_stack([x, floor - (row + 0.5) * pitch])
    charts.add_coins(card, xy, run.heads, pitch)

    test, answer = (middles[run.test_site[-1]], theme.px(52)), run.neighbour[-1:]
    colour, word = (colours.alarm, "wrongly") if run.wrong[-1] else (colours.ink, "rightly")
    ring = 0.66 * theme.px(_PITCHES[0]) / theme.stroke(RADIUS)
    card.add(
        Segments(test, xy[answer], colour, 3),
        Dots(xy[answer], colour, size=ring, hollow=True),
        Text((test[0], theme.px(16)), f"Test draw, answered {word}", colour, bold=True),
        layer="tosses",
    )
    both = np.array([run.test_heads[-1], *run.heads[answer]])
    charts.add_coins(card, np.vstack([test, xy[answer]]), both, theme.px(_PITCHES[0]))
