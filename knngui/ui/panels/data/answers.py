"""The answers against the truth: the confusion matrix, or in regression a scatter plot."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetricsF

from knngui.model.arrays import Ints
from knngui.scene.data import DataSettings
from knngui.scene.points import bounds
from knngui.scene.scene import Scene
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.data.fitting import changed
from knngui.ui.panels.data.listing import Measured, listed_rows
from knngui.ui.panels.data.measuring import way_of_measuring
from knngui.ui.plot.gesture import Gesture, Pointer
from knngui.ui.plot.marks import Curve, Dots, Series, Shape
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.marks.words import elided, fitted, write_line
from knngui.ui.plot.page import HINTS, Area, Page, Plot
from knngui.ui.theme import BODY
from knngui.ui.theme.numbers import counted

_LEGIBLE = 17
"""The least size of a cell that has room for its count and its names."""


@dataclass(frozen=True)
class Matrix:
    """Counts [true, answer] in square cells on a card, from a `corner` of its own."""

    counts: Ints
    names: tuple[str, ...]
    corner: tuple[float, float]
    cell: float
    label: str
    margin: float
    """The room for words to the left of the cells."""

    def paint(self, context: PaintContext) -> None:
        theme, colours, painter, cell = (
            context.theme,
            context.theme.colours,
            context.painter,
            self.cell,
        )
        count, line = len(self.names), theme.px(22)
        whole = QRectF(*self.corner, cell * count, cell * count)
        whole.translate(context.frame.rect.topLeft())
        worst = max((self.counts - np.diag(self.counts.diagonal())).max(), 1)
        named = self.margin > theme.px(28)
        legible, size = cell >= theme.px(_LEGIBLE), min(0.45 * cell / theme.scale, 26)
        for true, answer in np.argwhere(self.counts).tolist():
            rect = QRectF(whole.left() + answer * cell, whole.top() + true * cell, cell, cell)
            rows, right = int(self.counts[true, answer]), true == answer
            strength = round(0.18 + 0.37 * rows / worst, 2)
            painter.fillRect(
                rect, QColor(colours.grid if right else theme.pale(colours.alarm, strength))
            )
            if legible:
                _centred(context, rect, str(rows), size, colours.ink, bold=not right)
        painter.setPen(context.pen(colours.edge, 1))
        painter.drawRect(whole)
        left = whole.left() - self.margin
        for at, name in enumerate(self.names if named else ()):
            above = QRectF(whole.left() + at * cell, whole.top() - line, cell, line)
            beside = QRectF(left + line, whole.top() + at * cell, whole.left() - left - line, cell)
            for rect in (above, beside):
                _centred(context, rect, name, min(size, BODY), colours.ink)
        above = QRectF(whole.left(), whole.top() - 2 * line, whole.width(), line)
        _centred(context, above, f"k-NN's answer for {self.label}", BODY, colours.muted)
        painter.translate(left, whole.bottom())
        painter.rotate(-90)
        _centred(
            context, QRectF(0, 0, whole.height(), line), f"True {self.label}", BODY, colours.muted
        )


def _centred(
    context: PaintContext, rect: QRectF, text: str, size: float, colour: str, bold: bool = False
) -> None:
    font = fitted(context.theme.font(size, bold), text, rect.width() - 2)
    slack = rect.width() - QFontMetricsF(font).horizontalAdvance(elided(font, text, rect.width()))
    write_line(context, rect.adjusted(max(slack, 0) / 2, 0, 0, 0), text, font, colour)


def _cell(card: Plot, corner: tuple[int, int], classes: int) -> float:
    return max(1, min(card.frame.width - corner[0], card.frame.height - corner[1]) - 3) / classes


def draw_answers(
    page: Page,
    settings: DataSettings,
    measured: Measured,
    k: int,
    area: Area,
    pickable: bool = True,
) -> None:
    """The picture that suits the task. If it is `pickable`, a click chooses the listed rows."""
    draw = _draw_predictions if measured.rows.regression else _draw_confusion
    draw(page, settings, measured, k, area, pickable)


def _draw_confusion(
    page: Page, settings: DataSettings, measured: Measured, k: int, area: Area, pickable: bool
) -> None:
    """A click on a cell lists its rows, and another lists all the mistakes again."""
    found, px = measured.validation, page.theme.px
    title = "confusion matrix"
    if pickable:
        title = page.title_hint("click a cell to see its rows", title)
    card = page.card("answers", area, f"{way_of_measuring(measured.hold_out)}: {title}")
    card.note(measured.note)
    classes, counts = found.classes.tolist(), found.confusion(k)
    names = tuple(measured.rows.names.classes[label] for label in classes)
    corner = px(28 + min(9.5 * max(map(len, names)), 92)), px(46)
    if _cell(card, corner, len(names)) < px(_LEGIBLE):
        corner = px(28), px(46)  # There is no room for names, so the title gives them.
    cell = _cell(card, corner, len(names))
    margin = corner[0]
    spare = max(card.frame.width - margin - cell * len(names), 0)
    corner = margin + int(spare / 2), corner[1]
    card.add(Matrix(counts, names, corner, cell, measured.rows.names.label, margin))
    places = np.arange(len(names))
    card.add(*(Series(f"true {n}", places + 1, row) for n, row in zip(names, counts, strict=True)))
    if pickable and settings.cell and {*settings.cell} <= {*classes}:
        true, answer = map(classes.index, settings.cell)
        square = np.add([(0, 0), (1, 0), (1, 1), (0, 1)], (answer, true)) * cell + corner
        card.add(Shape(square, None, page.theme.colours.accent, width=3.5), layer=HINTS)

    def cell_at(place: tuple[float, float] | None) -> tuple[int, int] | None:
        answer, true = (np.subtract(place or -1, corner) // cell).astype(int).tolist()
        return (true, answer) if min(true, answer) >= 0 and max(true, answer) < len(names) else None

    if under := cell_at(card.cursor):
        rows = counted(int(counts[under]), "row")
        card.title = f"{rows} labelled {names[under[0]]}, answered {names[under[1]]}"

    def press(scene: Scene, pointer: Pointer) -> Gesture:
        at = None if pointer.delete else cell_at(pointer.at)
        picked = at and (classes[at[0]], classes[at[1]])
        picked = None if picked == scene.data.cell else picked
        return Gesture("Pick a cell", changed(scene, cell=picked, first_listed=0))

    if pickable:
        card.on_press = press
        card.handles = (np.argwhere(counts)[:, ::-1] + 0.5) * cell + corner


def _draw_predictions(
    page: Page, settings: DataSettings, measured: Measured, k: int, area: Area, pickable: bool
) -> None:
    """A click on a point lists the rows from that one on."""
    found, colours, label = measured.validation, page.theme.colours, measured.rows.names.label
    xy = np.column_stack([found.truth, found.answers(k)])
    box = bounds(np.column_stack([found.truth, found.truth]))
    if not (box.bottom <= xy[:, 1].min() and xy[:, 1].max() <= box.top):
        box = bounds(np.vstack([xy, xy[:, ::-1]]))
    title = f"{way_of_measuring(measured.hold_out)}: predicted against true"
    plot = page.plane("answers", box, (f"True {label}", f"Predicted {label}"), area, title)
    plot.note(measured.note)
    order, ends = listed_rows(found, k, None), plot.frame.box[:2]
    plot.add(
        Curve(ends, ends, colours.muted, 1.5, "dash", "no error"),
        Dots(xy, colours.accent, size=0.8 * dot_size(len(xy)), opacity=0.7),
        Series("rows", *xy.T),
    )
    if not pickable:
        return
    first = order[settings.first_listed % len(order)]
    plot.add(Dots(xy[[first]], colours.ink, size=1.6, hollow=True), layer=HINTS)

    def pick(scene: Scene, pointer: Pointer) -> Scene:
        place = pointer.nearest(xy[order], 40)
        return scene if place is None else changed(scene, first_listed=place)

    plot.on_press, plot.handles = click_or_drag("Pick a row", pick), xy
