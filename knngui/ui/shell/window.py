"""The main window, which puts the parts together and keeps them up to date with the store.

- The *store* holds the *scene*, which is all the data and settings, and its undo history.
- A *panel* is a topic, such as the playground, and a *view* is one of its tabs. Each has a name,
  called its *key*. The *page* is the drawing of the view on show.
- A *gesture* is one continuous action, such as a drag.
- The *player* moves through the *steps* of a lesson. The store is *visiting* while it shows a step.
- A *notice* is a short message in the top row of the window.
"""

from os import PathLike
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QCloseEvent, QHideEvent, QIcon, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenuBar, QWidget

from knngui.ui.canvas.gestures import Gestures
from knngui.ui.canvas.live_page import LivePage
from knngui.ui.canvas.mouse_and_keys import MouseAndKeys
from knngui.ui.canvas.pick_tables import PickTables
from knngui.ui.canvas.points_table.overlay import PointsTableOverlay
from knngui.ui.controls.actions import Action, Menus
from knngui.ui.controls.base import ControlContext
from knngui.ui.controls.icons import load_icons
from knngui.ui.documents import Documents
from knngui.ui.documents.actions import file_actions
from knngui.ui.export.actions import Exports
from knngui.ui.jobs.pacing import ASIDE, Throttle
from knngui.ui.lesson.actions import lesson_actions
from knngui.ui.lesson.clicker import Clicker
from knngui.ui.lesson.outline import Outline
from knngui.ui.lesson.player import Player
from knngui.ui.lesson.practice import Practice, practice_actions
from knngui.ui.panels.view import View
from knngui.ui.panels.views import panel_of, timeline_of, view_for
from knngui.ui.shell import commands
from knngui.ui.shell.clipboard import clipboard_actions
from knngui.ui.shell.full_screen import FullScreen
from knngui.ui.shell.help import help_actions
from knngui.ui.shell.menu_row import MenuRow
from knngui.ui.shell.narrator import Narrator
from knngui.ui.shell.parts import WindowParts
from knngui.ui.state.playback import Playback
from knngui.ui.state.store import Store
from knngui.ui.theme import Theme
from knngui.ui.theme.appearance import Appearance
from knngui.ui.theme.style import ICON, apply_theme

if TYPE_CHECKING:
    from knngui.ui.lesson.editor import Editor


_ICON_DELAY = 20
"""Milliseconds from the first finished picture to the loading of the icons."""


