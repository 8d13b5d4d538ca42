"""Which file a window shows, and what opening, saving and closing do to it.

The *store* holds the user's `own` *scene*: one frozen value with all data and settings. A scene may
hold a lesson, whose *steps* each have a scene too. The *player* shows a step in front of the own
scene. A change to a step is *unkept* until the user keeps or drops it.

A *fingerprint* is a hash of a file's content. It shows whether another program has changed it.
"""

from collections.abc import Callable
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from knngui.files.destinations import Request, places_for
from knngui.files.opening import Opened, open_file
from knngui.files.scenes import SUFFIX, fingerprint, is_scene, write_scene
from knngui.scene.new_window import for_a_new_window
from knngui.scene.scene import Scene
from knngui.scene.unused import unused_data
from knngui.table.errors import FileError, one_line
from knngui.ui.controls.base import finish_typing
from knngui.ui.controls.messages import ask, ask_where_to_write
from knngui.ui.controls.recent import Recent
from knngui.ui.controls.waiting import complaining, waiting, waiting_for_file
from knngui.ui.documents.unused import scene_to_write
from knngui.ui.lesson.keeping import settle_step_changes
from knngui.ui.lesson.player import Player
from knngui.ui.lesson.slides import SlideAdder, holds_slides
from knngui.ui.panels.unknown_names import check_views, unknown_names
from knngui.ui.state.document import Document
from knngui.ui.state.store import Store
from knngui.ui.theme import Theme

if TYPE_CHECKING:
    from knngui.ui.documents.tables import Tables

_FAULTS_TOLD = 2
"""A notice lists at most this many faults of a lesson."""


