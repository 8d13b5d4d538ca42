"""Rewords a page for black-and-white print, where the name of a colour would mean nothing.

For example, the class "Blue" becomes "A", and "green area" becomes "light area". *Hatching* is a
pattern of lines that fills an area in place of a colour.
"""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from string import ascii_uppercase

from knngui.table.words import COLOUR_NAMES

Letters = tuple[tuple[str, str], ...]
"""Pairs of a class's name and what it is called in print."""

_PHRASES = {
    "green area": "light area",
    "red area": "dark area",
    "purple cross": "cross",
    "purple shape": "outlined shape",
    "Red marks where": "Grey marks where",
    "Colour is the likeliest class. The paler it is, the more often it is wrong.": (
        "Hatching is the likeliest class. The paler the place, the more often it is wrong."
    ),
    "Colour the place": "Mark the place",
    "the colour of the class": "the hatching of the class",
}
"""The app's own phrases that name a part of a plot by its colour."""


def letters_for(colour_names: Iterable[str], own_names: Collection[str] = ()) -> Letters:
    """Give a letter to each of the `colour_names`, in order.

    `own_names` are the classes that the user has named. Each is paired with itself, so it stays.
    A letter that is one of those names is skipped.
    """
    free_letters = [letter for letter in ascii_uppercase if letter not in own_names]
    lettered = tuple(zip(colour_names, free_letters, strict=False))
    unchanged = tuple((name, name) for name in own_names if name)
    return lettered + unchanged


USUAL_LETTERS = letters_for(COLOUR_NAMES)


def in_print(text: str, letters: Letters) -> str:
    """Return the text with letters for the classes' names, and nothing called by its colour."""
    pattern, replacements = _replacements(letters)
    return pattern.sub(lambda match: replacements[match[0]], text)


@lru_cache(maxsize=16)
def _replacements(letters: Letters) -> tuple[re.Pattern[str], dict[str, str]]:
    """Return a pattern that finds the whole words to replace, and what each of them becomes."""
    replacements = _PHRASES | dict(letters)
    # The longest is tried first, so that a class "Blue whale" is not taken for "Blue".
    choices = "|".join(map(re.escape, sorted(replacements, key=len, reverse=True)))
    # No letter or digit may stand next to a match, so "Blues" is not changed.
    return re.compile(rf"(?<!\w)(?:{choices})(?!\w)"), replacements
