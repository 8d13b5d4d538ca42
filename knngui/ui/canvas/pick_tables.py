"""Lays a table that can be scrolled over each plot that has a `PickTable`."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from knngui.ui.canvas.live_page import LivePage
from knngui.ui.controls.base import ControlContext

if TYPE_CHECKING:
    from knngui.ui.canvas.pick_widget import PickWidget


class PickTables(QObject):
    """Each widget is a child of its plot's canvas, so it comes and goes with that."""

    def __init__(self, live: LivePage, context: ControlContext) -> None:
        super().__init__(live)
        self._live, self._context = live, context
        self._widgets: dict[str, PickWidget] = {}
        live.drawn.connect(self._display)

    def _display(self) -> None:
        for canvas in self._live.canvases:
            plot = canvas.shown
            if plot.pick_table is None:
                continue
            if plot.name not in self._widgets:
                from knngui.ui.canvas.pick_widget import PickWidget  # A start need not wait.

                widget = self._widgets[plot.name] = PickWidget(self._context, plot, plot.pick_table)
                widget.setParent(canvas)
                canvas.setFocusProxy(widget)
            self._widgets[plot.name].display(plot, plot.pick_table)
