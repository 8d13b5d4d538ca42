"""The Loss and risk panel's settings, and the edits that change several of them at once.

Each of the panel's three views has a class here. P is the distribution from which data are drawn
(sampled at random). A loss is the cost of one wrong answer, and the risk is the mean loss on new
data from P. The rule is k-NN's k, distance and weights. `Settings` in base.py explains
`fleeting` and `indices`.
"""

from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from msgspec import Meta, field

from knngui.model.arrays import Floats
from knngui.model.knn.holding_out import HoldOut, Setup
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Names, Task
from knngui.model.loss.curves import WIDTH, CurveName, NoisyCurve
from knngui.model.loss.losses import LossName
from knngui.model.loss.regression import TESTS
from knngui.model.loss.splits import SetName, Shares
from knngui.model.loss.worlds import SQUARES, lattice_world, scattered_worlds
from knngui.scene.base import Box, Coordinate, HasRule, Seed, Settings, Share, Spot
from knngui.scene.classes import COLOUR_NAMES
from knngui.scene.points import AXES, Points

MAX_LOSS_K = 101
MAX_LOSS_POINTS = 5_000
MAX_TEST_SIZE = 2_000
MAX_REPEATS = 500
MAX_VALUE = 1e6
SIDES = (4, 40)
"""The least and the most points along a side of the lattice in `NoFreeLunch`."""
PAIRS_VIEW = Box(-0.03 * WIDTH, 1.03 * WIDTH, -3.0, 4.0)
"""The part of the plane that the regression view shows at first, with a margin of 3% in x."""

