"""Makes slides from a PDF's pages or from an image. A slide keeps only what is drawn on it.

A *slide* is a PDF of one page, which becomes one *step* (page) of a lesson. PDFium is the library
that reads and writes the PDFs. After a page is changed, its `gen_content` saves the change.
"""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from knngui.files.pdf.library import Document, bytes_of, opened
from knngui.files.source import check_size, read_bytes
from knngui.model.interrupt import checkpoint, report
from knngui.scene.slides import SlidePage
from knngui.table.errors import FileError, about, one_line

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_FILE_BYTES = 100 * 10**6
MAX_SLIDES_BYTES = 200 * 10**6
"""The limit for all the slides of a lesson. Each has its own copy of its fonts and images."""
LONGEST_TITLE = 60

_NOTES = re.compile(
    rb"/(?:Metadata|PieceInfo|Private|AF|EF|PTEX\.InfoDict) \d+ 0 R"  # /Metadata 12 0 R
    rb"|/(?:PTEX\.FileName|CreationDate)\((?:[^\\)]|\\.){0,2000}\)"  # /CreationDate(D:2020)
    rb"|/ID\[<\w+><\w+>\]"  # /ID[<4F2A><4F2A>]
)
"""Entries, as PDFium writes them, that say who made a figure, when, and from which file."""


class Slide(NamedTuple):
    """A page, with the name that its step gets."""

    title: str
    page: SlidePage


def slides_of_pdf(path: Path, room: int) -> list[Slide]:
    """Make a slide of each page of a file. `room` is how many more steps the lesson can take."""
    content = read_bytes(path, MAX_FILE_BYTES)
    slides: list[Slide] = []
    size = 0
    with about(path.name), opened(content) as source:
        if len(source) > room:
            raise FileError(
                f"It has {len(source):,} pages, and your lesson has room for {room} more steps."
            )
        for index in range(len(source)):
            checkpoint()  # Stop here if the user has cancelled.
            report(index / len(source))  # Move the progress bar.
            slides.append(_cut_out(source, index))
            size += len(slides[-1].page.pdf)
            check_size(size, "The size of its pages as separate slides", MAX_SLIDES_BYTES)
    return slides


def slide_of_image(image: "Image") -> Slide:
    """Make a slide that holds an image's pixels without loss, and none of its metadata."""
    with opened() as document:
        import pypdfium2

        page = document.new_page(*image.size)
        picture = pypdfium2.PdfImage.new(document)
        page.insert_obj(picture)
        bitmap = pypdfium2.PdfBitmap.from_pil(image)
        picture.set_bitmap(bitmap)
        bitmap.close()
        # In a PDF an image is 1 × 1 until it is scaled. This makes it fill the page.
        picture.set_matrix(pypdfium2.PdfMatrix().scale(*image.size))
        page.gen_content()
        return Slide("Image", _without_notes(document))


def _cut_out(source: Document, index: int) -> Slide:
    """Copy one page's drawing into a new PDF. Its comments, links and attachments stay behind."""
    with opened() as copy, opened() as slide:
        copy.import_pages(source, [index])
        _flatten(copy[0])
        original = copy[0]  # `_flatten` closed the page, so it is read again.
        title = _first_line(original) or f"Slide {index + 1}"
        _drop_unused_resources(original)
        page = slide.new_page(*original.get_size())
        # An XObject is a page's drawing alone, packed so that it can be put on another page.
        page.insert_obj(copy.page_as_xobject(0, slide).as_pageobject())
        page.gen_content()
        return Slide(title, _without_notes(slide))


def _flatten(page: Any) -> None:
    """Make what was drawn over a page, such as a box that covers an answer, part of that page."""
    from pypdfium2 import raw

    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    page.close()  # The change shows only once the page is read again.


def _first_line(page: Any) -> str:
    """Return the first line of a page's text, which is usually its heading."""
    lines = page.get_textpage().get_text_bounded().strip().splitlines()
    return one_line(lines[0])[:LONGEST_TITLE].strip() if lines else ""


def _drop_unused_resources(page: Any) -> None:
    """Remove the images that a page lists but does not show.

    Some programs list the images of all pages on each page. PDFium drops the unused ones, but only
    when the page has changed. So this adds a rectangle that has no size and no ink.
    """
    import pypdfium2

    page.insert_obj(pypdfium2.PdfObject(pypdfium2.raw.FPDFPageObj_CreateNewRect(0, 0, 0, 0)))
    page.gen_content()


def _without_notes(document: Document) -> SlidePage:
    """Return a document as a slide, without the `_NOTES` on who made it.

    A note's data can lie elsewhere in the file. So the notes are blanked, and the PDF is
    saved again, which drops data that nothing points to. Then any notes of that save are blanked.
    """
    with opened(_notes_blanked(bytes_of(document))) as cleaned:
        return SlidePage(_notes_blanked(bytes_of(cleaned)))


def _notes_blanked(content: bytes) -> bytes:
    """Overwrite each note with spaces. A PDF finds its parts by position, so none may move."""
    return _NOTES.sub(lambda note: b" " * len(note[0]), content)
