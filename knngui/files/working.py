"""A query's working, as a student would hand it in: in plain text, or in LaTeX."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from knngui.files.aligned import aligned
from knngui.files.errors import one_line, some
from knngui.model.arrays import Floats
from knngui.model.datasets.dataset import Dataset
from knngui.model.knn.working import Round, Working

_WEIGHTS = {"uniform": "equal votes", "distance": "votes of 1/d", "squared": "votes of 1/d^2"}
_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "–": "--", "−": "$-$"}
    | {sign: f"$_{digit}$" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")}
)


class Written(NamedTuple):
    """A `heading`, a table whose first row is its header, and the `sentences` that conclude."""

    heading: str
    rows: list[list[str]]
    sides: str
    sentences: list[str]

    def lines(self) -> list[str]:
        """As plain text."""
        first, *rest = map(one_line, [self.heading, *self.sentences])
        return [first, *aligned(self.rows, self.sides), *rest]

    def latex(self) -> list[str]:
        """As lines for the body of a document. They need no package."""
        header, *rows = (" & ".join(map(_escaped, row)) + r" \\" for row in self.rows)
        columns = self.sides.replace("<", "l").replace(">", "r")
        table = [rf"\begin{{tabular}}{{{columns}}}", header, r"\hline", *rows, r"\end{tabular}"]
        return [_escaped(self.heading), "", *table, "", *map(_escaped, self.sentences)]


def _escaped(text: str) -> str:
    return one_line(text).translate(_LATEX)


def named(target: Any, data: Dataset) -> Any:
    """A class's name; in regression, the number itself."""
    return target if data.regression else data.classes[target]


def totals(count: Round, data: Dataset) -> dict[str, float]:
    """Each class's votes, by its name."""
    return {data.classes[label]: total for label, total in count.totals.items()}


def written(
    working: Working,
    data: Dataset,
    place: str,
    units: str = "",
    distances: Floats | None = None,
    average: str = "mean",
) -> Written:
    """Each voter, the totals, any tie and the answer. `place` is what a row's number is called.

    With the `distances` (n,) of all rows, NaN where left out, all are listed, with their features.
    """
    rule, lines = working.rule, data.lines[working.index].tolist()
    weighted = bool(rule.power and working.distances[0] > 0)

    def vote(value: float) -> str:
        exact = Fraction(value).limit_denominator(len(lines))
        return str(exact) if not weighted and abs(exact - value) < 1e-9 else f"{value:.6g}"

    def label(target: Any) -> str:
        return f"{target:.10g}" if data.regression else data.classes[target]

    heading = f"k = {rule.k}, p = {rule.p:g}, {_WEIGHTS[rule.weights]}" + f", {units}" * bool(units)
    index, far, shown = working.index, working.distances, 0
    if distances is not None:
        index = working.with_the_rest(distances)[: np.count_nonzero(~np.isnan(distances))]
        far, shown = distances[index], len(data.dimensions)
    rows = [[place, *data.dimensions[:shown], "distance", data.label, "vote"]]
    for rank, row in enumerate(index.tolist()):
        features = (f"{value:.10g}" for value in data.features[row, :shown])
        own = vote(working.votes[rank]) if rank < len(lines) else ""
        distance, target = f"{far[rank]:.6g}", label(data.target[row])
        rows.append([str(data.lines[row]), *features, distance, target, own])
    said = list(_remarks(working, lines, place))
    for count in working.rounds:
        votes = [f"{name} {vote(total)}" for name, total in totals(count, data).items() if total]
        tie = ": a tie, so k goes down by one" if count.k > 1 else ": a tie"
        said.append(f"Totals at k = {count.k}: {', '.join(votes)}{tie * (len(count.leaders) > 1)}.")
    if working.by_row_order:
        said.append(f"The earliest of the nearest {place}s in a leading class decides.")
    mean = f", the {average} of the values, each counted by its vote" * data.regression
    said.append(f"Answer: {label(working.answer)}{mean}")
    return Written(heading, rows, ">" * shown + ">><>", said)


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
        if working.rests_on_tie and not working.tied:
            remarks.append("The answer rests on that tie: a choice among them could change it.")
    if working.rule.power and working.distances[0] == 0:
        remarks.append("Those at distance 0 vote alone.")
    elif working.relative:
        remarks.append("The votes are given as ratios to the nearest point's.")
    return remarks
