"""The editor at the side of the window, in which users put together their own lesson.

A *scene* is one frozen value with all data and settings, and a lesson's *step* is a scene with
words. The lesson is part of the user's own scene, `store.own`. The `Player` can show a step in
place of that scene, and the store is then *visiting*. The *chosen* steps are those that are
selected in the editor's list.
"""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QHideEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from knngui.scene.base import put
from knngui.scene.lesson import copies, moved, number_of, spliced, without
from knngui.scene.markup import with_markup
from knngui.scene.scene import Scene, Step
from knngui.ui.canvas.live_page import LivePage
from knngui.ui.controls.base import described, label, name_label
from knngui.ui.lesson.chooser import StepChooser
from knngui.ui.lesson.covering import with_answer, with_question
from knngui.ui.lesson.form import CAPTIONS, WORDS, StepForm
from knngui.ui.lesson.heading import whereabouts
from knngui.ui.lesson.new_steps import playing, retaken, step_showing, text_step
from knngui.ui.lesson.player import Player, built_in_lesson
from knngui.ui.lesson.stage import as_written
from knngui.ui.lesson.step_list import StepList
from knngui.ui.panels.views import view_for
from knngui.ui.state.store import Store

_HOW_TO_BEGIN = "Add steps with the buttons above. They are saved with the scene."
_HOW_TO_ARRANGE = "New steps follow the chosen one. Drag to move."
_SHORT = {"Move up": "Up", "Move down": "Down", "Present your lesson": "Present"}
"""The short texts of the buttons that have no room for their whole names."""


