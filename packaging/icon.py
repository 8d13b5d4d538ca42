"""Draws the app's icon as pixels, for the places that cannot show its SVG file."""

from pathlib import Path

from libraries import ROOT
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer


def draw_icon(path: Path) -> None:
    """Write the icon as a PNG file of 512 by 512 pixels."""
    image = QImage(512, 512, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "knngui/ui/theme/images/icon.svg")).render(painter)
    image.save(str(path))
