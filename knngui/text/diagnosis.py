"""The one sentence on what is most wrong with a set-up."""

from knngui.model.datasets.findings import Findings
from knngui.model.knn.plain import ROUNDING

_MOST_NAMED = 3


def diagnosis(findings: Findings, error: float | None) -> str:
    """The sentence, or "" if nothing is wrong. `error` is k-NN's, if that is known.

    A feature that gives the label away comes first, because it makes every error meaningless.
    """
    task, deciding = findings.task, findings.deciding
    if findings.giving_away:
        return _giving_away(findings)
    guessing = error is not None and error >= findings.baseline * (1 - ROUNDING) > 0
    if deciding:
        name, share = task.names.columns[deciding.place], min(deciding.share, 0.99)
        lead = (
            f"“{name}” has {'over ' if deciding.share > share else ''}{share:.0%} of the variance"
        )
        ending = ", and k-NN does no better than guessing." if guessing else "."
        return f"{lead}, so it decides nearly all of the distance{ending}"
    if not guessing:
        return ""
    guess = "the average" if task.regression else f"“{task.target_name(task.guess)}”"
    return f"k-NN does no better than guessing, which is to answer {guess} every time."


def _giving_away(findings: Findings) -> str:
    names, places = findings.task.names, findings.giving_away
    named = [f"“{names.columns[place]}”" for place in places[:_MOST_NAMED]]
    if len(places) > _MOST_NAMED:
        named.append(f"{len(places) - _MOST_NAMED:,} more")
    subject = f"{named[0]} alone gives"
    if len(named) > 1:
        subject = f"{', '.join(named[:-1])} and {named[-1]} each give"
    return f"{subject} “{names.label}” away: no two classes overlap there."
