"""A list of texts, each with a box to tick."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

_STATES = Qt.CheckState.Unchecked, Qt.CheckState.Checked


class TickList(QListWidget):
    """A tick acts on all that is selected. `edited` tells only of the user's own ticks."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._texts: Sequence[str] = ()
        self.ticked: set[int] = set()
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemChanged.connect(self._toggle)

    def display(self, texts: Sequence[str], ticked: Iterable[int]) -> None:
        """There may be thousands of rows, so only those that change are touched."""
        before, self.ticked = self.ticked, set(ticked)
        changed = before ^ self.ticked
        with QSignalBlocker(self):
            if texts != self._texts:
                self._texts, changed = texts, set(range(len(texts)))
                self.clear()
                self.addItems(texts)
            for row in changed:
                self.item(row).setCheckState(_STATES[row in self.ticked])

    def _toggle(self, item: QListWidgetItem) -> None:
        row, selected = self.row(item), {index.row() for index in self.selectedIndexes()}
        rows = selected if row in selected else {row}
        self.display(self._texts, self.ticked - rows if row in self.ticked else self.ticked | rows)
        self.edited.emit()

    def event(self, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            event.accept()  # Here Space ticks, and does not play the animation.
            return True
        return super().event(event)
