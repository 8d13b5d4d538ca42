"""A query's working, as a student would hand it in: in plain text, or in LaTeX."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from knngui.files.aligned import aligned
from knngui.files.arithmetic import Formula, distance_formula, scaling_sentences
from knngui.files.errors import one_line, some
from knngui.model.arrays import Floats
from knngui.model.datasets.dataset import Dataset
from knngui.model.knn.scaling import Scaler
from knngui.model.knn.working import Round, Working
from knngui.scene.classes import in_a_sentence
from knngui.scene.knn import metric_name

FEW_COORDINATES, FEW_VOTERS = 4, 30
"""With more than these, the arithmetic is left out."""
_WEIGHTS = {"uniform": "equal votes", "distance": "votes of 1/d", "squared": "votes of 1/d^2"}
_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "–": "--", "−": "$-$"}
    | {"×": r"$\times$", "“": "``", "”": "''"}
    | {sign: f"$_{digit}$" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")}
)


class Asked(NamedTuple):
    """A `query` (d,) in the data's own units; and, if distance has other `units`, its `scales`."""

    query: Floats
    units: str = ""
    scales: Scaler | None = None


class Written(NamedTuple):
    """A `heading`, the arithmetic, a table under its header row, and `sentences` that conclude."""

    heading: str
    scaling: list[str]
    sums: list[tuple[str, Formula]]
    """Each voter's name, and how its distance comes about."""
    rows: list[list[str]]
    sides: str
    sentences: list[str]

    def lines(self) -> list[str]:
        """As plain text."""
        sums = (f"{voter}: d = {formula.text}" for voter, formula in self.sums)
        above = map(one_line, [self.heading, *self.scaling, *sums])
        return [*above, *aligned(self.rows, self.sides), *map(one_line, self.sentences)]

    def latex(self) -> list[str]:
        """As lines for the body of a document. They need no package."""
        header, *rows = (" & ".join(map(_escaped, row)) + r" \\" for row in self.rows)
        columns = self.sides.replace("<", "l").replace(">", "r")
        table = [rf"\begin{{tabular}}{{{columns}}}", header, r"\hline", *rows, r"\end{tabular}"]
        sums = (f"{voter}: $d = {formula.latex}$" for voter, formula in self.sums)
        above = [*map(_escaped, [self.heading, *self.scaling]), *sums]
        paragraphs = [line for text in above for line in (text, "")]
        return [*paragraphs, *table, "", *map(_escaped, self.sentences)]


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
    asked: Asked,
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

    metric = f"p = {rule.p:g} ({metric_name(rule.p)} distance)"
    heading = ", ".join(
        filter(None, [f"k = {rule.k}", metric, _WEIGHTS[rule.weights], asked.units])
    )
    few = len(data.dimensions) <= FEW_COORDINATES
    scales = asked.scales if few and asked.units else None
    scaling = scaling_sentences(data.dimensions, asked.units, scales, asked.query) if scales else []
    sums = _sums(working, data, place, asked) if few and len(lines) <= FEW_VOTERS else []
    index, far, shown = working.index, working.distances, 0
    if distances is not None:
        index = working.with_the_rest(distances)[: np.count_nonzero(~np.isnan(distances))]
        far, shown = distances[index], len(data.dimensions)
    scaled = [f"scaled {name}" for name in data.dimensions if scales]
    rows = [[place, *data.dimensions[:shown], *scaled, "distance", data.label, "vote"]]
    for rank, row in enumerate(index.tolist()):
        features = [f"{value:.10g}" for value in data.features[row, :shown]]
        if scales:
            features += [f"{value:.6g}" for value in scales.scaled(data.features[row])]
        own = vote(working.votes[rank]) if rank < len(lines) else ""
        distance, target = f"{far[rank]:.6g}", label(data.target[row])
        rows.append([str(data.lines[row]), *features, distance, target, own])
    said = list(_remarks(working, lines, place))
    for count in working.rounds:
        voted = ((name, total) for name, total in totals(count, data).items() if total)
        votes = [f"{in_a_sentence(name)} {vote(total)}" for name, total in voted]
        tie = ": a tie, so k goes down by one" if count.k > 1 else ": a tie"
        said.append(f"Totals at k = {count.k}: {', '.join(votes)}{tie * (len(count.leaders) > 1)}.")
    if working.by_row_order:
        said.append(f"The earliest of the nearest {place}s in a leading class decides.")
    mean = f", the {average} of the values, each counted by its vote" * data.regression
    answer = label(working.answer)
    said.append(f"Answer: {answer if data.regression else in_a_sentence(answer)}{mean}")
    return Written(heading, scaling, sums, rows, ">" * (shown + len(scaled)) + ">><>", said)


def _sums(working: Working, data: Dataset, place: str, asked: Asked) -> list[tuple[str, Formula]]:
    places = np.vstack([asked.query, data.features[working.index]])
    query, *voters = asked.scales.scaled(places) if asked.scales else places
    return [
        (f"{place.title()} {line}", distance_formula(query, voter, working.rule.p, distance))
        for line, voter, distance in zip(
            data.lines[working.index], voters, working.distances, strict=True
        )
    ]


def _remarks(working: Working, lines: list[int], place: str) -> list[str]:
    """Why some votes are not what the rule's weights alone would make them."""
    remarks = []
    if working.rule.k > len(lines):
        remarks.append("k is above n, so every point votes.")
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
