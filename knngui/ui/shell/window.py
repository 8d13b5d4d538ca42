"""The main window: puts the parts together, and keeps them in step with the store."""

from itertools import chain
from os import PathLike

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QMainWindow, QVBoxLayout, QWidget

from knngui.ui.canvas.gestures import Gestures
from knngui.ui.canvas.live_page import LivePage
from knngui.ui.canvas.mouse_and_keys import MouseAndKeys
from knngui.ui.controls.actions import Menus
from knngui.ui.controls.base import ControlContext, described
from knngui.ui.controls.column import Column
from knngui.ui.controls.icons import load_icons
from knngui.ui.controls.notice import Notice
from knngui.ui.documents import Documents
from knngui.ui.export.actions import Exports
from knngui.ui.jobs.pacing import ASIDE, Throttle
from knngui.ui.lesson.actions import lesson_actions
from knngui.ui.lesson.panel import StepButtons, StepWords
from knngui.ui.lesson.player import PLAYBACK, Player
from knngui.ui.panels.view import View
from knngui.ui.panels.views import PANELS, panel_of, view_for, views_of
from knngui.ui.shell.commands import commands
from knngui.ui.shell.help import help_actions
from knngui.ui.shell.tabs import Tabs
from knngui.ui.state.playback import Playback, PlaybackBar
from knngui.ui.state.store import Store
from knngui.ui.theme import Theme
from knngui.ui.theme.appearance import Appearance
from knngui.ui.theme.style import apply_theme

COLUMN_WIDTH, LESSON_WIDTH = 300, 316


