"""The sizes of paper for a sheet."""

from PySide6.QtCore import QLocale, QSize
from PySide6.QtGui import QPageSize

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_PIXELS_PER_INCH = 96
_LETTER_TERRITORIES = (
    *("US", "CA", "MX", "BZ", "CL", "CO", "CR"),
    *("GT", "NI", "PA", "PH", "PR", "SV", "VE"),
)


def usual_paper() -> str:
    """Return "letter" where that paper is usual in the user's locale, and otherwise "a4"."""
    territory = QLocale.territoryToCode(QLocale().territory())
    return "letter" if territory in _LETTER_TERRITORIES else "a4"


def page_size(paper: str) -> QSize:
    """Return the size of an upright page, in logical pixels."""
    return QPageSize(PAPERS[paper]).sizePixels(_PIXELS_PER_INCH)
