"""Guesses from a column's name what it holds: a label, an amount, an axis, remarks or an id."""

import re

from knngui.table.cells import folded, words

_LABELS = {"label", "class", "target", "klasse", "classe", "clase", "klasa", "labels"}
"""Names that surely mean the label, in several languages."""
_KINDS = {"species", "variety", "cluster", "outcome", "diagnosis", "decision", "result", "churn"}
"""Words that often name a column of classes."""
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
"""Words that suggest the label only as a whole name. "blood type" is as often a feature."""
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
"""Names of numbers that people often predict. The last three are from well-known data sets."""
_TRAITS = {"gender", "sex", "year", "month", "day", "age"}
"""Names of columns that have few different values, but are usually features."""
_ID_ENDS = {"id", "no", "nr", "code", "ticket", "zip", "zipcode", "phone", "serial"}
"""The last word of an id's name, as in "Passenger Id" or "Serial no"."""
_IDS = {"index", "idx", "#", "row", "names", "rownames", "obs", "lp", "unnamed", "sample", "case"}
"""Words that name an id only if the name has no other word: "Row names", but not "Row length"."""
_REMARKS = {"remark", "remarks", "note", "notes", "comment", "comments"}
_AXIS = re.compile(r"(x|f|feature)[_ ]?\d*")
"""A name such as "x", "x_2", "f3" or "feature 1"."""

SURE_LABEL = 2
"""The `label_strength` from which a name leaves no doubt that its column is the label."""


def label_strength(name: str) -> int:
    """Rate how strongly a name suggests the label.

    For example, "label" rates `SURE_LABEL`, "species" rates 1, and "mass" rates 0.
    """
    parts = words(name)
    # In the Titanic data, "survived" is the label, and "class" is the class in which a passenger
    # travelled. So "survived" must rate higher.
    if parts == ["survived"]:
        return SURE_LABEL + 1
    if len(parts) == 1 and parts[0] in _LABELS:
        return SURE_LABEL
    has_label_word = any(word in _LABELS or word in _KINDS for word in parts)
    return 1 if has_label_word or " ".join(parts) in _KINDS_ALONE else 0


def names_an_amount(name: str) -> bool:
    """Tell whether a name is one such as "price", of a number that people often predict."""
    return not _AMOUNTS.isdisjoint(words(name))


def names_a_trait(name: str) -> bool:
    """Tell whether a name is one such as "sex" or "x3": even with few values, seldom a label."""
    return folded(name) in _TRAITS or names_an_axis(name)


def names_an_axis(name: str) -> bool:
    """Tell whether a name is one such as "x", "x_2" or "feature 1"."""
    return _AXIS.fullmatch(folded(name)) is not None


def names_remarks(name: str) -> bool:
    """Tell whether a name is one such as "Notes"."""
    return folded(name) in _REMARKS


def names_an_id(name: str) -> bool:
    """Tell whether a name is one such as "Id", "Ticket", "Sample code number" or "Unnamed: 0"."""
    parts = [word for word in words(name) if not word.isdigit()]
    if parts[-1:] == ["number"]:
        if len(parts) == 1:
            return True
        parts = parts[:-1]  # "Ticket number" is judged as "Ticket" is.
    if not parts:
        return False
    return parts[0] == "id" or parts[-1] in _ID_ENDS or set(parts).issubset(_IDS)
