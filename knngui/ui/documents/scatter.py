"""The column dialog's scatter plot of a table's points, with a key to its classes.

The plot is drawn as in the window: a `Page` lays it out, and a `Canvas` widget shows it. A
*reading* is a table that has been read and checked. A size *at scale 1* is in pixels, before
`theme.px` enlarges it to suit the window.
"""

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
"""The height of one row of the key, in pixels at scale 1."""
CLASSES_IN_A_ROW = 3
"""The key's height is worked out for this many classes in each of its rows."""
LONGEST_NAME = 30
"""The key shows at most this many letters of a class's name."""


class Scatter(QWidget):
    """A plot of the points as the playground would show them, with each axis at its own scale."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._empty = cleared(Playground()).but(axes=("", ""))
        self._shown = self._empty
        """The points, the classes and the axes to draw, in the form that the playground uses."""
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
        """Show the points of a reading. With None, the plot is empty."""
        self._shown = with_task(self._empty, reading.task) if reading else self._empty
        self._key.clear()
        for label, style in enumerate(self._shown.classes if reading else ()):
            icon = marker_icon(self._theme.dark, style.colour, style.marker)
            count = (self._shown.points.labels == label).sum()
            self._key.addItem(QListWidgetItem(icon, f"{style.name[:LONGEST_NAME]} ({count:,})"))
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw()

    def _draw(self) -> None:
        """Draw the plot at the widget's present size, and put the key under it."""
        theme, shown, points = self._theme, self._shown, self._shown.points
        key_rows = math.ceil(len(shown.classes) / CLASSES_IN_A_ROW)
        key_height = theme.px(KEY_ROW) * key_rows + theme.px(8)
        height = self.height() - key_height
        # A page keeps room for a headline and a caption. There are none here, so the page is made
        # taller by that room, and the plot is then moved up to the widget's corner.
        room = height + theme.px(HEADLINE_HEIGHT) + theme.px(CAPTION_HEIGHT)
        page = Page(
            self.width(),
            room,
            ratio=self.devicePixelRatioF(),  # The screen's real pixels for each of Qt's pixels.
            theme=theme,
            source={},  # This plot needs no results that are computed in the background.
            hidden_layers=HiddenLayers(),
        )
        page.plot_names = {"preview": "Scatter preview"}
        # The camera is the part of the plane to show. With no `unit`, it is stretched to fit.
        plot = page.plane("preview", shown.camera, shown.axes, unit=None)
        _, _, plot_width, plot_height = plot.geometry
        plot.geometry = (0, 0, plot_width, plot_height)
        plot.add(class_dots(theme, shown.classes, points.xy, points.labels, dot_size(len(points))))
        if self._canvas is None:
            self._canvas = Canvas(plot, self)
            self._canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._canvas.display(plot)
        self._canvas.refresh()
        self._key.setGeometry(0, height, plot_width, key_height)
