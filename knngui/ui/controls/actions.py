"""The app's commands as rows of a table, from which menus, buttons and the help on keys are made.

In a menu's text, & marks the letter that chooses the item from the keyboard.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from knngui.ui.controls.base import finish_typing

MENUS = ("&File", "&Edit", "&View", "&Model", "&Lesson", "&Help")


@dataclass(frozen=True)
class Action:
    """One command of the menus: its text, its keys, and the function that it runs.

    `menu` is one of `MENUS`, or a submenu such as "&Model/Class". `divider` puts a line above the
    item. `checked` tells whether the item has a tick, and is None if it can never have one.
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
    """Whether a value that is still being typed in a field is applied before the action runs."""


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
            # `row=row` keeps this turn's row. Without it, every action would run the last row.
            action.triggered.connect(lambda _checked=False, row=row: _run(row))
            parent, _, name = row.menu.partition("/")
            if row.divider:
                self.menus[parent].addSeparator()
            if row.menu not in self.menus:
                self.menus[row.menu] = self.menus[parent].addMenu(name)
            self.menus[row.menu].addAction(action)
            # The window gets the action too, so that its keys work while the menu bar is hidden.
            window.addAction(action)

    def refresh(self) -> None:
        """Enable and tick each item of the menus as its `Action` asks at this moment."""
        for row in self.table:
            self.actions[row.id].setEnabled(row.enabled())
            if row.checked is not None:
                self.actions[row.id].setChecked(row.checked())


def _run(action: Action) -> None:
    """Run an action. For most actions, a value that is still being typed is applied first."""
    if action.ends_typing:
        finish_typing()
    action.run()
