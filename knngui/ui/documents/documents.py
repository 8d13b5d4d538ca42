"""Which file a window shows, and what opening, saving and closing do to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFileDialog

from knngui.files.errors import FileError, one_line
from knngui.files.opening import Opened, open_file
from knngui.files.scenes import SUFFIX, is_scene, read_scene, write_scene
from knngui.scene.scene import Scene
from knngui.ui.controls.actions import Action
from knngui.ui.controls.messages import ask, ask_where_to_write, complain
from knngui.ui.documents.recent import Recent
from knngui.ui.documents.transfer import Transfer
from knngui.ui.lesson.keeping import settle_step_changes

if TYPE_CHECKING:
    from knngui.ui.documents.imports import Imports
    from knngui.ui.shell.window import MainWindow

ICON = Path(__file__).parents[1] / "theme" / "images" / "icon.svg"
OPENABLE = f"Scenes and tables (*{SUFFIX} *.csv *.tsv *.txt *.dat *.data *.xlsx);;All files (*)"


class Documents:
    """`path` is the scene file that Save writes to, if there is one yet."""

    def __init__(self, window: "MainWindow") -> None:
        self._window, self._store = window, window.store
        self.path: Path | None = None
        self.origin: Path | None = None
        """The scene or table that the work began as, which gives it its name."""
        self.asks_before_closing = False
        self.recent = Recent(self.open_asking)
        self._tables: Imports | None = None
        """Made when the scene's first table comes, so that a start need not load the reader."""
        self._transfer = Transfer(window, self.open_asking, self._paste_text)
        window.setWindowIcon(QIcon(str(ICON)))
        self._store.changed.connect(self._show_title)
        self._show_title()

    @property
    def name(self) -> str:
        return one_line(self.origin.name) if self.origin else "Untitled"

    @property
    def _imports(self) -> "Imports":
        from knngui.ui.documents.imports import Imports

        self._tables = self._tables or Imports(self._window, self._came_from_table)
        return self._tables

    def _has_table(self) -> bool:
        return self._tables is not None and self._tables.has_table()

    def actions(self) -> Iterator[Action]:
        """The rows of the File menu, but for export."""
        yield Action("&File", "New scene", self.new)
        yield Action("&File", "Open…", self._pick_and_open, ["Ctrl+O"])
        yield self.recent.action()
        yield Action("&File", "Paste a table", self._transfer.paste, ["Ctrl+V"])
        yield Action(
            "&File", "Choose columns…", lambda: self._imports.choose_again(), (), self._has_table
        )
        yield Action("&File", "Save", self.save, ["Ctrl+S"], divider=True)
        yield Action("&File", "Save as…", self.save_as, ["Ctrl+Shift+S"])
        yield Action("&File", "Quit", self._window.close, ["Ctrl+Q"], divider=True)

    def begin_with(self, opened: Opened) -> None:
        """Start afresh from a scene, with no history and no question."""
        self._store.reset(opened.scene)
        self._leave_old_scene_behind()
        self.belong_to(opened.path)
        if opened.reading:
            self._imports.note(opened.reading, opened.path)
        if opened.path:
            self.recent.add(opened.path)

    def open(self, path: str | PathLike[str]) -> None:
        """Open a file with no dialog; a refusal is a notice. Unsaved work is an undo away."""
        try:
            opened = open_file(Path(path))
        except FileError as error:
            self._window.notify(f"Not opened. {error}")
            return
        if opened.reading:
            self._imports.take(opened.reading, opened.path)
        elif self._store.dirty:
            self._store.leave()
            self._store.edit_own(opened.scene, "Open a scene")
            self._leave_old_scene_behind()
            self._saved(Path(path), opened.scene)
        else:
            self.begin_with(opened)

    def open_asking(self, path: Path) -> None:
        """Open a file as the user does, with any question that it raises."""
        with self._complaining():
            if not is_scene(path):
                self._imports.open(path)
                return
            read_scene(path)  # A damaged file is refused before any question is asked.
            if self._may_drop_work():
                # Read anew: the answer may have been to save the work in this very file.
                self.begin_with(Opened(read_scene(path), path))

    def new(self) -> None:
        if self._may_drop_work():
            self.begin_with(Opened(Scene()))

    def save(self) -> bool:
        """Save the user's own scene, and say whether that was done."""
        if not self.path:
            return self.save_as()
        return settle_step_changes(self._window) and self._write(self.path)

    def save_as(self) -> bool:
        if not settle_step_changes(self._window):
            return False
        suggested = (self.origin or self.recent.folder() / self.name).with_suffix(SUFFIX)
        path = ask_where_to_write(self._window, "Save the scene", suggested, "Scenes")
        return path is not None and self._write(path)

    def may_close(self) -> bool:
        return not self.asks_before_closing or self._may_drop_work()

    def belong_to(self, origin: Path | None) -> None:
        """Name the work after a file. Only a scene file is saved to."""
        self.origin = origin.absolute() if origin else None
        self.path = self.origin if origin and is_scene(origin) else None
        self._show_title()

    def _leave_old_scene_behind(self) -> None:
        self._window.player.rewind()
        self._tables = None
        self._window.menus.refresh()

    def _pick_and_open(self) -> None:
        folder = str(self.recent.folder())
        chosen, _ = QFileDialog.getOpenFileName(self._window, "Open", folder, OPENABLE)
        if chosen:
            self.open_asking(Path(chosen))

    def _paste_text(self, text: str) -> None:
        with self._complaining():
            self._imports.paste(text)

    def _came_from_table(self, path: Path) -> None:
        self.belong_to(path)
        self.recent.add(path)

    def _write(self, path: Path) -> bool:
        scene = self._store.own
        with self._complaining():
            write_scene(path, scene)
            self._saved(path, scene)
            return True
        return False

    def _saved(self, path: Path, scene: Scene) -> None:
        self.belong_to(path)
        self.recent.add(path)
        self._store.mark_saved(scene)

    def _may_drop_work(self) -> bool:
        if not settle_step_changes(self._window):
            return False
        if not self._store.dirty:
            return True
        what = f"the changes to {self.name}" if self.path else "your work as a scene"
        question = f"Save {what}?", "If you do not, your changes will be lost."
        answer = ask(self._window, *question, "Save", "Discard", "Cancel")
        return self.save() if answer else answer is False

    @contextmanager
    def _complaining(self) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            complain(self._window, str(error))

    def _show_title(self) -> None:
        dirty = self._store.dirty
        # Qt shows [*] as the system's own mark for unsaved changes, and [*][*] as it stands.
        title = f"{self.name.replace('[*]', '[*][*]')}{'[*]' * dirty} – knngui"
        if title != self._window.windowTitle():
            self._window.setWindowModified(False)
            self._window.setWindowTitle(title)
            self._window.setWindowModified(dirty)