class MainWindow(QMainWindow):
    """The app's window, which can be made as soon as there is a QApplication.

    The window opens no dialog by itself, and restores nothing from an earlier run: `Session` does
    that.
    """

    def __init__(self) -> None:
        if QApplication.style().name() != "fusion":
            # Of Qt's styles for widgets, only Fusion takes our colours on every system.
            QApplication.setStyle("Fusion")
        super().__init__()
        self.setWindowIcon(QIcon(str(ICON)))
        self.resize(1280, 720)
        # Without a fixed minimum, Qt would work one out from the contents. The window could then
        # grow by itself when the view or the size of the text changes.
        self.setMinimumSize(800, 500)
        self._menu_row = MenuRow(self)
        self.setMenuWidget(self._menu_row)
        self._notices = self._menu_row.notices
        self.store = Store(self)
        self.appearance = Appearance(self)
        self.page_widget = LivePage(self.store, self)
        self.gestures = Gestures(self.page_widget, self.store)
        self.playback = Playback(self.store, timeline_of, self)
        self.player = Player(self.store, self.playback, self)
        self.practice = Practice(self.player, self)
        self.narrator = Narrator(
            self.store, self.page_widget, self.playback, self.player, self.practice
        )
        self.documents = Documents(self, self.store, self.player, self._current_theme)
        self.exports = Exports(
            self, self.store, self.playback, self.page_widget, self.documents.recent
        )
        centre = QWidget()
        self.setCentralWidget(centre)
        self._outline = Outline(self.player, centre)
        self.menus = Menus(self, self._actions())
        self.documents.recent.attach(self.menus)
        self._full_screen = FullScreen(self)
        self._full_screen.left.connect(self.player.stop_presenting)
        self._theme: Theme | None = None
        self._own_views: dict[str, str] = {}
        self._lesson_views: dict[str, str] = {}
        self._document = self.store.document
        live = self.page_widget
        context = ControlContext(
            self.store,
            focus_picture=live.focus_picture,
            actions=self.menus.actions,
            page=lambda: live.page,
            drawn=live.drawn,
            flush=live.flush,
            refuse=self._notices.refuse,
            tell=self.notify,
        )
        # These, like `MouseAndKeys` and `Clicker` below, need no variable. Each attaches itself to
        # a widget, and Qt keeps it for as long as that widget lives.
        PointsTableOverlay(live, context)
        PickTables(live, context)
        self._parts = WindowParts(
            centre,
            live,
            context,
            self.player,
            self.practice,
            self.playback,
            self.show_view,
            self._outline.bring_up,
        )
        MouseAndKeys(self.page_widget, self.gestures)
        Clicker(self, self.player, self.playback, self._outline)
        self._follow_soon = Throttle(self._follow, self)
        """A timer that calls `_follow`, and can keep a least time between two calls."""
        self._connect_parts()
        self._follow()

    def _connect_parts(self) -> None:
        """Have the window show the parts' messages, and follow their changes."""
        for told in self.gestures.refused, self.player.told, self.documents.told, self.exports.told:
            told.connect(self.notify)
        self._notices.told.connect(self.narrator.tell)
        self.player.changed.connect(self._lesson_moved)
        self.page_widget.drawn.connect(self._first_picture)
        self.page_widget.drawn.connect(self._parts.show_step)
        for part in (self.appearance, self.playback, self.documents, self.practice):
            part.changed.connect(self._follow)
        self.gestures.dropped.connect(self._follow)  # A drag has ended.
        self.store.changed.connect(self._scene_changed)

    def open(self, path: str | PathLike[str]) -> None:
        """Open a scene, or a table, with no dialog. A table's columns get the suggested roles."""
        self.documents.open(path)

    def menuBar(self) -> QMenuBar:
        """Return the menu bar, which lies inside the window's top row.

        Qt's own method would make a new menu bar, and put it in the place of that whole row.
        """
        return self._menu_row.menu_bar

    @property
    def view(self) -> View:
        """The view that the scene is showing."""
        return view_for(self.store.scene.view)

    @property
    def _last_views(self) -> dict[str, str]:
        """The view at which each panel was left, by panel.

        Lessons have a record of their own, so that they do not change the user's.
        """
        return self._lesson_views if self.store.visiting else self._own_views

    def show_view(self, key: str) -> None:
        """Show the view with this key. Given a panel's key, show the view where it was left."""
        key = view_for(self._last_views.get(key, key)).key
        self.playback.pause()
        self.store.edit(self.store.scene.but(view=key), "Change the view")
        self.page_widget.focus_picture()

    def notify(self, text: str) -> None:
        """Tell the user something that needs no answer."""
        self._notices.tell(text)

    def _current_theme(self) -> Theme:
        return self.page_widget.theme

    def _actions(self) -> list[Action]:
        """Return the table of all the menus' actions, in the order in which they are listed."""
        table = [
            *file_actions(self, self.store, self.documents),
            *commands.edit_actions(self.store, self.notify),
            *clipboard_actions(
                copy_image=lambda: self.menus.actions["copy"].trigger(),
                paste_into_window=lambda: self.menus.actions["paste"].trigger(),
            ),
            *self.exports.actions(),
            Action("quit", "&File", "Quit", self.close, ["Ctrl+Q"], divider=True),
            *commands.view_actions(self.store, self.show_view, self.gestures),
            *commands.look_actions(self.appearance, self._current_theme, self.notify),
            *self.narrator.actions(),
            *commands.model_actions(self.store, self.notify),
            *commands.playback_actions(self.playback),
            *lesson_actions(
                self.store, self.player, self._outline.bring_up, self._lesson_editor, self.exports
            ),
            *practice_actions(self.practice, self.player),
        ]
        return [*table, *help_actions(self, table, self.player, self._current_theme)]

    def _scene_changed(self) -> None:
        """Follow a change of the scene: at once, or less often in the middle of a drag."""
        if self.store.document is not self._document:  # The work now belongs to another file.
            self._document = self.store.document
            self._notices.dismiss()  # What was said about one file is not true of the next.
        if not self.store.mid_gesture:  # This change does not continue a drag or an animation.
            self._follow_soon.now()
        elif not self.gestures.moved_the_view:  # A zoom or a pan changes no control.
            self._follow_soon.soon(gap=ASIDE)  # At most once in `ASIDE` seconds.

    def _follow(self) -> None:
        """Bring the theme, the menus and the parts round the page up to date."""
        key = self.view.key
        presenting = self.player.presenting
        self._last_views[panel_of(key)] = key
        theme = self.appearance.theme(self.width(), self.height(), presenting)
        if theme != self._theme:
            self._theme = theme
            self.page_widget.theme = theme
            apply_theme(self, theme)
            self.page_widget.schedule()
        self.page_widget.hidden_layers = self.player.hidden_layers
        self.menus.refresh()
        self._notices.display(theme)
        self._parts.display(theme, self.documents.unused_columns)

    def _lesson_editor(self) -> "Editor":
        """Return the lesson editor, which is made when it is first needed."""
        from knngui.ui.lesson.editor import Editor  # A late import lets the app start sooner.

        if self._parts.editor is None:
            editor = Editor(self, self.store, self.player, self.page_widget)
            editor.toggled.connect(self._follow)
            return self._parts.add_editor(editor)
        return self._parts.editor

    def _lesson_moved(self) -> None:
        """Follow a change in the lesson, such as a new step or the start of presenting."""
        presenting = self.player.presenting
        self._full_screen.show(presenting)
        self._notices.dismiss()
        self.menuBar().setVisible(not presenting)
        self._follow()
        # Ask for a redraw and have it done at once, so that the picture matches the step's words.
        self.page_widget.schedule()
        self.page_widget.flush()
        # Move the keyboard's focus to the step, unless the user is working in the editor.
        editor = self._parts.editor
        if not (editor and editor.isAncestorOf(self.focusWidget())):
            self.page_widget.focus_picture()
            self._parts.answer_bar.take_focus()

    def _first_picture(self) -> None:
        """Finish starting once the first picture is complete."""
        if self.page_widget.page.settled:  # All results on the page are final.
            self.page_widget.drawn.disconnect(self._first_picture)
            QTimer.singleShot(_ICON_DELAY, self, self._finish_starting)

    def _finish_starting(self) -> None:
        """Load the icons, which were left out so that the first picture came sooner."""
        load_icons(self, self.page_widget.theme)
        self._follow()

    def event(self, event: QEvent) -> bool:
        """Watch all the window's events for key presses, and for the user's return to it.

        The store must know of each key, so that a held key makes one undo step. And while the user
        was in another program, the open file may have been changed.
        """
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # Qt sends this event before any key acts, even one that is a menu's shortcut.
            self.store.key_pressed(repeats=event.isAutoRepeat())
        elif event.type() == QEvent.Type.WindowActivate:
            self.documents.check_disk()
        return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        """Start drawing when the app shows the window.

        A *spontaneous* event comes from the system, such as when a minimised window comes back.
        Drawing was not stopped in that case.
        """
        if not event.spontaneous():
            self.page_widget.schedule()
            self.page_widget.focus_picture()

    def hideEvent(self, event: QHideEvent) -> None:
        """Pause the animation. If the app itself hid the window, stop computing too."""
        self.playback.pause()
        if not event.spontaneous():
            self.page_widget.suspend()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Update the parts, because the text's size and the layout depend on the window's size."""
        self._follow()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Close only if the user's work is saved, or the user agrees to lose it."""
        event.setAccepted(self.documents.may_close())
        # A window that is already hidden gets no `hideEvent`, so its work is stopped here.
        if event.isAccepted() and self.isHidden():
            self.page_widget.suspend()
