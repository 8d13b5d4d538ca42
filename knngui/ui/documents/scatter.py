"""A first look at a table's points, with a key to its classes."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from knngui.files.tables.reading import Reading
from knngui.files.tables.roles.plane import with_task
from knngui.scene.playground import Playground, cleared
from knngui.ui.canvas.canvas import Canvas
from knngui.ui.panels.common.classes import class_dots
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.marks.markers import marker_icon
from knngui.ui.plot.page import CAPTION_HEIGHT, HEADLINE_HEIGHT, HiddenLayers, Page
from knngui.ui.theme import Theme

KEY_ROW = 26


class Scatter(QWidget):
    """It shows the points as the playground would, each axis at its own scale."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._shown = self._empty = cleared(Playground()).but(axes=("", ""))
        self._canvas: Canvas | None = None
        self._key = QListWidget(self)
        self._key.setAccessibleName("Classes")
        self._key.setFlow(QListWidget.Flow.LeftToRight)
        self._key.setWrapping(True)
        self._key.setResizeMode(QListWidget.ResizeMode.Adjust)
        self._key.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self._key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._key.setSpacing(theme.px(3))
        self._key.setStyleSheet("border: none; border-radius: 0")
        self.setMinimumSize(theme.px(300), theme.px(240))

    def display(self, reading: Reading | None) -> None:
        self._shown = with_task(self._empty, reading.task) if reading else self._empty
        self._key.clear()
        for label, style in enumerate(self._shown.classes if reading else ()):
            icon = marker_icon(self._theme.dark, style.colour, style.marker)
            count = (self._shown.points.labels == label).sum()
            self._key.addItem(QListWidgetItem(icon, f"{style.name[:30]} ({count:,})"))
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw()

    def _draw(self) -> None:
        theme, shown, points = self._theme, self._shown, self._shown.points
        key_height = theme.px(KEY_ROW) * math.ceil(len(shown.classes) / 3) + theme.px(8)
        height = self.height() - key_height
        # A page leaves room for a headline and a caption, and here there are none.
        room = height + theme.px(HEADLINE_HEIGHT) + theme.px(CAPTION_HEIGHT)
        page = Page(
            self.width(),
            room,
            self.devicePixelRatioF(),
            theme,
            {},
            HiddenLayers(),
        )
        page.plot_names = {"preview": "Scatter preview"}
        plot = page.plane("preview", shown.camera, shown.axes, unit=None)
        plot.geometry = (0, 0, *plot.geometry[2:])
        plot.add(class_dots(theme, shown.classes, points.xy, points.labels, dot_size(len(points))))
        if self._canvas is None:
            self._canvas = Canvas(plot, self)
            self._canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._canvas.display(plot)
        self._canvas.refresh()
        self._key.setGeometry(0, height, plot.geometry[2], key_height)
