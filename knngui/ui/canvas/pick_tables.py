"""Covers each plot that has a `PickTable` with a widget in which that table can be scrolled.

A `PickTable` is a table whose cells offer choices. A *canvas* is the widget of one plot, and the
`LivePage` holds all the canvases.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from knngui.ui.canvas.live_page import LivePage
from knngui.ui.controls.base import ControlContext

if TYPE_CHECKING:
    from knngui.ui.canvas.pick_widget import PickWidget


class PickTables(QObject):
    """The owner of the widgets for tables of choices, which updates them after each drawing.

    Each widget is a child of its plot's canvas, so it is shown and hidden with that canvas.
    """

    def __init__(self, live: LivePage, context: ControlContext) -> None:
        super().__init__(live)
        self._live = live
        self._context = context
        self._widgets: dict[str, PickWidget] = {}
        """The widgets that were built so far, by the name of their plot."""
        live.drawn.connect(self._display)

    def _display(self) -> None:
        """Show each plot's table in its widget, which is built when it is first needed."""
        for canvas in self._live.canvases:
            plot = canvas.shown
            if plot.pick_table is None:
                continue
            if plot.name not in self._widgets:
                # Imported here, so that the app starts sooner.
                from knngui.ui.canvas.pick_widget import PickWidget

                widget = PickWidget(self._context, plot, plot.pick_table)
                self._widgets[plot.name] = widget
                widget.setParent(canvas)
                canvas.setFocusProxy(widget)  # The canvas hands the keyboard's focus to the table.
            self._widgets[plot.name].display(plot, plot.pick_table)
