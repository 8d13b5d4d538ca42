"""Prints a query's working, as a student would hand it in."""

from fractions import Fraction
from typing import Any

from knngui.commands.terminal import print_columns
from knngui.files.errors import one_line, some
from knngui.model.datasets.dataset import Dataset
from knngui.model.knn.working import Round, Working

_WEIGHTS = {"uniform": "equal votes", "distance": "votes of 1/d", "squared": "votes of 1/d^2"}


def named(target: Any, data: Dataset) -> Any:
    """A class's name; in regression, the number itself."""
    return target if data.regression else data.classes[target]


def totals(count: Round, data: Dataset) -> dict[str, float]:
    """Each class's votes, by its name."""
    return {data.classes[label]: total for label, total in count.totals.items()}


def print_working(working: Working, data: Dataset, place: str, standardised: bool) -> None:
    """Each voter, the totals, any tie and the answer. `place` is what a row's number is called."""
    rule, lines = working.rule, data.lines[working.index].tolist()
    weighted = bool(rule.power and working.distances[0] > 0)

    def vote(value: float) -> str:
        exact = Fraction(value).limit_denominator(len(lines))
        return str(exact) if not weighted and abs(exact - value) < 1e-9 else f"{value:.6g}"

    def label(target: Any) -> str:
        return f"{target:.10g}" if data.regression else data.classes[target]

    units = ", standardised" * standardised
    print(f"  k = {rule.k}, p = {rule.p:g}, {_WEIGHTS[rule.weights]}{units}")
    voters = zip(lines, working.distances, working.targets, working.votes, strict=True)
    rows = [[str(line), f"{far:.6g}", label(y), vote(votes)] for line, far, y, votes in voters]
    print_columns([[place, "distance", data.label, "vote"], *rows], ">><>", indent="  ")
    said = list(_remarks(working, lines, place))
    for count in working.rounds:
        votes = [f"{name} {vote(total)}" for name, total in totals(count, data).items() if total]
        tie = ": a tie, so k goes down by one" if count.k > 1 else ": a tie"
        said.append(f"Totals at k = {count.k}: {', '.join(votes)}{tie * (len(count.leaders) > 1)}.")
    if working.by_row_order:
        said.append(f"The earliest of the nearest {place}s in a leading class decides.")
    mean = ", the mean of the values, each counted by its vote" * data.regression
    for sentence in [*said, f"Answer: {label(working.answer)}{mean}"]:
        print(one_line(f"  {sentence}"))


def _remarks(working: Working, lines: list[int], place: str) -> list[str]:
    """Why some votes are not what the rule's weights alone would make them."""
    remarks = []
    if working.rule.k > len(lines):
        remarks.append(f"k is above n, so all {len(lines)} points vote.")
    if working.shared:
        tied = [str(line) for line, share in zip(lines, working.shares, strict=True) if share < 1]
        left = round(working.shares[working.shares < 1].sum())
        places = "place" if left == 1 else f"{left} places"
        remarks.append(
            f"{place.title()}s {some(tied)} tie in distance, and share the last {places}."
        )
    if working.rule.power and working.distances[0] == 0:
        remarks.append("Those at distance 0 vote alone.")
    elif working.relative:
        remarks.append("The votes are given as ratios to the nearest point's.")
    return remarks
