"""Step 3 of "Why twice": guessing a toss by the vote of k other tosses.

The student sees a few votes, and their error over θ, the chance of heads, and over k. As k grows,
the vote names the likelier side more and more often. So its error nears the *Bayes error*, the
least that is possible. A *standard error* tells how far a simulated result may be off by chance.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.bayes.coins import best_guess_error, differ_chance, toss, vote_errors
from knngui.model.bayes.limits import coin_vote_error
from knngui.model.fast.counting import votes_over_k
from knngui.scene.bayes import MAX_VOTES, Coins
from knngui.scene.scene import Scene
from knngui.ui.panels.bayes import common
from knngui.ui.panels.bayes.twice import charts
from knngui.ui.panels.bayes.twice.charts import SIDES, THETAS
from knngui.ui.panels.common.classes import class_colours
from knngui.ui.panels.common.loss_curve import Loss, loss_over_k
from knngui.ui.plot.marks import Bars, Curve, Dots, Key, Segments, Series, Text
from knngui.ui.plot.page import SIDE, Page
from knngui.ui.theme import SMALL
from knngui.ui.theme.numbers import counted, percent, with_error

ROUNDS = 5_000
"""How many votes are simulated for each k."""
ABOUT = (
    "With enough data, all k neighbours toss the query's own coin. The more of them vote, the more"
    " surely they name its likelier side.\n\nPress Space to raise k. Each simulated vote is scored"
    " by its chance of missing the next toss. ± is one standard error."
)
_SPLIT = 0.4
"""The share of the side column's height that the example votes take."""
_SHOWN = 6
"""How many example votes are drawn."""
_MOST_COINS = 9
"""A vote of more tosses than this is drawn as a bar, and not as coins."""
_TALLY = 104
"""The room for a tally such as "101–0 Heads", in pixels at scale 1."""


class VoteErrors(NamedTuple):
    """The exact and the simulated error at one θ; entry i is for k = i + 1."""

    theta: float
    exact: Floats
    simulated: Floats
    standard_errors: Floats


def votes_at(theta: float, seed: int) -> VoteErrors:
    """Compute the exact and the simulated error of the vote, for every k that can be chosen."""
    exact = [coin_vote_error(np.array(theta), k) for k in range(1, MAX_VOTES + 1)]
    # Shape (ROUNDS, MAX_VOTES). The standard error of a mean is the standard deviation / √count.
    errors = vote_errors(theta, MAX_VOTES, ROUNDS, seed)
    return VoteErrors(theta, np.array(exact), errors.mean(axis=0), errors.std(axis=0) / ROUNDS**0.5)


def draw(scene: Scene, page: Page) -> None:
    """Draw the vote's error over θ and over k, and a few example votes."""
    coins = scene.bayes.coins
    colours = page.theme.colours
    theta = coins.theta
    k = coins.rule.k
    error = float(coin_vote_error(np.array(theta), k))
    bayes_error = float(best_guess_error(theta))
    # This runs in the background. `votes` is None until it is ready.
    votes = page.ask("votes of a coin", votes_at, theta, coins.seed)
    chart = charts.theta_chart(page, theta, "Error", top=0.56)
    if k > 1:  # Show the curve of k = 1 too, for comparison.
        chart.add(
            Curve(
                THETAS,
                differ_chance(THETAS),
                colours.ink,
                width=2,
                dash="dot",
                label="k = 1",
                label_at=0.2,
            )
        )
    label = f"vote of k = {k}"
    curve = coin_vote_error(THETAS, k)
    chart.add(
        Curve(THETAS, curve, colours.accent, width=4),
        Series(label, THETAS, curve),
        Text((0.5, 0.505), label, colours.accent, bold=True, anchor=(0.5, 1)),
        Dots([(theta, error)], colours.accent),
        layer="exact",
    )
    measured = None
    losses = []
    if votes is not None:
        # Rounding turns a standard error that is only floating-point noise into 0.
        spread = round(float(votes.standard_errors[k - 1]), 12)
        measured = with_error(votes.simulated[k - 1], spread)
        charts.add_measurement(chart, votes.theta, votes.simulated[k - 1], spread)
        losses = [Loss("vote of k", votes.exact, colours.accent, layer="exact")]
    page.headline("exact", f"Error of a vote of {k}", percent(error), colours.accent)
    page.headline("simulated", f"Mean of {ROUNDS:,}, simulated", measured)
    common.headline_bayes_error(page, bayes_error)
    page.publish("k", str(k))
    page.note(f"k = {k}, and the coin shows heads with chance θ = {theta:g}.")
    _draw_some_votes(page, coins)
    if page.shows("simulated"):
        chart.legend(Key("simulated", colours.ink, hollow=True))
    floors = [common.bayes_error_line(page, bayes_error, label_at=1.0)]
    area = SIDE._replace(top=_SPLIT)
    loss_over_k(page, scene, "bayes.coins.rule.k", losses, area, floors=floors)
    page.caption(_caption(coins, error, bayes_error) if page.shows("exact") else "")


