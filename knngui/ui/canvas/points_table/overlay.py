"""Lays an editable table, with its buttons, over the plot that has a points table.

A *view* is one tab of the app. It draws a *page* of plots, each shown by a widget called a
*canvas*. A plot's `points_table` only says what the cells hold, so typing needs a widget on top.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from knngui.ui.canvas.live_page import LivePage
from knngui.ui.controls.base import ControlContext
from knngui.ui.panels.common.editable_table import EditablePointsTable

if TYPE_CHECKING:
    from knngui.ui.canvas.points_table.widget import PointsTableWidget


class PointsTableOverlay(QObject):
    """The owner of the points table's widget, which shows or hides it after each drawing.

    One widget serves every view. It is built when it is first needed.
    """

    def __init__(self, live: LivePage, context: ControlContext) -> None:
        super().__init__(live)
        self._live = live
        self._context = context
        self._widget: PointsTableWidget | None = None
        live.drawn.connect(self._display)

    def _display(self) -> None:
        """Show the widget if the page that was just drawn has a points table, or else hide it."""
        for canvas in self._live.canvases:
            # A canvas under the table is disabled, so that the Tab key does not stop at it.
            canvas.setEnabled(canvas.shown.points_table is None)
        for plot in self._live.page.plots:
            if isinstance(plot.points_table, EditablePointsTable):
                self._show(plot.points_table, plot.geometry)
                return
        self._hide()

    def _show(self, table: EditablePointsTable, geometry: tuple[int, int, int, int]) -> None:
        """Show a table in the widget, at this left, top, width and height."""
        if self._widget is None:
            # Imported here, so that the app starts sooner.
            from knngui.ui.canvas.points_table.widget import PointsTableWidget

            self._widget = PointsTableWidget(self._live, self._context, table)
        self._widget.setGeometry(*geometry)
        self._widget.display(table, self._live.page.theme)

    def _hide(self) -> None:
        """Hide the widget. If it had the keyboard's focus, the main picture gets that."""
        if self._widget is None or self._widget.isHidden():
            return
        if self._widget.isAncestorOf(self._live.window().focusWidget()):
            self._live.canvases[0].setFocus()
        self._widget.hide()
