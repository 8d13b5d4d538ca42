"""The answer to a query in large type, over a bar of each class's share of the vote.

A *query* is the point that k-NN is asked about, and its `Working` records how the neighbours voted.
A *card* is a plot for text, with no axes. A `Key` is a class's marker with some words beside it.
"""

from dataclasses import dataclass, replace
from typing import Literal

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from knngui.model.knn.working import Working
from knngui.scene.classes import in_a_sentence
from knngui.ui.panels.common.classes import Classes, class_key
from knngui.ui.panels.common.votes import total_texts
from knngui.ui.plot.marks import Key
from knngui.ui.plot.marks.context import PaintContext, Spoken
from knngui.ui.plot.marks.words import fitted, paint_backing, write_line
from knngui.ui.theme import BODY, DARK, LIGHT, Theme

# Sizes are in pixels for a small window. `theme.px` enlarges them for the real one.
HEIGHT = 72
WIDTH = 300
"""The width in a corner of a picture. On a card the bar takes the whole width."""
_ANSWER_HEIGHT = 34
_BAR_TOP = 36
_TYPE_SIZE = 24
_LIGHT_FILL = 0.85
"""A colour that is brighter than this, from 0 to 1, gets dark words."""
_PRINTED_STRENGTH = 0.35
"""How strong the bar's colours are in print, from 0 for the paper to 1 for the full colour."""

Corner = Literal["left", "right"]


@dataclass(frozen=True)
class ShareBar(Spoken):
    """A mark that names the winner of a vote, over a bar that is split by the classes' shares.

    `parts` holds each class's key, its votes as text, and its share. The winner is first. The mark
    stands at the top of a card, or else in an upper `corner` of a picture.
    """

    parts: tuple[tuple[Key, str, float], ...]
    on_a_tie: bool  # Whether the votes tie, or equally near points could change the answer.
    corner: Corner | None = None

    def spoken(self) -> list[str]:
        """Return the winner and each class's votes, as lines for a screen reader."""
        winner, _, _ = self.parts[0]
        result = f"{winner.text} wins on a tie" if self.on_a_tie else f"{winner.text} wins"
        return [result, *(f"Votes for {key.text}: {votes}" for key, votes, _ in self.parts)]

    def paint(self, context: PaintContext) -> None:
        """Paint the answer, and under it the parts of the bar from left to right."""
        theme = context.theme
        px = context.theme.px
        rect = context.frame.rect
        if self.corner:
            width = min(px(WIDTH), rect.width() - px(24))
            left = rect.left() + px(12) if self.corner == "left" else rect.right() - px(12) - width
            rect = QRectF(left, rect.top() + px(8), width, px(HEIGHT))
            # A patch of the background colour lets the bar be read over the picture.
            paint_backing(context, rect.adjusted(-px(2), 0, px(2), px(4)), opacity=0.92)
        self._paint_answer(
            context, QRectF(rect.left(), rect.top(), rect.width(), px(_ANSWER_HEIGHT))
        )
        left = rect.left()
        top = rect.top() + px(_BAR_TOP)
        font = theme.font(_TYPE_SIZE, bold=True)
        for key, votes, share in self.parts:
            part = QRectF(left, top, share * rect.width(), px(HEIGHT - _BAR_TOP))
            _paint_part(context, part, replace(key, text=votes), font)
            left = part.right()

    def _paint_answer(self, context: PaintContext, rect: QRectF) -> None:
        """Write the winner, such as "Blue wins", and at the right a warning if a tie decided."""
        theme = context.theme
        winner, _, _ = self.parts[0]
        if self.on_a_tie:
            words = "on a tie"
            font = theme.font(BODY + 2, bold=True)
            width = QFontMetricsF(font).horizontalAdvance(words)  # The text's width in pixels.
            place = rect.adjusted(rect.width() - width, 0, 0, 0)
            write_line(context, place, words, font, theme.colours.alarm)
            rect = rect.adjusted(0, 0, -width - theme.px(6), 0)  # The answer gets what is left.
        answer = replace(winner, text=f"{in_a_sentence(winner.text)} wins")
        font = theme.font(_TYPE_SIZE, bold=True)
        marker_width = replace(answer, text="").width(font)
        font = fitted(font, answer.text, rect.width() - marker_width)
        answer.paint_in(context, rect, font, theme.colours.ink)


def _paint_part(context: PaintContext, part: QRectF, key: Key, font: QFont) -> None:
    """Paint one class's part of the bar, with its marker and its votes as far as they fit."""
    theme = context.theme
    # In print the part is pale, or a black marker would be lost on it.
    fill = theme.pale(key.colour, _PRINTED_STRENGTH) if theme.printed else key.colour
    border = theme.colours.muted if theme.printed else theme.colours.paper
    context.painter.setPen(context.pen(border, width=2))
    context.painter.setBrush(QColor(fill))
    context.painter.drawRect(part)
    ink = _ink_on(theme, fill)
    # The marker's shape shows the class to those who cannot tell the colours apart. A narrow part
    # shows only the votes, and a very narrow one shows nothing.
    spare = part.width() - key.width(font)
    if spare >= 0:
        key.paint_in(context, part.adjusted(spare / 2, 0, 0, 0), font, ink)
        return
    spare = part.width() - QFontMetricsF(font).horizontalAdvance(key.text)
    if spare >= 0:
        write_line(context, part.adjusted(spare / 2, 0, 0, 0), key.text, font, ink)


def _ink_on(theme: Theme, fill: str) -> str:
    """Return the colour in which words can be read on a part of the bar with this fill."""
    if theme.printed:
        return theme.colours.ink
    # The light theme writes in a dark ink, and the dark theme in a light one.
    return LIGHT.ink if QColor(fill).valueF() > _LIGHT_FILL else DARK.ink


def share_bar(
    theme: Theme, working: Working, classes: Classes, corner: Corner | None = None
) -> ShareBar:
    """Return the bar for a query's vote at the full k, before any tie is broken."""
    count = working.rounds[0]  # Later rounds have a smaller k, and only break a tie.
    whole = sum(count.totals.values())
    parts = tuple(
        (class_key(theme, classes[label]), votes, count.totals[label] / whole)
        for label, votes in total_texts(working, count).items()
    )
    return ShareBar(parts, working.rests_on_tie, corner)