def _draw_some_votes(page: Page, coins: Coins) -> None:
    """Draw a row for each example vote, heads first: the side that passes the middle wins."""
    card = page.card("votes_card", SIDE._replace(bottom=_SPLIT), f"{_SHOWN} of the votes")
    k = coins.rule.k
    card.note("The tosses are simulated.")
    if page.shows("votes_card"):
        charts.coin_legend(card)
    # Shape (_SHOWN, k). The same tosses are made for every k, so raising k only adds coins.
    heads = toss(coins.theta, _SHOWN, MAX_VOTES + 1, coins.seed)[:, :k]
    colours = class_colours(page.theme, SIDES)
    width = max(card.frame.width - page.theme.px(_TALLY), 1)
    height = card.frame.height / _SHOWN
    y = (np.arange(_SHOWN) + 0.5) * height
    counts = heads.sum(axis=1)
    if k <= _MOST_COINS:
        x = (np.arange(k) + 0.5) * width / k
        # Every pair of an x and a y, row by row: shape (_SHOWN × k, 2).
        xy = np.dstack(np.meshgrid(x, y)).reshape(-1, 2)
        heads_first = np.sort(heads)[:, ::-1]
        charts.add_coins(card, xy, heads_first.ravel(), min(width / k, height))
    else:
        top = y - 0.35 * height
        bottom = y + 0.35 * height
        split = width * counts / k
        for left, right, colour in ((0, split, colours[0]), (split + 1, width + 1, colours[1])):
            card.add(Bars(left, right, top, bottom, colour), layer="tosses")
    card.add(
        Segments((width / 2, 0), (width / 2, card.frame.height), page.theme.colours.ink, width=1)
    )
    labels = np.where(heads, 0, 1)  # Heads is the first of the `SIDES`.
    # `votes_over_k` gives the winner for each k from 1 up. The last column is for the full k.
    winners = votes_over_k(labels)[:, -1]
    for level, count, winner in zip(y, counts, winners, strict=True):
        text = f"{count}–{k - count} {SIDES[winner].name}"
        card.add(Text((card.frame.width, level), text, size=SMALL, anchor=(1, 0.5)), layer="tosses")


def _caption(coins: Coins, error: float, bayes_error: float) -> str:
    """Return the caption, which gives the vote's error and says what a larger k would do."""
    k = coins.rule.k
    more = f"A larger k brings that down toward the Bayes error, {percent(bayes_error)}."
    if coins.theta in (0, 0.5, 1):  # The next toss is certain, or else it cannot be guessed.
        more = "So does the best guess: with this coin, no k is better than another."
    elif k % 2 == 0:
        more = f"The tie rule makes k = {k} vote as k = {k - 1} does."
    elif percent(error) == percent(bayes_error):
        more = "That is all but the Bayes error."
    voters = counted(k, "toss", "tosses")
    return f"A vote of {voters} misses the next toss {percent(error)} of the time.\n{more}"