K = Annotated[int, Meta(ge=1, le=MAX_LOSS_K)]
Size = Annotated[int, Meta(ge=1, le=MAX_LOSS_POINTS)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class Split(HasRule, frozen=True):
    """The settings of the view that splits data into a training, a validation and a test set.

    Training points vote, validation points choose k, and test points judge that choice. So the test
    set is "covered" (hidden) until k is chosen. `validation` and `test` are per cent of the data.
    """

    fleeting = ("shown", "repeats")
    most_k = MAX_LOSS_K
    choices = ("k",)

    stage: Literal["choose", "repeat", "average"] = "choose"
    """Whether k is chosen and tested once, the test is repeated, or both are, on many samples."""
    source: Literal["world", "playground"] = "world"
    """Where the points come from: "world" samples P, and "playground" takes the user's points."""
    n: Size = 200
    """How many points are drawn from P."""
    validation: Percent = 25
    test: Percent = 25
    seed: Seed = 6
    rule: Rule = Rule(1)
    chosen: K | None = None
    """The k at which the test set was uncovered; None while it is covered."""
    test_size: Annotated[int, Meta(ge=1, le=MAX_TEST_SIZE)] = 100
    """The size of each fresh test set."""

    shown: SetName | Literal["all"] = "all"
    repeats: Annotated[int, Meta(ge=1, le=MAX_REPEATS)] = MAX_REPEATS

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.training < 0:
            raise ValueError("the validation and test shares add up to more than 100%")

    @property
    def training(self) -> int:
        """The per cent of the data that is in the training set."""
        return 100 - self.validation - self.test

    @property
    def is_uncovered(self) -> bool:
        """Whether the test set is on show. It is uncovered for the chosen k alone."""
        return self.chosen == self.rule.k

    @property
    def shares(self) -> Shares:
        """The sizes of the two held-out sets, with the seed that picks their rows."""
        return Shares(self.validation, self.test, self.seed)


def split_again(split: Split, **changes: Any) -> Split:
    """Return the settings with changes that make another test set, which is then covered."""
    return split.but(chosen=None, **changes)


def with_share(split: Split, name: SetName, share: int) -> Split:
    """Return the settings with the per cent of one set changed.

    If the validation or test set grows, the training set shrinks first. If the training set is
    changed, the other two share the rest in their present proportions.
    """
    rest = 100 - share
    if name == "validation":
        return split_again(split, validation=share, test=min(split.test, rest))
    if name == "test":
        return split_again(split, validation=min(split.validation, rest), test=share)
    held_out = split.validation + split.test
    test_part = split.test / held_out if held_out else 0.5  # Two empty sets get half each.
    test = round(rest * test_part)
    return split_again(split, validation=rest - test, test=test)


# The regression view begins with this sample.
_FIRST_CURVE = NoisyCurve("wave", 0.5)
_FIRST_N = 40
_FIRST_SEED = 9


def _first_pairs() -> Points:
    return Points(_FIRST_CURVE.sample(_FIRST_N, _FIRST_SEED))


class Regression(HasRule, frozen=True):
    """The settings of the view that predicts y from x. Its `points` are the pairs (x, y).

    Editing the pairs keeps the `curve` that they were drawn from, because it still says what future
    pairs are like.
    """

    fleeting = ("camera", "probe", "query", "selected", "table")
    indices: ClassVar = {"selected": "points"}
    most_k = MAX_LOSS_K
    choices = ("k", "weights")

    points: Points = field(default_factory=_first_pairs)
    curve: CurveName | None = _FIRST_CURVE.name
    n: Size = _FIRST_N
    noise: Share = _FIRST_CURVE.noise
    seed: Seed = _FIRST_SEED
    rule: Rule = Rule(3)
    loss: LossName = "squared"
    both: bool = False
    """Whether the model for the other loss (squared or absolute) is shown too."""
    residuals: bool = True
    """Whether a line joins each pair to the model's prediction for its x."""

    camera: Box = PAIRS_VIEW
    probe: Spot | None = None
    query: Coordinate | None = None
    """An x that was typed with no y. It is ignored if `probe`, a query (x, y), is set."""
    selected: Annotated[int, Meta(ge=0)] | None = None
    table: bool = False
    """Whether the table of pairs is open."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.points) > MAX_LOSS_POINTS:
            raise ValueError(f"regression takes at most {MAX_LOSS_POINTS:,} pairs")
        if np.abs(self.points.xy).max(initial=0) > MAX_VALUE:
            raise ValueError(f"a pair's x and y must be within ±{MAX_VALUE:,.0f}")

    @property
    def distribution(self) -> NoisyCurve | None:
        """The distribution P, if it is known."""
        return None if self.curve is None else NoisyCurve(self.curve, self.noise)

    @property
    def task(self) -> Task:
        """The task of predicting each pair's y from its x."""
        return self._task_on(self.points.xy)

    @property
    def setup(self) -> Setup:
        """The pairs with the rule. If the curve is known, fresh pairs from it are the test."""
        if self.distribution is None:
            return Setup(self.task, self.rule)
        fresh = self.distribution.sample(TESTS, self.seed, test=True)
        return Setup(self.task, self.rule, HoldOut(test=self._task_on(fresh)))

    def _task_on(self, pairs: Floats) -> Task:
        """Return the task of predicting y from x, for pairs (n, 2)."""
        names = Names(("x",), "y", row="pair")
        return Task(pairs[:, :1], pairs[:, 1], regression=True, loss=self.loss, names=names)


def resampled(regression: Regression, **changes: Any) -> Regression:
    """Return the settings with another curve, n, noise or seed.

    If there is a curve, the pairs are drawn from it anew.
    """
    changed = regression.but(**changes)
    if changed.distribution is None:
        return changed
    return changed.but(points=Points(changed.distribution.sample(changed.n, changed.seed)))


class NoFreeLunch(HasRule, frozen=True):
    """The settings of the view "No free lunch", which tries k-NN in worlds that do not suit it.

    A world labels points as the squares of a chessboard. In a scattered world the points lie at
    random, and `SQUARES[level]` says how fine the board is. A lattice has one point in each square,
    and `side` squares along a side. "No free lunch" means that no learner is good in every world.
    """

    most_k = MAX_LOSS_K
    choices = ("k",)

    world: Literal["scattered", "lattice"] = "scattered"
    level: Annotated[int, Meta(ge=0, lt=len(SQUARES))] = 0
    n: Size = 200
    side: Annotated[int, Meta(ge=SIDES[0], le=SIDES[1])] = 12
    seed: Seed = 0
    rule: Rule = Rule(1)
    background: Literal["truth", "answers"] = "truth"
    mistakes: bool = True

    @property
    def setup(self) -> Setup:
        """The training and test rows of the world on show, with the rule."""
        if self.world == "lattice":
            training, test = lattice_world(self.side, self.seed)
        else:
            training, test = scattered_worlds(self.n, self.seed)[self.level]
        names = Names(AXES, classes=COLOUR_NAMES)
        return Setup(training.but(names=names), self.rule, HoldOut(test=test.but(names=names)))


class LossSettings(Settings, frozen=True):
    """The settings of the three views."""

    split: Split = Split()
    regression: Regression = field(default_factory=Regression)
    lunch: NoFreeLunch = NoFreeLunch()
