"""Lays exercises out on upright pages, several to a page, in black and white.

The *sheet* has the questions, and the *key* has the solutions. An *entry* is one exercise, laid out
for either. Lengths are in pixels of 1/96 inch.

A `Text` is placed by two pairs: a place in its rectangle, and the `anchor`, which is the spot of
the text that lies there. In both, (0, 0) is the top left and (1, 1) is the bottom right.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QMargins, QPoint, QRect
from PySide6.QtGui import QColor, QPen

from knngui.exercises import Exercise
from knngui.ui.export.class_letters import with_letters_of
from knngui.ui.export.formats import open_buffer
from knngui.ui.export.offscreen import PAGE, Output
from knngui.ui.lesson.pdf import LessonPdf, Pulse, new_document
from knngui.ui.lesson.sheets.entries import PICTURE, SheetEntry, answer_entry, question_entry
from knngui.ui.lesson.sheets.paper import page_size
from knngui.ui.lesson.sheets.stack import TITLE_SIZE, WORDS_SIZE, WORKING_SIZE
from knngui.ui.lesson.stage import Stage
from knngui.ui.plot.footnote import Footnote
from knngui.ui.plot.marks import Text
from knngui.ui.plot.page import WHOLE, PlotLayout
from knngui.ui.theme import Theme

MARGINS = QMargins(56, 68, 56, 58)
"""The room left, above, right and below the exercises. The heading and the foot stand in it."""
LINE_HEIGHT = 24
PADDING = 8
MOST_EXTRA_ROOM = 160
"""An exercise on a sheet takes at most this much of the height that its page has to spare."""
PICTURE_ZOOM = 0.66
"""A picture is drawn as for a screen, and then made smaller by this factor."""
LEGEND_HEIGHT = 30
_PLOT = "canvas"
"""The id of the main plot in an exercise's picture."""


class Purpose(NamedTuple):
    """The differences between a sheet and its key.

    `entry` lays out one exercise. `is_written_on` is True for the sheet, which has room to write.
    """

    title: str
    entry: Callable[[Exercise, int, Theme, int], SheetEntry]
    is_written_on: bool


SHEET = Purpose("k-nearest neighbours: exercises", question_entry, is_written_on=True)
KEY = Purpose("k-nearest neighbours: the key", answer_entry, is_written_on=False)


def exercises_as_pdf(
    exercises: Sequence[Exercise], purpose: Purpose, paper: str, pulse: Pulse
) -> bytes:
    """Return the PDF of the sheet or of the key, for exercises that all have one seed.

    `pulse` is told now and then which share of the work is done, from 0 to 1.
    """
    size = page_size(paper)
    seed = exercises[0].seed
    data = open_buffer()
    body = QRect(QPoint(), size).marginsRemoved(MARGINS)
    done = 0
    output = Output(PAGE, Theme(printed=True), pulse=lambda _: pulse(done / len(exercises)))
    with new_document(data, size, f"{purpose.title}, seed {seed}", output) as document:
        entries = []
        for number, exercise in enumerate(exercises, start=1):
            # In black and white, a class such as "Blue" is called by a letter instead.
            theme = with_letters_of(exercise.scene, document.offscreen.output.theme)
            entries.append(purpose.entry(exercise, number, theme, body.width()))
        pages = _on_pages(entries, body.height())
        for page in pages:
            document.start_page()
            _paint_margins(document, body, purpose, seed, len(pages))
            for entry, rect in zip(page, _places(page, body, purpose), strict=True):
                _paint_entry(document, entry, rect, purpose)
                done += 1
                pulse(done / len(exercises))
    return bytes(data.data().data())  # From the QBuffer to its QByteArray, and then to bytes.


def _height_of(entries: Sequence[SheetEntry]) -> int:
    """Return the height that entries take, one under another, with their padding."""
    return sum(entry.height + 2 * PADDING for entry in entries)


def _on_pages(entries: Sequence[SheetEntry], height: int) -> list[list[SheetEntry]]:
    """Share the entries among pages of this height, in order. No entry is split."""
    pages: list[list[SheetEntry]] = []
    for entry in entries:
        if pages and _height_of([*pages[-1], entry]) <= height:
            pages[-1].append(entry)
        else:
            pages.append([entry])
    return pages


