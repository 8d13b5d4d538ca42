"""The files opened or saved lately, and their menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu

from knngui.table.errors import one_line
from knngui.ui.controls.actions import Action, Menus

MENU = "&File/Open recent"
MOST_FILES = 10


class Recent:
    """The list of recent files, which also decides where file dialogs start.

    If `settings` is set, the list is kept there, in Qt's file of preferences, for the next start.
    Otherwise the list is lost when the window closes.
    """

    def __init__(self, open_file: Callable[[Path], None]) -> None:
        self.settings: QSettings | None = None
        self._open = open_file
        self._paths: list[Path] = []
        self.last_output: Path | None = None
        """The file that the latest export or predictions were written to."""

    def paths(self) -> list[Path]:
        """Return the recent files, the newest first."""
        if self.settings is None:
            return self._paths
        self.settings.sync()  # Read the file again, since another window may have added a name.
        stored = self.settings.value("recent")
        # QSettings may give a list of one name back as a plain string.
        names = stored if isinstance(stored, list) else [stored]
        return [Path(name) for name in names if name and isinstance(name, str)]

    def add(self, path: Path) -> None:
        """Put a file first in the list."""
        newest = path.absolute()
        without_repeats = list(dict.fromkeys([newest, *self.paths()]))
        self._store_paths(without_repeats[:MOST_FILES])

    def folder(self) -> Path:
        """Return the folder in which a file dialog starts: that of the newest file."""
        return next((path.parent for path in self.paths()), Path())

    def output_folder(self) -> Path:
        """Return the folder in which the dialog for an export or for predictions starts."""
        return self.last_output.parent if self.last_output else self.folder()

    def action(self) -> Action:
        """Return "Clear this list", the one row of the menu that is always there."""
        return Action("clear_recent", MENU, "Clear this list", partial(self._store_paths, []))

    def attach(self, menus: Menus) -> None:
        """Make the menu "Open recent" fill itself with the present list each time it opens."""
        menus.menus[MENU].aboutToShow.connect(partial(self._fill, menus.menus[MENU]))

    def _fill(self, menu: QMenu) -> None:
        """Replace the menu's rows by the recent files, with "Clear this list" last."""
        *old, clear = menu.actions()
        for action in old:
            menu.removeAction(action)
            action.deleteLater()
        for path in self.paths():
            # Qt takes a single & for the mark of a shortcut, and shows && as one &.
            text = one_line(f"{path.name}  –  {path.parent}").replace("&", "&&")
            menu.addAction(text, partial(self._open, path))
        menu.addSeparator()
        menu.addAction(clear)

    def _store_paths(self, paths: list[Path]) -> None:
        """Replace the list, and write it to `settings` if there are any."""
        self._paths = paths
        if self.settings is not None:
            self.settings.setValue("recent", list(map(str, paths)))
