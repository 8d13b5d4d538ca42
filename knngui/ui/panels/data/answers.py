"""Draws k-NN's answers against the truth, for the tabs Errors and Scores.

`Measured` holds the answers for rows that were *held out*, so that none could vote on itself. For
classes they are drawn as a confusion matrix, which counts the rows for each pair of a true class
and an answer. It stands on a *card*: a plot with no axes, measured in pixels from its top left. In
regression, where the answer is a number, they are drawn as a scatter plot.
"""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetricsF

from knngui.model.arrays import Ints
from knngui.scene.data import DataSettings
from knngui.scene.points import bounds
from knngui.scene.scene import Scene
from knngui.text.speech import rows_in_words
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.data.fitting import changed
from knngui.ui.panels.data.listing import Measured, listed_rows
from knngui.ui.panels.data.measuring import way_of_measuring
from knngui.ui.plot.gesture import Gesture, Pointer
from knngui.ui.plot.marks import Curve, Dots, Series, Shape
from knngui.ui.plot.marks.context import PaintContext, Spoken
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.marks.words import elided, fitted, write_line
from knngui.ui.plot.page import HINTS, Area, Page, Plot
from knngui.ui.theme import BODY
from knngui.ui.theme.numbers import counted

_LEGIBLE = 17
"""The least side in pixels of a cell that has room for its count and its names."""
_BARE_MARGIN = 28
"""The room in pixels to the left of the matrix when it holds the axis's title, and no names."""
_TOP_MARGIN = 46
"""The room in pixels above the matrix, for the title and the names."""
_PICK_REACH = 40
"""A click picks the nearest point within this many pixels."""
_LARGEST_COUNT = 26
"""The largest size of type for the count in a cell."""
_PALEST_RED = 0.18
_RED_RANGE = 0.37
"""A cell of mistakes has at least the palest red, and the fullest cell has this much more.

Both are on a scale from 0, the colour of the paper, to 1, full red.
"""
_LETTER_WIDTH = 9.5
"""The rough width of a letter, in pixels."""
_WIDEST_NAME = 92
"""The most pixels that the classes' names get, to the left of the matrix."""


@dataclass(frozen=True)
class Matrix(Spoken):
    """A mark that paints a confusion matrix, with `counts` indexed by [true class, answer].

    `counts` has the shape (classes, classes). `corner` is the matrix's top left corner on the card,
    and `cell` is the side of a cell, in pixels. `names` are the names of the classes, and `label`
    is the name of the table's column that holds the classes.
    """

    counts: Ints
    names: tuple[str, ...]
    corner: tuple[float, float]
    cell: float
    label: str
    margin: float
    """The room for words to the left of the cells."""

    def spoken(self) -> list[str]:
        """Return a line for each cell that is not empty, for a screen reader."""
        rows = []
        for true, answer in np.argwhere(self.counts).tolist():
            rows.append([self.names[true], self.names[answer], f"{self.counts[true, answer]:,}"])
        return rows_in_words(["true class", "answer", "count"], rows)

    def paint(self, context: PaintContext) -> None:
        """Paint the cells, a border around them, and the words on both axes."""
        side = self.cell * len(self.names)
        whole = QRectF(*self.corner, side, side)
        whole.translate(context.frame.rect.topLeft())
        # The type is a little under half as high as a cell. The theme will enlarge it again.
        text_size = min(0.45 * self.cell / context.theme.scale, _LARGEST_COUNT)
        self._paint_cells(context, whole, text_size)
        context.painter.setPen(context.pen(context.theme.colours.edge, width=1))
        context.painter.drawRect(whole)
        self._paint_axes(context, whole, min(text_size, BODY))

    def _paint_cells(self, context: PaintContext, whole: QRectF, text_size: float) -> None:
        """Fill the cells that have rows: grey if right, and redder the more mistakes they hold."""
        theme = context.theme
        colours = context.theme.colours
        cell = self.cell
        mistakes = self.counts - np.diag(self.counts.diagonal())  # The diagonal becomes 0.
        most_mistakes = max(mistakes.max(), 1)
        legible = cell >= theme.px(_LEGIBLE)
        for true, answer in np.argwhere(self.counts).tolist():
            rect = QRectF(whole.left() + answer * cell, whole.top() + true * cell, cell, cell)
            rows = int(self.counts[true, answer])
            is_right = true == answer
            strength = round(_PALEST_RED + _RED_RANGE * rows / most_mistakes, 2)
            fill = colours.grid if is_right else theme.pale(colours.alarm, strength)
            context.painter.fillRect(rect, QColor(fill))
            if legible:
                _centred(context, rect, str(rows), text_size, colours.ink, bold=not is_right)

    def _paint_axes(self, context: PaintContext, whole: QRectF, text_size: float) -> None:
        """Write the classes' names if there is room, and the titles of both axes."""
        colours = context.theme.colours
        cell = self.cell
        line = context.theme.px(22)  # The height of one line of words.
        left = whole.left() - self.margin
        if self.margin > context.theme.px(_BARE_MARGIN):  # Room was left for the names.
            name_width = whole.left() - left - line
            for index, name in enumerate(self.names):
                above = QRectF(whole.left() + index * cell, whole.top() - line, cell, line)
                beside = QRectF(left + line, whole.top() + index * cell, name_width, cell)
                for rect in (above, beside):
                    _centred(context, rect, name, text_size, colours.ink)
        above = QRectF(whole.left(), whole.top() - 2 * line, whole.width(), line)
        _centred(context, above, f"k-NN's answer for {self.label}", BODY, colours.muted)
        # Turn the painter by a quarter, so that the left title reads from bottom to top.
        context.painter.translate(left, whole.bottom())
        context.painter.rotate(-90)
        upright = QRectF(0, 0, whole.height(), line)
        _centred(context, upright, f"True {self.label}", BODY, colours.muted)


