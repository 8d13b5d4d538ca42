"""A list of texts, each with a box to tick, as the lesson editor uses it."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem


class TickList(QListWidget):
    """A list in which each row has a box to tick. `ticked` holds the ticked rows' indices.

    Ticking one of the selected rows ticks them all.
    """

    edited = Signal()
    """Sent when the user changes a tick, but not when `display` does."""

    def __init__(self) -> None:
        super().__init__()
        self._texts: Sequence[str] = ()
        self.ticked: set[int] = set()
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemChanged.connect(self._toggle)

    def display(self, texts: Sequence[str], ticked: Iterable[int]) -> None:
        """Show these texts, and tick the rows with the indices `ticked`.

        There may be thousands of rows, so only those that change are touched.
        """
        before = self.ticked
        self.ticked = set(ticked)
        changed = before ^ self.ticked  # The rows that are in one set and not in the other.
        with QSignalBlocker(self):  # Otherwise each change below would call `_toggle`.
            if texts != self._texts:
                self._texts = texts
                changed = set(range(len(texts)))
                self.clear()
                self.addItems(texts)
            for row in changed:
                state = Qt.CheckState.Checked if row in self.ticked else Qt.CheckState.Unchecked
                self.item(row).setCheckState(state)

    def _toggle(self, item: QListWidgetItem) -> None:
        """Tick or untick the clicked row. If it is selected, do so for all selected rows."""
        row = self.row(item)
        selected = {index.row() for index in self.selectedIndexes()}
        rows = selected if row in selected else {row}
        if row in self.ticked:
            self.display(self._texts, self.ticked - rows)
        else:
            self.display(self._texts, self.ticked | rows)
        self.edited.emit()

    def event(self, event: QEvent) -> bool:
        """Keep the Space key for the list, before the window's shortcut takes it.

        Qt sends `ShortcutOverride` before it runs a shortcut. Accepting that event claims the key.
        """
        is_shortcut_check = event.type() == QEvent.Type.ShortcutOverride
        if is_shortcut_check and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            event.accept()  # Here Space ticks, and does not play the animation.
            return True
        return super().event(event)
