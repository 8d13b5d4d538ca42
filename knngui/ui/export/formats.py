"""Writes what a view shows as PNG, SVG, PDF, GIF or CSV."""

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

STILL_SIZE, GIF_SIZE = (2000, 1200), (1000, 600)
LEAST_SIDE, MOST_SIDE, MOST_GIF_SIDE, MOST_ASPECT = 100, 8000, 2000, 5
GIF_FRAMES = 90
_LEAST_FRAME, _LAST_FRAME = 20, 1500
"""Milliseconds. Browsers slow shorter frames down, and a loop rests on its last."""
DRAWING_FONTS = ("Arial", "Helvetica")
"""Those of SVG and PDF. A system's own, such as "Sans Serif", means nothing to other programs."""


def export(
    scene: Scene,
    path: Path,
    size: tuple[int, int] | None = None,
    theme: Theme = USUAL_THEME,
    plot: str | None = None,
) -> None:
    """Write the scene's view, or one plot of it, in the format that the path's suffix names."""
    if plot == "loss_chart":
        scene = _with_error_curve(scene)
    output = Output(size or usual_size(path.suffix), theme, plot=plot)
    if path.suffix.lower() == ".csv":
        export_curves(scene, path, replace(output, size=GIF_SIZE))
    else:
        write_picture(scene, path, output)


def usual_size(suffix: str) -> tuple[int, int]:
    return GIF_SIZE if suffix.lower() == ".gif" else STILL_SIZE


def check_size(suffix: str, size: tuple[int, int]) -> None:
    most = MOST_GIF_SIDE if suffix == ".gif" else MOST_SIDE
    if not LEAST_SIDE <= min(size) <= max(size) <= most:
        raise FileError(f"Each side of the picture must be from {LEAST_SIDE} to {most:,} pixels.")
    if max(size) > MOST_ASPECT * min(size):
        raise FileError(f"One side of the picture may be at most {MOST_ASPECT} times the other.")


def write_picture(scene: Scene, path: Path, output: Output) -> None:
    """The file is replaced only once the whole picture is ready."""
    suffix = path.suffix.lower()
    if suffix not in _ENCODERS:
        raise FileError(f"{path.name}: A picture's name must end in one of {', '.join(_ENCODERS)}.")
    check_size(suffix, output.size)
    if suffix in (".svg", ".pdf"):
        output = replace(output, theme=replace(output.theme, families=DRAWING_FONTS))
    with replacing(path) as temporary, offscreen_page(output) as offscreen:
        temporary.write_bytes(_ENCODERS[suffix](offscreen, scene))


def picture(scene: Scene, output: Output) -> QImage:
    """The scene's view as an image."""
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
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def _pillow(image: QImage) -> Any:
    from PIL import Image

    order = "BGRX" if sys.byteorder == "little" else "XRGB"
    return Image.frombytes("RGB", (image.width(), image.height()), image.constBits(), "raw", order)


def _png(offscreen: OffscreenPage, scene: Scene) -> bytes:
    offscreen.settle(scene)
    image, data = _pillow(offscreen.image()), io.BytesIO()
    offscreen.off_thread(lambda: image.save(data, "PNG"))
    return data.getvalue()


def _svg(offscreen: OffscreenPage, scene: Scene) -> bytes:
    offscreen.settle(scene)
    buffer, svg = open_buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setSize(offscreen.page_widget.size())
    svg.setViewBox(QRect(offscreen.page_widget.rect()))
    svg.setResolution(96)
    svg.setTitle(view_for(scene.view).title)
    svg.setDescription("Drawn by knngui")
    with QPainter(svg) as painter:
        offscreen.draw(painter)
    families = f'font-family="{", ".join(DRAWING_FONTS)}, sans-serif"'  # Qt writes only one.
    return re.sub(rb'font-family="[^"]*"', families.encode(), buffer.data().data())


def pdf_writer(buffer: QBuffer, size: QSize, title: str) -> QPdfWriter:
    """For pages of `size` logical pixels, with no margins."""
    pdf = QPdfWriter(buffer)
    pdf.setResolution(96)
    points = QSizeF(size) * (72 / 96)
    pdf.setPageSize(
        QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    pdf.setPageMargins(QMarginsF())
    pdf.setTitle(title)
    pdf.setCreator("knngui")
    return pdf


def _pdf(offscreen: OffscreenPage, scene: Scene) -> bytes:
    offscreen.settle(scene)
    buffer = open_buffer()
    pdf = pdf_writer(buffer, offscreen.page_widget.size(), view_for(scene.view).title)
    with QPainter(pdf) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        offscreen.draw(painter)
    return bytes(buffer.data().data())


def _gif(offscreen: OffscreenPage, scene: Scene) -> bytes:
    from knngui.ui.export.gif import encoded  # The first picture should not wait for Pillow.

    view = view_for(scene.view)
    timeline = view.timeline(scene)
    if timeline is None:
        raise FileError(f"The view “{view.title}” has no animation, so it cannot be a GIF.")
    count = min(GIF_FRAMES, len(timeline.values))
    each = max(_LEAST_FRAME, round(1000 * timeline.seconds / count))
    offscreen.settle(scene)

    def frames() -> Iterator[tuple[Any, int]]:
        for done, index in enumerate(np.linspace(0, len(timeline.values) - 1, count).round()):
            offscreen.redraw(put(scene, timeline.path, timeline.values[int(index)]), done / count)
            yield _pillow(offscreen.image()), each if done + 1 < count else _LAST_FRAME
            if done % 5 == 4:
                gc.collect()  # A page and its plots hold each other, and with that their regions.

    return b"".join(encoded(frames()))


_ENCODERS: dict[str, Callable[[OffscreenPage, Scene], bytes]] = {
    ".png": _png,
    ".svg": _svg,
    ".pdf": _pdf,
    ".gif": _gif,
}


def _with_error_curve(scene: Scene) -> Scene:
    """The playground has its one curve to give, even while that is not on show."""
    return put(scene, "playground.layers.curve", True)
