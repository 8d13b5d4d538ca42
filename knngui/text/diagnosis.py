"""The one sentence on what is most wrong with a set-up."""

from knngui.model.data.diagnosis import Findings
from knngui.model.knn.plain import ROUNDING
from knngui.table.errors import quoted, some

_MOST_NAMED = 3


def diagnosis(findings: Findings, error: float | None) -> str:
    """The sentence, or "" if nothing is wrong. `error` is k-NN's, if that is known.

    A feature that gives the label away comes first, because it makes every error meaningless.
    """
    task, deciding = findings.task, findings.deciding
    if findings.giving_away:
        return _giving_away(findings)
    guessing = error is not None and error > 0 and error >= findings.baseline * (1 - ROUNDING)
    if deciding:
        name, share = task.names.columns[deciding.place], min(deciding.share, 0.99)
        over = "over " if deciding.share > share else ""
        lead = f"{quoted(name)} has {over}{share:.0%} of the variance"
        ending = ", and k-NN does no better than guessing." if guessing else "."
        return f"{lead}, so it decides nearly all of the distance{ending}"
    if not guessing:
        return ""
    guess = "the average" if task.regression else quoted(str(task.target_name(task.guess)))
    return f"k-NN does no better than guessing, which is to answer {guess} every time."


def _giving_away(findings: Findings) -> str:
    names, places = findings.task.names, findings.giving_away
    named = some([quoted(names.columns[place]) for place in places], _MOST_NAMED)
    verb = "alone gives" if len(places) == 1 else "each give"
    return f"{named} {verb} {quoted(names.label)} away: no two classes overlap there."