class Editor(QWidget):
    """The lesson editor: buttons that add steps, the list of steps, and the form for one step.

    Every change is an edit of the user's own scene, and so can be undone.
    """

    toggled = Signal()
    """Sent when the editor is shown or hidden."""

    def __init__(self, window: QWidget, store: Store, player: Player, page: LivePage) -> None:
        super().__init__(window)
        self._store = store
        self._player = player
        self._page = page
        self._typing: tuple[int, str] | None = None
        """The row and the field that were edited last.

        The store makes one undo step of all the edits that come with this very same tuple.
        """
        self._enabled_when: dict[QPushButton, Callable[[], bool]] = {}
        """Each button, with the function that tells whether it is enabled."""
        self.setAccessibleName("Lesson editor")
        self._chooser: StepChooser | None = None
        tip = "Choose a step to see it and to edit it. Shift and Ctrl choose several"
        self._list = described(StepList(), "Steps", tip)
        self._list.itemSelectionChanged.connect(self._show_chosen)
        self._list.clicked.connect(self._show_chosen)
        self._list.delete_wanted.connect(self._delete)
        self._list.move_wanted.connect(self._move)
        self._advice = label("", "note")
        self._status = label("", "note")
        name_label(self._status, "What the window shows")
        tip = "Go to the tabs and the controls. Then press Add this view"
        self._to_views = self._button("Set up a live view of your own", tip, player.leave)
        self._form = StepForm()
        self._form.edited.connect(self._edited)
        self._form.refused.connect(player.told)
        self._lay_out()
        player.changed.connect(self._hide_if_presenting)
        self._store.changed.connect(self._follow)
        page.drawn.connect(self._follow)
        self.hide()

    def _button(
        self,
        name: str,
        tip: str,
        action: Callable[[], object],
        enabled: Callable[[], bool] = lambda: True,
    ) -> QPushButton:
        """Return a button that calls `action`, and is usable while `enabled` gives True."""
        button = described(QPushButton(_SHORT.get(name, name)), name.removesuffix("…"), tip)
        button.clicked.connect(lambda: action())  # The lambda drops the argument that Qt sends.
        self._enabled_when[button] = enabled
        return button

    def _lay_out(self) -> None:
        """Make the buttons, and put all the parts in a column from top to bottom."""

        def has_steps() -> bool:
            return self._list.count() > 0

        def has_one_chosen() -> bool:
            return self._chosen_step is not None

        def can_move_up() -> bool:
            return bool(self._chosen_rows) and self._chosen_rows[0] > 0

        def can_move_down() -> bool:
            return bool(self._chosen_rows) and self._chosen_rows[-1] + 1 < self._list.count()

        button = self._button
        column = QVBoxLayout(self)

        def add_row(*widgets: QWidget) -> QHBoxLayout:
            row = QHBoxLayout()
            for widget in widgets:
                row.addWidget(widget)
            column.addLayout(row)
            return row

        column.setSpacing(4)
        top_row = add_row(
            label("Your lesson", "name"),
            button("Present your lesson", "From its first step", self._present, has_steps),
            button("Close", "The lesson is saved with the scene", self.close),
        )
        top_row.setStretch(0, 1)  # The label, at index 0, takes all the spare width.
        add_row(
            button("Add slides from a PDF…", "Each page becomes a step", self._add_slides),
            button("Add built-in steps…", "Choose live steps from pictures", self._add_built_in),
        )
        add_row(
            button("Add a text step", "A heading, a list and formulas", self._add_text),
            button("Add this view", "Add what the window shows as a step", self.add),
        )
        column.addWidget(self._to_views)
        column.addWidget(self._status)
        column.addWidget(self._advice)
        column.addWidget(self._list, stretch=2)
        add_row(
            button("Move up", "Show it earlier", self._move_up, can_move_up),
            button("Move down", "Show it later", self._move_down, can_move_down),
            button("Retake", "Give it what the window shows", self._retake, has_one_chosen),
            button(
                "Delete", "Remove the chosen steps", self._delete, lambda: bool(self._chosen_rows)
            ),
            button("Undo", "Take back the last change to your scene or lesson", self._undo),
        )
        scrolled = QScrollArea(widgetResizable=True)
        scrolled.setFrameShape(QScrollArea.Shape.NoFrame)
        scrolled.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scrolled.setWidget(self._form)
        column.addWidget(scrolled, stretch=3)

    @property
    def _chosen_rows(self) -> list[int]:
        """The indices of the chosen steps."""
        return [row for row in self._list.rows if row < len(self._store.own.lesson)]

    @property
    def _chosen_step(self) -> Step | None:
        """The chosen step, if exactly one is chosen."""
        rows = self._chosen_rows
        return self._store.own.lesson[rows[0]] if len(rows) == 1 else None

    @property
    def _row_on_screen(self) -> int | None:
        """The index of the step on screen, if it is a step of this lesson."""
        player = self._player
        return player.index if player.in_own_lesson else None

    def event(self, event: QEvent) -> bool:
        """Handle Undo, Esc and Space here, so that the window's shortcuts do not take them.

        Before a key press, Qt sends an event that asks whether the widget wants the key. Accepting
        that event switches the shortcut off, and the key press then follows.
        """
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return super().event(event)
        is_undo = event.matches(QKeySequence.StandardKey.Undo)
        is_escape = event.key() == Qt.Key.Key_Escape
        if not (is_undo or is_escape or event.key() == Qt.Key.Key_Space):
            return super().event(event)
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            if is_undo:
                self._undo()
            elif is_escape:
                self.close()
        return True

    def showEvent(self, event: QShowEvent) -> None:
        self.toggled.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        """Report that the editor was closed, and give the keyboard's focus to the picture."""
        if self.isHidden():  # Qt also sends this event when the whole window is minimised.
            self.toggled.emit()
            self._page.focus_picture()

    def _hide_if_presenting(self) -> None:
        if self._player.presenting:
            self.hide()

    def bring_up(self) -> None:
        """Open the editor with the focus on its list. This stops a presentation."""
        if self._player.presenting:
            self._player.stop_presenting()
        self.show()
        self._follow()
        self._list.setFocus()

    def _present(self) -> None:
        """Present the user's lesson from its first step."""
        self._player.start(built_in=False)
        self._player.present()

    def add(self) -> None:
        """Add the present view after the chosen step, and ask for its title."""
        self.bring_up()
        self._store.end_gestures()  # End any drag or animation.
        row = self._next_row
        scene = self._store.scene.but(lesson=())  # A step's scene may not hold a lesson itself.
        step = step_showing(scene, source=self._player.step)
        try:
            self._player.insert(row, step)
        except ValueError as refusal:  # For example, the lesson is full.
            self._player.told.emit(str(refusal))
            return
        self._follow([row])
        self._form.focus_title()

    @property
    def _next_row(self) -> int:
        """The index at which a new step goes: after the chosen steps, or else at the end."""
        return self._chosen_rows[-1] + 1 if self._chosen_rows else len(self._store.own.lesson)

    def _add_slides(self) -> None:
        """Run the menu's action that adds slides, so that they follow the chosen steps."""
        if self._chosen_rows:  # The action adds slides after the step on screen.
            self._player.start(built_in=False, index=self._chosen_rows[-1])
        for action in self.window().findChildren(QAction, "add_slides"):
            action.trigger()

    def _add_text(self) -> None:
        """Add a text step with sample words, and ask for its title."""
        if self._insert("Add a text step", [text_step()]):
            self._form.focus_title()

    def _add_built_in(self) -> None:
        """Let the user choose built-in steps from their pictures, and add copies of those."""
        # The dialog is kept with its pictures, and is made again only for another theme.
        if self._chooser is None or self._chooser.theme != self._page.theme:
            if self._chooser is not None:
                self._chooser.deleteLater()
            self._chooser = StepChooser(self.window(), built_in_lesson(), self._page.theme)
        lesson = self._store.own.lesson
        row = self._next_row
        where = f"after your step “{lesson[row - 1].title}”" if row else "into your lesson"
        if chosen := self._chooser.choose(where):
            # Chapter titles are copied only into an empty lesson. Otherwise the user's later
            # steps would become part of the last copied chapter.
            steps = copies(built_in_lesson(), chosen, with_chapters=not lesson)
            self._insert("Add built-in steps", steps)
            self._list.setFocus()

    def _insert(self, text: str, steps: Sequence[Step]) -> bool:
        """Put steps after the chosen ones, and show the last. Tell whether there was room.

        `text` names the undo step.
        """
        row = self._next_row
        try:
            own = spliced(self._store.own, row, row, *steps)
        except ValueError as refusal:
            self._player.told.emit(str(refusal))
            return False
        self._rearrange(text, own, [row + len(steps) - 1])
        self._show_chosen()
        return True

    def _move(self, before_row: int) -> None:
        """Put the chosen steps in front of the step at index `before_row`."""
        rows = self._chosen_rows
        chosen_above = [row for row in rows if row < before_row]
        # The chosen steps above the target leave their places, so the target moves up.
        first = before_row - len(chosen_above)
        new_rows = list(range(first, first + len(rows)))
        if new_rows != rows:
            own = moved(self._store.own, rows, before_row)
            self._rearrange(_undo_name("Move", rows), own, new_rows)

    def _move_up(self) -> None:
        """Move the chosen steps in front of the step that stands above the first of them."""
        self._move(self._chosen_rows[0] - 1)

    def _move_down(self) -> None:
        """Move the chosen steps behind the step that stands below the last of them."""
        row_after_chosen = self._chosen_rows[-1] + 1
        self._move(row_after_chosen + 1)

    def _retake(self) -> None:
        """Replace the chosen step's scene by what the window shows, and keep the step's words."""
        (row,) = self._chosen_rows
        own = self._store.own
        scene = self._store.scene.but(lesson=())
        if stage := self._player.stage:
            # Take back what playing the step did to the scene, such as rewinding its animation.
            scene = as_written(stage.step, scene)
        step = retaken(own.lesson[row], scene)
        self._rearrange("Retake a step", spliced(own, row, row + 1, step), [row])
        self._show_chosen()

    def _delete(self) -> None:
        """Delete the chosen steps, and choose the one after them. After the last, choose none."""
        rows = self._chosen_rows
        # A step on screen has its own undo history. Leave it, so that the window's Undo can bring
        # the deleted steps back.
        self._player.leave()
        following = rows[-1] + 1 - len(rows)
        self._rearrange(_undo_name("Delete", rows), without(self._store.own, rows), [following])

    def _undo(self) -> None:
        """Undo in the user's own scene. A step on screen has its own history, so leave it first."""
        self._player.leave()
        self._store.undo()

    def _rearrange(self, text: str, own: Scene, rows: Sequence[int]) -> None:
        """Make `own` the user's scene, as one undo step called `text`, and choose `rows`."""
        visiting = self._store.visiting
        self._player.leave()
        self._store.edit_own(own, text)
        self._follow(rows)
        if visiting:
            self._show_chosen()

    def _edited(self, field: str, value: object) -> None:
        """Store a value from the form in the chosen step. `field` names what was edited."""
        step = self._chosen_step
        if step is None:
            return
        (row,) = self._chosen_rows
        if self._typing != (row, field) or not isinstance(value, str):
            # A new tuple begins a new undo step. Only typing in one field goes on with the old one.
            self._typing = row, field
        if field in CAPTIONS:
            step = with_markup(step)  # A step from an old file now allows **bold** and the like.
        if field == WORDS:
            step = self._reworded(step, str(value))
        elif field == "question":
            step = with_question(step, str(value))
        elif field == "answer_figure":
            step = with_answer(step, str(value))
        elif field == "play" and value:
            step = playing(step)
        else:
            step = step.but(**{field: value})
        own = spliced(self._store.own, row, row + 1, step)
        self._store.edit_own(own, "Edit a step", gesture=self._typing)
        if field == WORDS:  # These words are part of the step's scene, so show the new scene.
            self._player.start(built_in=False, index=row)

    def _reworded(self, step: Step, words: str) -> Step:
        """Return a text step with other words.

        The user's changes to a step are looked up by its scene. New words make a new scene, so any
        change that is not yet kept is copied to the new step.
        """
        changes = self._player.changes
        new = step.but(scene=put(step.scene, "slides.text", words))
        changes.note(new, put(changes.scene_of(step), "slides.text", words), built_in=False)
        return new

    def _show_chosen(self) -> None:
        """Bring the first chosen step on screen, unless a chosen step is there already."""
        if self._chosen_rows and self._row_on_screen not in self._chosen_rows:
            self._player.start(built_in=False, index=self._chosen_rows[0])
        self._follow()

    def _follow(self, rows: Sequence[int] | None = None) -> None:
        """Bring the list, the form and the buttons up to date, and choose `rows` if given."""
        if not self.isVisible():
            return
        lesson = self._store.own.lesson
        on_screen = self._row_on_screen
        if rows is None:
            rows = self._list.rows
            if on_screen is not None and on_screen not in rows:
                rows = [on_screen]  # The step on screen is always among the chosen ones.
            elif rows and lesson and not self._chosen_rows:
                rows = [len(lesson) - 1]  # The chosen steps no longer exist, so choose the last.
        self._list.display([_listed(lesson, index) for index in range(len(lesson))], rows)
        self._advice.setText(_HOW_TO_ARRANGE if lesson else _HOW_TO_BEGIN)
        self._status.setText(whereabouts(self._player))
        # While a step is on screen, the bar above it shows the same sentence.
        self._status.setVisible(self._player.step is None)
        self._to_views.setVisible(self._player.step is not None)
        step = self._chosen_step
        # The form can use the page on screen only if that is of the step's view (its tab).
        shown = step is not None and view_for(step.scene.view) is view_for(self._store.scene.view)
        self._form.display(step, self._page.page if shown else None)
        for button, enabled in self._enabled_when.items():
            button.setEnabled(enabled())


def _listed(lesson: Sequence[Step], index: int) -> str:
    """Return a step's line in the list: its number, its title and any notes."""
    step = lesson[index]
    line = f"{number_of(lesson, index)}. {step.title}"
    if step.extra:  # The step is optional.
        line += "  (extra)"
    if step.chapter:
        line += f"  (begins “{step.chapter}”)"
    return line


def _undo_name(verb: str, rows: Sequence[int]) -> str:
    """Return the name of an undo step that acts on these rows."""
    return f"{verb} a step" if len(rows) == 1 else f"{verb} {len(rows)} steps"
