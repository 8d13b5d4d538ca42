r"""The markup of a step's words: `$S_x$`, `**bold**`, `[words](accent)` and `{figure}`.

A step is one screen of a lesson. `$S_x$` is a formula in LaTeX, and `[words](accent)` colours the
words. A "figure" is a value from the view, such as an error, put in when the step is shown. The
markup is read into `Stretch`es, also called runs: parts of a line that have one style.

Markup ends with its line, and whatever is not complete markup is text. `\$`, `\*` and `\[` stand
for those characters. There is no way to write a link, an image or HTML.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import Literal, NamedTuple

from knngui.scene.classes import COLOUR_NAMES
from knngui.scene.scene import MAX_CAPTION, Step

CLASS_COLOURS = tuple(name.lower() for name in COLOUR_NAMES)
COLOURS = ("accent", "best", "alarm", "muted", *CLASS_COLOURS)
"""The colours that words can take. The theme gives their shades."""

_FIGURE = r"\{(?P<figure>\w+)\}"
_ESCAPE = r"\\(?P<escaped>[$*\[])"
_FORMULA = r"""
    (?P<dollars>\$\$?)
    (?!\s)  # No space follows the opening dollars.
    (?!\d[\d.,]*[\s(，、]+[^\W\d_]{2})  # A number and then a word is a price: "$5 or 5$".
    (?P<formula>(?:\\.|[^$\\\n])+)
    (?<!\s)  # No space stands before the closing dollars.
    (?P=dollars)
    (?![\d{])  # This dollar begins a price: "$5-$10".
"""
_WHOLE = re.compile(f"{_ESCAPE}|{_FORMULA}|{_FIGURE}", re.VERBOSE)
"""The parts inside which no other markup counts."""
_PIECE = re.compile(f"{_WHOLE.pattern}|.", re.VERBOSE | re.DOTALL)
"""The smallest part of a text: an escaped character, a formula, a figure, or else one character."""
_PLAIN_PIECE = re.compile(f"{_FIGURE}|.", re.DOTALL)
"""The smallest part of a text that has no markup: a figure, or else one character."""
_BOLD = re.compile(r"(?<![0-9A-Za-z])\*\*(?P<inside>[^\s*].*?)(?<!\s)\*\*(?!\*)")
"""Words between double stars. No letter or digit stands before them, so 2**3**4 is not bold."""
_COLOURED = re.compile(rf"\[(?P<inside>[^\[\]\n]+)\]\((?P<colour>{'|'.join(COLOURS)})\)")
"""Words in square brackets, and then one of `COLOURS` in round brackets."""


class Stretch(NamedTuple):
    """A stretch of a line in one style. `text` is words, a figure's name, or LaTeX."""

    text: str
    kind: Literal["words", "figure", "formula"] = "words"
    bold: bool = False
    colour: str | None = None
    """One of `COLOURS`, or None for the colour of the words around it."""


Line = tuple[Stretch, ...]


def masked(text: str) -> str:
    """Return `text` with "_" for each character of its formulas, figures and escaped characters.

    The length stays, so other markup can be sought in the result and cut out of `text`.
    For example, "a $x*y$ b" becomes "a _____ b".
    """
    return _WHOLE.sub(lambda match: "_" * len(match[0]), text)


def runs_in(text: str, plain: bool = False) -> Line:
    """Return the stretches of a text. In `plain` text, only figures have a meaning.

    For example, "a **b**" gives the stretch "a " and the bold stretch "b".
    """
    if plain:
        return merged(_stretch_of(piece) for piece in _PLAIN_PIECE.finditer(text))
    outline = masked(text)
    # These three hold indices of characters. The signs are the markup itself, and are not shown.
    signs: set[int] = set()
    bold: set[int] = set()
    colours: dict[int, str] = {}
    for span in (*_BOLD.finditer(outline), *_COLOURED.finditer(outline)):
        inside = range(*span.span("inside"))
        signs.update(place for place in range(*span.span()) if place not in inside)
        bold.update(inside)  # Coloured words are bold too, or the colour would hardly show.
        if span.re is _COLOURED:
            colours.update(dict.fromkeys(inside, span["colour"]))
    # Make one stretch of each piece, most of them a single character, and then join them.
    stretches = []
    for piece in _PIECE.finditer(text):
        start = piece.start()
        if start not in signs:
            stretches.append(
                _stretch_of(piece)._replace(bold=start in bold, colour=colours.get(start))
            )
    return merged(stretches)


def _stretch_of(piece: re.Match[str]) -> Stretch:
    """Return a stretch with no style for one match of `_PIECE` or `_PLAIN_PIECE`."""
    parts = piece.groupdict()
    if parts["figure"]:
        return Stretch(parts["figure"], "figure")
    if parts.get("formula"):
        return Stretch(parts["formula"], "formula")
    return Stretch(parts.get("escaped") or piece[0])


def merged(runs: Iterable[Stretch]) -> Line:
    """Return the stretches, with neighbouring words of one style joined."""
    result: list[Stretch] = []
    # A stretch with its text removed is just its style, so this groups neighbours by style.
    for style, group in groupby(runs, key=lambda run: run._replace(text="")):
        if style.kind == "words":
            result.append(style._replace(text="".join(run.text for run in group)))
        else:
            result.extend(group)
    return tuple(result)


def text_of(runs: Iterable[Stretch], figures: Mapping[str, str]) -> str:
    """Return the stretches as plain text. A figure that is not in `figures` stays as `{name}`."""
    texts = []
    for run in runs:
        if run.kind == "figure":
            texts.append(figures.get(run.text, "{" + run.text + "}"))
        else:
            texts.append(run.text)
    return "".join(texts)


def figures_in(text: str, plain: bool = False) -> list[str]:
    """Return the names of the figures that a text quotes. Braces in a formula belong to LaTeX."""
    return [run.text for run in runs_in(text, plain) if run.kind == "figure"]


def replace_figures(text: str, replacement: Callable[[str], str], plain: bool = False) -> str:
    """Return `text` with `replacement(name)` in place of each `{name}`, braces included."""
    pieces = _PLAIN_PIECE if plain else _PIECE
    return pieces.sub(
        lambda piece: replacement(piece["figure"]) if piece["figure"] else piece[0], text
    )


def with_markup(step: Step) -> Step:
    """Return a step that looks the same as a `plain` one, but in which markup can be written.

    A plain step comes from an old file, and its words are shown exactly as they are written. It
    stays plain if the backslashes that markup needs would make its words too long.
    """
    if not step.plain:
        return step
    text, question = _escaped(step.text), _escaped(step.question)
    if max(len(text), len(question)) > MAX_CAPTION:
        return step
    return step.but(text=text, question=question, plain=False)


def _escaped(text: str) -> str:
    """Return the text with a backslash before each `$`, `*` and `[`, if any would act as markup."""
    if runs_in(text) == runs_in(text, plain=True):
        return text
    return re.sub(r"[$*\[]", r"\\\g<0>", text)
