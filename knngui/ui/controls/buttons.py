"""Controls that are clicked: a button, a switch, and a choice among a few."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QPushButton, QSizePolicy

from knngui.scene.scene import Scene
from knngui.ui.controls.base import (
    Binding,
    Control,
    ControlContext,
    ControlWidget,
    binding,
    described,
    label,
)
from knngui.ui.controls.icons import set_icon
from knngui.ui.plot.marks.markers import marker_icon
from knngui.ui.theme import Theme

LABEL_WIDTH = 74


@dataclass(frozen=True)
class Button(Control):
    """Makes one edit, as an undo step called by its label."""

    label: str
    edit: Callable[[Scene], Scene]

    def build(self, context: ControlContext) -> ControlWidget:
        widget = ControlWidget(self, context)
        button = described(QPushButton(self.label), self.label, self.tip)
        button.clicked.connect(lambda: widget.apply(self.edit, self.label))
        button.clicked.connect(context.flush)  # A table that this opens must get the next key.
        widget.line(button)
        return widget


@dataclass(frozen=True)
class Command(Control):
    """A button for the menus' action whose id is this control's name."""

    label: str

    def build(self, context: ControlContext) -> ControlWidget:
        widget = ControlWidget(self, context)
        button = described(QPushButton(self.label), self.label, self.tip)
        button.clicked.connect(context.actions[self.name].trigger)
        widget.line(button)
        return widget


@dataclass(frozen=True)
class Toggle(Control):
    """A check box for a bool."""

    label: str
    target: str | Binding

    def build(self, context: ControlContext) -> ControlWidget:
        return _ToggleWidget(self, context)


class _ToggleWidget(ControlWidget):
    def __init__(self, toggle: Toggle, context: ControlContext) -> None:
        super().__init__(toggle, context)
        self._toggle, self._binding = toggle, binding(toggle.target)
        self._box = described(QCheckBox(toggle.label), toggle.label, toggle.tip)
        self._box.clicked.connect(self._clicked)
        self.line(self._box)

    def _clicked(self, on: bool) -> None:
        if not self.apply(lambda scene: self._binding.write(scene, on), self._toggle.label):
            self._box.setChecked(not on)

    def mirror(self, scene: Scene, theme: Theme) -> None:
        self._box.setChecked(bool(self._binding.read(scene)))


class Option(NamedTuple):
    """`icon` is a Material Design icon's name, which then stands for the text on a button, or a
    class's (colour, marker)."""

    value: Any
    text: str
    tip: str = ""
    icon: str | tuple[int, int] | None = None


@dataclass(frozen=True)
class Choice(Control):
    """A drop-down list; or, with `columns`, buttons side by side, under no label.

    A value that is not among the options shows as `other`.
    """

    label: str
    target: str | Binding
    options: Sequence[Option] | Callable[[Scene], Sequence[Option]]
    columns: int = 0
    other: str = "Custom"

    def build(self, context: ControlContext) -> ControlWidget:
        return (_Buttons if self.columns else _List)(self, context)


class _ChoiceWidget(ControlWidget):
    def __init__(self, choice: Choice, context: ControlContext) -> None:
        super().__init__(choice, context)
        self.choice, self._binding = choice, binding(choice.target)
        self.options: Sequence[Option] = ()
        self._theme: Theme | None = None

    def mirror(self, scene: Scene, theme: Theme) -> None:
        source = self.choice.options
        options = tuple(source(scene) if callable(source) else source)
        if (options, theme) != (self.options, self._theme):
            self.options, self._theme = options, theme
            self.fill(theme)
        value = self._binding.read(scene)
        self.select(next((i for i, option in enumerate(options) if option.value == value), -1))

    def pick(self, index: int, *_: object) -> None:
        value = self.options[index].value
        self.apply(lambda scene: self._binding.write(scene, value), self.choice.label)
        self.mirror(self.context.store.scene, self._theme or Theme())

    def fill(self, theme: Theme) -> None:
        raise NotImplementedError

    def select(self, index: int) -> None:
        raise NotImplementedError


def _class_icon(option: Option, theme: Theme) -> QIcon:
    return marker_icon(theme.dark, *option.icon) if isinstance(option.icon, tuple) else QIcon()


class _List(_ChoiceWidget):
    def __init__(self, choice: Choice, context: ControlContext) -> None:
        super().__init__(choice, context)
        self._list = described(QComboBox(maxVisibleItems=14), choice.label, choice.tip)
        self._list.setPlaceholderText(choice.other)
        self._list.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._list.activated.connect(self.pick)
        self._label = label(choice.label, wrap=False)
        self.line(self._label, self._list).setStretch(1, 1)

    def fill(self, theme: Theme) -> None:
        self._label.setMinimumWidth(theme.px(LABEL_WIDTH))
        self._list.setIconSize(QSize(theme.px(16), theme.px(16)))
        self._list.clear()
        for option in self.options:
            self._list.addItem(_class_icon(option, theme), option.text)

    def select(self, index: int) -> None:
        self._list.setCurrentIndex(index)


class _Buttons(_ChoiceWidget):
    def __init__(self, choice: Choice, context: ControlContext) -> None:
        super().__init__(choice, context)
        self._buttons: list[QPushButton] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        self.column.addLayout(self._grid)

    def fill(self, theme: Theme) -> None:
        for index in range(len(self._buttons), len(self.options)):
            button = QPushButton(self)
            button.setCheckable(True)
            button.clicked.connect(partial(self.pick, index))
            self._grid.addWidget(button, *divmod(index, self.choice.columns))
            self._buttons.append(button)
        for index, button in enumerate(self._buttons):
            button.setVisible(index < len(self.options))
        for button, option in zip(self._buttons, self.options, strict=False):
            described(button, f"{self.choice.label}: {option.text}", option.tip or self.choice.tip)
            button.setMinimumWidth(theme.px(26))
            if isinstance(option.icon, str):
                set_icon(button, option.icon, theme)
            else:
                button.setText(option.text.replace("&", "&&"))
                button.setIcon(_class_icon(option, theme))
                button.setIconSize(QSize(theme.px(17), theme.px(17)))

    def select(self, index: int) -> None:
        for position, button in enumerate(self._buttons):
            button.setChecked(position == index)