class MainWindow(QMainWindow):
    """Needs only a QApplication. It opens no dialog, and restores nothing from an earlier run."""

    def __init__(self) -> None:
        if QApplication.style().name() != "fusion":
            QApplication.setStyle("Fusion")  # The one style that follows a palette on every system.
        super().__init__()
        self.resize(1280, 720)
        # A minimum that followed the content would resize the window at a change of view or type.
        self.setMinimumSize(800, 500)
        self.store = Store(self)
        self.appearance = Appearance(self)
        self.page_widget = LivePage(self.store, self)
        self.gestures = Gestures(self.page_widget, self.store)
        self.playback = Playback(self.store, self)
        self.documents = Documents(self)
        self.player = Player(self.store, self.playback, self)
        self.exports = Exports(self)
        parts = commands(self), self.documents.actions(), self.exports.actions()
        table = [*chain(*parts), *lesson_actions(self), *help_actions(self)]
        self.menus = Menus(self, sorted(table, key=lambda action: action.text == "Quit"))
        self.documents.recent.attach(self.menus)
        self._state_before_presenting: Qt.WindowState | None = None
        self._theme: Theme | None = None
        self._last_views: dict[str, str] = {}
        self._notice = Notice(self.page_widget)
        self._lay_out()
        MouseAndKeys(self.page_widget, self.gestures)
        self.gestures.refused.connect(self.notify)
        self.player.told.connect(self.notify)
        self.player.changed.connect(self._lesson_moved)
        self.page_widget.drawn.connect(self._first_picture)
        self.page_widget.drawn.connect(self._show_step)
        self._follow_soon = Throttle(self._follow, self)
        for signal in (self.appearance.changed, self.playback.changed):
            signal.connect(self._follow)
        self.gestures.dropped.connect(self._follow)
        self.store.changed.connect(self._scene_changed)
        self._follow()

    def open(self, path: str | PathLike[str]) -> None:
        """Open a scene, or a table with the columns that would be suggested."""
        self.documents.open(path)

    @property
    def view(self) -> View:
        return view_for(self.store.scene.view)

    def show_view(self, key: str) -> None:
        """Show a view by its key; or a panel, at the view where it was left."""
        key = view_for(self._last_views.get(key, key)).key
        self.playback.pause()
        self.store.edit(self.store.scene.but(view=key), "Change the view")
        self.page_widget.focus_picture()

    def notify(self, text: str) -> None:
        """Tell the user something that needs no answer."""
        self._notice.tell(text)

    def _lay_out(self) -> None:
        context = ControlContext(self.store, self.page_widget.focus_picture)
        self._panels, self._views = Tabs("tab", self.show_view), Tabs("view", self.show_view)
        self._words, self._steps = StepWords(self.player), StepButtons(self.player)
        self._bar, self._column = PlaybackBar(self.playback, context), Column(context, self._words)
        for text, icon in (("Undo", "undo"), ("Redo", "redo"), ("Fit", "fit-to-screen-outline")):
            self._panels.add_button(self.menus.actions[text], icon)
        self._panels.add_button(self.menus.actions["Present"], "presentation", "Present")
        self._offer = self._panels.add_button(
            self.menus.actions["Next step"], "", "Take the lesson"
        )
        self._offer.setProperty("role", "main")
        described(self._offer, "Take the lesson", "A guided tour, one step a key (Page Down)")
        self._side = QWidget()
        _stacked(self._side, self._column, self._steps)
        left, body, centre = QWidget(), QWidget(), QWidget()
        _stacked(left, self._views, self.page_widget, self._bar).setStretch(1, 1)
        row = QHBoxLayout(body)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(left, 1)
        row.addWidget(self._side)
        _stacked(centre, self._panels, body).setStretch(1, 1)
        self.setCentralWidget(centre)

    def _scene_changed(self) -> None:
        if self.store.mid_gesture:
            self._follow_soon.soon(ASIDE)
        else:
            self._follow_soon.now()

    def _follow(self) -> None:
        scene, view = self.store.scene, self.view
        panel = panel_of(view.key)
        self._last_views[panel] = view.key
        player = self.player
        theme = self.appearance.theme(self.width(), self.height(), player.presenting)
        if theme != self._theme:
            self._theme = self.page_widget.theme = theme
            apply_theme(self, theme)
            self._side.setContentsMargins(*(theme.px(side) for side in (10, 6, 10, 4)))
            self.page_widget.schedule()
        self.page_widget.hidden_layers, only = player.hidden_layers, player.controls
        in_lesson = player.step is not None
        self._side.setFixedWidth(theme.px(LESSON_WIDTH if in_lesson else COLUMN_WIDTH))
        self.menus.refresh()
        self._offer.setVisible(not in_lesson)
        self._panels.display(PANELS, panel, theme, not (in_lesson and player.presenting))
        self._views.display(
            {v.key: v.title for v in views_of(panel)}, view.key, theme, only is None
        )
        self._bar.display(scene, theme, only is None or PLAYBACK in only)
        self._column.display(view.key, view.controls, scene, theme, only)
        self._steps.display(theme)

    def _show_step(self) -> None:
        self._words.display(self.page_widget.theme, self.page_widget.page.figures)

    def _lesson_moved(self) -> None:
        presenting, before = self.player.presenting, self._state_before_presenting
        if presenting and before is None:
            self._state_before_presenting = self.windowState()
            self.setWindowState(Qt.WindowState.WindowFullScreen)
        elif not presenting and before is not None:
            self._state_before_presenting = None
            self.setWindowState(before)
        self._notice.hide()
        self.menuBar().setVisible(not presenting)
        self._follow()
        self.page_widget.schedule()
        # Lay out now, so that the step's first picture is asked for at its final size.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self.page_widget.focus_picture()

    def _first_picture(self) -> None:
        if self.page_widget.page.settled:
            self.page_widget.drawn.disconnect(self._first_picture)
            QTimer.singleShot(20, self, self._finish_starting)

    def _finish_starting(self) -> None:
        load_icons(self, self.page_widget.theme)
        self._follow()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.page_widget.schedule()
            self.page_widget.focus_picture()

    def hideEvent(self, event: QHideEvent) -> None:
        self.playback.pause()
        if not event.spontaneous():
            self.page_widget.suspend()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._follow()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.documents.may_close())
        if event.isAccepted() and self.isHidden():
            self.page_widget.suspend()


def _stacked(parent: QWidget, *children: QWidget) -> QVBoxLayout:
    column = QVBoxLayout(parent)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    for child in children:
        column.addWidget(child)
    return column