def _centred(
    context: PaintContext, rect: QRectF, text: str, size: float, colour: str, bold: bool = False
) -> None:
    """Write a text in the middle of a rectangle, smaller or cut short if it does not fit."""
    font = fitted(context.theme.font(size, bold), text, rect.width() - 2)
    shown = elided(font, text, rect.width())  # A text that is still too wide ends in "…".
    slack = rect.width() - QFontMetricsF(font).horizontalAdvance(shown)
    write_line(context, rect.adjusted(max(slack, 0) / 2, 0, 0, 0), text, font, colour)


def _cell(card: Plot, corner: tuple[int, int], classes: int) -> float:
    """Return the side in pixels of a cell, for the largest matrix that fits from this corner."""
    left, top = corner
    room = min(card.frame.width - left, card.frame.height - top)
    side = max(1, room - 3)  # Three pixels stay free at the card's edge.
    return side / classes


def draw_answers(
    page: Page,
    settings: DataSettings,
    measured: Measured,
    k: int,
    area: Area,
    pickable: bool = True,
) -> None:
    """Draw the confusion matrix, or in regression the scatter plot.

    If it is `pickable`, a click chooses the rows that are listed beside it.
    """
    draw = _draw_predictions if measured.rows.regression else _draw_confusion
    draw(page, settings, measured, k, area, pickable)


