"""A list in which any number of things are ticked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from knngui.scene.scene import Scene
from knngui.ui.controls.base import (
    Binding,
    Control,
    ControlContext,
    ControlWidget,
    binding,
    described,
)
from knngui.ui.theme import Theme

_STATES = Qt.CheckState.Checked, Qt.CheckState.Unchecked


@dataclass(frozen=True)
class Ticks(Control):
    """`unticked` holds places among the `names`, in order. A tick acts on all that is selected.

    The list is `height` pixels high at scale 1, at most.
    """

    label: str
    unticked: str | Binding
    names: Callable[[Scene], Sequence[str]]
    height: int

    def build(self, context: ControlContext) -> ControlWidget:
        return _TicksWidget(self, context)


class _List(QListWidget):
    def event(self, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            event.accept()  # Here Space ticks, and does not play the animation.
            return True
        return super().event(event)


class _TicksWidget(ControlWidget):
    def __init__(self, ticks: Ticks, context: ControlContext) -> None:
        super().__init__(ticks, context)
        self._ticks, self._binding = ticks, binding(ticks.unticked)
        self._names: Sequence[str] = ()
        self._unticked: set[int] = set()
        self._list = described(_List(), ticks.label, ticks.tip)
        self._list.setUniformItemSizes(True)
        self._list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.itemChanged.connect(self._ticked)
        self.line(self._list)

    def _ticked(self, item: QListWidgetItem) -> None:
        row, selected = self._list.row(item), {at.row() for at in self._list.selectedIndexes()}
        rows = selected if row in selected else {row}
        wanted = self._unticked - rows if row in self._unticked else self._unticked | rows
        self._show(self._unticked, {row})  # The scene decides, and may refuse.
        self.apply(lambda s: self._binding.write(s, tuple(sorted(wanted))), self._ticks.label)

    def mirror(self, scene: Scene, theme: Theme) -> None:
        names, unticked = self._ticks.names(scene), set(self._binding.read(scene))
        changed = unticked ^ self._unticked
        if names != self._names:
            self._names, changed = names, set(range(len(names)))
            self._list.clear()
            self._list.addItems(names)
        self._show(unticked, changed)
        whole = len(names) * self._list.sizeHintForRow(0) + 2 * self._list.frameWidth()
        self._list.setFixedHeight(min(whole, theme.px(self._ticks.height)))

    def _show(self, unticked: set[int], rows: set[int]) -> None:
        self._unticked = unticked
        with QSignalBlocker(self._list):
            for row in rows & {*range(self._list.count())}:
                self._list.item(row).setCheckState(_STATES[row in unticked])
