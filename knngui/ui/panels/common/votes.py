"""A query's working in words and figures: shares as fractions, scores, and what decides."""

import math

import numpy as np

from knngui.model.knn.working import Round, Working
from knngui.scene.classes import in_a_sentence
from knngui.ui.panels.common.classes import Classes
from knngui.ui.panels.common.metric import WEIGHT_TEXTS
from knngui.ui.theme.numbers import number

_FRACTIONS = {
    0: "",
    1 / 2: "½",
    1 / 3: "⅓",
    2 / 3: "⅔",
    1 / 4: "¼",
    3 / 4: "¾",
    1 / 5: "⅕",
    2 / 5: "⅖",
    3 / 5: "⅗",
    4 / 5: "⅘",
    1 / 6: "⅙",
    5 / 6: "⅚",
}


def share_text(places: float) -> str:
    """A number of places, such as 3, ⅔ or 1½; with decimals where there is no such fraction."""
    whole, part = divmod(places + 1e-10, 1)
    for value, sign in _FRACTIONS.items():
        if math.isclose(part, value, abs_tol=1e-9):
            return f"{whole:,.0f}{sign}" if whole or not sign else sign
    return f"{places:,.2f}" if whole else number(places)


def is_weighted(working: Working) -> bool:
    """Whether the votes are divided by distance. Voters at distance 0 vote by their shares."""
    return bool(working.rule.power and working.distances[0] > 0)


def votes_heading(working: Working) -> str:
    """What stands over a list of `vote_text`."""
    exact = is_weighted(working) and not working.relative
    return WEIGHT_TEXTS[working.rule.weights] if exact else "vote"


def vote_text(working: Working, voter: int) -> str:
    """One voter's vote: such as 1, ⅔, 0.354 or, for a share of a weight, ⅔ × 0.354."""
    share, vote = working.shares[voter], working.votes[voter]
    if not is_weighted(working):
        return share_text(vote)
    return number(vote) if share == 1 else f"{share_text(share)} × {number(vote / share)}"


def total_texts(working: Working, count: Round) -> dict[int, str]:
    """Each class that got votes, the winner first, with enough digits to show who leads."""
    voted = [label for label, total in count.totals.items() if total > 0]
    voted.sort(key=lambda label: (label != working.answer, -count.totals[label]))
    texts = {label: share_text(count.totals[label]) for label in voted}
    if not is_weighted(working) and not any("." in text for text in texts.values()):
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


def sharing_sentence(working: Working, noun: str = "point") -> str:
    """Such as "3 equally near points share the last 2 places. ", if any do."""
    shared = working.shares[working.shares < 1]
    if not len(shared) or not working.votes[-1]:
        return ""
    left = round(shared.sum())
    which = "the last" if len(shared) < len(working.shares) else "the"
    places = "place" if left == 1 else f"{left:,} places"
    return f"{len(shared):,} equally near {noun}s share {which} {places}. "


def vote_sentence(working: Working, classes: Classes) -> str:
    """Such as "k = 4 ties 2–2, so k = 3 decides: Blue"."""
    answer = in_a_sentence(classes[working.answer].name)
    return f"{sharing_sentence(working)}{_verdict(working)}: {answer}"


def _verdict(working: Working) -> str:
    k, last, first = working.rounds[0].k, working.rounds[-1].k, score(working)
    if working.tied:
        again = {0: "", 1: "", 2: f", and so does k = {k - 1}"}.get(
            k - last + working.by_row_order,
            f", as all do down to {last + (not working.by_row_order)}",
        )
        decider = "the earliest nearest point" if working.by_row_order else f"k = {last}"
        return f"k = {k} ties {first}{again}, so {decider} decides"
    if len(working.index) == 1:
        return "The nearest point decides"
    if working.rule.power and not is_weighted(working):
        here = np.count_nonzero(working.votes)
        if here == 1:
            return "A point at distance 0 votes alone"
        return f"Only the {here:,} points at distance 0 vote, {first}"
    who = f"k = {k} votes" if working.shared else f"the {k} nearest points vote"
    if is_weighted(working):
        return f"Weighted by {WEIGHT_TEXTS[working.rule.weights]}, {who} {first}"
    return f"{who if working.shared else who.capitalize()} {first}"
