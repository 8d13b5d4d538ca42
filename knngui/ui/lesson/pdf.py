"""A whole lesson as one PDF: a page for each step, and one before it for each question."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QPainter

from knngui.files.atomic import replacing
from knngui.files.pdf.drawing import Placement, with_slides
from knngui.scene.base import Box
from knngui.scene.scene import Step
from knngui.scene.slide_page import PAGE_VIEW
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

WIDTH, HEIGHT, MARGIN, PLACE_HEIGHT = 1200, 675, 12, 20
"""In logical pixels."""
FINENESS = 2
"""Regions are traced from this many samples to a logical pixel."""


def write_lesson(
    lesson: Sequence[Step],
    path: Path,
    theme: Theme = USUAL_THEME,
    pulse: Callable[[float], object] = lambda progress: None,
) -> None:
    """The file is replaced only once every page is ready. `pulse` is as in an `Output`."""
    theme = replace(theme, families=DRAWING_FONTS)
    pages = [(index, stage) for index, step in enumerate(lesson) for stage in printed_stages(step)]
    done = 0
    slides: list[Placement] = []
    output = Output(
        (FINENESS * WIDTH, FINENESS * HEIGHT), theme, pulse=lambda _: pulse(done / len(pages))
    )
    with replacing(path) as temporary, offscreen_page(output) as offscreen:
        data = open_buffer()
        pdf = pdf_writer(data, QSize(WIDTH, HEIGHT), lesson[0].title)
        with QPainter(pdf) as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            for done, (index, stage) in enumerate(pages):
                if done:
                    pdf.newPage()
                scene = stage.step.scene
                if scene.view == PAGE_VIEW and scene.slides.page:
                    foot = _paint_under_slide(painter, replace(theme, letters=()), stage)
                    slides.append(Placement(scene.slides.page, done, foot / HEIGHT))
                    continue
                offscreen.output = replace(output, hidden_layers=stage.hidden_layers)
                _paint_page(painter, offscreen, stage, place_in(lesson, index))
        content = bytes(data.data().data())
        temporary.write_bytes(with_slides(content, slides) if slides else content)


def _paint_across(
    painter: QPainter, theme: Theme, mark: Mark, indent: int, top: int, height: int
) -> None:
    """Paint a mark in a band across the page."""
    frame = Frame(Box(0, 1, 1, 0), 0, 0, WIDTH - 2 * (MARGIN + indent), height)
    painter.save()
    painter.translate(MARGIN + indent, top)
    paint_marks(PaintContext(painter, frame, theme), [mark])
    painter.restore()


def _caption_height(stage: Stage, theme: Theme) -> int:
    """A stage with no words and no formula has no room for a caption."""
    if not (stage.words or stage.step.formula):
        return 0
    return caption_height(stage.step, theme, WIDTH - 2 * MARGIN)


def _paint_under_slide(painter: QPainter, theme: Theme, stage: Stage) -> int:
    """Paint the page onto which a slide is copied later, and give its caption's height."""
    painter.fillRect(0, 0, WIDTH, HEIGHT, QColor(theme.colours.paper))
    if not (foot := _caption_height(stage, theme)):
        return 0
    _paint_across(painter, theme, StepCaption(stage, {}), 0, HEIGHT - MARGIN - foot, foot)
    return MARGIN + foot


def _paint_page(painter: QPainter, offscreen: OffscreenPage, stage: Stage, place: str) -> None:
    step, width = stage.step, WIDTH - 2 * MARGIN
    theme = with_letters_of(step.scene, offscreen.output.theme)
    paint = partial(_paint_across, painter, theme)
    top = MARGIN + PLACE_HEIGHT + TITLE_HEIGHT
    foot = _caption_height(stage, theme)
    offscreen.page_widget.resize(width, HEIGHT - MARGIN - foot - top)
    page = offscreen.settle(staged(stage, step.scene))
    painter.fillRect(0, 0, WIDTH, HEIGHT, QColor(theme.colours.paper))
    paint(
        Text((0, 0), place, theme.colours.muted, SMALL, anchor=(0, 0)), INDENT, MARGIN, PLACE_HEIGHT
    )
    paint(Title(step.title), INDENT, MARGIN + PLACE_HEIGHT, TITLE_HEIGHT)
    painter.save()
    painter.translate(MARGIN, top)
    offscreen.draw(painter)
    painter.restore()
    if foot:
        paint(StepCaption(stage, page.figures), 0, HEIGHT - MARGIN - foot, foot)
