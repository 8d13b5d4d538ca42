"""The answer to a query in large type, over a bar of each class's share of the vote."""

from dataclasses import dataclass, replace
from typing import Literal

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetricsF

from knngui.model.knn.working import Working
from knngui.scene.classes import in_a_sentence
from knngui.ui.panels.common.classes import Classes, class_key
from knngui.ui.panels.common.votes import total_texts
from knngui.ui.plot.marks import Key
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.words import fitted, paint_backing, write_line
from knngui.ui.theme import BODY, DARK, LIGHT, Theme

HEIGHT, WIDTH = 72, 300
"""In pixels at scale 1. On a card the bar takes the whole width."""
_TYPE = 24

Corner = Literal["left", "right"]


@dataclass(frozen=True)
class ShareBar:
    """`parts` are the classes with their votes as text, and their shares; the winner is first.

    It heads a card, or else lies in an upper `corner` of a picture.
    """

    parts: tuple[tuple[Key, str, float], ...]
    on_a_tie: bool
    corner: Corner | None = None

    def paint(self, context: PaintContext) -> None:
        theme, px = context.theme, context.theme.px
        rect = context.frame.rect
        if self.corner:
            width = min(px(WIDTH), rect.width() - px(24))
            left = rect.left() + px(12) if self.corner == "left" else rect.right() - px(12) - width
            rect = QRectF(left, rect.top() + px(8), width, px(HEIGHT))
            paint_backing(context, rect.adjusted(-px(2), 0, px(2), px(4)), 0.92)
        self._paint_answer(context, QRectF(rect.left(), rect.top(), rect.width(), px(34)))
        left, font = rect.left(), theme.font(_TYPE, bold=True)
        for key, votes, share in self.parts:
            part = QRectF(left, rect.top() + px(36), share * rect.width(), px(HEIGHT - 36))
            left = part.right()
            # In print the part is pale, or a black marker would be lost on it.
            fill = theme.pale(key.colour, 0.35) if theme.printed else key.colour
            border = theme.colours.muted if theme.printed else theme.colours.paper
            context.painter.setPen(context.pen(border, 2))
            context.painter.setBrush(QColor(fill))
            context.painter.drawRect(part)
            ink = _ink_on(theme, fill)
            # The marker tells the class without its colour, and is the first to give way.
            cell = replace(key, text=votes)
            if (spare := part.width() - cell.width(font)) >= 0:
                cell.paint_in(context, part.adjusted(spare / 2, 0, 0, 0), font, ink)
            elif (spare := part.width() - QFontMetricsF(font).horizontalAdvance(votes)) >= 0:
                write_line(context, part.adjusted(spare / 2, 0, 0, 0), votes, font, ink)

    def _paint_answer(self, context: PaintContext, rect: QRectF) -> None:
        theme, winner = context.theme, self.parts[0][0]
        if self.on_a_tie:
            words, font = "on a tie", theme.font(BODY + 2, bold=True)
            width = QFontMetricsF(font).horizontalAdvance(words)
            place = rect.adjusted(rect.width() - width, 0, 0, 0)
            write_line(context, place, words, font, theme.colours.alarm)
            rect = rect.adjusted(0, 0, -width - theme.px(6), 0)
        answer = replace(winner, text=f"{in_a_sentence(winner.text)} wins")
        font = theme.font(_TYPE, bold=True)
        room_for_words = rect.width() - replace(answer, text="").width(font)
        answer.paint_in(context, rect, fitted(font, answer.text, room_for_words), theme.colours.ink)


def _ink_on(theme: Theme, fill: str) -> str:
    """The colour in which words can be read on a part of the bar."""
    if theme.printed:
        return theme.colours.ink
    return (LIGHT if QColor(fill).valueF() > 0.85 else DARK).ink


def share_bar(
    theme: Theme, working: Working, classes: Classes, corner: Corner | None = None
) -> ShareBar:
    """The vote at the full k."""
    count = working.rounds[0]
    whole = sum(count.totals.values())
    parts = tuple(
        (class_key(theme, classes[label]), votes, count.totals[label] / whole)
        for label, votes in total_texts(working, count).items()
    )
    return ShareBar(parts, working.rests_on_tie, corner)
