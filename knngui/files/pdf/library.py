"""Opens PDFs with the library PDFium. All other code reaches it through `opened`.

PDFium is slow to import, and must never run on two threads at once.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

from knngui.table.errors import FileError

Document = Any
"""A `pypdfium2.PdfDocument`. The library has no type annotations."""

_ONE_AT_A_TIME = RLock()
"""The lock around PDFium. One thread may take it twice, and so have several PDFs open."""
_LOCKED = (4, 5)
"""PDFium's error codes for a missing password, and for a kind of lock that it does not know."""


@contextmanager
def opened(content: bytes | None = None) -> Iterator[Document]:
    """Open a PDF, or with no `content` a new one. Other threads wait until the block ends."""
    with _ONE_AT_A_TIME:
        import pypdfium2

        try:
            new = content is None
            with pypdfium2.PdfDocument.new() if new else pypdfium2.PdfDocument(content) as document:
                yield document
        except pypdfium2.PdfiumError as error:
            if error.err_code in _LOCKED:
                raise FileError("It is locked. Save a copy without a password.") from error
            raise FileError("It is damaged, or not a PDF.") from error


def bytes_of(document: Document) -> bytes:
    """Return a document's bytes, as a file would hold them."""
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()
