"""Writes out a query's working, as a student would hand it in.

The *working* is how k-NN's answer comes about: the distances, the neighbours that vote (the
*voters*), their totals and any tie. The model computes it as a `Working`, whose `index` has the
voters' rows. Its `task` is the training table. There, `task.words` has the *places* (indices) of
the columns that hold words, and `task.cosine` says whether rows are compared by their angle.
"""

from fractions import Fraction
from typing import Any, NamedTuple

from knngui.model.knn.words import WordColumns
from knngui.model.knn.working import Round, Working, WorkingRow
from knngui.scene.classes import in_a_sentence
from knngui.scene.knn import metric_name
from knngui.table.errors import one_line, some
from knngui.text import latex, ties
from knngui.text.aligned import aligned
from knngui.text.arithmetic import MathText, cosine_sentences, distance_formula, scaling_sentences
from knngui.text.speech import rows_in_words
from knngui.text.values import row_texts, similarity_text, value_text

FEW_COORDINATES, FEW_VOTERS = 4, 30
"""With more coordinates or voters than these, the arithmetic is left out."""
MOST_COORDINATES = 40
"""With more coordinates than this, as in an image, their values are left out."""
_WEIGHTS = {"uniform": "equal votes", "distance": "votes of 1/d", "squared": "votes of 1/d^2"}


class Written(NamedTuple):
    """A working in words, which can be set as plain text or as LaTeX, or be spoken.

    It has a `heading`, the arithmetic, a `table` with its header, and `sentences` that conclude.
    """

    heading: str
    preparation: list[str]
    """Sentences on how missing values are filled, numbers are scaled and words are compared."""
    sums: list[tuple[str, MathText]]
    """Each voter's name, and how its distance comes about."""
    table: list[list[str]]
    sides: str
    """How each of the table's columns is aligned: "<" left, or ">" right."""
    sentences: list[str]

    def lines(self) -> list[str]:
        """Return the working as lines of plain text."""
        return self._around(aligned(self.table, self.sides))

    def spoken(self) -> list[str]:
        """Return the working as lines for a screen reader, with a sentence for each table row."""
        return self._around(rows_in_words(self.table[0], self.table[1:]))

    def _around(self, table_lines: list[str]) -> list[str]:
        """Return the lines of the table, with the working's other lines before and after them."""
        sums = (f"{voter}: d = {formula.text}" for voter, formula in self.sums)
        above = map(one_line, [self.heading, *self.preparation, *sums])
        return [*above, *table_lines, *map(one_line, self.sentences)]

    def latex(self) -> list[str]:
        """Return the working as lines for the body of a LaTeX document. They need no package."""
        paragraphs = [latex.escaped(text) for text in [self.heading, *self.preparation]]
        for voter, formula in self.sums:
            paragraphs.append(f"{latex.escaped(voter)}: $d = {formula.latex}$")
        paragraphs += latex.tables(self.table, self.sides)
        paragraphs += [latex.escaped(sentence) for sentence in self.sentences]
        return [r"\begin{flushleft}", *"\n\n".join(paragraphs).splitlines(), r"\end{flushleft}"]


def written(working: Working, every_row: bool = False) -> Written:
    """Write out the voters, the totals, any tie and the answer.

    With `every_row`, the table has all the rows of the working, and their features too.
    """
    task = working.task
    d = len(working.query)
    scaling: list[str] = []
    sums = []
    if d <= FEW_COORDINATES:
        has_numbers = len(task.words) < d
        # `units` names the scaling, such as "standardised". It is empty if nothing is scaled.
        if task.units and has_numbers:
            scaling = scaling_sentences(working)
        if len(working.index) <= FEW_VOTERS:
            sums = [_distance_sum(working, row) for row in working.voters()]
    shows_scaled_values = bool(scaling) or (task.cosine and bool(sums))

    preparation = [*_filling(working), *scaling]
    if task.cosine:
        preparation += cosine_sentences(working)
    if shows_scaled_values:  # `measured` scales a point as it was scaled for the distances.
        scaled_query = row_texts(task, working.measured(working.query), digits=6)
        preparation.append(f"Scaled query = ({', '.join(scaled_query)})")
    if task.words:
        preparation.append("Two different words are a gap of 1, and equal words a gap of 0.")

    table = _table(working, every_row, scaled=shows_scaled_values)
    sides = ">" * (len(table[0]) - 2) + "<>"  # Only the labels, last but one, are aligned left.
    sentences = _remarks(working) + _conclusion(working)
    return Written(_heading(working), preparation, sums, table, sides, sentences)


def for_the_clipboard(working: Working, as_latex: bool) -> str:
    """Return the working under a title that names the query, with every row of a small table."""
    text = written(working, every_row=working.lists_every_row)
    text = text._replace(heading=f"{_title(working)}: {text.heading}")
    return "\n".join(text.latex() if as_latex else text.lines()) + "\n"


def _heading(working: Working) -> str:
    """Return k-NN's settings in one line: k, the distance, the weights, and any scaling.

    p chooses the distance: 1 is Manhattan, and 2 is Euclidean.
    """
    task, rule = working.task, working.rule
    if task.cosine:
        metric = "cosine (Euclidean distance between rows of length 1)"
    else:
        metric = f"p = {rule.p:g} ({metric_name(rule.p)} distance)"
    parts = [f"k = {rule.k}", metric, _WEIGHTS[rule.weights]]
    if task.units:
        parts.append(task.units)
    return ", ".join(parts)


