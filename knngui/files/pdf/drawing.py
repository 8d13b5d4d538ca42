"""Draws a slide: as pixels for the screen, or as it is on a page of another PDF.

A *slide* is a PDF of one page that a lesson shows. PDFium is the library that draws it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.files.pdf.library import bytes_of, opened
from knngui.scene.slides import SlidePage
from knngui.table.errors import FileError


class Placement(NamedTuple):
    """A slide, and the page of a PDF on which it is to be put.

    `foot` is the fraction of the page's height that stays free at the bottom, such as 0.1.
    """

    slide: SlidePage
    page_index: int
    foot: float


def checked_slide(pdf: bytes) -> SlidePage:
    """Return the slide for a PDF from a scene file, or raise `ValueError` if it is not one page."""
    try:
        with opened(pdf) as document:
            if len(document) != 1 or min(document[0].get_size()) <= 0:
                raise ValueError("a slide must be a PDF of one page")
    except FileError as error:
        raise ValueError("a slide is damaged") from error
    return SlidePage(pdf)


def pixels_of(slide: SlidePage, width: int, height: int) -> NDArray[np.uint8]:
    """Draw a slide as RGB (rows, columns, 3), as large as fits into `width` by `height` pixels."""
    with opened(slide.pdf) as document:
        page = document[0]
        scale = min(width / page.get_width(), height / page.get_height())
        bitmap = page.render(scale, rev_byteorder=True)  # RGB, and not PDFium's usual BGR.
        # PDFium rounds the size up, which can give one pixel too many.
        pixels = np.array(bitmap.to_numpy()[:height, :width, :3])
        bitmap.close()
    return pixels


def with_slides(pdf: bytes, placements: Sequence[Placement]) -> bytes:
    """Return a lesson's PDF with its slides copied in, each on white and as large as fits."""
    with opened(pdf) as document:
        import pypdfium2
        from pypdfium2 import raw

        # Each slide is copied into the PDF only once (as an "XObject"), however often it shows.
        copies = {}
        for slide, index, foot in placements:
            with opened(slide.pdf) as source:
                width, height = source[0].get_size()
                if slide not in copies:
                    copies[slide] = source.page_as_xobject(0, document)
            page = document[index]
            free_width = page.get_width()
            free_height = (1 - foot) * page.get_height()
            # Centre the slide in the free area. In a PDF, y counts upwards from the bottom.
            scale = min(free_width / width, free_height / height)
            left = (free_width - scale * width) / 2
            bottom = foot * page.get_height() + (free_height - scale * height) / 2
            # A slide may be transparent, so a filled white rectangle with no outline goes under it.
            paper = raw.FPDFPageObj_CreateNewRect(0, 0, width, height)
            raw.FPDFPageObj_SetFillColor(paper, 255, 255, 255, 255)
            raw.FPDFPath_SetDrawMode(paper, raw.FPDF_FILLMODE_WINDING, False)
            for part in (pypdfium2.PdfObject(paper), copies[slide].as_pageobject()):
                part.transform(pypdfium2.PdfMatrix().scale(scale, scale).translate(left, bottom))
                page.insert_obj(part)
            page.gen_content()
        return bytes_of(document)
