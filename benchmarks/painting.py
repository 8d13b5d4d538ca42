"""Each kind of mark against the pyqtgraph item that could stand in for it, on the same canvas.

The times are for one frame with new data. An item is made once and used again, as is quickest.
"""

import re
from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from benchmarks.timing import best_time, heading, row
from knngui.scene.base import Box
from knngui.ui.plot.frame import Frame
from knngui.ui.plot.marks import Areas, Bars, Curve, Dots, Mark, Text
from knngui.ui.plot.marks.context import PaintContext, paint_marks
from knngui.ui.theme import LIGHT, Theme

FRAME = Frame(Box(0, 1, 0, 1), 0, 0, 800, 500)
COLOURS = LIGHT.classes[:3]


def pairs() -> Iterator[tuple[str, Mark, Any, Callable[[Any], object]]]:
    """A name, a mark, the item, and what gives the item the mark's data."""
    rng, grid = np.random.default_rng(0), FRAME.grid
    labels = (np.add.outer(grid.ys, np.sin(9 * grid.xs)) * 2 % 3).astype(np.uint8)
    table = np.array([QColor(colour).getRgb() for colour in COLOURS], np.uint8)
    yield (
        "regions",
        Areas(grid, labels, COLOURS),
        pg.ImageItem(axisOrder="row-major"),
        lambda item: item.setImage(labels, lut=table, levels=(0, 3), rect=(0, 0, 1, 1)),
    )
    for n in (200, 2000):
        xy = rng.random((n, 2))
        yield (
            f"{n:,} points",
            Dots(xy, COLOURS[0]),
            pg.ScatterPlotItem(size=13, brush=COLOURS[0], pen=LIGHT.ink),
            lambda item, xy=xy: item.setData(pos=xy),
        )
    x = np.linspace(0, 1, 100)
    y = 0.5 + 0.3 * np.sin(9 * x)
    yield (
        "curve",
        Curve(x, y, LIGHT.ink),
        pg.PlotCurveItem(pen=pg.mkPen(LIGHT.ink, width=2.5), antialias=True),
        lambda item: item.setData(x, y, antialias=True),
    )
    yield (
        "100 bars",
        Bars(x, x + 0.008, 0, y, LIGHT.ink),
        pg.BarGraphItem(x0=x, width=0.008, height=y, brush=LIGHT.ink, pen=pg.mkPen(None)),
        lambda item: item.setOpts(height=y),
    )
    texts = cycle(("Bayes error 15.9%", "Bayes error 16.0%"))
    yield (
        "text",
        Text((0.5, 0.5), next(texts)),
        pg.TextItem(color=LIGHT.ink),
        lambda item: (item.setText(next(texts)), item.setPos(0.5, 0.5)),
    )


def milliseconds(paint: Callable[[QPainter], object]) -> float:
    image = QImage(FRAME.width, FRAME.height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        return 1000 * best_time(lambda: paint(painter), 50)


def in_svg(paint: Callable[[QPainter], object]) -> str:
    """What a drawing should not hold: images, and lines that keep their width when it is scaled."""
    buffer, svg = QBuffer(), QSvgGenerator()
    svg.setOutputDevice(buffer)
    with QPainter(svg) as painter:
        paint(painter)
    text = bytes(buffer.data().data()).decode()
    unscaled = len(re.findall(r'<(?:path|polyline) [^>]*"non-scaling-stroke"', text))
    return f"{text.count('<image')} images, {unscaled} unscaled lines"


def compare(view: pg.GraphicsView, mark: Mark, item: Any, update: Callable[[Any], object]) -> list:
    def own(painter: QPainter) -> None:
        paint_marks(PaintContext(painter, FRAME, Theme()), [mark])

    def theirs(painter: QPainter) -> None:
        update(item)
        view.render(painter)

    empty = milliseconds(view.render)
    view.centralWidget.addItem(item)
    times = milliseconds(own), milliseconds(theirs) - empty
    cells = [*(f"{time:.2f} ms" for time in times), in_svg(own), in_svg(theirs)]
    view.centralWidget.removeItem(item)
    return cells


def main() -> None:
    QApplication([])
    view = pg.GraphicsView(background=None)
    view.setCentralItem(pg.ViewBox(enableMenu=False))
    view.centralWidget.setRange(xRange=(0, 1), yRange=(0, 1), padding=0)
    view.centralWidget.border = None
    view.centralWidget.borderRect.hide()
    view.resize(FRAME.width, FRAME.height)
    view.show()
    heading("showing", "mark", "item", "mark in SVG", "item in SVG")
    for name, *pair in pairs():
        row(name, *compare(view, *pair))


if __name__ == "__main__":
    main()
