"""The kind of exercise that asks for the Bayes error of two straight densities on a line.

Each of two classes has a prior (its fraction of all points) and a density (a curve over x, with
area 1, that is high where its points are common). The best classifier answers the class whose prior
× density is higher. Its error, the Bayes error, is the area under the lower of those two curves.

A "slip" is a usual mistake, with the wrong answer that it gives. The order of the random draws must
not change, or a seed would give other exercises.
"""

from fractions import Fraction
from typing import NamedTuple

from knngui.exercises.draws import Draws
from knngui.exercises.number_answers import (
    WrongNumber,
    are_far_from,
    as_fraction,
    exact_text,
    number_slips,
)
from knngui.exercises.problem import Exercise, Staging
from knngui.scene.bayes import BayesSettings
from knngui.scene.classes import COLOUR_NAMES
from knngui.scene.line import Line, in_full_view
from knngui.scene.line_classes import LineClass, cornered, line_mixture
from knngui.scene.scene import Scene
from knngui.text.line_working import line_written

_PRIORS = tuple(map(Fraction, ("1/3", "2/3", "1/4", "3/4", "1/5", "2/5", "3/5", "4/5")))
"""The first class's prior. It is never 1/2, or a student could ignore the priors unnoticed."""
_SHAPES = (
    ("uniform", "uniform"),
    ("uniform", "uniform"),
    ("uniform", "rising"),
    ("falling", "uniform"),
    ("rising", "uniform"),
    ("falling", "rising"),
)
"""The shapes of the two densities. A pair that is listed twice is twice as likely."""
_LEAST_ERROR = 0.0599
"""The answer must be at least 0.06. The limit is just below, so that 0.06 itself passes."""
_STAGING = Staging(
    "bayes_error",
    "At each x the best rule answers the higher curve, and the lower curve is its error.\n"
    "Add that [area](best) up from left to right: {error_sum} = {bayes_error}.\n"
    "[Drag a curve by its marker, and watch the Bayes error.](hint)",
    hidden=("bayes_error", "thresholds", "overlap", "answers", "hints"),
    omitted=("limit", "side_plots"),
    controls=("prior",),
)


class _Class(NamedTuple):
    """One class: a prior, and a density that is one straight piece from `left` to `right`."""

    prior: Fraction
    shape: str
    left: int
    right: int

    @property
    def heights(self) -> tuple[Fraction, Fraction]:
        """The density at its two ends."""
        mean = Fraction(1, self.right - self.left)  # This mean height makes the area 1.
        zero = Fraction(0)
        shapes = {"uniform": (mean, mean), "rising": (zero, 2 * mean), "falling": (2 * mean, zero)}
        return shapes[self.shape]

    def joint(self, x: Fraction) -> Fraction:
        """Return the prior times the density, at a place x between the two ends."""
        first, last = self.heights
        # The density goes in a straight line from `first` at the left end to `last` at the right.
        return self.prior * (first + (last - first) * (x - self.left) / (self.right - self.left))

    def in_words(self, name: str) -> str:
        """Return the question's two sentences about this class."""
        first, last = self.heights
        if self.shape == "uniform":
            density = f"is {first} from x = {self.left} to x = {self.right}"
        else:
            ends = f"{first} at x = {self.left}, and {last} at x = {self.right}"
            density = f"is a straight line: {ends}"
        return f"{name} has prior {self.prior}. Its density {density}."

    def in_a_scene(self) -> LineClass:
        """Return the class as the view "On a line" holds it."""
        places = float(self.left), float(self.right)
        prior = float(self.prior)
        if self.shape == "uniform":
            return cornered("uniform", *places, prior=prior)
        return LineClass("pieces", prior, places=places, heights=tuple(map(float, self.heights)))


def bayes(draws: Draws) -> Exercise:
    """Make an exercise with two overlapping classes, each of which is the best answer somewhere.

    Pairs of classes are tried until one is easy to do by hand, and no slip gives nearly the right
    answer. The second class starts inside the first, and each is 2 to 6 wide.
    """
    shapes = draws.one_of(_SHAPES)
    while True:
        prior = draws.one_of(_PRIORS)
        start = draws.whole(0, 2)
        first = _Class(prior, shapes[0], start, start + draws.whole(2, 6))
        left = draws.whole(first.left, first.right - 1)
        second = _Class(1 - prior, shapes[1], left, left + draws.whole(2, 6))
        if not _cross_simply(first, second):
            continue
        error = _bayes_error(first, second)
        wrong = _slips(first, second, error)
        if error > _LEAST_ERROR and are_far_from(error, wrong):
            return _exercise(first, second, wrong)


def _slips(first: _Class, second: _Class, error: float) -> list[WrongNumber]:
    """Return the wrong answers that the usual mistakes give, where `error` is the right one."""
    half = Fraction(1, 2)
    even = _bayes_error(first._replace(prior=half), second._replace(prior=half))
    return [
        (even, "That is the error with equal priors. Multiply each density by its own prior."),
        # Equal priors halve both curves, so the overlap with no priors is twice `even`.
        (2 * even, "That is the overlap of the bare densities. Multiply each by its prior."),
        (1 - error, "That is the chance that the best rule is right, and not that it errs."),
        (
            float(min(first.prior, second.prior)),
            "That is the error of always answering the commoner class, whatever x is.",
        ),
    ]


def _cross_simply(first: _Class, second: _Class) -> bool:
    """Tell whether the two curves of prior × density are easy to compare by hand.

    They must not be equal all along their overlap. If they cross, it must be at a whole or a half
    number.
    """
    # The classes overlap from `low` to `high`. The lead is how far the first curve is above the
    # second.
    low = Fraction(max(first.left, second.left))
    high = Fraction(min(first.right, second.right))
    lead_at_low = first.joint(low) - second.joint(low)
    lead_at_high = first.joint(high) - second.joint(high)
    if lead_at_low * lead_at_high >= 0:  # The lead does not change its sign, so they do not cross.
        return lead_at_low != 0 or lead_at_high != 0
    # The lead is a straight line, and this is the x at which it is 0.
    crossing = low + (high - low) * lead_at_low / (lead_at_low - lead_at_high)
    return crossing.denominator <= 2  # A whole or a half number.


def _bayes_error(first: _Class, second: _Class) -> float:
    """Return the Bayes error of two classes: the area under the lower of their curves."""
    return line_mixture((first.in_a_scene(), second.in_a_scene())).bayes_error()


def _exercise(first: _Class, second: _Class, wrong: list[WrongNumber]) -> Exercise:
    """Return the exercise on these two classes, with its question, solution and picture."""
    line = in_full_view(Line((first.in_a_scene(), second.in_a_scene())))
    answer = float(as_fraction(line.mixture().bayes_error()))
    densities = []
    for one_class in (first, second):
        places = [one_class.left, one_class.right]
        heights = [float(height) for height in one_class.heights]
        densities.append([places, heights])
    return Exercise(
        question=f"{first.in_words(COLOUR_NAMES[0])}\n{second.in_words(COLOUR_NAMES[1])}\n"
        "Both densities are 0 elsewhere. What is the Bayes error?",
        givens={"priors": [float(first.prior), float(second.prior)], "densities": densities},
        answer=answer,
        answer_text=exact_text(answer),
        hint="Multiply each density by its prior. Where the two curves overlap, the best rule "
        "loses the lower one: find the area under that.",
        slips=number_slips(answer, wrong),
        working=line_written(line.mixture(), COLOUR_NAMES),
        scene=Scene("bayes.line", bayes=BayesSettings(line=line)),
        staging=_STAGING,
    )
