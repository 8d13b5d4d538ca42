"""Writes a lesson as a PDF with 16:9 pages. The sheets of exercises use `LessonPdf` too.

A *step* is a *scene* (all data and settings) with words. Each page shows one *stage* of a step: its
question, or its answer (see `stage.py`). A hidden widget, the *offscreen page*, draws the picture.
The words are *marks*: objects that can paint themselves.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QColor, QPainter, QPdfWriter

from knngui.files.atomic import replacing
from knngui.files.pdf.drawing import Placement, with_slides
from knngui.scene.base import Box
from knngui.scene.scene import Step
from knngui.scene.slides import PAGE_VIEW
from knngui.table.errors import FileError
from knngui.ui.canvas.headline import INDENT
from knngui.ui.export.class_letters import with_letters_of
from knngui.ui.export.formats import DRAWING_FONTS, open_buffer, pdf_writer
from knngui.ui.export.offscreen import OffscreenPage, Output, offscreen_page
from knngui.ui.lesson.stage import Stage, printed_stages, staged
from knngui.ui.lesson.words import TITLE_HEIGHT, StepCaption, Title, caption_height, place_in
from knngui.ui.plot.frame import Frame
from knngui.ui.plot.marks import Mark, Text
from knngui.ui.plot.marks.context import PaintContext, paint_marks
from knngui.ui.theme import SMALL, USUAL_THEME, Theme

WIDTH = 1200
HEIGHT = 675
"""The size of a page. All lengths here are in logical pixels: the units of the layout."""
MARGIN = 12
PLACE_HEIGHT = 20
"""The height of the line above the title, such as "Step 7 of 30"."""
FINENESS = 2
"""The outlines of k-NN's regions are found from this many samples per logical pixel."""


Pulse = Callable[[float], object]
"""A function that is told the progress now and then, and may raise to stop the work."""


class LessonPdf:
    """A PDF that is being painted, with the offscreen page on which its pictures are drawn."""

    def __init__(self, pdf: QPdfWriter, painter: QPainter, offscreen: OffscreenPage) -> None:
        self.painter = painter
        self.offscreen = offscreen
        self.page_count = 0
        self._pdf = pdf

    def start_page(self) -> None:
        """Begin a page. The writer opens the first page by itself."""
        if self.page_count:
            self._pdf.newPage()
        self.page_count += 1

    def paint(self, theme: Theme, mark: Mark, rect: QRect) -> None:
        """Paint a mark in a rectangle of the page.

        To the mark, (0, 0) is the rectangle's top left corner, and (1, 1) is its bottom right.
        """
        box = Box(left=0, right=1, bottom=1, top=0)
        frame = Frame(box, left=0, top=0, width=rect.width(), height=rect.height())
        self.painter.save()
        self.painter.translate(rect.topLeft())
        paint_marks(PaintContext(self.painter, frame, theme), [mark])
        self.painter.restore()

    def prepare(self, stage: Stage) -> None:
        """Make the next picture hide what this stage hides, such as the answer to its question."""
        self.offscreen.output = replace(self.offscreen.output, hidden_layers=stage.hidden_layers)


@contextmanager
def new_document(data: QBuffer, size: QSize, title: str, output: Output) -> Iterator[LessonPdf]:
    """Open a PDF to paint on, with pages of `size` logical pixels.

    `data` holds the finished file once the block has ended.
    """
    output = replace(output, theme=replace(output.theme, families=DRAWING_FONTS))
    with offscreen_page(output) as offscreen:
        pdf = pdf_writer(data, size, title)
        with QPainter(pdf) as painter:
            # Without this, Qt would store images as JPEG, which blurs them.
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            yield LessonPdf(pdf, painter, offscreen)


