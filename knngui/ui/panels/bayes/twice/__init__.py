"""The view "Why twice": why 1-NN errs at most twice as often as the best classifier.

The student follows the argument in three steps, each in a module of its own:

1. coin.py: a label is like the toss of a coin that shows heads with chance θ. The best classifier
   always names the likelier side, and its error is the *Bayes error*.
2. sites.py: x is one of a few *sites*, each with its own coin. With much data, 1-NN guesses one
   toss by another toss of the same coin.
3. vote.py: a vote of k tosses does better.
"""

from dataclasses import replace

from knngui.scene.bayes import MAX_ROUNDS, MAX_SITES, MAX_VOTES
from knngui.scene.scene import Scene
from knngui.ui.controls import Choice, Note, Number, Option, Toggle
from knngui.ui.panels.bayes.common import growing_counts
from knngui.ui.panels.bayes.twice import coin, sites, vote
from knngui.ui.panels.bayes.twice.charts import THETA
from knngui.ui.panels.common.metric import k_control
from knngui.ui.panels.common.sampling import resample_button
from knngui.ui.panels.view import Contents
from knngui.ui.plot.page import Page
from knngui.ui.state.timeline import Timeline
from knngui.ui.theme.numbers import number

_ROUNDS = growing_counts(1, MAX_ROUNDS)
_STEPS = {"coin": coin, "sites": sites, "vote": vote}
# Each animation has a name, the path of the setting that changes, and its values.
_TIMELINES = {
    "coin": Timeline("pairs", "bayes.coins.pairs", _ROUNDS, seconds=20),
    "sites": Timeline("n", "bayes.coins.rounds", _ROUNDS, seconds=30),
    "vote": Timeline("k", "bayes.coins.rule.k", range(1, MAX_VOTES + 1, 2), seconds=14),
}

CONTENTS = Contents(
    plots={
        "theta_chart": "Error over θ",
        "sites_card": "Sites",
        "tosses_card": "Tosses",
        "votes_card": "Votes",
        "share_chart": "Running share",
        "loss_chart": "Loss over k",
    },
    layers={"tosses": "Coins", "floor": "Bayes error's line over k"},
    headlines={
        "exact": "Exact error",
        "simulated": "Simulated error",
        "bayes_error": "Bayes error",
        "twice": "Twice the Bayes error",
    },
    published={"theta": "θ", "k": "k", "n": "Number of rounds"},
)


def draw(scene: Scene, page: Page) -> None:
    """Draw whichever of the three steps is chosen."""
    page.publish("theta", number(scene.bayes.coins.theta))
    _STEPS[scene.bayes.coins.step].draw(scene, page)


def timeline(scene: Scene) -> Timeline:
    """Return the chosen step's animation: more tosses, or a larger k."""
    return _TIMELINES[scene.bayes.coins.step]


def _at_sites(scene: Scene) -> bool:
    """Tell whether the second step, with the sites, is on show."""
    return scene.bayes.coins.step == "sites"


_OPTIONS = (
    Option("coin", "1 Coin", "Two tosses of one coin"),
    Option("sites", "2 Sites", "1-NN on a P with a few sites, each with a coin"),
    Option("vote", "3 Vote", "The vote of k tosses"),
)

CONTROLS = (
    Choice("step", "Step", "bayes.coins.step", _OPTIONS, columns=3),
    # `mixed` gives each site a random chance of heads, and then θ has no effect there.
    replace(THETA, enabled=lambda scene: not (_at_sites(scene) and scene.bayes.coins.mixed)),
    replace(
        k_control("bayes.coins.rule.k", MAX_VOTES),
        visible=lambda scene: scene.bayes.coins.step == "vote",
    ),
    Number(
        "sites",
        "Sites",
        "bayes.coins.sites",
        range(1, MAX_SITES + 1),
        tip="How many places x can be",
        visible=_at_sites,
    ),
    Toggle(
        "mixed",
        "Each site has its own bias",
        "bayes.coins.mixed",
        tip="Give the sites unlike coins, in place of θ and 1 − θ",
        visible=_at_sites,
    ),
    resample_button("bayes.coins.seed", "Toss again"),
    Note("about", lambda scene: _STEPS[scene.bayes.coins.step].ABOUT),
)
