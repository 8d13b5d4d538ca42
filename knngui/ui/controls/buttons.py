"""Controls that are clicked: a button, a switch, and a choice among a few.

The *scene* is one frozen value with all data and settings. A control's `target` says which value of
the scene it shows and changes: a path such as "playground.rule.k", or a `Binding`, which is a pair
of functions that read and write the value. Each control is only a description, and `build` makes
its widget. The widget's `mirror` is called to show the scene's present value.
"""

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
"""The least width of the label before a list or a field, so that these line up in the column."""


@dataclass(frozen=True)
class Button(Control):
    """A button that makes one edit of the scene. Its label also names the undo step."""

    label: str
    edit: Callable[[Scene], Scene]

    def build(self, context: ControlContext) -> ControlWidget:
        widget = ControlWidget(self, context)
        button = described(QPushButton(self.label), self.label, self.tip)
        button.clicked.connect(lambda: widget.apply(self.edit, self.label))
        # Redraw at once. If the edit opens a table, that table must be there for the next key.
        button.clicked.connect(context.flush)
        widget.line(button)
        return widget


@dataclass(frozen=True)
class Command(Control):
    """A button that runs a command of the menus. The control's `name` is that command's id."""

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
    """The widget of a `Toggle`."""

    def __init__(self, toggle: Toggle, context: ControlContext) -> None:
        super().__init__(toggle, context)
        self._toggle = toggle
        self._binding = binding(toggle.target)
        self._box = described(QCheckBox(toggle.label), toggle.label, toggle.tip)
        self._box.clicked.connect(self._clicked)
        self.line(self._box)

    def _clicked(self, on: bool) -> None:
        """Write the tick to the scene, or put the box back if the scene refuses it."""
        if not self.apply(lambda scene: self._binding.write(scene, on), self._toggle.label):
            self._box.setChecked(not on)

    def mirror(self, scene: Scene, theme: Theme) -> None:
        self._box.setChecked(bool(self._binding.read(scene)))


class Option(NamedTuple):
    """One of the values that a `Choice` offers.

    `icon` is either the name of a Material Design icon, which replaces the text on a button, or the
    pair (colour, marker) of a class.
    """

    value: Any
    text: str
    tip: str = ""
    icon: str | tuple[int, int] | None = None


@dataclass(frozen=True)
class Choice(Control):
    """A choice among a few options, as a drop-down list.

    The list shows `other` for a value that is not among the options. With `columns`, the choice is
    a grid of buttons instead, and has no label.
    """

    label: str
    target: str | Binding
    options: Sequence[Option] | Callable[[Scene], Sequence[Option]]
    columns: int = 0
    other: str = "Custom"

    def build(self, context: ControlContext) -> ControlWidget:
        if self.columns:
            return _Buttons(self, context)
        return _List(self, context)


class _ChoiceWidget(ControlWidget):
    """The part that both forms of a `Choice` share. Each form adds `fill` and `select`."""

    def __init__(self, choice: Choice, context: ControlContext) -> None:
        super().__init__(choice, context)
        self.choice = choice
        self._binding = binding(choice.target)
        self.options: Sequence[Option] = ()
        self._theme: Theme | None = None

    def mirror(self, scene: Scene, theme: Theme) -> None:
        """Show the options that the scene offers, and mark the one that has the scene's value."""
        source = self.choice.options
        options = tuple(source(scene) if callable(source) else source)
        if (options, theme) != (self.options, self._theme):
            self.options = options
            self._theme = theme
            self.fill(theme)
        value = self._binding.read(scene)
        matches = (index for index, option in enumerate(options) if option.value == value)
        self.select(next(matches, -1))

    def pick(self, index: int, *_: object) -> None:
        """Write the value of the option that the user chose, and show what the scene then holds."""
        value = self.options[index].value
        self.apply(lambda scene: self._binding.write(scene, value), self.choice.label)
        self.mirror(self.context.store.scene, self._theme or Theme())

    def fill(self, theme: Theme) -> None:
        """Show `self.options`, after they or the theme have changed."""
        raise NotImplementedError

    def select(self, index: int) -> None:
        """Mark the option at `index` as chosen. With -1, none is marked."""
        raise NotImplementedError


def _class_icon(option: Option, theme: Theme) -> QIcon:
    """Return the marker of the option's class, or an empty icon if the option is no class."""
    return marker_icon(theme.dark, *option.icon) if isinstance(option.icon, tuple) else QIcon()


class _List(_ChoiceWidget):
    """A `Choice` shown as a label and a drop-down list."""

    def __init__(self, choice: Choice, context: ControlContext) -> None:
        super().__init__(choice, context)
        self._list = described(QComboBox(maxVisibleItems=14), choice.label, choice.tip)
        self._list.setPlaceholderText(choice.other)
        # The list takes the width that is left, however long its options are.
        self._list.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._list.activated.connect(self.pick)
        self._label = label(choice.label, wrap=False)
        self.line(self._label, self._list).setStretchFactor(self._list, 1)

    def fill(self, theme: Theme) -> None:
        """Put the options into the list, and set the sizes that the theme asks for."""
        self._label.setMinimumWidth(theme.px(LABEL_WIDTH))
        self._list.setIconSize(QSize(theme.px(16), theme.px(16)))
        self._list.clear()
        for option in self.options:
            self._list.addItem(_class_icon(option, theme), option.text)

    def select(self, index: int) -> None:
        self._list.setCurrentIndex(index)


class _Buttons(_ChoiceWidget):
    """A `Choice` shown as a grid of buttons, of which the chosen one stays pressed."""

    def __init__(self, choice: Choice, context: ControlContext) -> None:
        super().__init__(choice, context)
        self._buttons: list[QPushButton] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        self.column.addLayout(self._grid)

    def fill(self, theme: Theme) -> None:
        """Give each option a button. Buttons are used again, and spare ones are hidden."""
        for index in range(len(self._buttons), len(self.options)):
            button = QPushButton(self)
            button.setCheckable(True)
            button.clicked.connect(partial(self.pick, index))
            row, column = divmod(index, self.choice.columns)
            self._grid.addWidget(button, row, column)
            self._buttons.append(button)
        for index, button in enumerate(self._buttons):
            button.setVisible(index < len(self.options))
        for button, option in zip(self._buttons, self.options, strict=False):
            described(button, f"{self.choice.label}: {option.text}", option.tip or self.choice.tip)
            button.setMinimumWidth(theme.px(26))
            if isinstance(option.icon, str):
                set_icon(button, option.icon, theme)
            else:
                # Qt takes a single & for the mark of a shortcut.
                button.setText(option.text.replace("&", "&&"))
                button.setIcon(_class_icon(option, theme))
                button.setIconSize(QSize(theme.px(17), theme.px(17)))

    def select(self, index: int) -> None:
        for position, button in enumerate(self._buttons):
            button.setChecked(position == index)
