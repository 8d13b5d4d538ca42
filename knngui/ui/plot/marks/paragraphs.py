"""Breaks a paragraph into lines and paints it, in any writing system.

A paragraph is a sequence of *runs*, each a `Stretch` of one kind and style: words, a formula, or a
*figure*, which is a named number that changes with the picture. The type `Line` is a tuple of runs,
and serves for a whole paragraph too. *Markup* is the signs that an author types to make runs, such
as **bold** and $formula$.

Qt's `QTextLayout` finds the line breaks, and whether the text runs from the left or the right. Qt
cannot set formulas, so each stands in the text as one very wide space, and is painted over that.
"""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextLayout, QTextLine, QTextOption

from knngui.scene.markup import Line, Stretch, merged, runs_in, text_of
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.formula import InlineFormula, spoken_formula
from knngui.ui.plot.marks.word_colours import word_colour
from knngui.ui.theme.numbers import unbroken

LEADING = 1.28
"""The height of a line, as a multiple of the font's size."""
BASELINE = 0.77
"""How far down in a line the letters stand, as a share of the line's height."""
_ANY_FIGURE = "00000"
"""The text that is measured in place of every figure when lines are broken. So words do not jump
from line to line when a figure changes."""
_FORMULA_SPACE = "\N{NO-BREAK SPACE}"


def has_right_to_left(text: str) -> bool:
    """Tell whether `text` holds a letter of a script such as Hebrew or Arabic."""
    # In Unicode, "R" is the class of right-to-left letters, and "AL" that of Arabic letters.
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)


def starts_at_the_right(paragraph: Line) -> bool:
    """Tell whether a paragraph's first letter is of a script that is read from the right."""
    words = "".join(run.text for run in paragraph if run.kind == "words")
    first_letter = next(filter(str.isalpha, words), "")
    return has_right_to_left(first_letter)


def isolated(text: str) -> str:
    """Put `text` between two invisible characters that give it a reading direction of its own.

    Without them, "15 ± 2%" would be shown in the wrong order in a Hebrew sentence.
    """
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def paragraph_of(typed: str, plain: bool = False) -> Line:
    """Read one typed line into runs. A formula with bad LaTeX is shown as it was typed.

    In `plain` text, the only markup is that of figures.
    """
    runs = []
    for run in runs_in(unbroken(typed), plain):
        if run.kind == "formula":
            # `unbroken` adds special characters to keep "k = 3" on one line. They mean nothing in
            # LaTeX, so they are taken out again.
            latex = run.text.replace(_FORMULA_SPACE, " ").replace("\N{WORD JOINER}", "")
            if InlineFormula(latex).can_be_typeset:
                runs.append(run._replace(text=latex))
            else:
                runs.append(run._replace(text=f"${latex}$", kind="words"))
        else:
            runs.append(run)
    return merged(runs)


def filled_in(text: str, figures: Mapping[str, str], plain: bool = False) -> str:
    """Return a text as it should be read aloud to a blind user.

    The markup is gone, each `{name}` is replaced by that figure, and each formula is in words.
    """
    runs = []
    for run in runs_in(text, plain):
        if run.kind == "formula":
            runs.append(Stretch(spoken_formula(run.text)))
        else:
            runs.append(run)
    return text_of(runs, figures)


def natural_width(paragraph: Line, font: QFont) -> float:
    """Return the width in pixels of a paragraph that is not broken into lines."""
    layout = _layout_to_measure(paragraph, font)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return line.naturalTextWidth()


def broken_into_lines(paragraph: Line, font: QFont, width: float) -> list[Line]:
    """Break a paragraph into lines of at most `width` pixels. Figures and formulas stay whole."""
    layout = _layout_to_measure(paragraph, font)
    starts = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        starts.append(line.textStart())
    layout.endLayout()

    # Qt has told where each line starts. Each piece goes to the last line that starts at or
    # before the piece's position.
    lines: list[list[Stretch]] = [[] for _ in starts]
    position = 0
    for piece in _pieces(paragraph):
        row = bisect_right(starts, position) - 1
        lines[row].append(piece)
        position += _length_in_qt(_stand_in(piece))
    for pieces in lines:  # Drop the spaces at the end of each line.
        while pieces and pieces[-1].text == " ":
            pieces.pop()
    return [merged(pieces) for pieces in lines]


