r"""The markup of a step's words: `$S_x$`, `**bold**`, `[words](accent)` and `{figure}`.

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
    (?!\s)
    (?!\d[\d.,]*[\s(，、]+[^\W\d_]{2})  # A number and then a word is a price: "$5 or 5$".
    (?P<formula>(?:\\.|[^$\\\n])+)
    (?<!\s)
    (?P=dollars)
    (?![\d{])  # This dollar begins a price: "$5-$10".
"""
_WHOLE = re.compile(f"{_ESCAPE}|{_FORMULA}|{_FIGURE}", re.VERBOSE)
"""The parts inside which no other markup counts."""
_PIECE = re.compile(f"{_WHOLE.pattern}|.", re.VERBOSE | re.DOTALL)
_PLAIN_PIECE = re.compile(f"{_FIGURE}|.", re.DOTALL)
_BOLD = re.compile(r"(?<![0-9A-Za-z])\*\*(?P<inside>[^\s*].*?)(?<!\s)\*\*(?!\*)")
_COLOURED = re.compile(rf"\[(?P<inside>[^\[\]\n]+)\]\((?P<colour>{'|'.join(COLOURS)})\)")


class Stretch(NamedTuple):
    """A stretch of a line in one style. `text` is words, a figure's name, or LaTeX."""

    text: str
    kind: Literal["words", "figure", "formula"] = "words"
    bold: bool = False
    colour: str | None = None
    """One of `COLOURS`, or None for the colour of the words around it."""


Line = tuple[Stretch, ...]


def masked(text: str) -> str:
    """`text` at the same length, with its formulas, figures and escaped characters blanked."""
    return _WHOLE.sub(lambda match: "_" * len(match[0]), text)


def runs_in(text: str, plain: bool = False) -> Line:
    """The runs of a text. In `plain` text, only figures have a meaning."""
    if plain:
        return merged(_run_of(piece) for piece in _PLAIN_PIECE.finditer(text))
    outline = masked(text)
    signs: set[int] = set()
    bold: set[int] = set()
    colours: dict[int, str] = {}
    for span in (*_BOLD.finditer(outline), *_COLOURED.finditer(outline)):
        inside = range(*span.span("inside"))
        signs.update(place for place in range(*span.span()) if place not in inside)
        bold.update(inside)  # Thin letters would show too little of a colour.
        if span.re is _COLOURED:
            colours.update(dict.fromkeys(inside, span["colour"]))
    return merged(
        _run_of(piece)._replace(bold=piece.start() in bold, colour=colours.get(piece.start()))
        for piece in _PIECE.finditer(text)
        if piece.start() not in signs
    )


def _run_of(piece: re.Match[str]) -> Stretch:
    parts = piece.groupdict()
    if parts["figure"]:
        return Stretch(parts["figure"], "figure")
    if parts.get("formula"):
        return Stretch(parts["formula"], "formula")
    return Stretch(parts.get("escaped") or piece[0])


def merged(runs: Iterable[Stretch]) -> Line:
    """The runs, with neighbouring words of one style joined."""
    result: list[Stretch] = []
    for style, group in groupby(runs, key=lambda run: run._replace(text="")):
        if style.kind == "words":
            result.append(style._replace(text="".join(run.text for run in group)))
        else:
            result.extend(group)
    return tuple(result)


def text_of(runs: Iterable[Stretch], figures: Mapping[str, str]) -> str:
    """The runs as plain text. A figure that is not among `figures` stays as `{name}`."""
    return "".join(
        figures.get(run.text, f"{{{run.text}}}") if run.kind == "figure" else run.text
        for run in runs
    )


def figures_in(text: str, plain: bool = False) -> list[str]:
    """The names of the figures that a text quotes. Braces in a formula belong to LaTeX."""
    return [run.text for run in runs_in(text, plain) if run.kind == "figure"]


def replace_figures(text: str, replacement: Callable[[str], str], plain: bool = False) -> str:
    """`text` with `replacement(name)` in place of each `{name}`, braces included."""
    pieces = _PLAIN_PIECE if plain else _PIECE
    return pieces.sub(
        lambda piece: replacement(piece["figure"]) if piece["figure"] else piece[0], text
    )


def with_markup(step: Step) -> Step:
    """A step that looks the same and takes markup. It stays plain if it has no room for that."""
    if not step.plain:
        return step
    text, question = _escaped(step.text), _escaped(step.question)
    if max(len(text), len(question)) > MAX_CAPTION:
        return step
    return step.but(text=text, question=question, plain=False)


def _escaped(text: str) -> str:
    if runs_in(text) == runs_in(text, plain=True):
        return text
    return re.sub(r"[$*\[]", r"\\\g<0>", text)
