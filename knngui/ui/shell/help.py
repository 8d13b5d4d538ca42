"""The Help menu: the page of keys, the glossary and the credits.

An `Action` is one row of a menu. Its `menu` is a name such as "&Model", where & marks the letter
for Alt+M. For a submenu, the name goes on after a slash.
"""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QTreeWidget, QTreeWidgetItem, QWidget

from knngui.scene.examples import EXAMPLES
from knngui.ui.canvas.mouse_and_keys import CANVAS_INPUT
from knngui.ui.controls.actions import MENUS, Action
from knngui.ui.controls.base import described
from knngui.ui.controls.keys import key_name
from knngui.ui.controls.messages import message_box
from knngui.ui.lesson.clicker import CLICKER_INPUT
from knngui.ui.lesson.player import Player
from knngui.ui.theme import Theme


def help_actions(
    window: QWidget, table: Sequence[Action], player: Player, theme: Callable[[], Theme]
) -> Iterator[Action]:
    """Yield the actions of the Help menu.

    `table` holds all the other actions, whose keys the page of keys lists.
    """
    yield Action(
        "keys", "&Help", "Keys and mouse", lambda: _show_keys(window, table, theme()), ["F1"]
    )
    yield Action("glossary", "&Help", "Glossary", lambda: _show_glossary(window, player, theme()))
    yield Action("about", "&Help", "About knngui", lambda: _show_about(window))


def _key_rows(table: Sequence[Action], menu: str) -> list[tuple[str, str]]:
    """Return (keys, what they do) for each action of a menu that has a key.

    A submenu's actions share one row, such as "1 … 0".
    """
    keys_by_text: dict[str, list[str]] = {}
    for action in table:
        parent, _, submenu = action.menu.partition("/")
        if parent == menu and action.keys:
            text = submenu or action.text.rstrip("…")
            keys_by_text.setdefault(text, []).append(key_name(action.keys[0]))
    rows = []
    for text, keys in keys_by_text.items():
        shown = keys[0] if len(keys) == 1 else f"{keys[0]} … {keys[-1]}"
        rows.append((shown, text))
    return rows


def _show_keys(window: QWidget, table: Sequence[Action], theme: Theme) -> None:
    """Open the page that lists every key and mouse action, in two columns."""
    groups = {menu.lstrip("&"): _key_rows(table, menu) for menu in MENUS}
    groups["On a picture"] = [*CANVAS_INPUT]
    groups["While presenting"] = [*CLICKER_INPUT]
    dialog = QDialog(window)
    dialog.setWindowTitle("Keys and mouse")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    row = QHBoxLayout(dialog)
    # Each column has the names of its groups, and its share of the width.
    for names, share in (
        (("On a picture", "Lesson", "While presenting", "File"), 3),
        (("View", "Model", "Edit"), 2),
    ):
        tree = QTreeWidget(columnCount=2)
        tree.setHeaderHidden(True)
        tree.setRootIsDecorated(False)
        tree.setIndentation(8)
        tree.setWordWrap(True)
        for name in names:
            heading = QTreeWidgetItem(tree, [name])
            heading.setFont(0, theme.font(size=14, bold=True))  # The 0 is the first column.
            heading.addChildren([QTreeWidgetItem(list(cells)) for cells in groups[name]])
        tree.expandAll()
        tree.setItemsExpandable(False)
        described(tree, f"Keys: {', '.join(names)}", "What each key does")
        row.addWidget(tree, stretch=share)
        tree.ensurePolished()  # Apply the theme's font now, before the column of keys is measured.
        tree.resizeColumnToContents(0)
    dialog.resize(window.size() * 0.94)
    dialog.show()


def _show_glossary(window: QWidget, player: Player, theme: Theme) -> None:
    """Open the dialog that lists the course's terms."""
    from knngui.ui.shell.glossary import Glossary  # A late import lets the app start sooner.

    Glossary(window, player, theme).open()


def _show_about(window: QWidget) -> None:
    """Open a box with the version, and the credits for the examples' data."""
    from knngui.version import version  # This import is slow, so it waits until it is needed.

    credits = [
        f"{example.title}. {example.credit}." for example in EXAMPLES.values() if example.credit
    ]
    box = message_box(window, f"{version()} teaches k-nearest neighbours.", "\n".join(credits))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
