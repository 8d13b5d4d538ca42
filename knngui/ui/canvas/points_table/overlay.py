"""Lays an editable table, with its buttons, over the plot that has a `Sheet`."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from knngui.ui.canvas.live_page import LivePage
from knngui.ui.controls.base import ControlContext

if TYPE_CHECKING:
    from knngui.ui.canvas.points_table.widget import PointsTableWidget


class PointsTableOverlay(QObject):
    """One widget serves every view. It is built when it is first needed."""

    def __init__(self, live: LivePage, context: ControlContext) -> None:
        super().__init__(live)
        self._live, self._context = live, context
        self._widget: PointsTableWidget | None = None
        live.drawn.connect(self._display)

    def _display(self) -> None:
        live = self._live
        for canvas in live.canvases:
            canvas.setEnabled(canvas.shown.sheet is None)  # Tab must not stop under the table.
        plot = next((plot for plot in live.page.plots if plot.sheet), None)
        if plot and plot.sheet:
            if self._widget is None:
                from knngui.ui.canvas.points_table.widget import (
                    PointsTableWidget,  # A start need not wait.
                )

                self._widget = PointsTableWidget(live, self._context, plot.sheet)
            self._widget.setGeometry(*plot.geometry)
            self._widget.display(plot.sheet, live.page.theme)
        elif self._widget and not self._widget.isHidden():
            if self._widget.isAncestorOf(live.window().focusWidget()):
                live.canvases[0].setFocus()
            self._widget.hide()
