"""Keeps the still part of a plot as an image, so that only the moving part is painted again.

A *mark* is one thing on a plot, such as a curve. Marks are painted from the lowest to the topmost.
A *frame* is one drawing of the plot, as in a film. The *paper* is the background colour. Qt gives
sizes in *logical* pixels, and on a sharp screen each of them holds several *real* pixels.
"""

import math
from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QImage, QPainter

STILL_FRAMES = 3
"""A mark joins the backdrop once this many frames in a row have left it as it was."""


class Backdrop:
    """An image of the paper, the axes and the lowest `depth` marks of a plot."""

    def __init__(self) -> None:
        self.depth = 0
        self._unchanged = deque([0], maxlen=STILL_FRAMES)
        """For each of the last frames, how many of the lowest marks it left unchanged."""
        self._image: QImage | None = None
        self._shift = QPointF()
        """How far the image starts before the widget's top left corner, in logical pixels."""

    def follow(self, unchanged: int) -> None:
        """Record that a new frame left the lowest `unchanged` marks as they were.

        If that changes how many marks belong in the image, the image is dropped.
        """
        self._unchanged.append(unchanged)
        depth = min(self._unchanged)
        if depth != self.depth:
            self.depth = depth
            self._image = None

    def paint(self, painter: QPainter, size: QSize, draw: Callable[[QPainter], None]) -> None:
        """Paint the image on a widget whose `size` is given in logical pixels.

        If there is no image yet, or it no longer suits the screen, `draw` first paints a new one.
        """
        transform = painter.deviceTransform()
        ratio = transform.m11()  # The number of real pixels to a logical one.
        # On a screen scaled by, say, 150%, the widget may start in the middle of a real pixel. The
        # image starts at that pixel's corner, `shift` earlier, and so needs one more pixel.
        shift = QPointF(transform.dx() % 1, transform.dy() % 1) / ratio
        if self._image is None or ratio != self._image.devicePixelRatio() or shift != self._shift:
            width, height = (math.ceil(side * ratio) + 1 for side in size.toTuple())
            image = QImage(width, height, QImage.Format.Format_RGB32)
            image.setDevicePixelRatio(ratio)
            with QPainter(image) as on_image:
                on_image.translate(shift)
                draw(on_image)
            self._image = image
            self._shift = shift
        painter.drawImage(-shift, self._image)
