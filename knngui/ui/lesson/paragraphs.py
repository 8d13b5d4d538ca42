"""A paragraph with live figures, in any script. Qt finds its line breaks and its direction."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPaintDevice, QTextCharFormat, QTextLayout, QTextOption

from knngui.ui.panels.unknown_names import FIGURE

_ANY_FIGURE = "00000"
"""What a figure counts as when lines are broken, so that no change of it moves a word down."""
_FIGURE_OR_CHARACTER = re.compile(f"{FIGURE.pattern}|.")


def has_right_to_left(text: str) -> bool:
    """Whether `text` holds a letter of a script such as Hebrew or Arabic."""
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)


def isolated(text: str) -> str:
    """`text` with a direction of its own, so that "15 ± 2%" keeps its order amid Hebrew."""
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def broken_into_lines(paragraph: str, font: QFont, width: float) -> list[str]:
    """A paragraph's lines, each at most `width` pixels wide. Each `{name}` stays whole."""
    layout = QTextLayout(FIGURE.sub(_ANY_FIGURE, paragraph), font)
    option = QTextOption()
    option.setUseDesignMetrics(True)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    starts = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        starts.append(line.textStart())
    layout.endLayout()

    lines, position = [""] * len(starts), 0
    for piece in _FIGURE_OR_CHARACTER.finditer(paragraph):
        lines[bisect_right(starts, position) - 1] += piece[0]
        position += _length_in_qt(FIGURE.sub(_ANY_FIGURE, piece[0]))
    return [each.rstrip(" ") for each in lines]


def laid_out(
    lines: Sequence[str],
    figures: Mapping[str, str],
    font: QFont,
    width: float,
    device: QPaintDevice,
) -> QTextLayout:
    """One paragraph's lines, ready to draw, with their figures in bold.

    Each line is `width` pixels wide, or wider if its figures need that.
    """
    text, bold_ranges = "", []
    for place, part in enumerate(FIGURE.split("\N{LINE SEPARATOR}".join(lines))):
        is_figure = place % 2 == 1
        if is_figure:
            figure = isolated(figures.get(part, f"{{{part}}}"))
            bold_ranges.append(_in_bold(_length_in_qt(text), _length_in_qt(figure)))
            text += figure
        else:
            text += part
    layout = QTextLayout(text, font, device)
    layout.setFormats(bold_ranges)
    option = QTextOption()
    option.setUseDesignMetrics(True)  # Widths rounded to pixels would leave gaps in a PDF.
    # Qt stretches no line that was ended by hand, but starts it where its script starts.
    option.setAlignment(Qt.AlignmentFlag.AlignJustify)
    option.setWrapMode(QTextOption.WrapMode.NoWrap)
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setLineWidth(max(width, line.naturalTextWidth()))
    layout.endLayout()
    return layout


def _in_bold(start: int, length: int) -> QTextLayout.FormatRange:
    bold = QTextCharFormat()
    bold.setFontWeight(QFont.Weight.Bold)
    span = QTextLayout.FormatRange()
    span.start, span.length, span.format = start, length, bold
    return span


def _length_in_qt(text: str) -> int:
    """Qt counts in UTF-16, where an emoji or a rare Chinese character takes two places."""
    return len(text.encode("utf-16-le")) // 2