def write_lesson(
    lesson: Sequence[Step],
    path: Path,
    theme: Theme = USUAL_THEME,
    pulse: Pulse = lambda progress: None,
    questions_only: bool = False,
) -> None:
    """Write the lesson as a PDF, with a page for each step.

    A step that asks a question has a page for that first. With `questions_only`, only those pages
    are written. The file is replaced only once every page is ready.
    """
    pages = [(index, stage) for index, step in enumerate(lesson) for stage in printed_stages(step)]
    if questions_only:
        pages = [(index, stage) for index, stage in pages if stage.asking]
        if not pages:
            raise FileError("No step of this lesson asks a question, so there is no page to write.")
    done = 0
    slides: list[Placement] = []
    data = open_buffer()
    output = Output(
        (FINENESS * WIDTH, FINENESS * HEIGHT), theme, pulse=lambda _: pulse(done / len(pages))
    )
    with replacing(path) as temporary:
        with new_document(data, QSize(WIDTH, HEIGHT), lesson[0].title, output) as document:
            # The lambda above reads `done`, so this loop also moves the progress on.
            for done, (index, stage) in enumerate(pages):
                document.start_page()
                scene = stage.step.scene
                # A slide is a page that the user has imported from another PDF or an image.
                if scene.view == PAGE_VIEW and scene.slides.page:
                    caption_room = _paint_under_slide(document, stage)
                    foot = caption_room / HEIGHT
                    slides.append(Placement(scene.slides.page, page_index=done, foot=foot))
                else:
                    _paint_page(document, stage, place_in(lesson, index))
        content = bytes(data.data().data())  # From the QBuffer to its QByteArray, then to bytes.
        # The slides are copied into the finished PDF, onto the pages that were left free for them.
        temporary.write_bytes(with_slides(content, slides) if slides else content)


def _band(indent: int, top: int, height: int) -> QRect:
    """Return a rectangle across the page, `indent` pixels inside its margins on both sides."""
    return QRect(MARGIN + indent, top, WIDTH - 2 * (MARGIN + indent), height)


def _caption_band(height: int) -> QRect:
    """Return the rectangle for a caption of this height, at the bottom of the page."""
    return _band(indent=0, top=HEIGHT - MARGIN - height, height=height)


def _caption_height(stage: Stage, theme: Theme) -> int:
    """Return the height of a stage's caption, or 0 if it has no words and no formula."""
    if not (stage.words or stage.step.formula):
        return 0
    return caption_height(stage.step, theme, WIDTH - 2 * MARGIN)


def _paint_under_slide(document: LessonPdf, stage: Stage) -> int:
    """Paint the background and caption of a page onto which a slide is copied later.

    Returns the height at the bottom of the page that the slide must leave free.
    """
    # In print, a class such as "Blue" is called by a letter instead. But a slide keeps its colours,
    # so its caption keeps their names.
    theme = replace(document.offscreen.output.theme, letters=())
    document.painter.fillRect(0, 0, WIDTH, HEIGHT, QColor(theme.colours.paper))
    caption_room = _caption_height(stage, theme)
    if not caption_room:
        return 0
    # A caption can quote a view's computed numbers, its `figures`. A slide has none.
    document.paint(theme, StepCaption(stage, figures={}), _caption_band(caption_room))
    return MARGIN + caption_room


def _paint_page(document: LessonPdf, stage: Stage, place: str) -> None:
    """Paint a stage's page: its `place` in the lesson, its title, picture and caption."""
    painter = document.painter
    offscreen = document.offscreen
    step = stage.step
    # In print, a class such as "Blue" is called by a letter instead.
    theme = with_letters_of(step.scene, offscreen.output.theme)
    paint = partial(document.paint, theme)
    top = MARGIN + PLACE_HEIGHT + TITLE_HEIGHT
    caption_room = _caption_height(stage, theme)
    document.prepare(stage)
    offscreen.page_widget.resize(WIDTH - 2 * MARGIN, HEIGHT - MARGIN - caption_room - top)
    page = offscreen.settle(staged(stage, step.scene))  # This waits until every result is final.
    painter.fillRect(0, 0, WIDTH, HEIGHT, QColor(theme.colours.paper))
    place_mark = Text((0, 0), place, theme.colours.muted, SMALL, anchor=(0, 0))
    paint(place_mark, _band(INDENT, MARGIN, PLACE_HEIGHT))
    paint(Title(step.title), _band(INDENT, MARGIN + PLACE_HEIGHT, TITLE_HEIGHT))
    painter.save()
    painter.translate(MARGIN, top)
    offscreen.draw(painter)
    painter.restore()
    if caption_room:  # The caption may quote the numbers that the view has just computed.
        paint(StepCaption(stage, page.figures), _caption_band(caption_room))
