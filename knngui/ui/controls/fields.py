"""Controls that are typed in: a number, with or without a slider, and a line of text.

The *scene* is one frozen value with all data and settings. A control's `target` says which value of
the scene it shows and changes: a path such as "playground.rule.k", or a `Binding`, which is a pair
of functions that read and write the value. Each control is only a description, and `build` makes
its widget. The widget's `mirror` is called to show the scene's present value.
"""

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

_LONGEST_SYMBOL = 2
"""A label of at most this many characters, such as "k", is not widened to line up with others."""
_LONGEST_LABEL_BESIDE_SLIDER = 10
"""With a label of more characters than this, the slider gets a row of its own."""


@dataclass(frozen=True)
class Number(Control):
    """A field for a number, with a slider over ascending `values` if there are any.

    - Any number within `limits` may be typed. They default to the ends of `values`. The number must
      be whole if both limits are ints.
    - `steps` are the values through which the shortcut keys go, by default `values`.
    - `stops` are the values to which a dragged slider jumps when it comes close.
    - With `percent`, 0.25 is shown and typed as 25%. `digits` limits how many digits are shown.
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
        """Return the scene with this number one step up (1) or down (−1), if there is one."""
        read, write = binding(self.target)
        steps = self.steps or self.values
        value = read(scene)
        # Find the first step above the value, or the last step below it. A typed value may lie
        # between two steps.
        index = bisect_right(steps, value) if direction > 0 else bisect_left(steps, value) - 1
        return write(scene, steps[index]) if 0 <= index < len(steps) else scene

    def text(self, value: float) -> str:
        """Return a value as the field shows it."""
        if self.percent:
            return typed(100 * value, self.digits) + "%"
        return str(value) if isinstance(value, int) else typed(value, self.digits)

    def parsed(self, text: str) -> float:
        """Return the number that was typed, or raise a `ValueError` that says what is wanted."""
        low, high = self.limits or (self.values[0], self.values[-1])
        whole = isinstance(low, int) and isinstance(high, int)
        written = self.text if self.percent else number
        kind = "whole number" if whole else "number"
        wanted = f"Type a {kind} from {written(low)} to {written(high)}."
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
        if whole:
            return int(value)
        return value + 0.0  # Adding zero turns -0.0 into 0.0.


@dataclass(frozen=True)
class TextField(Control):
    """A field for a name, or for a line of up to `longest` letters."""

    label: str
    target: str | Binding
    longest: int = MAX_NAME

    def build(self, context: ControlContext) -> ControlWidget:
        widget = FieldWidget(self, context, str, _parsed_name)
        widget.field.setMaxLength(self.longest)
        widget.line(widget.label, widget.field)
        return widget


def _parsed_name(text: str) -> str:
    """Return the text without its outer spaces, or raise a `ValueError` if it is empty."""
    if not text.strip():
        raise ValueError("Type a name.")
    return text.strip()


class _Field(QLineEdit):
    """A line of text that signals how typing ended: by Enter, by leaving, or by Esc."""

    entered = Signal()
    left = Signal()
    abandoned = Signal()

    def event(self, event: QEvent) -> bool:
        """Keep Esc for the field, so that it does not act as one of the window's shortcuts.

        Qt sends `ShortcutOverride` before it runs a shortcut. Accepting that event claims the key.
        """
        is_shortcut_check = event.type() == QEvent.Type.ShortcutOverride
        if is_shortcut_check and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Send `entered` for Enter and `abandoned` for Esc. Other keys type as usual."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.abandoned.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Send `left`, unless a pop-up menu, such as that of a right-click, took the focus."""
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.left.emit()


