"""The working of the Bayes error on a line, as a student would hand it in."""

import math
from collections.abc import Sequence
from fractions import Fraction

from knngui.model.bayes.densities import Density, Normal
from knngui.model.bayes.line import Interval, LineMixture
from knngui.text.working import Written


def line_working_text(world: LineMixture, names: Sequence[str]) -> str:
    """The working as plain text. `names` has the name of each class, by its label."""
    return "\n".join(line_written(world, names).lines()) + "\n"


def line_working_latex(world: LineMixture, names: Sequence[str]) -> str:
    """The working for the body of a LaTeX document. It needs no package."""
    return "\n".join(line_written(world, names).latex()) + "\n"


def line_written(world: LineMixture, names: Sequence[str]) -> Written:
    """The densities, the thresholds, a table of the intervals, and the sum of their errors."""
    labels = world.labels.tolist()
    preparation = []
    for density, share, label in zip(world.densities, world.shares.tolist(), labels, strict=True):
        weight = "prior" if labels.count(label) == 1 else "a part with weight"
        preparation.append(f"{names[label]}: {weight} {_exact(share)}; {_described(density)}.")
    preparation.append("The best answer at x is the class with the greatest prior × density.")
    preparation += _threshold_sentences(world)

    intervals = world.intervals()
    drawn = [label for label, prior in enumerate(world.priors) if prior > 0]
    table = [["interval", "answer", *(f"P({names[label]}, interval)" for label in drawn), "error"]]
    for interval in intervals:
        masses = [_number(interval.masses[label]) for label in drawn]
        table.append([_span(interval), names[interval.answer], *masses, _number(interval.error)])
    sides = "<<" + ">" * (len(drawn) + 1)

    steps = [_with_fraction(world.bayes_error())]
    if len(intervals) > 1:
        steps.insert(0, " + ".join(_number(interval.error) for interval in intervals))
    sentences = [
        "P(class, interval) is the class's prior times the area under its density there.",
        "An interval's share of the error is the sum of these over all classes but its answer.",
        f"Bayes error = {' = '.join(steps)}",
    ]
    return Written("The Bayes error on a line", preparation, [], table, sides, sentences)


def _described(density: Density) -> str:
    if isinstance(density, Normal):
        mean, variance = _exact(density.mean), _exact(density.deviation**2)
        return f"normal density with mean {mean} and variance {variance}"
    places, heights = density.places.tolist(), density.heights.tolist()
    if len(set(heights)) == 1:
        return (
            f"uniform density {_exact(heights[0])} from {_exact(places[0])} to {_exact(places[-1])}"
        )
    points = (f"({_exact(x)}, {_exact(y)})" for x, y in zip(places, heights, strict=True))
    return f"density in straight pieces through {', '.join(points)}, and 0 outside them"


def _threshold_sentences(world: LineMixture) -> list[str]:
    sentences = []
    for place, (low, high) in zip(world.thresholds(), world.threshold_ranges(), strict=True):
        sentence = f"Threshold: x = {_with_fraction(place)}"
        if low < high:
            sentence += f" (any place from {_number(low)} to {_number(high)} is as good)"
        sentences.append(sentence)
    return sentences or ["One answer is best everywhere, so there is no threshold."]


def _span(interval: Interval) -> str:
    low, high = _number(interval.low), _number(interval.high)
    if math.isinf(interval.low):
        return "every x" if math.isinf(interval.high) else f"x < {high}"
    return f"x > {low}" if math.isinf(interval.high) else f"{low} < x < {high}"


def _number(value: float) -> str:
    """A number with six decimals at most, or with six digits if it is small."""
    return f"{value + 0.0:.6g}" if abs(value) < 1 else f"{round(value, 6):.15g}"


def _exact(value: float) -> str:
    """A simple fraction such as 1/3, if the number is one and its decimals do not end soon."""
    fraction = Fraction(value).limit_denominator(200)
    if math.isclose(value, fraction, rel_tol=1e-10) and 10**6 % fraction.denominator:
        return str(fraction)
    return _number(value)


def _with_fraction(value: float) -> str:
    """A number in decimals, and then as a simple fraction if that is more exact."""
    exact, decimals = _exact(value), _number(value)
    return decimals if exact == decimals else f"{decimals} = {exact}"
