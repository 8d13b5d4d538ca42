"""Writes what a view shows as PNG, SVG, PDF, GIF or CSV.

The *scene* holds all data and settings, and names the *view*: the tab that is on show. The view is
drawn on a hidden widget, the *offscreen page*, whose method `settle` draws until all results are
final. An `Output` gives the picture's size and look.
"""

import gc
import io
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from knngui.files.atomic import replacing
from knngui.files.csv_out import write_rows
from knngui.scene.base import put
from knngui.scene.scene import Scene
from knngui.table.errors import FileError
from knngui.ui.export.curves import HEADER, observations
from knngui.ui.export.offscreen import OffscreenPage, Output, offscreen_page
from knngui.ui.panels.views import view_for
from knngui.ui.theme import USUAL_THEME, Theme

# Sizes are in pixels, with the width first. A still is a picture that is not animated.
STILL_SIZE = (2000, 1200)
GIF_SIZE = (1000, 600)
LEAST_SIDE = 100
MOST_SIDE = 8000
MOST_GIF_SIDE = 2000
MOST_ASPECT = 5
"""One side of a picture may be at most this many times as long as the other."""
GIF_FRAMES = 90
"""A longer animation skips frames, so that this many are left."""
_LEAST_FRAME = 20
"""The milliseconds of a GIF's shortest frame. Browsers slow shorter frames down."""
_LAST_FRAME = 1500
"""The milliseconds for which a GIF rests on its last frame before it starts again."""
_FRAMES_BETWEEN_COLLECTIONS = 5
"""Python's garbage collector is run each time that this many frames of a GIF have been drawn."""
_PIXELS_PER_INCH = 96
_POINTS_PER_INCH = 72
"""A PDF measures its pages in points, the printer's unit of length."""
DRAWING_FONTS = ("Arial", "Helvetica")
"""The fonts of SVG and PDF files. A name such as "Sans Serif" means nothing to other programs."""


def export(
    scene: Scene,
    path: Path,
    size: tuple[int, int] | None = None,
    theme: Theme = USUAL_THEME,
    plot: str | None = None,
) -> None:
    """Write the scene's view, or one plot of it, in the format that the path's suffix names."""
    if plot == "loss_chart":  # This is the id of the playground's error curve.
        scene = _with_error_curve(scene)
    output = Output(size or usual_size(path.suffix), theme, plot=plot)
    if path.suffix.lower() == ".csv":
        # The view is drawn only to get its numbers, so the smaller size is enough.
        export_curves(scene, path, replace(output, size=GIF_SIZE))
    else:
        write_picture(scene, path, output)


def usual_size(suffix: str) -> tuple[int, int]:
    """Return the width and height that a file with this ending gets unless others are given."""
    return GIF_SIZE if suffix.lower() == ".gif" else STILL_SIZE


def check_size(suffix: str, size: tuple[int, int]) -> None:
    """Refuse a picture that would be too small, too large or too narrow."""
    most = MOST_GIF_SIDE if suffix == ".gif" else MOST_SIDE
    if min(size) < LEAST_SIDE or max(size) > most:
        raise FileError(f"Each side of the picture must be from {LEAST_SIDE} to {most:,} pixels.")
    if max(size) > MOST_ASPECT * min(size):
        raise FileError(f"One side of the picture may be at most {MOST_ASPECT} times the other.")


def write_picture(scene: Scene, path: Path, output: Output) -> None:
    """Write the scene's view as a picture. The file is replaced only once all of it is ready."""
    suffix = path.suffix.lower()
    if suffix not in _ENCODERS:
        raise FileError(f"{path.name}: A picture's name must end in one of {', '.join(_ENCODERS)}.")
    check_size(suffix, output.size)
    if suffix in (".svg", ".pdf"):
        output = replace(output, theme=replace(output.theme, families=DRAWING_FONTS))
    with replacing(path) as temporary, offscreen_page(output) as offscreen:
        temporary.write_bytes(_ENCODERS[suffix](offscreen, scene))


def picture(scene: Scene, output: Output) -> QImage:
    """Draw the scene's view as an image."""
    with offscreen_page(output) as offscreen:
        offscreen.settle(scene)
        return offscreen.image()


def export_curves(scene: Scene, path: Path, output: Output) -> None:
    """Write the numbers behind the view's curves as CSV."""
    scene = _with_error_curve(scene)
    with offscreen_page(output) as offscreen:
        rows = list(observations(offscreen.settle(scene)))
    if not rows:
        what = "That plot" if output.plot else f"The view “{view_for(scene.view).title}”"
        raise FileError(f"{what} shows no curve to write.")
    write_rows(path, HEADER, rows)