class FieldWidget(ControlWidget):
    """A label and a field, for a value of the scene. A subclass lays the two out.

    `show` turns the value into text. `read` turns typed text into a value, or raises `ValueError`.
    """

    label_width = LABEL_WIDTH

    def __init__(
        self,
        control: Number | TextField,
        context: ControlContext,
        show: Callable[[Any], str],
        read: Callable[[str], Any],
    ) -> None:
        super().__init__(control, context)
        self.binding = binding(control.target)
        self._show = show
        self._read = read
        self._shown: str | None = None
        """The scene's value as text, as it was last put in the field."""
        self.label = label(control.label, wrap=False)
        self.field = described(_Field(maxLength=MAX_NAME), control.label, control.tip)
        self.field.entered.connect(self._entered)
        self.field.left.connect(self._left)
        self.field.abandoned.connect(self._abandoned)

    def mirror(self, scene: Scene, theme: Theme) -> None:
        """Show the scene's value if it has changed. Otherwise what is being typed stays."""
        if len(self.label.text()) > _LONGEST_SYMBOL:
            width_of_text = self.label.sizeHint().width()
            least = max(theme.px(self.label_width), width_of_text)
            self.label.setMinimumWidth(least)
        text = self._show(self.binding.read(scene))
        if text != self._shown:
            self._put(text)

    def write(self, value: Any, gesture: object = None) -> bool:
        """Put a value into the scene, and tell whether it was accepted.

        Values with the same `gesture`, such as those of one drag of a slider, make one undo step.
        """
        return self.apply(
            lambda scene: self.binding.write(scene, value), self.label.text(), gesture
        )

    def refuse(self, message: str) -> None:
        """Show why an input was refused, and mark the field. An empty `message` undoes both."""
        super().refuse(message)
        restyle(self.field, "refused", bool(message))

    def _put(self, text: str) -> None:
        """Show a text in the field, from its first character."""
        self._shown = text
        self.field.setText(text)
        self.field.setCursorPosition(0)

    def _commit(self) -> bool:
        """Write what was typed to the scene. Return False if it was refused."""
        # The field shows a rounded value: leaving it untouched must not round the scene.
        if self.field.text() == self._shown and not self.field.isModified():
            return True
        # Hiding a field also takes its focus, which leads here. A hidden field must make no edit.
        if not self.control.visible(self.context.store.scene):
            return True
        try:
            value = self._read(self.field.text())
        except ValueError as error:
            self.refuse(str(error))
            return False
        self.field.setModified(False)
        accepted = self.write(value)
        if accepted:
            self._put(self._show(self.binding.read(self.context.store.scene)))
        return accepted

    def _entered(self) -> None:
        """Handle Enter: take the value and go back to the picture, or select a refused text."""
        if self._commit():
            self.context.focus_picture()
        else:
            self.field.selectAll()

    def _left(self) -> None:
        """Handle the loss of focus: take the value, or show the old one if it is refused."""
        self._commit()
        self._put(self._shown or "")

    def _abandoned(self) -> None:
        """Handle Esc: show the old value again, and go back to the picture."""
        self._put(self._shown or "")
        self.refuse("")
        self.context.focus_picture()


class _NumberWidget(FieldWidget):
    """The widget of a `Number`: a label, a field and, if there are `values`, a slider."""

    def __init__(self, control: Number, context: ControlContext) -> None:
        super().__init__(control, context, control.text, control.parsed)
        self._number = control
        self._slider = TableSlider(control.stops)
        self._slider.chosen.connect(self._slid)
        described(self._slider, f"{control.label} slider", control.tip)
        if not control.values:
            self.field.setMinimumWidth(40)
            self.line(self.label, self.field)
        elif len(control.label) <= _LONGEST_LABEL_BESIDE_SLIDER:
            # The widget with a stretch factor takes all the spare width of its row.
            self.line(self.label, self._slider, self.field).setStretchFactor(self._slider, 1)
        else:
            self.line(self.label, self.field).setStretchFactor(self.label, 1)
            self.line(self._slider)

    def _slid(self, value: float, gesture: object) -> None:
        """Write the slider's value to the scene, or move the slider back if it is refused."""
        if not self.write(value, gesture):
            self._move_slider(self.context.store.scene)

    def mirror(self, scene: Scene, theme: Theme) -> None:
        """Show the scene's value in the field and on the slider."""
        super().mirror(scene, theme)
        if self._number.values:
            self.field.setFixedWidth(theme.px(62))
            self._move_slider(scene)

    def _move_slider(self, scene: Scene) -> None:
        """Move the slider to the scene's value, without making an edit."""
        self._slider.display(self._number.values, self.binding.read(scene), self._number.text)
