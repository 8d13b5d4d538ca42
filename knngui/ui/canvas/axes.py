"""What surrounds a plot's marks: its title, ticks, axis titles, grid and border."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPen

from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.words import write, write_line
from knngui.ui.plot.page import Plot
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

    def paint_grid(self, context: PaintContext) -> None:
        rect, (across, up) = context.frame.rect, self.rulers
        lines = [QLineF(x, rect.top(), x, rect.bottom()) for x, _ in across.ticks]
        lines += [QLineF(rect.left(), y, rect.right(), y) for y, _ in up.ticks]
        context.painter.setPen(QPen(QColor(context.theme.colours.grid), 1))
        context.painter.drawLines([line for line in lines if rect.contains(line.center())])

    def paint_border(self, context: PaintContext) -> None:
        """The border, with the ticks' strokes."""
        if not self.rulers:
            return
        rect, (across, up), tick = context.frame.rect, self.rulers, context.theme.px(4)
        lines = [QLineF(x, rect.bottom(), x, rect.bottom() + tick) for x, _ in across.ticks]
        lines += [QLineF(rect.left() - tick, y, rect.left(), y) for y, _ in up.ticks]
        context.painter.setPen(QPen(QColor(context.theme.colours.edge), round(context.theme.scale)))
        context.painter.setBrush(Qt.BrushStyle.NoBrush)
        context.painter.drawRect(rect)
        context.painter.drawLines(lines)

    def paint_margins(self, context: PaintContext) -> None:
        """All the words."""
        if self.title:
            self._paint_title(context)
        if self.rulers:
            self._paint_across(context, self.rulers[0])
            self._paint_up(context, self.rulers[1])

    def _paint_title(self, context: PaintContext) -> None:
        theme, rect, font = context.theme, context.frame.rect, context.theme.font(15, bold=True)
        spill = QFontMetricsF(font).horizontalAdvance(self.title) - (self.size[0] - rect.left())
        left = max(theme.px(16), rect.left() - max(0, spill))
        above = QRectF(left, rect.top() - theme.px(25), self.size[0] - left, theme.px(22))
        write_line(context, above, self.title, font, theme.colours.ink)

    def _paint_across(self, context: PaintContext, ruler: Ruler) -> None:
        theme, rect, metrics = context.theme, context.frame.rect, _tick_type(context)
        baseline = rect.bottom() + theme.px(7) + metrics.ascent()
        for x, text in ruler.ticks:
            width = metrics.horizontalAdvance(text)
            context.painter.drawText(
                QPointF(min(x - width / 2, self.size[0] - width), baseline), text
            )
        below = QRectF(rect.left(), rect.bottom() + theme.px(24), rect.width(), theme.px(22))
        write(context, below, ruler.title, theme.font(BODY - 1), theme.colours.ink, _ONE_LINE)

    def _paint_up(self, context: PaintContext, ruler: Ruler) -> None:
        theme, rect, painter = context.theme, context.frame.rect, context.painter
        metrics = _tick_type(context)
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
        write(context, beside, ruler.title, theme.font(BODY - 1), theme.colours.ink, _ONE_LINE)
        painter.restore()


def _tick_type(context: PaintContext) -> QFontMetricsF:
    """Set the painter up for the ticks' text, and return its metrics."""
    font = context.theme.font(SMALL)
    context.painter.setFont(font)
    context.painter.setPen(QColor(context.theme.colours.muted))
    return QFontMetricsF(font)