def open_buffer() -> QBuffer:
    """Make a file in memory that Qt can write to."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def _pillow(image: QImage) -> Any:
    """Turn one of Qt's images into one of Pillow's, the library that writes PNG and GIF."""
    from PIL import Image

    # Qt stores a pixel as one 32-bit number, so the order of its bytes depends on the processor.
    # R, G and B are red, green and blue, and X is an unused byte.
    order = "BGRX" if sys.byteorder == "little" else "XRGB"
    return Image.frombytes("RGB", (image.width(), image.height()), image.constBits(), "raw", order)


def _png(offscreen: OffscreenPage, scene: Scene) -> bytes:
    """Draw the scene, and return the bytes of a PNG file."""
    offscreen.settle(scene)
    image = _pillow(offscreen.image())
    data = io.BytesIO()
    offscreen.off_thread(lambda: image.save(data, "PNG"))
    return data.getvalue()


def _svg(offscreen: OffscreenPage, scene: Scene) -> bytes:
    """Draw the scene, and return the bytes of an SVG file."""
    offscreen.settle(scene)
    buffer = open_buffer()
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setSize(offscreen.page_widget.size())
    svg.setViewBox(QRect(offscreen.page_widget.rect()))
    svg.setResolution(_PIXELS_PER_INCH)
    svg.setTitle(view_for(scene.view).title)
    svg.setDescription("Drawn by knngui")
    with QPainter(svg) as painter:
        offscreen.draw(painter)
    # Qt names only one font. Name them all, so that a computer without the first can use another.
    font_list = ", ".join(DRAWING_FONTS)
    families = f'font-family="{font_list}, sans-serif"'
    return re.sub(rb'font-family="[^"]*"', families.encode(), buffer.data().data())


def pdf_writer(buffer: QBuffer, size: QSize, title: str) -> QPdfWriter:
    """Make a writer of PDF pages with no margins. `size` is a page's size, at 96 pixels an inch."""
    pdf = QPdfWriter(buffer)
    pdf.setResolution(_PIXELS_PER_INCH)
    points = QSizeF(size) * (_POINTS_PER_INCH / _PIXELS_PER_INCH)
    pdf.setPageSize(
        QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    pdf.setPageMargins(QMarginsF())
    pdf.setTitle(title)
    pdf.setCreator("knngui")
    return pdf


def _pdf(offscreen: OffscreenPage, scene: Scene) -> bytes:
    """Draw the scene, and return the bytes of a PDF file."""
    offscreen.settle(scene)
    buffer = open_buffer()
    pdf = pdf_writer(buffer, offscreen.page_widget.size(), view_for(scene.view).title)
    with QPainter(pdf) as painter:
        # Without this, Qt would store images as JPEG, which blurs their edges.
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        offscreen.draw(painter)
    return bytes(buffer.data().data())


def _gif(offscreen: OffscreenPage, scene: Scene) -> bytes:
    """Draw the view's animation frame by frame, and return the bytes of a GIF file."""
    # This is imported late, so that the app starts without loading Pillow.
    from knngui.ui.export.gif import encoded

    view = view_for(scene.view)
    timeline = view.timeline(scene)  # It names a field of the scene, and the values to run through.
    if timeline is None:
        raise FileError(f"The view “{view.title}” has no animation, so it cannot be a GIF.")
    count = min(GIF_FRAMES, len(timeline.values))
    milliseconds = max(_LEAST_FRAME, round(1000 * timeline.seconds / count))
    offscreen.settle(scene)

    def frames() -> Iterator[tuple[Any, int]]:
        """Yield each frame with the milliseconds for which it is shown."""
        indices = np.linspace(0, len(timeline.values) - 1, count).round()
        for done, index in enumerate(indices):
            frame_scene = put(scene, timeline.path, timeline.values[int(index)])
            offscreen.redraw(frame_scene, progress=done / count)
            is_last = done == count - 1
            yield _pillow(offscreen.image()), _LAST_FRAME if is_last else milliseconds
            if (done + 1) % _FRAMES_BETWEEN_COLLECTIONS == 0:
                # An old page and its plots refer to each other, so only the garbage collector can
                # free them and their large arrays.
                gc.collect()

    return b"".join(encoded(frames()))


_ENCODERS: dict[str, Callable[[OffscreenPage, Scene], bytes]] = {
    ".png": _png,
    ".svg": _svg,
    ".pdf": _pdf,
    ".gif": _gif,
}


def _with_error_curve(scene: Scene) -> Scene:
    """Return the scene with the playground's error curve on, so that it can be exported."""
    return put(scene, "playground.layers.curve", True)