def _draw_confusion(
    page: Page, settings: DataSettings, measured: Measured, k: int, area: Area, pickable: bool
) -> None:
    """Draw the confusion matrix.

    A click on a cell lists its rows. A second click on that cell lists all the mistakes again.
    """
    validation = measured.validation
    px = page.theme.px
    title = "confusion matrix"
    if pickable:
        title = page.title_hint("click a cell to see its rows", title)
    card = page.card("answers", area, f"{way_of_measuring(measured.hold_out)}: {title}")
    card.note(measured.note)
    classes = validation.classes.tolist()
    counts = validation.confusion(k)  # (classes, classes)
    names = tuple(measured.rows.names.classes[label] for label in classes)
    longest_name = max(len(name) for name in names)
    name_width = min(_LETTER_WIDTH * longest_name, _WIDEST_NAME)
    corner = px(_BARE_MARGIN + name_width), px(_TOP_MARGIN)
    if _cell(card, corner, len(names)) < px(_LEGIBLE):
        # There is no room for names. The title still names the cell under the mouse.
        corner = px(_BARE_MARGIN), px(_TOP_MARGIN)
    cell = _cell(card, corner, len(names))
    margin = corner[0]
    spare = max(card.frame.width - margin - cell * len(names), 0)
    corner = margin + int(spare / 2), corner[1]  # Centre the matrix in the card's width.
    card.add(Matrix(counts, names, corner, cell, measured.rows.names.label, margin))
    # A series is not painted. It holds the numbers for an exported CSV file.
    places = np.arange(len(names))
    for name, row in zip(names, counts, strict=True):
        card.add(Series(f"true {name}", places + 1, row))
    # `settings.cell` is the (true class, answer) that the user picked. Outline it if this matrix
    # has both classes. Exports leave out whatever is in the layer `HINTS`.
    if pickable and settings.cell and set(settings.cell).issubset(classes):
        true, answer = map(classes.index, settings.cell)
        unit_square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
        square = np.add(unit_square, (answer, true)) * cell + corner  # (4, 2), in pixels
        card.add(Shape(square, outline=page.theme.colours.accent, width=3.5), layer=HINTS)

    def cell_at(place: tuple[float, float] | None) -> tuple[int, int] | None:
        """Return the (row, column) of the cell at a place on the card, or None outside."""
        if place is None:
            return None
        answer, true = (np.subtract(place, corner) // cell).astype(int).tolist()
        is_inside = 0 <= true < len(names) and 0 <= answer < len(names)
        return (true, answer) if is_inside else None

    if under := cell_at(card.cursor):  # The title describes the cell under the mouse.
        rows = counted(int(counts[under]), "row")
        card.title = f"{rows} labelled {names[under[0]]}, answered {names[under[1]]}"

    def press(scene: Scene, pointer: Pointer) -> Gesture:
        """Pick the cell under the pointer, or none if that cell was picked already."""
        # `delete` means a right-click, which picks no cell. A `Gesture` holds the new scene.
        pressed = None if pointer.delete else cell_at(pointer.at)
        picked = (classes[pressed[0]], classes[pressed[1]]) if pressed else None
        if picked == scene.data.cell:
            picked = None
        return Gesture("Pick a cell", changed(scene, cell=picked, first_listed=0))

    if pickable:
        card.on_press = press
        # Handles are the places that the keyboard can jump to: the centres of the filled cells.
        columns_and_rows = np.argwhere(counts)[:, ::-1]  # (filled cells, 2), as x and y
        card.handles = (columns_and_rows + 0.5) * cell + corner


def _draw_predictions(
    page: Page, settings: DataSettings, measured: Measured, k: int, area: Area, pickable: bool
) -> None:
    """Draw each row's answer against its true value.

    The rows are listed beside the plot, the worst first. A click makes that list begin at a row.
    """
    validation = measured.validation
    colours = page.theme.colours
    label = measured.rows.names.label
    xy = np.column_stack([validation.truth, validation.answers(k)])  # (rows, 2)
    # Both axes get the same range, so that right answers lie on the diagonal.
    box = bounds(np.column_stack([validation.truth, validation.truth]))
    if not (box.bottom <= xy[:, 1].min() and xy[:, 1].max() <= box.top):
        # Some answers lie outside. Adding each point with x and y swapped keeps the ranges equal.
        box = bounds(np.vstack([xy, xy[:, ::-1]]))
    title = f"{way_of_measuring(measured.hold_out)}: predicted against true"
    plot = page.plane("answers", box, (f"True {label}", f"Predicted {label}"), area, title)
    plot.note(measured.note)
    worst_first = listed_rows(validation, k, cell=None)
    ends = plot.frame.box.left, plot.frame.box.right
    plot.add(
        Curve(ends, ends, colours.muted, width=1.5, dash="dash", label="no error"),
        Dots(xy, colours.accent, size=0.8 * dot_size(len(xy)), opacity=0.7),
        Series("rows", xy[:, 0], xy[:, 1]),
    )
    if not pickable:
        return
    # Put a ring around the row with which the list begins.
    first = worst_first[settings.first_listed % len(worst_first)]
    plot.add(Dots(xy[[first]], colours.ink, size=1.6, hollow=True), layer=HINTS)

    def pick(scene: Scene, pointer: Pointer) -> Scene:
        """Begin the list of rows with the one under the pointer."""
        place = pointer.nearest(xy[worst_first], _PICK_REACH)
        return scene if place is None else changed(scene, first_listed=place)

    plot.on_press = click_or_drag("Pick a row", pick)
    plot.handles = xy