class Documents(QObject):
    """The window's link to files: it opens and saves them, and keeps the window's title right.

    Its dialogs stand over `window`. A `Document` is the file that the work on screen belongs to.
    """

    changed = Signal()
    """The work's name, or whether it is saved, may have changed."""
    told = Signal(str)
    """Gives a notice, which is a message for the user that needs no answer."""

    def __init__(
        self, window: QWidget, store: Store, player: Player, theme: Callable[[], Theme]
    ) -> None:
        super().__init__(window)
        self._window = window
        self._store = store
        self._player = player
        self._theme = theme
        self.asks_before_closing = False
        self.recent = Recent(self.open_asking)
        self.slides = SlideAdder(window, store, player)
        self._document = store.document
        self._any_table = False
        """Whether a table has been opened. This lets the menus ask without making `tables`."""
        store.changed.connect(self._follow)
        player.changed.connect(self._follow)
        self._follow()

    @property
    def name(self) -> str:
        """The name of the work's file, or "Untitled"."""
        origin = self._store.document.origin
        return one_line(origin.name) if origin else "Untitled"

    @property
    def path(self) -> Path | None:
        """The scene file that Save writes to, if there is one yet."""
        origin = self._store.document.origin
        return origin if origin and is_scene(origin) else None

    @property
    def unsaved(self) -> bool:
        """Whether closing would lose work: on the user's own scene, or on a lesson's step."""
        own_scene_is_unsaved = self._store.dirty
        return own_scene_is_unsaved or bool(self._player.unkept)

    @property
    def work(self) -> Scene:
        """The work that a crash would lose: the user's own scene, with unkept step changes."""
        return self._player.changes.attached_to(self._store.own)

    @cached_property
    def tables(self) -> "Tables":
        """The part that opens tables. It is made when it is first needed."""
        # This is imported late, so that the app starts without loading the reader of tables.
        from knngui.ui.documents.tables import Tables

        return Tables(self._window, self._store, self._theme, self._new_document, self._took_table)

    @property
    def has_table(self) -> bool:
        """Whether the work came from a table, whose columns can be chosen again."""
        return self._any_table and self.tables.latest is not None

    @property
    def unused_columns(self) -> str:
        """A sentence that says that the playground shows only two of its table's columns, or ""."""
        return self.tables.unused_columns if self._any_table else ""

    def begin_with(self, opened: Opened) -> None:
        """Show a scene that needs no saving. Forget the undo history, and ask no question."""
        self.resume(opened.scene, self._new_document(opened.scene, opened.path))
        if opened.route:  # Only a table has a route: its panel, and its chosen columns.
            self.tables.note(opened.route)

    def resume(self, scene: Scene, document: Document) -> None:
        """Leave any lesson and show a scene that belongs to `document`, with no undo history."""
        self._store.leave()
        self._store.reset(self._player.begin_with(scene), document)
        self._tell_unknown_names()

    def open(self, path: str | PathLike[str]) -> None:
        """Open a file with no dialog. If the file is refused, a notice says why.

        If there is unsaved work, the opening is an undo step, so that undo brings the work back.
        """
        finish_typing()
        try:
            opened = open_file(Path(path), Request(places_for(self._store.scene)))
            check_views(opened.scene, Path(path).name)
        except FileError as error:
            self.told.emit(f"Not opened. {error}")
            return
        if opened.route:  # The file is a table, which replaces only one panel's data.
            self.tables.take(opened.route)
        elif self.unsaved:
            document = self._new_document(opened.scene, opened.path)
            self._store.open(opened.scene, document, "Open a scene")
            self._player.rewind()
            self._tell_unknown_names()
        else:
            self.begin_with(opened)

    def open_asking(self, path: Path) -> None:
        """Open a file that the user has chosen, with dialogs for any questions and errors.

        A PDF or an image does not replace the work. It is added to the lesson as slides.
        """
        finish_typing()
        if holds_slides(path):
            self.slides.add_file(path)
            return
        with complaining(self._window):
            if not is_scene(path):
                self.tables.open(path)
                return
            opened = self._read(path)
            before = fingerprint(path)
            if self._may_drop_work():
                # The user may just have saved the work in this same file. Then read it again.
                if fingerprint(path) != before:
                    opened = self._read(path)
                self.begin_with(opened)

    def new(self) -> None:
        """Start a new scene, after asking about any unsaved work."""
        if self._may_drop_work():
            self.begin_with(Opened(for_a_new_window(Scene())))

    def save(self) -> bool:
        """Save the user's own scene, and say whether that was done."""
        if not (path := self.path):
            return self.save_as()
        if not self._settle():
            return False
        # If the file is gone (None) or unchanged, writing it destroys nobody else's work.
        if fingerprint(path) in (None, self._store.document.fingerprint):
            return self._write(path)
        question = (
            f"{self.name} has changed on disk since this window read it.",
            "Another window or program has saved it. If you replace it, that work is lost.",
        )
        elsewhere = ask(self._window, *question, yes="Save as…", no="Replace", later="Cancel")
        if elsewhere is None:  # The user has pressed Cancel.
            return False
        return self.save_as() if elsewhere else self._write(path)

    def save_as(self) -> bool:
        """Ask for a file and save the user's own scene in it. Tell whether that was done."""
        if not self._settle():
            return False
        origin = self._store.document.origin or self.recent.folder() / self.name
        path = ask_where_to_write(
            self._window, "Save the scene", origin.with_suffix(SUFFIX), "Scenes"
        )
        return path is not None and self._write(path)

    def check_disk(self) -> None:
        """Count the work as unsaved if its file has been written over or removed."""
        document = self._store.document
        if self.path and document.saved and fingerprint(self.path) != document.fingerprint:
            document.saved = None  # No copy of the work is on disk now.
            self._follow()

    def may_close(self) -> bool:
        """Tell whether the window may close, after asking about any unsaved work."""
        finish_typing()
        return not self.asks_before_closing or self._may_drop_work()

    def _read(self, path: Path) -> Opened:
        """Read a scene's file behind a progress bar, since one with a large table takes a while."""
        opened = waiting_for_file(self._window, path, partial(open_file, path))
        check_views(opened.scene, path.name)
        return opened

    def _new_document(self, saved: Scene | None, path: Path | None) -> Document:
        """Make the document for a file, and list the file among the recent ones.

        `saved` is the scene that the file holds, or None if the work is not all on disk.
        """
        if path is None:
            return Document(saved)
        self.recent.add(path)
        document = Document(saved, path.absolute(), fingerprint(path) if is_scene(path) else None)
        if saved and saved.keeps_unused and is_scene(path):
            # The user once chose that this file holds data that nothing shows. Do not ask again.
            document.keeps = {(path.absolute(), each): True for each in unused_data(saved)}
        return document

    def _tell_unknown_names(self) -> None:
        """Warn of lesson steps that name something which does not exist, such as a control."""
        faults = unknown_names(self._store.own)
        sentences = list(faults[:_FAULTS_TOLD])
        if len(faults) > _FAULTS_TOLD:
            sentences.append(f"The lesson editor shows {len(faults) - _FAULTS_TOLD} more.")
        if sentences:
            self.told.emit(" ".join(sentences))

    def _took_table(self, notes: str) -> None:
        """Note that a table was opened, and show the notes on how it was read."""
        self._any_table = True
        self.changed.emit()
        if notes:
            self.told.emit(notes)

    def _settle(self) -> bool:
        """Finish the edits that are under way, so that a save includes them.

        These are half-typed text, a drag or an animation, and unkept changes to steps, about which
        the user is asked. Return False if the user cancels, or if those changes cannot be kept.
        """
        finish_typing()
        self._store.end_gestures()
        return settle_step_changes(self._window, self._player)

    def _write(self, path: Path) -> bool:
        """Write the user's own scene to a file. Tell whether that was done."""
        scene, document = self._store.own, self._store.document
        if (to_write := scene_to_write(self._window, scene, document, path)) is None:
            return False
        with complaining(self._window):
            write = partial(write_scene, path, to_write)
            waiting(self._window, path.name, _table_cells(to_write), write, verb="Saving")
            document.saved = scene
            document.origin = path.absolute()
            document.fingerprint = fingerprint(path)
            self.recent.add(path)
            self._follow()
            return True
        return False  # `complaining` has caught a failed or a cancelled write.

    def _may_drop_work(self) -> bool:
        """Offer to save any unsaved work. Tell whether the work may now be replaced."""
        if not self._settle():
            return False
        self.check_disk()
        if not self._store.dirty:  # The user's own scene is as it was last saved.
            return True
        what = f"the changes to {self.name}" if self.path else "your work as a scene"
        question = f"Save {what}?", "If you do not, your changes will be lost."
        wants_to_save = ask(self._window, *question, yes="Save", no="Discard", later="Cancel")
        if wants_to_save is None:  # The user has pressed Cancel.
            return False
        return self.save() if wants_to_save else True

    def _follow(self) -> None:
        """Bring the window's title and its mark for unsaved changes up to date."""
        if self._store.document is not self._document:  # Undo can bring back an earlier file.
            self._document = self._store.document
            self.check_disk()
        unsaved = self.unsaved
        # Qt shows [*] as the system's own mark for unsaved changes, and [*][*] as a plain "[*]".
        name = self.name.replace("[*]", "[*][*]")
        title = f"{name}[*] – knngui" if unsaved else f"{name} – knngui"
        if title != self._window.windowTitle():
            # Qt warns if a window is marked as modified while its title has no [*].
            self._window.setWindowModified(False)
            self._window.setWindowTitle(title)
            self._window.setWindowModified(unsaved)
            self.changed.emit()


def _table_cells(scene: Scene) -> int:
    """Count the cells of all tables in a scene and its lesson, which tell how slow a save is."""
    scenes = scene, *(step.scene for step in scene.lesson)
    tables = {table for each in scenes for table in each.data.tables}
    return sum(table.size for table in tables)
