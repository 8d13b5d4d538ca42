"""A query's working in words and figures: shares as fractions, scores, and what decides."""

import numpy as np

from knngui.model.knn.working import Round, Working
from knngui.scene.classes import in_a_sentence
from knngui.text.ties import sharing_sentence, tied_vote
from knngui.ui.panels.common.classes import Classes
from knngui.ui.panels.common.metric import WEIGHT_TEXTS
from knngui.ui.plot.row_figures import share_text
from knngui.ui.theme.numbers import number


def votes_heading(working: Working) -> str:
    """What stands over a list of `vote_text`."""
    exact = working.weighted and not working.relative
    return WEIGHT_TEXTS[working.rule.weights] if exact else "vote"


def total_texts(working: Working, count: Round) -> dict[int, str]:
    """Each class that got votes, the winner first, with enough digits to show who leads."""
    voted = [label for label, total in count.totals.items() if total > 0]
    voted.sort(key=lambda label: (label != working.answer, -count.totals[label]))
    texts = {label: share_text(count.totals[label]) for label in voted}
    if not working.weighted and not any("." in text for text in texts.values()):
        return texts
    for digits in range(3, 13):
        texts = {label: number(count.totals[label], digits) for label in voted}
        if list(texts.values()).count(texts[voted[0]]) <= len(count.leaders):
            break
    return texts


def score(working: Working, count: Round | None = None) -> str:
    """Such as 3–2, 1⅔–1⅓ or 2.21–1.15, at the full k unless another `count` is given."""
    texts = list(total_texts(working, count or working.rounds[0]).values())
    return "–".join(texts if len(texts) > 1 else [*texts, "0"])


def sharing_lead(working: Working) -> str:
    """The start of a caption, if rows share the last places and their votes count."""
    return f"{sharing_sentence(working)} " if working.shared and working.votes[-1] else ""


def vote_sentence(working: Working, classes: Classes) -> str:
    """Such as "k = 4 ties 2–2, so k = 3 decides: Blue"."""
    answer = in_a_sentence(classes[working.answer].name)
    return f"{sharing_lead(working)}{_verdict(working)}: {answer}"


def _verdict(working: Working) -> str:
    k, first = working.rounds[0].k, score(working)
    if working.tied:
        return tied_vote(working, first)
    if len(working.index) == 1:
        return "The nearest point decides"
    if working.rule.power and not working.weighted:
        here = np.count_nonzero(working.votes)
        if here == 1:
            return "A point at distance 0 votes alone"
        return f"Only the {here:,} points at distance 0 vote, {first}"
    who = f"k = {k} votes" if working.shared else f"the {k} nearest points vote"
    if working.weighted:
        return f"Weighted by {WEIGHT_TEXTS[working.rule.weights]}, {who} {first}"
    return f"{who if working.shared else who.capitalize()} {first}"
