"""The sizes of paper on which a sheet of exercises can be printed."""

from PySide6.QtCore import QLocale, QSize
from PySide6.QtGui import QPageSize

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_PIXELS_PER_INCH = 96
_LETTER_TERRITORIES = (
    "US", "CA", "MX", "BZ", "CL", "CO", "CR", "GT", "NI", "PA", "PH", "PR", "SV", "VE",
)  # fmt: skip
"""The two-letter codes of the countries in which Letter paper is usual."""


def usual_paper() -> str:
    """Return "letter" if that paper is usual in the computer's country, and otherwise "a4"."""
    territory = QLocale.territoryToCode(QLocale().territory())
    return "letter" if territory in _LETTER_TERRITORIES else "a4"


def page_size(paper: str) -> QSize:
    """Return the size of an upright page, in pixels of 1/96 inch."""
    return QPageSize(PAPERS[paper]).sizePixels(_PIXELS_PER_INCH)
