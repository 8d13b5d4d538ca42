"""Turns signs, tables and LaTeX formulas into words that a screen reader can say.

A screen reader skips many signs, such as brackets, bars and ^, and cannot read a formula's picture.
LaTeX is read by the library that the typesetter also uses. It gives *MathML*: a tree with an
element for each fraction, root, power and symbol. This module says each element in words.
"""

import html
import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MOST_ROWS = 30
"""No more rows of a table than this are said, since nobody could keep them in mind."""

_SIGNS = {
    "−": "minus",
    "×": "times",
    "±": "plus or minus",
    "≈": "is about",
    "≤": "is at most",
    "≥": "is at least",
    "≠": "is not",
    "<": "is less than",
    ">": "is greater than",
    "→": "tends to",
    "∞": "infinity",
    "ℓ": "ell",
}
"""The words for signs that mean the same in a sentence as in a formula."""
_SIGNS_IN_FORMULAS = _SIGNS | {
    "=": "equals",
    "+": "plus",
    "/": "over",
    "⋅": "times",
    "·": "times",
    "*": "star",
    "′": "prime",
    "″": "double prime",
    "!": "factorial",
    "(": "open bracket",
    "[": "open bracket",
    ")": "close bracket",
    "]": "close bracket",
    "{": "open brace",
    "}": "close brace",
    "|": "given",
    "∣": "given",
    "‖": "double bar",
    ":": "such that",
    "∈": "in",
    "~": "drawn from",
    "∼": "drawn from",
    "⇒": ", so",
    "∑": "the sum",
    "∏": "the product",
    "∫": "the integral",
    "𝔼": "the expectation",
    "^": "hat",
    "¯": "bar",
}
_RANGES_OVER = ("the sum", "the product", "the integral", "the expectation", "max", "min")
"""What is written under or after one of these is its range, as in "the sum over i"."""
_NAMED_POWERS = {"2": "squared", "3": "cubed"}
_NOT_POWERS = ("prime", "double prime", "star")
"""These stand where a power does, but are part of a name."""
_BAR = "\0"
"""This stands for | until it is known whether the bar is one of a pair."""

_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "−0123456789")
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SIGN = re.compile(f"[{''.join(_SIGNS)}]")


def signs_in_words(text: str) -> str:
    """Return a text with words for its mathematical signs: "x₁²" becomes "x 1 squared"."""
    text = text.replace("\N{WORD JOINER}", "").replace("\N{NO-BREAK SPACE}", " ")
    text = re.sub(r"(?<!\w)\|([^|\n]+)\|", r"the absolute value of \1,", text)
    text = re.sub(r"√\(([^()]*)\)", r"the square root of \1, end of root,", text)
    text = text.replace("√", "the square root of ")
    text = re.sub("[₀-₉]+", lambda digits: " " + digits[0].translate(_LOWERED), text)
    # A power after a bracket applies to all of it: (a + b)² is said as "(a + b), all squared".
    text = re.sub(r"\)(?=[\^⁻⁰¹²³⁴-⁹])", "), all", text)
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda digits: " " + _power(digits[0].translate(_RAISED)), text)
    text = re.sub(r"\^(\d+(?:\.\d+)?|)", lambda power: " " + _power(power[1]), text)
    text = _SIGN.sub(lambda sign: f" {_SIGNS[sign[0]]} ", text)
    return _tidy(text)


