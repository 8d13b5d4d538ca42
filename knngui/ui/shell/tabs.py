"""The rows of tabs that choose the panel and the view, and the buttons beside them.

A *panel* is a topic, such as the playground, and a *view* is one of its pictures. A tab's *key* is
the name by which the code knows it. Its *accessible name* is what a screen reader says.
"""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from knngui.ui.controls.base import described
from knngui.ui.controls.icons import set_icon
from knngui.ui.controls.keys import key_name
from knngui.ui.theme import Theme

ROOM_FOR_WORDS = 1120
"""In a window of fewer pixels across, gaps shrink, and a button with an icon drops its words."""


class Tabs(QWidget):
    """A row of tabs, which hides itself if there are fewer than two.

    `role` chooses the tabs' look in the theme. A click calls `choose` with the tab's key.
    """

    def __init__(self, role: str, choose: Callable[[str], None]) -> None:
        super().__init__()
        self._role = role
        self._choose = choose
        self._tabs: dict[str, QPushButton] = {}
        self._buttons: list[tuple[QPushButton, QAction, str, str]] = []
        """Each button at the right end, with its action, the name of its icon, and its words."""
        self._row = QHBoxLayout(self)
        self._row.addStretch()
        self.setMinimumWidth(300)  # Otherwise Qt would demand the full width of all the buttons.

    def add_button(self, action: QAction, icon: str, text: str = "") -> QPushButton:
        """Put a button for an action at the right end. `icon` is an icon's name, or "" for none."""
        tip = f"{action.text()} ({key_name(action.shortcut())})"
        button = described(QPushButton(text), action.text(), tip)
        button.clicked.connect(action.trigger)
        self._row.addWidget(button)
        self._buttons.append((button, action, icon, text))
        return button

    def display(self, titles: Mapping[str, str], current: str, theme: Theme, wanted: bool) -> None:
        """Show a tab for each key of `titles`, and mark the `current` one.

        The whole row is hidden if it is not `wanted`.
        """
        self.setVisible(wanted and len(titles) > 1)
        if self.isHidden():
            return
        for key, title in titles.items():
            if key not in self._tabs:
                self._add_tab(key, title)
        for key, tab in self._tabs.items():
            tab.setVisible(key in titles)
            tab.setChecked(key == current)
        is_narrow = self.window().width() < theme.px(ROOM_FOR_WORDS)
        self._row.setSpacing(1 if is_narrow else 4)
        for button, action, icon, text in self._buttons:
            button.setText("" if icon and is_narrow else text)
            button.setEnabled(action.isEnabled())
            button.setMinimumHeight(theme.px(30))
            if icon:
                set_icon(button, icon, theme)
        self._row.setContentsMargins(theme.px(10), theme.px(2), theme.px(10), theme.px(3))

    def _add_tab(self, key: str, title: str) -> None:
        """Make a tab, and put it after the other tabs and before the buttons."""
        tab = described(QPushButton(title), title, f"Show: {title}")
        tab.setCheckable(True)
        tab.setProperty("role", self._role)
        tab.clicked.connect(partial(self._clicked, key))
        self._row.insertWidget(len(self._tabs), tab)
        self._tabs[key] = tab

    def annotate(self, key: str, note: str) -> None:
        """Write a short note after a tab's title. The tab keeps its accessible name."""
        tab = self._tabs[key]
        tab.setText(f"{tab.accessibleName()}  {note}".strip())
        tab.setAccessibleDescription(note or f"Show: {tab.accessibleName()}")

    def _clicked(self, key: str, *_: object) -> None:
        """Choose a tab. It is marked again, because Qt unmarks a marked tab that is clicked."""
        self._tabs[key].setChecked(True)
        self._choose(key)
