"""The Bayes error panel's settings, and the edits that change its distribution."""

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
    """The view "Why twice": three steps, which animate `pairs`, `rounds` and `k` in turn."""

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
        """The discrete P. Heads and tails take turns as the likelier side, unless `mixed`."""
        if self.mixed:
            return Sites(np.random.default_rng((self.seed, 1)).integers(1, 20, self.sites) / 20)
        return Sites(np.resize([self.theta, 1 - self.theta], self.sites))


class BayesSettings(HasRule, frozen=True):
    """A distribution P, and the experiments run on it."""

    fleeting = ("camera", "probe", "selected", "size", "sample")
    indices: ClassVar = {"selected": "components"}

    components: Annotated[Components, Meta(min_length=1, max_length=MAX_COMPONENTS)] = RIPLEY
    preset_seed: Seed = 0
    shading: Literal["densities", "posterior", "error"] = "densities"

    n: Annotated[int, Meta(ge=1, le=MAX_SAMPLE)] = 200
    rule: Rule = Rule(5)
    seed: Seed = 0
    overlay: Literal["disagreement", "resamples", "none"] = "disagreement"
    sample: Annotated[int, Meta(ge=1, le=RESAMPLES)] = 1
    """Which of the resamples lies under their boundaries. The first is the training sample."""
    size: Annotated[int, Meta(ge=SIZES[0], le=SIZES[-1])] = SIZES[-1]
    """The n that "More data" has reached."""
    coins: Coins = Coins()
    line: Line = Line()

    camera: Box = extent(RIPLEY)
    probe: Spot | None = None
    selected: Annotated[int, Meta(ge=0, lt=MAX_COMPONENTS)] = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not any(part.weight > 0 for part in self.components):
            raise ValueError("at least one component needs a weight above 0")

    def mixture(self) -> GaussianMixture:
        """The distribution P."""
        return mixture_of(self.components)

    @property
    def points(self) -> Points:
        """The training sample: n draws from P."""
        return drawn(self.components, self.n, self.seed)

    @property
    def setup(self) -> Setup:
        """The training sample with the rule, tested on other draws from P."""
        test = Points(*fresh_sample(self.mixture(), self.seed)).task()
        return Setup(self.points.task(), self.rule, HoldOut(test=test))

    def selection(self) -> int:
        """The index of the component that the controls edit."""
        return min(self.selected, len(self.components) - 1)

    def component(self) -> Component:
        """That component."""
        return self.components[self.selection()]

    def preset(self) -> str | None:
        """The name of the preset that the components still are, if any."""
        names = (name for name in PRESETS if PRESETS[name](self.preset_seed) == self.components)
        return next(names, None)


@lru_cache(maxsize=RESAMPLES + 4)
def drawn(components: Components, n: int, seed: int, resample: int = 0) -> Points:
    """The training sample, or another like it."""
    return Points(*training_sample(mixture_of(components), n, seed, resample))


def with_preset(settings: BayesSettings, name: str) -> BayesSettings:
    """With one of the presets, in full view."""
    components = PRESETS[name](settings.preset_seed)
    return settings.but(components=components, camera=extent(components), selected=0, probe=None)


def reshaped(settings: BayesSettings, **changes: Any) -> BayesSettings:
    """With some fields of the selected component changed."""
    return put(settings, f"components.{settings.selection()}", settings.component().but(**changes))


def moved(settings: BayesSettings, to: tuple[float, float]) -> BayesSettings:
    """With the selected component's centre at a place, or as near to it as centres may go."""
    x, y = np.clip(to, -MAX_CENTRE, MAX_CENTRE).tolist()
    return reshaped(settings, x=x, y=y)


def with_component(settings: BayesSettings, at: tuple[float, float]) -> BayesSettings:
    """With a copy of the selected component at a place. The copy is then the selected one."""
    count, like = len(settings.components), settings.component()
    if count >= MAX_COMPONENTS:
        raise ValueError(f"a distribution holds at most {MAX_COMPONENTS} components")
    components = (*settings.components, like.but(weight=like.weight or 1.0))
    return moved(settings.but(components=components, selected=count), at)


def without_component(settings: BayesSettings) -> BayesSettings:
    """Less the selected component."""
    if len(settings.components) == 1:
        raise ValueError("a distribution needs at least one component")
    index, parts = settings.selection(), settings.components
    return settings.but(components=parts[:index] + parts[index + 1 :], selected=max(0, index - 1))
