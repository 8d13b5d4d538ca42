"""Writes the one sentence on what is most wrong with a table and its settings for k-NN."""

from knngui.model.data.diagnosis import Findings
from knngui.model.knn.plain import ROUNDING
from knngui.table.errors import quoted, some

_MOST_NAMED = 3
"""A longer list of features is cut short, as in "a, b and 5 more"."""


def diagnosis(findings: Findings, error: float | None) -> str:
    """Return the sentence, or "" if nothing is wrong. `error` is k-NN's, if that is known.

    Three faults are looked for, in this order:

    1. A feature gives the label away: it alone tells every row's class. This comes first, because
       it makes every error meaningless.
    2. One feature has most of the variance (the spread), so the others hardly affect distances.
    3. k-NN is no better than guessing, which gives every row the same answer.
    """
    task = findings.task
    deciding = findings.deciding  # The column that has most of the variance, if one does.
    if findings.giving_away:
        return _giving_away(findings)
    # `baseline` is the error of guessing. Errors that differ only by rounding count as equal.
    guessing = error is not None and error > 0 and error >= findings.baseline * (1 - ROUNDING)
    if deciding:
        name = task.names.columns[deciding.place]
        share = min(deciding.share, 0.99)  # A larger share is "over 99%", and never "100%".
        over = "over " if deciding.share > share else ""
        lead = f"{quoted(name)} has {over}{share:.0%} of the variance"
        ending = ", and k-NN does no better than guessing." if guessing else "."
        return f"{lead}, so it decides nearly all of the distance{ending}"
    if not guessing:
        return ""
    guess = "the average" if task.regression else quoted(str(task.target_name(task.guess)))
    return f"k-NN does no better than guessing, which is to answer {guess} every time."


def _giving_away(findings: Findings) -> str:
    """Return the sentence that names the features which alone tell every row's class."""
    names = findings.task.names
    places = findings.giving_away
    named = some([quoted(names.columns[place]) for place in places], _MOST_NAMED)
    verb = "alone gives" if len(places) == 1 else "each give"
    return f"{named} {verb} {quoted(names.label)} away: no two classes overlap there."
