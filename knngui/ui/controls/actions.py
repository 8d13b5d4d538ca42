"""Actions as rows of a table, from which the menus, the buttons and the page of keys are made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from knngui.ui.controls.base import finish_typing

MENUS = ("&File", "&Edit", "&View", "&Model", "&Lesson", "&Help")


@dataclass(frozen=True)
class Action:
    """One command of the menus: its text, its keys, and the function that it runs.

    `menu` is one of `MENUS`, or a submenu such as "&Model/Class". `divider` starts a group.
    """

    id: str
    menu: str
    text: str
    run: Callable[[], object]
    keys: Sequence[str] = ()
    enabled: Callable[[], bool] = lambda: True
    checked: Callable[[], bool] | None = None
    divider: bool = False
    ends_typing: bool = True
    """Whether a half-typed value goes to the scene before the action runs."""


class Menus:
    """A window's menus, which are built from a table of `Action`s."""

    def __init__(self, window: QMainWindow, table: Sequence[Action]) -> None:
        self.table = table
        self.menus: dict[str, QMenu] = {name: window.menuBar().addMenu(name) for name in MENUS}
        self.actions: dict[str, QAction] = {}
        for row in table:
            action = QAction(row.text, window)
            self.actions[row.id] = action
            action.setObjectName(row.id)
            action.setShortcuts([QKeySequence(key) for key in row.keys])
            action.setCheckable(row.checked is not None)
            action.triggered.connect(lambda _=False, row=row: _run(row))
            parent, _, name = row.menu.partition("/")
            if row.divider:
                self.menus[parent].addSeparator()
            if row.menu not in self.menus:
                self.menus[row.menu] = self.menus[parent].addMenu(name)
            self.menus[row.menu].addAction(action)
            window.addAction(action)  # The keys must work while presenting hides the menu bar.

    def refresh(self) -> None:
        """Enable and tick each item of the menus as its `Action` asks at this moment."""
        for row in self.table:
            self.actions[row.id].setEnabled(row.enabled())
            if row.checked is not None:
                self.actions[row.id].setChecked(row.checked())


def _run(action: Action) -> None:
    """Run an action, usually after any half-typed value has reached the scene."""
    if action.ends_typing:
        finish_typing()
    action.run()
