"""The sentences about ties, for the window's captions and for the written solution of a query.

A `Working` holds one query's neighbours and votes. It can have two kinds of tie:

- Rows tie in distance for the last of the k *places* among the nearest. If three rows are equally
  far away and only one place is left, each gets a *share* of 1/3 of a vote.
- Several classes are *leaders*, which have the most votes. Then the votes are counted again with k
  one lower. Each count is a `Round`.
"""

from knngui.model.knn.working import Round, Working
from knngui.table.errors import some

RESTS_ON_A_TIE = "The answer rests on that tie: a choice among them could change it."
"""The warning for when the answer would depend on which of the tied rows are taken."""


def sharing_sentence(working: Working, by_name: bool = False) -> str:
    """Say which rows share the last places, or only how many do. This is empty if none do."""
    if not working.shared:
        return ""
    sharing = working.shares < 1  # True for each voter that has only a part of a place.
    noun = working.task.names.row  # What a row is called, such as "point".
    id_column = working.task.names.id
    if by_name:
        names = some([str(row.name) for row in working.voters() if row.share < 1])
        who = f"The {noun}s with {id_column} {names}" if id_column else f"{noun.title()}s {names}"
    else:
        who = f"{sharing.sum():,} {noun}s"
    place_count = round(working.shares[sharing].sum())
    places = "place" if place_count == 1 else f"{place_count} places"
    return f"{who} tie in distance, and share the last {places}."


def after_the_count(count: Round) -> str:
    """Return the words that follow one count's totals if they tie, or else ""."""
    if len(count.leaders) == 1:
        return ""
    return ": a tie, so k goes down by one" if count.k > 1 else ": a tie"


def row_order_sentence(working: Working) -> str:
    """Say what decides when even k = 1 ties."""
    return f"The earliest of the nearest {working.task.names.row}s in a leading class decides."


def tied_vote(working: Working, score: str) -> str:
    """Return a tied vote in a few words, such as "k = 4 ties 2–2, so k = 3 decides".

    `score` is the first count's result, here "2–2".
    """
    tied = [count.k for count in working.rounds if len(count.leaders) > 1]
    words = f"k = {tied[0]} ties {score}"
    if len(tied) == 2:
        words += f", and so does k = {tied[1]}"
    elif len(tied) > 2:
        words += f", as all do down to {tied[-1]}"
    if working.by_row_order:  # Even k = 1 ties.
        return f"{words}, so the earliest nearest {working.task.names.row} decides"
    return f"{words}, so k = {working.rounds[-1].k} decides"
