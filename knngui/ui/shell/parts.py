"""The parts that lie round the page in a window, and which of them are on show.

- A *panel* is a topic, such as the playground, and a *view* is one of its tabs.
- The *page* is the picture of a view, with its *figures*: numbers with names, such as the error.
- The *store* holds the *scene*, which is all the data and settings.
- The *player* moves through the *steps* of a lesson. Its `controls` are the names of the controls
  that the step shows, or None to show them all. Its `all_controls` is True if the user has switched
  on the button "All controls", to get more than the step's own.
- To *present* is to fill the screen for a lecture.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QPushButton, QWidget

from knngui.scene.panels import PANELS
from knngui.ui.canvas.live_page import LivePage
from knngui.ui.controls.base import ControlContext, described
from knngui.ui.controls.column import COLUMN_WIDTH, ControlColumn
from knngui.ui.controls.keys import key_name
from knngui.ui.lesson.answer_bar import AnswerBar
from knngui.ui.lesson.footing import CaptionStrip, StepControls
from knngui.ui.lesson.heading import StepHeading
from knngui.ui.lesson.player import Player
from knngui.ui.lesson.practice import Practice
from knngui.ui.panels.view import PLAYBACK
from knngui.ui.panels.views import panel_of, view_for, views_of
from knngui.ui.shell.fading import Fading
from knngui.ui.shell.offer import Offer
from knngui.ui.shell.playback_bar import PlaybackBar
from knngui.ui.shell.tabs import Tabs
from knngui.ui.state.playback import Playback
from knngui.ui.theme import Theme

if TYPE_CHECKING:
    from knngui.ui.lesson.editor import Editor

# These widths are in pixels, before `theme.px` enlarges them to suit the window.
EDITOR_WIDTH = 370
PLAYBACK_WIDTH = 500
ROOM_FOR_BOTH = 1200
"""In a narrower window, the editor takes the place of the controls and not of the picture."""
_ACROSS = QBoxLayout.Direction.LeftToRight
_DOWN = QBoxLayout.Direction.TopToBottom


class WindowParts:
    """The tabs, a lesson's words, the page and the controls, laid out in the widget `centre`."""

    def __init__(
        self,
        centre: QWidget,
        page_widget: LivePage,
        context: ControlContext,
        player: Player,
        practice: Practice,
        playback: Playback,
        show_view: Callable[[str], None],
        show_outline: Callable[[], None],
    ) -> None:
        self._window = centre.window()
        self._page_widget = page_widget
        self._store = context.store
        self._player = player
        actions = context.actions
        self.editor: Editor | None = None
        self._panel_tabs = Tabs(role="tab", choose=show_view)
        self._view_tabs = Tabs(role="view", choose=show_view)
        self._practice = practice
        self._exercise_tabs = Tabs(role="view", choose=practice.start)
        self._exercise_tabs.hide()
        self.answer_bar = AnswerBar(player, practice)
        self._heading = StepHeading(player, show_outline)
        self._caption = CaptionStrip(player)
        self._step_controls = StepControls(context)
        self._playback_bar = PlaybackBar(playback, context)
        self._column = ControlColumn(context)
        self._fading = Fading(self._window)
        """Hides buttons during a presentation, while the mouse rests."""
        self._fading.add(self._heading.buttons)
        self._fading.add(self._playback_bar)
        self._step_controls.built_button.connect(self._fading.add)
        self._all_columns = Offer(actions["all_columns"], "Use all in Real data")
        self._add_buttons(actions)
        self._arrange(centre)

    def _add_buttons(self, actions: Mapping[str, QAction]) -> None:
        """Put the buttons for the most used actions at the right of the panels' tabs."""
        for id, icon in (("undo", "undo"), ("redo", "redo"), ("fit", "fit-to-screen-outline")):
            self._panel_tabs.add_button(actions[id], icon)
        self._panel_tabs.add_button(actions["present"], icon="presentation", text="Present")
        practise = actions["practise"]
        self._practise_button = self._panel_tabs.add_button(practise, icon="", text="Practise")
        start = actions["next_step"]
        self._lesson = self._lesson_button(start, "Take the lesson", "A guided tour")
        self._own_lesson = self._lesson_button(start, "Your lesson", "The steps in this scene")

    def _arrange(self, centre: QWidget) -> None:
        """Put the parts in their places. The page takes all the room that the others leave.

        In each row or column, the part with a stretch factor of 1 gets the spare room.
        """
        left = QWidget()
        foot = QWidget()
        body = QWidget()
        self._foot = _side_by_side(foot, self._step_controls, self._playback_bar)
        self._foot.setStretchFactor(self._playback_bar, 1)
        column = _stacked(
            left,
            self._view_tabs,
            self._all_columns,
            self._page_widget,
            self._caption,
            self.answer_bar,
            foot,
        )
        column.setStretchFactor(self._page_widget, 1)
        self._body = _side_by_side(body, left, self._column)
        self._body.setStretchFactor(left, 1)
        whole = _stacked(centre, self._panel_tabs, self._exercise_tabs, self._heading, body)
        whole.setStretchFactor(body, 1)

    def _lesson_button(self, start: QAction, text: str, what: str) -> QPushButton:
        """Add a highlighted button that starts a lesson. `what` begins its tooltip."""
        button = self._panel_tabs.add_button(start, icon="", text=text)
        button.setProperty("role", "main")
        return described(button, text, f"{what}. {key_name('PgDown')} goes to the next step.")

    def add_editor(self, editor: "Editor") -> "Editor":
        """Put the lesson editor at the right of the window, and return it."""
        self.editor = editor
        self._body.addWidget(editor)
        return editor

    def display(self, theme: Theme, unused_columns: str) -> None:
        """Bring every part up to date with the scene and the lesson.

        A step that names its controls shows no others, and no tabs. `unused_columns` is a sentence
        about a table's columns that are not in use, or "".
        """
        scene = self._store.scene
        player = self._player
        step_controls = player.controls
        key = view_for(scene.view).key
        panel = panel_of(key)
        users_scene = self._store.own  # During a lesson, `scene` is the step's and not the user's.
        has_own_lesson = bool(users_scene.lesson)
        shows_a_step = player.step is not None
        self._lesson.setVisible(not shows_a_step and not has_own_lesson)
        self._own_lesson.setVisible(not shows_a_step and has_own_lesson)
        self._practise_button.setVisible(not shows_a_step)
        presenting_a_step = player.presenting and shows_a_step
        # A presenter who asks for all controls keeps the buttons in sight, and gets the tabs too.
        self._fading.follow(player.presenting and not player.all_controls)
        wants_tabs = step_controls is None and (player.all_controls or not presenting_a_step)
        self._panel_tabs.display(PANELS, panel, theme, wants_tabs)
        titles = {view.key: view.title for view in views_of(panel)}
        # The pictures that only lessons use belong to none of `PANELS`, and have no tabs.
        wants_view_tabs = step_controls is None and panel in PANELS
        self._view_tabs.display(titles, key, theme, wants_view_tabs)
        wants_playback = step_controls is None or PLAYBACK in step_controls
        self._playback_bar.display(scene, theme, wants_playback)
        self._show_controls(theme)
        self._all_columns.display(unused_columns, theme)
        self._heading.display(theme)
        self._show_kinds(theme)
        self.answer_bar.display(theme)
        # Lay out first, because the height of the step's words depends on the page's width.
        _lay_out(self._window)
        self.show_step()

    def show_step(self) -> None:
        """Put the page's figures into the step's words. If their room changes, lay out again."""
        live = self._page_widget
        caption = self._caption
        room_before = caption.isHidden(), caption.height()
        caption.follow(live.theme, live.page.figures, live.width())
        if (caption.isHidden(), caption.height()) != room_before:
            _lay_out(self._window)

    def _show_kinds(self, theme: Theme) -> None:
        """While the user practises, show a tab for each kind of exercise, with the score so far."""
        if not self._player.practising or self._player.presenting:
            self._exercise_tabs.hide()
            return
        from knngui.exercises import KINDS  # This is imported late, so that the app starts sooner.

        titles = {kind: kind.capitalize() for kind in KINDS}
        self._exercise_tabs.display(titles, self._practice.kind, theme, wanted=True)
        for kind in KINDS:
            right, answered = self._practice.progress.tally(kind)
            self._exercise_tabs.annotate(kind, f"{right}/{answered}" if answered else "")

    def _show_controls(self, theme: Theme) -> None:
        """Show all the controls in the column, or only a step's few under the picture."""
        scene = self._store.scene
        player = self._player
        room = self._window.width()
        crowded = False  # Whether the column of controls must give its room to the editor.
        if self.editor and not self.editor.isHidden():
            self.editor.setFixedWidth(theme.px(EDITOR_WIDTH))
            crowded = room < theme.px(ROOM_FOR_BOTH) and not player.all_controls
            room -= theme.px(EDITOR_WIDTH)
        # The playback bar stands beside the step's controls if both fit, and otherwise under them.
        both_fit = room >= theme.px(PLAYBACK_WIDTH + COLUMN_WIDTH)
        beside = both_fit and not self._playback_bar.isHidden()
        self._foot.setDirection(_ACROSS if beside else _DOWN)
        if beside:
            room -= theme.px(PLAYBACK_WIDTH)
        self._step_controls.display(scene, theme, player.controls or (), room)
        self._column.setVisible(player.controls is None and not crowded)
        if not self._column.isHidden():
            view = view_for(scene.view)
            self._column.display(view.key, view.controls, scene, theme)


def _lay_out(widget: QWidget) -> None:
    """Give everything in a widget its final size now, from the innermost layout outward.

    Layouts lie inside each other. Left to itself, Qt updates only one level of them each time that
    it handles its waiting events. The page would be drawn at each size on the way, and would jump
    after it had seemed to be finished.
    """
    layout = widget.layout()
    if layout is not None and widget.isVisible():
        direct = Qt.FindChildOption.FindDirectChildrenOnly
        for child in widget.findChildren(QWidget, options=direct):
            if not child.isWindow():
                _lay_out(child)
        layout.activate()


def _stacked(parent: QWidget, *children: QWidget) -> QBoxLayout:
    """Lay the children out from top to bottom in `parent`, with no room between them."""
    box = QBoxLayout(_DOWN, parent)
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(0)
    for child in children:
        box.addWidget(child)
    return box


def _side_by_side(parent: QWidget, *children: QWidget) -> QBoxLayout:
    """Lay the children out from left to right in `parent`, with no room between them."""
    box = _stacked(parent, *children)
    box.setDirection(_ACROSS)
    return box
