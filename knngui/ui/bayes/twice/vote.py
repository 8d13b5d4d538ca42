"""Step 3: the vote of k tosses nears the Bayes error as k grows."""

import math
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.coins import best_guess_error, differ_chance, share_error, toss, vote_errors
from knngui.model.limits import coin_vote_error
from knngui.model.voting import vote
from knngui.scene.bayes import MAX_VOTES, Coins
from knngui.scene.scene import Scene
from knngui.ui.bayes import common
from knngui.ui.bayes.twice import charts
from knngui.ui.bayes.twice.charts import SIDES, THETAS
from knngui.ui.marks import Curve, Dots, Key
from knngui.ui.numbers import counted, percent
from knngui.ui.page import SIDE, Page
from knngui.ui.pieces.loss_curve import Loss, loss_over_k
from knngui.ui.pieces.probe import score

ROUNDS = 5_000
ABOUT = (
    "With enough data, all k neighbours share the test draw's coin. The more of them vote, the more"
    f" surely they name its likelier side.\n\nPress Space to raise k. The simulation holds"
    f" {ROUNDS:,} votes; ± is one standard error, and the bar spans two each way."
)
_SPLIT = 0.36


class Votes(NamedTuple):
    """The exact and the simulated error at one θ; entry i is for k = i + 1."""

    theta: float
    exact: Floats
    simulated: Floats


def votes_at(theta: float, seed: int) -> Votes:
    """Both errors for every k on offer."""
    exact = [coin_vote_error(np.array(theta), k) for k in range(1, MAX_VOTES + 1)]
    return Votes(theta, np.array(exact), vote_errors(theta, MAX_VOTES, ROUNDS, seed))


def draw(scene: Scene, page: Page) -> None:
    coins, colours = scene.bayes.coins, page.theme.colours
    theta, k = coins.theta, coins.k
    error, best = float(coin_vote_error(np.array(theta), k)), float(best_guess_error(theta))
    votes = page.ask("votes of a coin", votes_at, theta, coins.seed)
    chart = charts.theta_chart(page, theta, "Error", 0.56)
    if k > 1:
        chart.add(Curve(THETAS, differ_chance(THETAS), colours.muted, 2, "dot", "k = 1", 0.2))
    curve = Curve(THETAS, coin_vote_error(THETAS, k), colours.accent, 4, "solid", f"k = {k}", 0.5)
    chart.add(curve, Dots([(theta, error)], colours.accent), layer="exact")
    measured, losses = None, []
    if votes is not None:
        spread = float(share_error(votes.exact[k - 1], ROUNDS))
        measured = common.give_or_take(votes.simulated[k - 1], spread)
        charts.add_measurement(chart, votes.theta, votes.simulated[k - 1], spread)
        losses = [Loss("vote of k", votes.exact, colours.accent, layer="exact")]
    page.headline("exact", f"Error of a vote of {k}", percent(error), colours.accent)
    page.headline("simulated", "Simulated", measured)
    common.headline_bayes_error(page, best)
    page.publish("k", str(k))
    charts.coin_legend(page)
    page.legend(Key("simulated", colours.ink, hollow=True))
    _draw_one_vote(page, coins)
    floors, area = [common.bayes_rule(page, best)], SIDE._replace(top=_SPLIT)
    loss_over_k(page, scene, "bayes.coins.k", losses, area, title="Click to set k", floors=floors)
    page.caption(_caption(coins, error, best) if page.shows("exact") else "")


def _draw_one_vote(page: Page, coins: Coins) -> None:
    heads = toss(coins.theta, 1, MAX_VOTES, coins.seed)[0, : coins.k]
    labels = 1 - heads
    title = f"One vote, {score(np.bincount(labels))}: {SIDES[vote(labels[None])[0]].name}"
    card = page.card("One vote", SIDE._replace(bottom=_SPLIT), title)
    width, height = card.frame.width, card.frame.height
    across = max(9, math.ceil(math.sqrt(coins.k * width / height)))
    pitch = min(width / across, height / math.ceil(coins.k / across))
    row, column = np.divmod(np.arange(coins.k), across)
    charts.add_coins(card, (np.column_stack([column, row]) + 0.5) * pitch, heads, pitch)


def _caption(coins: Coins, error: float, best: float) -> str:
    start = (
        f"A vote of {counted(coins.k, 'toss', 'tosses')} misses the next toss {percent(error)}"
        " of the time"
    )
    if coins.theta in (0, 0.5, 1):
        return f"{start}, as the best guess does: with this coin, no k is better than another."
    even = f" The tie rule makes k = {coins.k} vote as k = {coins.k - 1} does." * (coins.k % 2 == 0)
    if percent(error) == percent(best):
        return f"{start}: it has all but reached the Bayes error.{even}"
    return f"{start}. A larger k brings that down toward the Bayes error of {percent(best)}.{even}"
