"""Controls that arrange other controls: in a row, or under a heading that folds them away.

Each control is only a description, and `build` makes its widget. The *scene* holds the data and
settings that the widgets show.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton

from knngui.scene.scene import Scene
from knngui.ui.controls.base import Control, ControlContext, ControlWidget, described
from knngui.ui.controls.icons import set_icon
from knngui.ui.theme import Theme


@dataclass(frozen=True)
class Row(Control):
    """A group of controls side by side, or one under another if it is `stacked`."""

    controls: Sequence[Control]
    label: str = ""
    stacked: bool = False

    @property
    def parts(self) -> Sequence[Control]:
        return self.controls

    def build(self, context: ControlContext) -> ControlWidget:
        """Make the group's widget. Controls that stand side by side share the width equally."""
        widget = GroupWidget(self, context)
        widget.build_members()
        if self.stacked:
            widget.stack()
        else:
            row = widget.line(*widget.members)
            for index in range(len(widget.members)):
                row.setStretch(index, 1)
        return widget


@dataclass(frozen=True)
class Section(Control):
    """A group of controls that folds away under a heading. Opening one folds the others."""

    label: str
    controls: Sequence[Control]
    open: bool = False

    @property
    def parts(self) -> Sequence[Control]:
        return self.controls

    def build(self, context: ControlContext) -> ControlWidget:
        return SectionWidget(self, context)


class GroupWidget(ControlWidget):
    """The widget of a group of controls. It is visible while any of its members is."""

    def __init__(self, control: Control, context: ControlContext) -> None:
        super().__init__(control, context)
        self.members: list[ControlWidget] = []

    def build_members(self) -> None:
        """Build a widget for each control of the group, without laying them out."""
        self.members = [part.build(self.context) for part in self.control.parts]

    def stack(self) -> None:
        """Lay the members out one under another."""
        self.column.setSpacing(5)
        for member in self.members:
            self.column.addWidget(member)

    def follow(self, scene: Scene, theme: Theme) -> bool:
        """Bring every member up to date with the scene, and tell whether the group is visible."""
        shown = self.control.visible(scene)
        if shown:
            # Every member must be updated, so the list is complete before `any` looks at it.
            members_shown = [member.follow(scene, theme) for member in self.members]
            shown = any(members_shown)
            self.setEnabled(self.control.enabled(scene))
        self.setVisible(shown)
        return shown


class SectionWidget(GroupWidget):
    """The widget of a `Section`. A click on its heading opens or folds it."""

    toggled = Signal()
    """Sent after a click on the heading. The column of controls then calls `follow`."""

    def __init__(self, section: Section, context: ControlContext) -> None:
        super().__init__(section, context)
        self.open = section.open
        tip = section.tip or f"Show or fold away: {section.label}"
        self._heading = described(QPushButton(section.label), section.label, tip)
        self._heading.setProperty("role", "section")
        self._heading.clicked.connect(self._toggle)
        self.column.addWidget(self._heading)

    def _toggle(self) -> None:
        """Open the section if it is folded, and fold it if it is open."""
        self.open = not self.open
        self.toggled.emit()

    def follow(self, scene: Scene, theme: Theme) -> bool:
        """Show the members if the section is open, or else hide them. Tell if it is visible."""
        set_icon(self._heading, "chevron-down" if self.open else "chevron-right", theme)
        if self.open:
            if not self.members:  # They are built at the first opening, to keep start-up quick.
                self.build_members()
                self.stack()
            return super().follow(scene, theme)
        for member in self.members:
            member.hide()
        shown = self.control.visible(scene)
        self.setVisible(shown)
        return shown