@dataclass(frozen=True)
class ParagraphLines:
    """The lines of one paragraph, ready to be painted, with their figures in bold.

    `figures` gives the text of each figure, by its name. Lengths are in pixels, and `pitch` is the
    distance from one line to the next.
    """

    lines: Sequence[Line]
    figures: Mapping[str, str]
    font: QFont
    colour: str
    top_left: QPointF
    width: float
    pitch: float

    def paint(self, context: PaintContext) -> None:
        """Paint each line's words, and then its formulas over the spaces that were left."""
        painter = context.painter
        layout, formulas = self._laid_out(context)
        painter.setPen(QColor(self.colour))
        for row in range(layout.lineCount()):
            line = layout.lineAt(row)
            painter.save()
            painter.translate(self.top_left + QPointF(0, (row + BASELINE) * self.pitch))
            # A long figure or formula can make a line too wide. That line is squeezed to fit.
            if line.width() > self.width:
                painter.scale(self.width / line.width(), 1)
            # Qt wants the line's top, which is `ascent` pixels above where the letters stand.
            line.draw(painter, QPointF(0, -line.ascent()))
            for place in range(line.textStart(), line.textStart() + line.textLength()):
                if run := formulas.get(place):
                    colour = word_colour(context.theme, run.colour) if run.colour else self.colour
                    middle = _middle_of_character(line, place)
                    formula = InlineFormula(context.theme.worded(run.text))
                    formula.paint(painter, middle, self.font.pixelSize(), colour)
            painter.restore()

    def _laid_out(self, context: PaintContext) -> tuple[QTextLayout, dict[int, Stretch]]:
        """Return the lines ready to draw, and the formulas by their place in the layout's text."""
        text = ""
        spans: list[QTextLayout.FormatRange] = []
        formulas: dict[int, Stretch] = {}
        for run in self._all_runs():
            if run.kind == "formula":
                formulas[_length_in_qt(text)] = run
            shown, style = self._text_and_style(context, run)
            spans += _spans(text, shown, style)
            text += shown
        layout = QTextLayout(text, self.font, context.painter.device())
        layout.setFormats(spans)
        option = _option(QTextOption.WrapMode.NoWrap)
        # "Justify" usually stretches lines to the full width, but not lines that end in a line
        # break, as these do. Here it only starts English at the left, and Hebrew at the right.
        option.setAlignment(Qt.AlignmentFlag.AlignJustify)
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self.width)  # Only after this does the line know its natural width.
            line.setLineWidth(max(self.width, line.naturalTextWidth()))
        layout.endLayout()
        return layout, formulas

    def _all_runs(self) -> Iterator[Stretch]:
        """Yield the runs of all lines, with a line break between each two lines."""
        for index, line in enumerate(self.lines):
            if index > 0:
                yield Stretch("\N{LINE SEPARATOR}")
            yield from line

    def _text_and_style(self, context: PaintContext, run: Stretch) -> tuple[str, QTextCharFormat]:
        """Return the text that is painted for a run, and its weight and colour."""
        shown = _stand_in(run)
        style = _style(run, self.font)
        # A figure is put in after the markup was read, so a * or $ in it has no special meaning.
        if run.kind == "figure":
            shown = isolated(text_of([run], self.figures))
            style.setFontWeight(QFont.Weight.Bold)
        if run.colour:
            style.setForeground(QColor(word_colour(context.theme, run.colour)))
        return context.theme.worded(shown), style  # In print, "Blue" becomes a letter.


def _pieces(paragraph: Line) -> Iterator[Stretch]:
    """Yield each character, figure and formula of a paragraph, as a run of its own."""
    for run in paragraph:
        if run.kind == "words":
            yield from (run._replace(text=character) for character in run.text)
        else:
            yield run


def _stand_in(run: Stretch) -> str:
    """Return the text that Qt measures in place of a run."""
    return {"words": run.text, "figure": _ANY_FIGURE, "formula": _FORMULA_SPACE}[run.kind]


def _layout_to_measure(paragraph: Line, font: QFont) -> QTextLayout:
    """Hand a paragraph to Qt for measuring, with stand-ins for its figures and formulas."""
    text, spans = "", []
    for run in paragraph:
        spans += _spans(text, _stand_in(run), _style(run, font))
        text += _stand_in(run)
    layout = QTextLayout(text, font)
    layout.setFormats(spans)
    layout.setTextOption(_option(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere))
    return layout


def _option(wrap_mode: QTextOption.WrapMode) -> QTextOption:
    """Return Qt's settings for laying out text, with this way of wrapping."""
    option = QTextOption()
    # "Design metrics" are the letters' exact widths. Rounded widths would leave gaps in a PDF.
    option.setUseDesignMetrics(True)
    option.setWrapMode(wrap_mode)
    return option


def _style(run: Stretch, font: QFont) -> QTextCharFormat:
    """Return the format that decides a run's width: bold type, or room for a formula."""
    style = QTextCharFormat()
    if run.kind == "formula":
        # The space is widened to the formula's width. That is given in percent, which means the
        # same on a screen and in a PDF. A number of pixels would not.
        needed = InlineFormula(run.text).width(font.pixelSize())
        widening = needed / natural_width((Stretch(_FORMULA_SPACE),), font)
        style.setFontLetterSpacingType(QFont.SpacingType.PercentageSpacing)
        style.setFontLetterSpacing(100 * widening)
    elif run.bold:
        style.setFontWeight(QFont.Weight.Bold)
    return style


def _spans(before: str, text: str, style: QTextCharFormat) -> list[QTextLayout.FormatRange]:
    """Return a list with the range that gives `style` to `text`, which follows `before`.

    Plain text needs no range, so the list is then empty.
    """
    span = QTextLayout.FormatRange()
    span.start = _length_in_qt(before)
    span.length = _length_in_qt(text)
    span.format = style
    return [span] if style.propertyCount() else []


def _middle_of_character(line: QTextLine, place: int) -> float:
    """Return how far across its line a character's middle lies, whichever way the line runs."""
    # `cursorToX` returns an x and a place in the text. The casts tell the type checker so.
    start, _ = cast(tuple[float, int], line.cursorToX(place, QTextLine.Edge.Leading))
    end, _ = cast(tuple[float, int], line.cursorToX(place, QTextLine.Edge.Trailing))
    return (start + end) / 2


def _length_in_qt(text: str) -> int:
    """Return a text's length as Qt counts it, in units of two bytes. An emoji takes two units."""
    return len(text.encode("utf-16-le")) // 2
