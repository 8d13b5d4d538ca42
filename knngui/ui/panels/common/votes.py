"""Puts a query's vote into words: the score, and what decides.

The *working* holds all the steps of k-NN's answer to one query. A *round* is one count of the
votes. The first is at the full k, and after a tie the next has one neighbour fewer. Votes are
*weighted* if nearer points count more. They are *shared* if several points are equally far for the
last of the k places, and then a total can be a fraction.
"""

import numpy as np

from knngui.model.knn.working import Round, Working
from knngui.scene.classes import in_a_sentence
from knngui.text.ties import sharing_sentence, tied_vote
from knngui.ui.panels.common.classes import Classes
from knngui.ui.panels.common.metric import WEIGHT_TEXTS
from knngui.ui.plot.row_figures import share_text
from knngui.ui.theme.numbers import number


def votes_heading(working: Working) -> str:
    """Return the heading of a column of votes: the weight, such as "1/d", or else "vote"."""
    # If 1/d does not fit in a float, the votes are `relative` to the nearest one, and are not 1/d.
    exact = working.weighted and not working.relative
    return WEIGHT_TEXTS[working.rule.weights] if exact else "vote"


def total_texts(working: Working, count: Round) -> dict[int, str]:
    """Write the total of each class that got votes in a round, by label, the winner first.

    Totals are fractions where they can be. Decimals get enough digits to show who leads.
    """
    voted = [label for label, total in count.totals.items() if total > 0]
    voted.sort(key=lambda label: (label != working.answer, -count.totals[label]))
    texts = {label: share_text(count.totals[label]) for label in voted}
    # Whole numbers and fractions such as 1⅔ are exact, so they need no more digits.
    if not working.weighted and not any("." in text for text in texts.values()):
        return texts
    # Add digits until only the classes that really lead are written like the winner. For example,
    # 2.001 and 2.004 both read "2" with three digits, so they need four.
    for digits in range(3, 13):
        texts = {label: number(count.totals[label], digits) for label in voted}
        written_like_the_winner = list(texts.values()).count(texts[voted[0]])
        if written_like_the_winner <= len(count.leaders):
            break
    return texts


def score(working: Working, count: Round | None = None) -> str:
    """Write the score, such as 3–2, 1⅔–1⅓ or 2.21–1.15, at the full k or in the round `count`."""
    texts = list(total_texts(working, count or working.rounds[0]).values())
    # If one class got all the votes, write "3–0" rather than "3".
    if len(texts) <= 1:
        texts.append("0")
    return "–".join(texts)


def sharing_lead(working: Working) -> str:
    """Return a sentence to start a caption if equally far points share votes, or else "".

    It is also "" if those points' votes are 0, because then the sharing changes nothing.
    """
    return f"{sharing_sentence(working)} " if working.shared and working.votes[-1] else ""


def vote_sentence(working: Working, classes: Classes) -> str:
    """Return a sentence on the vote, such as "k = 4 ties 2–2, so k = 3 decides: Blue"."""
    answer = in_a_sentence(classes[working.answer].name)
    return f"{sharing_lead(working)}{_verdict(working)}: {answer}"


def _verdict(working: Working) -> str:
    """Say how the vote went, without naming the winner."""
    k = working.rounds[0].k
    first_score = score(working)
    if working.tied:
        return tied_vote(working, first_score)
    if len(working.index) == 1:  # `index` lists the points that vote.
        return "The nearest point decides"
    # The rule asks for weights such as 1/d, but they were not used. That happens when a point is at
    # distance 0: its weight would be infinite, so only such points vote.
    if working.rule.power and not working.weighted:
        at_zero = np.count_nonzero(working.votes)
        if at_zero == 1:
            return "A point at distance 0 votes alone"
        return f"Only the {at_zero:,} points at distance 0 vote, {first_score}"
    who = f"k = {k} votes" if working.shared else f"the {k} nearest points vote"
    if working.weighted:
        return f"Weighted by {WEIGHT_TEXTS[working.rule.weights]}, {who} {first_score}"
    if not working.shared:  # The letter k stays small, even at the start of a sentence.
        who = who.capitalize()
    return f"{who} {first_score}"
