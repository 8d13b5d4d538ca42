"""What the names of columns usually mean."""

import re

from knngui.table.cells import folded, words

_LABELS = {"label", "class", "target", "klasse", "classe", "clase", "klasa", "labels"}
_KINDS = {"species", "variety", "cluster", "outcome", "diagnosis", "decision", "result", "churn"}
_KINDS_ALONE = {
    "category",
    "type",
    "group",
    "kind",
    "purchase",
    "purchased",
    "default",
    "digit",
    "letter",
}
"""With another word, as in "blood type", these are as often features."""
_AMOUNTS = {
    "price",
    "sales",
    "charges",
    "salary",
    "wage",
    "quality",
    "response",
    "medv",
    "mpg",
    "rings",
}
_TRAITS = {"gender", "sex", "year", "month", "day", "age"}
_ID_ENDS = {"id", "no", "nr", "code", "ticket", "zip", "zipcode", "phone", "serial"}
_IDS = {"index", "idx", "#", "row", "names", "rownames", "obs", "lp", "unnamed", "sample", "case"}
_REMARKS = {"remark", "remarks", "note", "notes", "comment", "comments"}

SURE_LABEL = 2


def label_strength(name: str) -> int:
    """`SURE_LABEL` or more for a name such as "label", 1 for one such as "species", or else 0."""
    parts = words(name)
    if parts == ["survived"]:  # Beside it, "class" is the one in which a passenger travelled.
        return SURE_LABEL + 1
    if len(parts) == 1 and parts[0] in _LABELS:
        return SURE_LABEL
    return int(not (_LABELS | _KINDS).isdisjoint(parts) or " ".join(parts) in _KINDS_ALONE)


def names_an_amount(name: str) -> bool:
    """Whether a name is one such as "price", of a number that people often predict."""
    return not _AMOUNTS.isdisjoint(words(name))


def names_a_trait(name: str) -> bool:
    """Whether a name is one such as "sex" or "x3": even with few values, seldom a label."""
    return folded(name) in _TRAITS or names_an_axis(name)


def names_an_axis(name: str) -> bool:
    """Whether a name is one such as "x", "x_2" or "feature 1"."""
    return re.fullmatch(r"(x|f|feature)[_ ]?\d*", folded(name)) is not None


def names_remarks(name: str) -> bool:
    """Whether a name is one such as "Notes"."""
    return folded(name) in _REMARKS


def names_an_id(name: str) -> bool:
    """Whether a name is one such as "Id", "Ticket", "Sample code number" or "Unnamed: 0"."""
    parts = [word for word in words(name) if not word.isdigit()]
    if parts[-1:] == ["number"]:
        parts = parts[:-1] or ["no"]
    return bool(parts) and (parts[0] == "id" or parts[-1] in _ID_ENDS or set(parts) <= _IDS)
