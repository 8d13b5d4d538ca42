"""The sizes of paper for a sheet."""

from PySide6.QtCore import QLocale, QSize
from PySide6.QtGui import QPageSize

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_LETTER_TERRITORIES = (
    *("US", "CA", "MX", "BZ", "CL", "CO", "CR"),
    *("GT", "NI", "PA", "PH", "PR", "SV", "VE"),
)


def usual_paper() -> str:
    """The paper of the user's locale: "letter" where that is usual, and "a4" anywhere else."""
    territory = QLocale.territoryToCode(QLocale().territory())
    return "letter" if territory in _LETTER_TERRITORIES else "a4"


def page_size(paper: str) -> QSize:
    """The size of an upright page, in logical pixels."""
    return QPageSize(PAPERS[paper]).sizePixels(96)
