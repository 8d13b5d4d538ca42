"""What a screen reader learns about a slider: its real value, and not the place of its knob.

A screen reader is a program that reads the screen aloud. It asks Qt for each widget's *accessible
interface*, an object that describes the widget. Qt's own interface for a slider gives the position,
which for a `TableSlider` is only an index into its list of values.

Qt is written in C++, and `shiboken6` is the library that ties its objects to Python's.
"""

from collections.abc import Callable, Sequence
from typing import Any, cast

import shiboken6
from PySide6.QtGui import QAccessible, QAccessibleActionInterface, QAccessibleValueInterface
from PySide6.QtWidgets import QAccessibleWidget, QSlider

from knngui.text.speech import signs_in_words
from knngui.ui.state.timeline import nearest_index

_STEPS = {
    QAccessibleActionInterface.increaseAction(): QSlider.SliderAction.SliderSingleStepAdd,
    QAccessibleActionInterface.decreaseAction(): QSlider.SliderAction.SliderSingleStepSub,
}
"""What the slider does for each action that a screen reader can ask for."""
_in_use: list["SpokenSlider"] = []
"""The interfaces whose sliders still exist. Qt deletes an interface together with its slider, and
this list keeps Python from freeing the interface before that."""


class SpokenSlider(QAccessibleWidget, QAccessibleValueInterface):
    """The accessible interface of a slider over `values`.

    The slider keeps `values`, `value` and `written` up to date. Some screen readers ask for the
    value as text, which `written` gives, and others as a number.
    """

    def __init__(self, slider: QSlider) -> None:
        QAccessibleWidget.__init__(self, slider, QAccessible.Role.Slider)
        QAccessibleValueInterface.__init__(self)
        self.values: Sequence[float] = (0,)
        self.value: float = 0
        self.written: Callable[[float], str] = str
        # Forget the interfaces that Qt has deleted.
        _in_use[:] = [interface for interface in _in_use if shiboken6.isValid(interface)]
        _in_use.append(self)
        QAccessible.registerAccessibleInterface(self)

    def text(self, kind: QAccessible.Text) -> str:
        """Return the text of this `kind`, such as the name. The value is written to be spoken."""
        if kind == QAccessible.Text.Value:
            return signs_in_words(self.written(self.value))
        return super().text(kind)

    def interface_cast(self, kind: QAccessible.InterfaceType) -> Any:
        """Give Qt the address of the part of this object that is of a `kind`, such as its value.

        In C++, each of the two base classes is an object of its own, with its own address.
        """
        if kind == QAccessible.InterfaceType.ValueInterface:
            _, value_interface = shiboken6.getCppPointer(self)
            return shiboken6.VoidPtr(value_interface)
        if kind == QAccessible.InterfaceType.ActionInterface:
            return super().interface_cast(kind)
        return shiboken6.VoidPtr(0)  # This means "no such part". None would crash PySide.

    def actionNames(self) -> list[str]:
        """List what a screen reader may ask for: the usual actions, and a step up or down."""
        return [*super().actionNames(), *_STEPS]

    def doAction(self, name: str) -> None:
        """Go to the next value or the one before, or do what any widget does, such as focusing."""
        if name in _STEPS:
            cast(QSlider, self.widget()).triggerAction(_STEPS[name])
        else:
            super().doAction(name)

    def currentValue(self) -> float:
        return float(self.value)

    def minimumValue(self) -> float:
        return float(min(self.values[0], self.value))  # A typed value may lie beyond the ends.

    def maximumValue(self) -> float:
        return float(max(self.values[-1], self.value))

    def minimumStepSize(self) -> float:
        """Return 0, which says that the values are not evenly spaced."""
        return 0.0

    def setCurrentValue(self, value: float) -> None:
        """Move the slider to the value that is nearest to the one that a screen reader asks for."""
        cast(QSlider, self.widget()).setValue(nearest_index(self.values, float(value)))
