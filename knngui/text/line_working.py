"""Writes out how the Bayes error on a line is computed, as a student would hand it in.

The *Bayes error* is the smallest error that any classifier can have on the distribution `world`.
There, a class's *prior* is its probability before x is seen, and its *density* says how likely each
x is within that class. A *threshold* is a place where the best answer changes, and the thresholds
cut the line into intervals. `names` has the name of each class, by its label.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

from knngui.model.bayes.densities import Density, Normal
from knngui.model.bayes.line import Interval, LineMixture
from knngui.text.working import Written

_LARGEST_DENOMINATOR = 200
"""A fraction with a larger denominator is not simple enough to be written as one."""


def line_written(world: LineMixture, names: Sequence[str]) -> Written:
    """Write out the densities, the thresholds, a table of the intervals, and their total error."""
    preparation = [
        *_density_sentences(world, names),
        "The best answer at x is the class with the greatest prior × density.",
        *_threshold_sentences(world),
    ]

    intervals = world.intervals()
    labels = [label for label, prior in enumerate(world.priors) if prior > 0]
    mass_titles = [f"P({names[label]}, interval)" for label in labels]
    table = [["interval", "answer", *mass_titles, "error"]]
    for interval in intervals:
        # A class's mass is the probability that a point has that class and lies in the interval.
        masses = [_number(interval.masses[label]) for label in labels]
        table.append([_span(interval), names[interval.answer], *masses, _number(interval.error)])
    sides = "<<" + ">" * (len(labels) + 1)  # Words are aligned left, and numbers right.

    total = _with_fraction(world.bayes_error())
    if len(intervals) > 1:
        terms = " + ".join(_number(interval.error) for interval in intervals)
        total = f"{terms} = {total}"
    sentences = [
        "P(class, interval) is the class's prior times the area under its density there.",
        "An interval's share of the error is the sum of these over all classes but its answer.",
        f"Bayes error = {total}",
    ]
    return Written("The Bayes error on a line", preparation, [], table, sides, sentences)


def _density_sentences(world: LineMixture, names: Sequence[str]) -> list[str]:
    """Return a sentence on each density and its weight. A class may have several densities."""
    labels = world.labels.tolist()
    sentences = []
    for density, share, label in zip(world.densities, world.shares.tolist(), labels, strict=True):
        weight = "prior" if labels.count(label) == 1 else "a part with weight"
        sentences.append(f"{names[label]}: {weight} {_exact(share)}; {_described(density)}.")
    return sentences


def _described(density: Density) -> str:
    """Return a density in words, such as "uniform density 0.5 from 0 to 2"."""
    if isinstance(density, Normal):
        mean, variance = _exact(density.mean), _exact(density.deviation**2)
        return f"normal density with mean {mean} and variance {variance}"
    # Any other density is made of straight lines between the corners (place, height).
    places, heights = density.places.tolist(), density.heights.tolist()
    if len(set(heights)) == 1:
        return (
            f"uniform density {_exact(heights[0])} from {_exact(places[0])} to {_exact(places[-1])}"
        )
    points = (f"({_exact(x)}, {_exact(y)})" for x, y in zip(places, heights, strict=True))
    return f"density in straight pieces through {', '.join(points)}, and 0 outside them"


def _threshold_sentences(world: LineMixture) -> list[str]:
    """Return a sentence for each threshold, or one that says that there is none."""
    sentences = []
    for place, (low, high) in zip(world.thresholds(), world.threshold_ranges(), strict=True):
        sentence = f"Threshold: x = {_with_fraction(place)}"
        if low < high:  # The threshold can move within this range and give the same error.
            sentence += f" (any place from {_number(low)} to {_number(high)} is as good)"
        sentences.append(sentence)
    return sentences or ["One answer is best everywhere, so there is no threshold."]


def _span(interval: Interval) -> str:
    """Return an interval as a condition on x, such as "x < 2" or "0 < x < 1"."""
    low, high = _number(interval.low), _number(interval.high)
    if math.isinf(interval.low):
        return "every x" if math.isinf(interval.high) else f"x < {high}"
    return f"x > {low}" if math.isinf(interval.high) else f"{low} < x < {high}"


def _number(value: float) -> str:
    """Return a number with six decimals at most, or with six digits if it is below 1."""
    if abs(value) < 1:
        return f"{value + 0.0:.6g}"  # The sum turns −0 into 0.
    return f"{round(value, 6):.15g}"


def _exact(value: float) -> str:
    """Return a number as a simple fraction such as 1/3, if it is one and six decimals are too few.

    Any other number is written in decimals.
    """
    fraction = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    is_simple_fraction = math.isclose(value, fraction, rel_tol=1e-10)
    # A fraction such as 1/8 ends within six decimals because its denominator divides 10⁶.
    fits_six_decimals = 10**6 % fraction.denominator == 0
    if is_simple_fraction and not fits_six_decimals:
        return str(fraction)
    return _number(value)


def _with_fraction(value: float) -> str:
    """Return a number in decimals, and then as a simple fraction if that is more exact."""
    exact, decimals = _exact(value), _number(value)
    return decimals if exact == decimals else f"{decimals} = {exact}"
