"""Controls that are typed in: a number, with or without a slider, and a line of text."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from knngui.scene.base import MAX_NAME
from knngui.scene.scene import Scene
from knngui.table.typed_numbers import typed_number
from knngui.ui.controls.base import (
    Binding,
    Control,
    ControlContext,
    ControlWidget,
    binding,
    described,
    label,
)
from knngui.ui.controls.buttons import LABEL_WIDTH
from knngui.ui.controls.slider import TableSlider
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import number, typed
from knngui.ui.theme.style import restyle


@dataclass(frozen=True)
class Number(Control):
    """A field, with a slider over ascending `values` if there are any.

    Any number within `limits` may be typed; they default to the ends of `values`. The number is
    whole if the limits are ints. `steps` are where the keys go, by default `values`.
    """

    label: str
    target: str | Binding
    values: Sequence[float] = ()
    limits: tuple[float, float] | None = None
    steps: Sequence[float] = ()
    stops: Sequence[float] = ()
    percent: bool = False
    digits: int = 4

    def build(self, context: ControlContext) -> ControlWidget:
        return _NumberWidget(self, context)

    def stepped(self, scene: Scene, direction: int) -> Scene:
        """The scene with this number one step up (1) or down (−1)."""
        read, write = binding(self.target)
        steps, value = self.steps or self.values, read(scene)
        index = bisect_right(steps, value) if direction > 0 else bisect_left(steps, value) - 1
        return write(scene, steps[index]) if 0 <= index < len(steps) else scene

    def text(self, value: float) -> str:
        if self.percent:
            return typed(100 * value, self.digits) + "%"
        return str(value) if isinstance(value, int) else typed(value, self.digits)

    def parsed(self, text: str) -> float:
        """What was typed as a value, or a `ValueError` that says what is wanted."""
        low, high = self.limits or (self.values[0], self.values[-1])
        whole = isinstance(low, int) and isinstance(high, int)
        ends = [self.text(end) if self.percent else number(end) for end in (low, high)]
        wanted = f"Type a {'whole ' if whole else ''}number from {ends[0]} to {ends[1]}."
        try:
            if self.percent:
                value = typed_number(text.replace("%", "")) / 100
            else:
                value = typed_number(text, whole)
        except ValueError:
            raise ValueError(wanted) from None
        if not low <= value <= high:
            raise ValueError(f"That is too {'small' if value < low else 'large'}. {wanted}")
        if whole and not value.is_integer():
            raise ValueError(wanted)
        return int(value) if whole else value + 0.0


@dataclass(frozen=True)
class TextField(Control):
    """A field for a name, or for a line of up to `longest` letters."""

    label: str
    target: str | Binding
    longest: int = MAX_NAME

    def build(self, context: ControlContext) -> ControlWidget:
        widget = FieldWidget(self, context, str, _name)
        widget.field.setMaxLength(self.longest)
        widget.line(widget.label, widget.field)
        return widget


def _name(text: str) -> str:
    if not text.strip():
        raise ValueError("Type a name.")
    return text.strip()


class _Field(QLineEdit):
    entered = Signal()
    left = Signal()
    abandoned = Signal()

    def event(self, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.abandoned.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.left.emit()


class FieldWidget(ControlWidget):
    label_width = LABEL_WIDTH

    def __init__(
        self,
        control: Number | TextField,
        context: ControlContext,
        show: Callable[[Any], str],
        read: Callable[[str], Any],
    ) -> None:
        super().__init__(control, context)
        self.binding, self._show, self._read = binding(control.target), show, read
        self._shown: str | None = None
        self.label = label(control.label, wrap=False)
        self.field = described(_Field(maxLength=MAX_NAME), control.label, control.tip)
        self.field.entered.connect(self._entered)
        self.field.left.connect(self._left)
        self.field.abandoned.connect(self._abandoned)

    def mirror(self, scene: Scene, theme: Theme) -> None:
        if len(self.label.text()) > 2:
            least = max(theme.px(self.label_width), self.label.sizeHint().width())
            self.label.setMinimumWidth(least)
        if (text := self._show(self.binding.read(scene))) != self._shown:
            self._put(text)

    def write(self, value: Any, gesture: object = None) -> bool:
        return self.apply(lambda s: self.binding.write(s, value), self.label.text(), gesture)

    def refuse(self, message: str) -> None:
        super().refuse(message)
        restyle(self.field, "refused", bool(message))

    def _put(self, text: str) -> None:
        self._shown = text
        self.field.setText(text)
        self.field.setCursorPosition(0)

    def _commit(self) -> bool:
        # The field shows a rounded value: leaving it untouched must not round the scene.
        if self.field.text() == self._shown and not self.field.isModified():
            return True
        if not self.control.visible(self.context.store.scene):
            return True
        try:
            value = self._read(self.field.text())
        except ValueError as error:
            self.refuse(str(error))
            return False
        self.field.setModified(False)
        if accepted := self.write(value):
            self._put(self._show(self.binding.read(self.context.store.scene)))
        return accepted

    def _entered(self) -> None:
        if self._commit():
            self.context.focus_picture()
        else:
            self.field.selectAll()

    def _left(self) -> None:
        self._commit()
        self._put(self._shown or "")

    def _abandoned(self) -> None:
        self._put(self._shown or "")
        self.refuse("")
        self.context.focus_picture()


class _NumberWidget(FieldWidget):
    def __init__(self, control: Number, context: ControlContext) -> None:
        super().__init__(control, context, control.text, control.parsed)
        self._number, self._slider = control, TableSlider(control.stops)
        self._slider.chosen.connect(self._slid)
        described(self._slider, f"{control.label} slider", control.tip)
        if not control.values:
            self.field.setMinimumWidth(40)
            self.line(self.label, self.field)
        elif len(control.label) <= 10:
            self.line(self.label, self._slider, self.field).setStretch(1, 1)
        else:
            self.line(self.label, self.field).setStretch(0, 1)
            self.line(self._slider)

    def _slid(self, value: float, gesture: object) -> None:
        if not self.write(value, gesture):
            self._slider.display(self._number.values, self.binding.read(self.context.store.scene))

    def mirror(self, scene: Scene, theme: Theme) -> None:
        super().mirror(scene, theme)
        if self._number.values:
            self.field.setFixedWidth(theme.px(62))
            self._slider.display(self._number.values, self.binding.read(scene))