def _title(working: Working) -> str:
    """Return words that name the query, such as "Query (3, 2)"."""
    title = "Query"
    values = ", ".join(row_texts(working.task, working.query, working.filled))
    if len(working.query) == 1:
        title += f" {working.task.names.columns[0]} = {values}"
    elif len(working.query) <= MOST_COORDINATES:
        title += f" ({values})"
    # The query may be a training row, which is then left out of its own neighbours.
    if working.left_out is not None:
        title += f", which is {working.task.row_title(working.left_out)}, left out"
    return title


def _filling(working: Working) -> list[str]:
    """Say which of the query's values were missing, and what has taken their place."""
    task = working.task
    if len(working.filled) > MOST_COORDINATES:
        names = some([task.names.columns[place] for place in working.filled])
        return [f"The query has no value for {names}, so these are filled from the training rows."]
    sentences = []
    for place in working.filled:
        usual = "commonest word" if place in task.words else "median"
        sentences.append(
            f"The query has no value for {task.names.columns[place]}, so it is filled with the "
            f"training rows' {usual}: {value_text(task, place, working.query[place])}."
        )
    return sentences


def _distance_sum(working: Working, row: WorkingRow) -> tuple[str, MathText]:
    """Return a voter's name, and the formula that gives its distance from the query."""
    task = working.task
    query = working.measured(working.query)
    point = working.measured(row.point)
    formula = distance_formula(query, point, working.rule.p, row.distance, WordColumns(task.words))
    title = task.row_title(row.place)
    return title[0].upper() + title[1:], formula


def _table(working: Working, every_row: bool, scaled: bool) -> list[list[str]]:
    """Return a header, and a row of cells for each voter: its name, distance, label and vote.

    With `every_row`, the rows that do not vote are listed too, and so are the features. With
    `scaled`, each column of numbers is also given after scaling.
    """
    task, names = working.task, working.task.names
    scaled_places = []
    if scaled:
        scaled_places = [place for place in range(len(working.query)) if place not in task.words]
    with_features = every_row and len(working.query) <= MOST_COORDINATES
    header = [names.id or names.row]
    if with_features:
        header += names.columns
    header += [f"scaled {names.columns[place]}" for place in scaled_places]
    if task.cosine:
        header.append("cosine similarity")
    table = [[*header, "distance", names.label, "vote"]]
    rows = working.rows() if every_row else working.voters()
    for row in rows:
        cells = [str(row.name)]
        if with_features:
            cells += row_texts(task, row.point, working.filled_in(row))
        cells += [f"{value:.6g}" for value in working.measured(row.point)[scaled_places]]
        if task.cosine:
            cells.append(similarity_text(working.similarity(row)))
        is_voter = bool(row.share)
        vote = _votes(working, row.vote) if is_voter else ""
        table.append([*cells, f"{row.distance:.6g}", _target(working, row.target), vote])
    return table


def _votes(working: Working, value: float) -> str:
    """Return a number of votes as text, such as 2/3 if votes are not weighted by distance."""
    # Voters that tie in distance divide votes among them, so no denominator exceeds their number.
    fraction = Fraction(value).limit_denominator(len(working.index))
    if not working.weighted and abs(fraction - value) < 1e-9:  # They are equal but for rounding.
        return str(fraction)
    return f"{value:.6g}"


def _target(working: Working, target: Any) -> str:
    """Return a label as text: its class's name, or its number in regression."""
    return f"{target:.10g}" if working.task.regression else str(working.task.target_name(target))


def _remarks(working: Working) -> list[str]:
    """Say why some votes are not what the rule's weights alone would make them."""
    remarks = []
    if working.rule.k > len(working.index):
        remarks.append("k is above n, so every point votes.")
    if working.shared:  # Several rows tie in distance as the k-th nearest.
        remarks.append(ties.sharing_sentence(working, by_name=True))
        # Warn if a choice among them could change the answer. A tied vote has its own sentence.
        if working.rests_on_tie and not working.tied:
            remarks.append(ties.RESTS_ON_A_TIE)
    # Votes of 1/d were asked for, but a point at distance 0 would get an infinite vote.
    if working.rule.power and not working.weighted:
        remarks.append("Those at distance 0 vote alone.")
    elif working.relative:  # 1/d does not fit in a float, so the nearest point's vote is set to 1.
        remarks.append("The votes are given as ratios to the nearest point's.")
    return remarks


def _conclusion(working: Working) -> list[str]:
    """Return a sentence for each count of the votes, and one with the answer."""
    answer = _target(working, working.answer)
    if working.task.regression:
        # The mean has the least squared loss, and the median has the least absolute loss.
        average = "mean" if working.task.loss == "squared" else "median"
        return [f"Answer: {answer}, the {average} of the values, each counted by its vote"]
    sentences = [_totals(working, count) for count in working.rounds]
    if working.by_row_order:  # The votes tie even at k = 1.
        sentences.append(ties.row_order_sentence(working))
    return [*sentences, f"Answer: {in_a_sentence(answer)}"]


def _totals(working: Working, count: Round) -> str:
    """Return the sentence with each class's total in one count of the votes."""
    totals = [
        f"{in_a_sentence(_target(working, label))} {_votes(working, total)}"
        for label, total in count.totals.items()
        if total
    ]
    return f"Totals at k = {count.k}: {', '.join(totals)}{ties.after_the_count(count)}."
