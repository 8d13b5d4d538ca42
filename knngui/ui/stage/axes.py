"""What surrounds a plot's marks: its title, ticks, axis titles, grid and border."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPen

from knngui.ui.marks.easel import Easel
from knngui.ui.marks.words import write, write_line
from knngui.ui.page import Plot
from knngui.ui.theme import BODY, SMALL

_ONE_LINE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine


class Ruler(NamedTuple):
    """One axis: each tick's position on the canvas with its text, and the title."""

    ticks: list[tuple[float, str]]
    title: str


@dataclass(frozen=True)
class Axes:
    """`rulers` are those across and up, or none. `size` is the canvas's."""

    title: str
    rulers: list[Ruler]
    size: tuple[int, int]

    @classmethod
    def of(cls, plot: Plot) -> "Axes":
        frame, px, rulers = plot.frame, plot.page.theme.px, []
        rooms = frame.width // px(62), frame.height // px(36)
        corners = (frame.left, frame.box.left), (frame.top, frame.box.top)
        for axis, room, (edge, start), pixel in zip(
            plot.axes or (), rooms, corners, frame.pixel.tolist(), strict=False
        ):
            ticks, title = axis.marked(room)
            rulers.append(Ruler([(edge + (at - start) / pixel, text) for at, text in ticks], title))
        return cls(plot.title, rulers, plot.geometry[2:])

    def paint_grid(self, easel: Easel) -> None:
        rect, (across, up) = easel.frame.rect, self.rulers
        lines = [QLineF(x, rect.top(), x, rect.bottom()) for x, _ in across.ticks]
        lines += [QLineF(rect.left(), y, rect.right(), y) for y, _ in up.ticks]
        easel.painter.setPen(QPen(QColor(easel.theme.colours.grid), 1))
        easel.painter.drawLines([line for line in lines if rect.contains(line.center())])

    def paint_border(self, easel: Easel) -> None:
        """The border, with the ticks' strokes."""
        if not self.rulers:
            return
        rect, (across, up), tick = easel.frame.rect, self.rulers, easel.theme.px(4)
        lines = [QLineF(x, rect.bottom(), x, rect.bottom() + tick) for x, _ in across.ticks]
        lines += [QLineF(rect.left() - tick, y, rect.left(), y) for y, _ in up.ticks]
        easel.painter.setPen(QPen(QColor(easel.theme.colours.edge), round(easel.theme.scale)))
        easel.painter.setBrush(Qt.BrushStyle.NoBrush)
        easel.painter.drawRect(rect)
        easel.painter.drawLines(lines)

    def paint_margins(self, easel: Easel) -> None:
        """All the words."""
        if self.title:
            self._paint_title(easel)
        if self.rulers:
            self._paint_across(easel, self.rulers[0])
            self._paint_up(easel, self.rulers[1])

    def _paint_title(self, easel: Easel) -> None:
        theme, rect, font = easel.theme, easel.frame.rect, easel.theme.font(15, bold=True)
        spill = QFontMetricsF(font).horizontalAdvance(self.title) - (self.size[0] - rect.left())
        left = max(theme.px(16), rect.left() - max(0, spill))
        above = QRectF(left, rect.top() - theme.px(25), self.size[0] - left, theme.px(22))
        write_line(easel, above, self.title, font, theme.colours.ink)

    def _paint_across(self, easel: Easel, ruler: Ruler) -> None:
        theme, rect, metrics = easel.theme, easel.frame.rect, _tick_type(easel)
        baseline = rect.bottom() + theme.px(7) + metrics.ascent()
        for x, text in ruler.ticks:
            width = metrics.horizontalAdvance(text)
            easel.painter.drawText(
                QPointF(min(x - width / 2, self.size[0] - width), baseline), text
            )
        below = QRectF(rect.left(), rect.bottom() + theme.px(24), rect.width(), theme.px(22))
        write(easel, below, ruler.title, theme.font(BODY - 1), theme.colours.ink, _ONE_LINE)

    def _paint_up(self, easel: Easel, ruler: Ruler) -> None:
        theme, rect, painter = easel.theme, easel.frame.rect, easel.painter
        metrics = _tick_type(easel)
        widths = [metrics.horizontalAdvance(text) for _, text in ruler.ticks]
        drop = (metrics.ascent() - metrics.descent()) / 2
        for (y, text), width in zip(ruler.ticks, widths, strict=True):
            painter.drawText(QPointF(rect.left() - theme.px(7) - width, y + drop), text)
        middle = rect.center().y()
        reach = min(middle, self.size[1] - middle)
        painter.save()
        painter.translate(max(0, rect.left() - max(widths, default=0) - theme.px(36)), middle)
        painter.rotate(-90)
        beside = QRectF(-reach, 0, 2 * reach, theme.px(22))
        write(easel, beside, ruler.title, theme.font(BODY - 1), theme.colours.ink, _ONE_LINE)
        painter.restore()


def _tick_type(easel: Easel) -> QFontMetricsF:
    """Set the painter up for the ticks' text, and return its metrics."""
    font = easel.theme.font(SMALL)
    easel.painter.setFont(font)
    easel.painter.setPen(QColor(easel.theme.colours.muted))
    return QFontMetricsF(font)
