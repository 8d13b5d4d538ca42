"""Keeps the still part of a plot as an image, so that a frame paints only what moves over it."""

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

    def follow(self, unchanged: int) -> None:
        """Take note of a new frame, whose lowest `unchanged` marks are those of the last one."""
        self._unchanged.append(unchanged)
        depth = min(self._unchanged)
        if depth != self.depth:
            self.depth = depth
            self._image = None

    def paint(self, painter: QPainter, size: QSize, draw: Callable[[QPainter], None]) -> None:
        """Paint the image, in a canvas of this size. If there is none yet, `draw` makes it."""
        transform = painter.deviceTransform()
        ratio = transform.m11()  # The number of real pixels to a logical one.
        # On a screen scaled by a fraction, a canvas may start in the middle of a real pixel.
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