def _places(entries: Sequence[SheetEntry], body: QRect, purpose: Purpose) -> list[QRect]:
    """Return a rectangle for each entry of a page.

    On a sheet, the page's spare height is shared among them, as room to work.
    """
    spare = (body.height() - _height_of(entries)) // len(entries)
    extra = min(spare, MOST_EXTRA_ROOM) if purpose.is_written_on else 0
    places = []
    top = body.top()
    for entry in entries:
        places.append(QRect(body.left(), top, body.width(), _height_of([entry]) + extra))
        top += places[-1].height()
    return places


def _paint_margins(
    document: LessonPdf, body: QRect, purpose: Purpose, seed: int, page_count: int
) -> None:
    """Paint the title above the exercises, and the seed and the page's number under them."""
    theme = document.offscreen.output.theme
    head = QRect(body.left(), body.top() - LINE_HEIGHT, body.width(), LINE_HEIGHT)
    foot = QRect(body.left(), body.bottom(), body.width(), LINE_HEIGHT)
    title = Text((0, 0), purpose.title, size=TITLE_SIZE, bold=True, anchor=(0, 0))
    document.paint(theme, title, head)
    if purpose.is_written_on:
        name = Text((1, 0), "Name: " + "_" * 30, size=WORDS_SIZE, anchor=(1, 0), offset=(0, 2))
        document.paint(theme, name, head)
    page = f"Page {document.page_count} of {page_count}"
    bottom_left = (0, 1)
    bottom_right = (1, 1)
    for corner, words in [(bottom_left, f"Seed {seed}"), (bottom_right, page)]:
        document.paint(theme, Text(corner, words, size=WORKING_SIZE, anchor=corner), foot)


def _paint_entry(document: LessonPdf, entry: SheetEntry, rect: QRect, purpose: Purpose) -> None:
    """Paint an exercise under a thin line, with a blank for the answer if it is on a sheet."""
    theme = entry.stack.theme
    inner = rect.adjusted(0, PADDING, 0, -PADDING)
    document.painter.setPen(QPen(QColor(theme.colours.edge), 1))
    document.painter.drawLine(rect.topLeft(), rect.topRight())
    for mark, place in entry.stack.marks:
        document.paint(theme, mark, place.translated(inner.topLeft()))
    if entry.picture:
        _paint_picture(document, theme, entry.stage, entry.picture.translated(inner.topLeft()))
    if purpose.is_written_on:
        blank = Text((1, 1), "Answer: " + "_" * 14, size=WORDS_SIZE, anchor=(1, 1))
        document.paint(theme, blank, inner.adjusted(0, 0, -PICTURE.width(), 0))


def _paint_picture(document: LessonPdf, theme: Theme, stage: Stage, rect: QRect) -> None:
    """Paint an exercise's main plot, with its legend under it.

    The numbers and notes that the window shows around the plot are left out.
    """
    painter = document.painter
    offscreen = document.offscreen
    size = rect.size() / PICTURE_ZOOM
    document.prepare(stage)
    offscreen.page_widget.resize(size)
    offscreen.page_widget.plot_layout = PlotLayout(
        areas={_PLOT: WHOLE}, alone=_PLOT, footnote_height=LEGEND_HEIGHT
    )
    (plot,) = offscreen.redraw(stage.step.scene).plots
    painter.save()
    painter.translate(rect.topLeft())
    painter.scale(PICTURE_ZOOM, PICTURE_ZOOM)
    offscreen.page_widget.canvases[0].draw(painter)
    left = plot.frame.left // 2  # The legend begins halfway across the plot's left margin.
    _, _, _, plot_height = plot.geometry
    under = QRect(left, plot_height, size.width() - left, LEGEND_HEIGHT)
    # A hollow item of the legend explains the rings around mistakes, which a question hides.
    legend = [item for item in plot.footnote.keys if not (stage.asking and item.hollow)]
    document.paint(theme, Footnote(legend, ""), under)
    painter.restore()
