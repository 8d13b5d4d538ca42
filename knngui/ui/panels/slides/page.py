"""A lesson step that shows one page of the user's own PDF, as large as the window allows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from knngui.files.pdf.drawing import pixels_of
from knngui.scene.scene import Scene
from knngui.scene.slides import PAGE_VIEW
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.marks import Text
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.page import WHOLE, Page


@dataclass(frozen=True)
class SlidePicture:
    """A mark that shows RGB pixels (rows, columns, 3) in the middle of a card.

    `ratio` is the number of real pixels along one logical pixel, such as 2 on a sharp screen.
    """

    pixels: NDArray[np.uint8]
    ratio: float

    def paint(self, context: PaintContext) -> None:
        """Paint the pixels at their own size, in the middle of the card."""
        rows, columns, _ = self.pixels.shape
        # A row of the image takes 3 bytes for each pixel: red, green and blue.
        image = QImage(self.pixels.data, columns, rows, 3 * columns, QImage.Format.Format_RGB888)
        width, height = columns / self.ratio, rows / self.ratio
        middle = context.frame.rect.center()
        left, top = round(middle.x() - width / 2), round(middle.y() - height / 2)
        # With smoothing, the pixels would blur where they start between two of the screen's.
        context.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        context.painter.drawImage(QRectF(left, top, width, height), image)


def draw(scene: Scene, page: Page) -> None:
    """Draw the PDF's page at the screen's own resolution, or say how to add one."""
    page.is_bare = True  # The slide also gets the room of the headline and the caption.
    card = page.card("slide", WHOLE)
    card.description = "A slide of your own."
    width, height = card.frame.width, card.frame.height
    if scene.slides.page is None:
        card.add(Text((width / 2, height / 2), "Lesson › Add slides from a PDF puts a page here."))
        return
    size = int(width * page.ratio), int(height * page.ratio)
    # The PDF's page is turned into pixels in the background. This is None until they are ready.
    pixels = page.ask("slide", pixels_of, scene.slides.page, *size)
    if pixels is not None:
        card.add(SlidePicture(pixels, page.ratio))


VIEW = View(PAGE_VIEW, "Slide", draw, Contents(plots={"slide": "Slide"}))
