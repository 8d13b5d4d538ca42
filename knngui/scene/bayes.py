"""The Bayes error panel's settings, and the edits that change its distribution.

P is the probability distribution from which points and their labels are sampled at random. It is a
mixture of Gaussians (bell-shaped clouds of points), which are called its components. A preset is a
ready-made P. The Bayes error is the lowest error that any classifier can have on P.

The rule is k-NN's k, distance and weights. `Settings` in base.py explains `fleeting` and `indices`.
"""

from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from msgspec import Meta

from knngui.model.bayes.coins import Sites
from knngui.model.bayes.convergence import SIZES
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.bayes.samples import fresh_sample, training_sample
from knngui.model.knn.holding_out import HoldOut, Setup
from knngui.model.knn.rule import Rule
from knngui.scene.base import Box, HasRule, Seed, Share, Spot, put
from knngui.scene.line import Line
from knngui.scene.mixtures import (
    MAX_CENTRE,
    MAX_COMPONENTS,
    PRESETS,
    RIPLEY,
    Component,
    Components,
    extent,
    mixture_of,
)
from knngui.scene.points import Points

MAX_SAMPLE = 5_000
RESAMPLES = 20
MAX_ROUNDS = 2_000
MAX_SITES = 6
MAX_VOTES = 101

Rounds = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]


class Coins(HasRule, frozen=True):
    """The settings of the view "Why twice": why 1-NN errs up to twice as often as the best rule.

    A site is a place whose label is the toss of a coin, and `theta` (θ) is a coin's chance of
    heads. The view has three steps, which animate `pairs`, `rounds` and `k` in turn.
    """

    fleeting = ("step", "pairs", "rounds")
    most_k = MAX_VOTES
    choices = ("k",)

    step: Literal["coin", "sites", "vote"] = "coin"
    theta: Share = 0.8
    seed: Seed = 0
    pairs: Rounds = MAX_ROUNDS
    sites: Annotated[int, Meta(ge=1, le=MAX_SITES)] = 5
    mixed: bool = False
    """Whether each site's coin has a seeded bias of its own, not θ or 1 − θ."""
    rounds: Rounds = MAX_ROUNDS
    rule: Rule = Rule(5)

    def distribution(self) -> Sites:
        """Return P on the sites, which is a chance of heads for each site.

        The chances are θ, 1 − θ, θ and so on, in turn. If `mixed`, they are random.
        """
        if self.mixed:
            # The 1 in the seed gives these chances a stream of random numbers of their own.
            twentieths = np.random.default_rng((self.seed, 1)).integers(1, 20, self.sites)
            return Sites(twentieths / 20)  # The chances run from 0.05 to 0.95.
        return Sites(np.resize([self.theta, 1 - self.theta], self.sites))


class BayesSettings(HasRule, frozen=True):
    """The settings of the Bayes error panel: a distribution P, and the experiments run on it."""

    fleeting = ("camera", "probe", "selected", "size", "sample")
    indices: ClassVar = {"selected": "components"}

    components: Annotated[Components, Meta(min_length=1, max_length=MAX_COMPONENTS)] = RIPLEY
    preset_seed: Seed = 0
    shading: Literal["densities", "posterior", "error"] = "densities"
    """What colours the plane: where points lie, each class's chance, or the chance of a mistake."""

    n: Annotated[int, Meta(ge=1, le=MAX_SAMPLE)] = 200
    rule: Rule = Rule(5)
    seed: Seed = 0
    overlay: Literal["disagreement", "resamples", "none"] = "disagreement"
    """What is drawn on top: where k-NN and the best rule differ, or other samples' boundaries."""
    sample: Annotated[int, Meta(ge=1, le=RESAMPLES)] = 1
    """Which resample (another sample of n points) is shown, from 1. The first is for training."""
    size: Annotated[int, Meta(ge=SIZES[0], le=SIZES[-1])] = SIZES[-1]
    """The number of training points that the animation of the view "More data" has reached."""
    coins: Coins = Coins()
    line: Line = Line()

    camera: Box = extent(RIPLEY)
    """The part of the plane that is in view."""
    probe: Spot | None = None
    """The place of the query, if the user has chosen one."""
    selected: Annotated[int, Meta(ge=0, lt=MAX_COMPONENTS)] = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not any(part.weight > 0 for part in self.components):
            raise ValueError("at least one component needs a weight above 0")

    def mixture(self) -> GaussianMixture:
        """Return the distribution P that the components make."""
        return mixture_of(self.components)

    @property
    def points(self) -> Points:
        """The training sample: n random points from P."""
        return drawn(self.components, self.n, self.seed)

    @property
    def setup(self) -> Setup:
        """The training sample with the rule, and other random points from P to test on."""
        test = Points(*fresh_sample(self.mixture(), self.seed)).task()
        return Setup(self.points.task(), self.rule, HoldOut(test=test))

    def selection(self) -> int:
        """Return the index of the component that the controls edit."""
        return min(self.selected, len(self.components) - 1)

    def component(self) -> Component:
        """Return the component that the controls edit."""
        return self.components[self.selection()]

    def preset(self) -> str | None:
        """Return the name of the preset that has exactly these components, or else None."""
        names = (name for name in PRESETS if PRESETS[name](self.preset_seed) == self.components)
        return next(names, None)


# The cache holds all the resamples of one picture, and a few more samples.
@lru_cache(maxsize=RESAMPLES + 4)
def drawn(components: Components, n: int, seed: int, resample: int = 0) -> Points:
    """Return n random points from P, which are the same for the same arguments.

    `resample` 0 gives the training sample. Each other number gives another sample of that size.
    """
    return Points(*training_sample(mixture_of(components), n, seed, resample))


def with_preset(settings: BayesSettings, name: str) -> BayesSettings:
    """Return the settings with one of the `PRESETS`, and a camera that shows all of it."""
    components = PRESETS[name](settings.preset_seed)
    return settings.but(components=components, camera=extent(components), selected=0, probe=None)


def reshaped(settings: BayesSettings, **changes: Any) -> BayesSettings:
    """Return the settings with some fields of the selected component changed."""
    return put(settings, f"components.{settings.selection()}", settings.component().but(**changes))


def moved(settings: BayesSettings, to: tuple[float, float]) -> BayesSettings:
    """Return the settings with the selected component centred at `to`, or as near as is allowed."""
    x, y = np.clip(to, -MAX_CENTRE, MAX_CENTRE).tolist()
    return reshaped(settings, x=x, y=y)


def with_component(settings: BayesSettings, at: tuple[float, float]) -> BayesSettings:
    """Return the settings with a copy of the selected component at a place, and select the copy."""
    count = len(settings.components)
    if count >= MAX_COMPONENTS:
        raise ValueError(f"a distribution holds at most {MAX_COMPONENTS} components")
    copy = settings.component()
    # A component of weight 0 gives no points, so such a copy would change nothing.
    if copy.weight == 0:
        copy = copy.but(weight=1.0)
    components = (*settings.components, copy)
    return moved(settings.but(components=components, selected=count), at)


def without_component(settings: BayesSettings) -> BayesSettings:
    """Return the settings without the selected component."""
    if len(settings.components) == 1:
        raise ValueError("a distribution needs at least one component")
    index = settings.selection()
    others = settings.components[:index] + settings.components[index + 1 :]
    return settings.but(components=others, selected=max(0, index - 1))