def rows_in_words(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """Return a sentence for each row of a table, such as "point 2, class A".

    Each cell comes after its column's title. Empty cells are left out.
    """
    titles = ["number" if title == "#" else title for title in header]
    sentences = []
    for row in rows[:MOST_ROWS]:
        parts = []
        for column, cell in enumerate(row):
            title = titles[column] if column < len(titles) else ""
            if cell and title and column > 0:
                parts.append(f"{title} is {cell}")
            elif cell:
                parts.append(f"{title} {cell}".strip())
        sentences.append(", ".join(parts))
    if len(rows) > MOST_ROWS:
        sentences.append(f"The table has {len(rows):,} rows in all")
    return sentences


def as_sentences(lines: Sequence[str]) -> str:
    """Join lines into one text. Each ends with a stop, so that the voice pauses there."""
    sentences = []
    for line in map(str.strip, lines):
        if line.endswith((".", "?", "!", ":")):
            sentences.append(line)
        elif line:
            sentences.append(line.removesuffix(",") + ".")
    return " ".join(sentences)


def latex_in_words(latex: str) -> str:
    r"""Return a formula in words: `\ell^d` becomes "ell to the power d".

    LaTeX that cannot be read is returned as it is. The caller must refuse macros, which can expand
    without end.
    """
    from latex2mathml.converter import convert_to_element  # Late, so the app starts sooner.

    try:
        words = _element_in_words(convert_to_element(latex))
    except Exception:  # The parser has no error type of its own.
        return latex
    return _tidy(words.replace(_BAR, _SIGNS_IN_FORMULAS["|"])).removesuffix(",")


def _tidy(text: str) -> str:
    """Remove the spare spaces and commas that are left where words took the place of signs."""
    text = re.sub(r" +(?=[,.:)](?:\s|$))|(?<=\() +", "", text)
    text = re.sub(r",+(?=[,.])", "", text)
    return re.sub(" +", " ", text).strip()


def _power(exponent: str) -> str:
    """Return the words that raise something to this power."""
    return _NAMED_POWERS.get(exponent, f"to the power {exponent}")


def _element_in_words(element: "Element") -> str:
    """Say one element of MathML, with all that is inside it.

    The tags are mfrac (a fraction, or with no line "n choose k"), msqrt and mroot (roots), msub,
    msup, munder and their pairs (small text below or above), mtable (a table) and mtr (its row).
    """
    if len(element) == 0:
        return _symbol_in_words(element)
    parts = [_element_in_words(child) for child in element]
    match element.tag, parts:
        case "mfrac", [above, below] if element.get("linethickness") == "0":
            return f"{above} choose {below}"
        case "mfrac", [above, below]:
            return f"the fraction {above}, over {below}, end of fraction,"
        case "msqrt", _:
            return f"the square root of {_side_by_side(parts)}, end of root,"
        case "mroot", [inside, degree]:
            return f"root number {degree} of {inside}, end of root,"
        case "msub" | "munder", [base, below]:
            return _with_scripts(base, below, "")
        case "msup", [base, above]:
            return _with_scripts(base, "", above)
        case "msubsup" | "munderover", [base, below, above]:
            return _with_scripts(base, below, above)
        case "mtable", _:
            return ", next row, ".join(parts)
        case "mtr", _:
            return ", ".join(parts)
    return _side_by_side(parts)


def _symbol_in_words(element: "Element") -> str:
    """Say an element that holds no others: a number, a letter, a sign or some words."""
    text = html.unescape(element.text or "")
    if element.tag in ("mtext", "mn"):  # These are the tags for words and for a number.
        return " ".join(text.split())
    if text == "|":
        return _BAR
    if text in _SIGNS_IN_FORMULAS:
        return _SIGNS_IN_FORMULAS[text]
    text = unicodedata.normalize("NFKC", text)  # This makes bold and curly letters plain.
    if len(text) != 1 or text.isascii():
        return text.removeprefix("\\")
    # Unicode names every other sign, as in "GREEK SMALL LETTER THETA".
    name = unicodedata.name(text, text).lower()
    return name.removeprefix("greek ").removeprefix("small ").replace("letter ", "")


def _with_scripts(base: str, below: str, above: str) -> str:
    """Say a symbol with what is written small under it and over it. Either may be empty."""
    if base in _RANGES_OVER and below:
        return f"{base} from {below} to {above} of" if above else f"{base} over {below} of"
    if above in _NOT_POWERS:
        base = f"{base} {above}"
        above = ""
    if below:
        base = f"{base} sub {below}"
    if not above:
        return base
    # After a power of several words, a pause tells where it ends.
    pause = "," if " " in above else ""
    return f"{base} {_power(above)}{pause}"


def _side_by_side(parts: Sequence[str]) -> str:
    """Say parts one after another. Two bars within the same brackets are an absolute value.

    A bar with no partner stays as `_BAR`. It is later said as "given", as in P(A | B).
    """
    words = list(parts)
    open_bars: dict[int, int] = {}  # The index of the bar that waits for its twin, at each depth.
    depth = 0
    for index, part in enumerate(parts):
        if part == "open bracket":
            depth += 1
        elif part.startswith("close bracket"):
            open_bars.pop(depth, None)
            depth -= 1
        elif part.startswith(_BAR) and depth in open_bars:
            words[open_bars.pop(depth)] = "the absolute value of"
            words[index] = part.replace(_BAR, ", end of absolute value,", 1)
        elif part == _BAR:
            open_bars[depth] = index
    return " ".join(word for word in words if word)
