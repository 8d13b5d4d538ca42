"""The control in which any number of things are ticked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from knngui.scene.scene import Scene
from knngui.ui.controls.base import (
    Binding,
    Control,
    ControlContext,
    ControlWidget,
    binding,
    described,
)
from knngui.ui.controls.tick_list import TickList
from knngui.ui.theme import Theme


@dataclass(frozen=True)
class Ticks(Control):
    """`unticked` holds places among the `names`, in order.

    The list is `height` pixels high at scale 1, at most.
    """

    label: str
    unticked: str | Binding
    names: Callable[[Scene], Sequence[str]]
    height: int

    def build(self, context: ControlContext) -> ControlWidget:
        return _TicksWidget(self, context)


class _TicksWidget(ControlWidget):
    def __init__(self, ticks: Ticks, context: ControlContext) -> None:
        super().__init__(ticks, context)
        self._ticks, self._binding = ticks, binding(ticks.unticked)
        self._list = described(TickList(), ticks.label, ticks.tip)
        self._list.edited.connect(self._edited)
        self.line(self._list)

    def _edited(self) -> None:
        unticked = tuple(row for row in range(self._list.count()) if row not in self._list.ticked)
        if not self.apply(lambda scene: self._binding.write(scene, unticked), self._ticks.label):
            self._show(self.context.store.scene)

    def mirror(self, scene: Scene, theme: Theme) -> None:
        self._show(scene)
        whole = self._list.count() * self._list.sizeHintForRow(0) + 2 * self._list.frameWidth()
        self._list.setFixedHeight(min(whole, theme.px(self._ticks.height)))

    def _show(self, scene: Scene) -> None:
        names = self._ticks.names(scene)
        self._list.display(names, {*range(len(names))} - {*self._binding.read(scene)})
