"""Tells whether a column holds numbers, words or dates."""

from collections import Counter
from collections.abc import Mapping

from knngui.table.cells import number
from knngui.table.column import Kind
from knngui.table.dates import is_date

FEW_WORDS = 20
"""A column with more different words than this is no feature, unless the user chooses it."""


def kind_of(counts: Mapping[str, int]) -> Kind:
    """The kind of a column, from how often each of its texts comes. Gaps are not among them."""
    given = sum(counts.values())
    others = {text: count for text, count in counts.items() if number(text) is None}
    if given and 2 * sum(count for text, count in others.items() if is_date(text)) >= given:
        return "date"
    if 2 * sum(others.values()) > given or _has_a_level(counts):
        return "word"
    return "number"


def _has_a_level(counts: Mapping[str, int]) -> bool:
    """Whether a few values include one that repeats and is no number, as 3+ or 5more is."""
    if len(counts) > 3 * FEW_WORDS:  # Outer spaces cannot make so many texts of a few values.
        return False
    values: Counter[str] = Counter()
    for text, count in counts.items():
        values[text.strip()] += count
    numbers = {text: found for text in values if (found := number(text))}
    levels = [text for text in values if text not in numbers]
    with_unit = [text for text, found in numbers.items() if found.unit]
    if len(with_unit) == 1 and any(each.value and not each.unit for each in numbers.values()):
        levels += with_unit
    return len(values) <= FEW_WORDS and any(values[text] > 1 for text in levels)
