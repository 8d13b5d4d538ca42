"""The bar above a lesson step, with its title and the buttons that move through the lesson.

A *scene* holds all data and settings, and a *step* is a scene with words. The user's own scene
waits unchanged while a step is shown. So the bar also says which of the two a change would affect.
The `Player` knows which step is on screen, and how far it has got.
"""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from knngui.scene.lesson import number_of
from knngui.scene.slides import PAGE_VIEW
from knngui.ui.canvas.headline import INDENT
from knngui.ui.controls.base import described, label, name_label
from knngui.ui.controls.icons import set_icon
from knngui.ui.controls.keys import key_name
from knngui.ui.controls.strip import Strip
from knngui.ui.lesson.player import Player
from knngui.ui.lesson.words import TITLE_HEIGHT, Title, place_in
from knngui.ui.theme import Theme
from knngui.ui.theme.style import restyle

_PRACTICE = "Practice  ·  Beside each kind: how many you got right at the first try"


class StepHeading(QWidget):
    """The bar over a step, with its number, its title and the lesson's buttons.

    Its height never changes, so the picture keeps its size when the button Keep appears.
    """

    def __init__(self, player: Player, show_outline: Callable[[], None]) -> None:
        super().__init__()
        self._player = player
        self._place = label("", "note", wrap=False)
        self._status = label("", "note", wrap=False)
        name_label(self._place, "Step number")
        # This label takes the width that is left, so that a long text cannot widen the window.
        self._place.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        name_label(self._status, "Where changes go")
        self._title = Strip("Step title")
        above = QHBoxLayout()
        self._column = QVBoxLayout(self)
        above.addWidget(self._place, stretch=1)
        above.addWidget(self._status, alignment=Qt.AlignmentFlag.AlignRight)
        self.buttons = QWidget()
        self._row = QHBoxLayout(self.buttons)
        beside = QHBoxLayout()
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(4)
        beside.addWidget(self._title, stretch=1)
        beside.addWidget(self.buttons)
        self._column.addLayout(above)
        self._column.addLayout(beside)
        self._column.setSpacing(0)
        self._icons: dict[QPushButton, str] = {}
        """The name of each button's icon. `display` draws the icons in the theme's colours."""
        self._add_buttons(show_outline)

    def _add_buttons(self, show_outline: Callable[[], None]) -> None:
        """Make the buttons, from left to right."""
        player = self._player
        leave_key = key_name("Esc")
        back_key = key_name("PgUp")
        next_key = key_name("PgDown")
        add = self._add_button
        self._keep = add("Keep the changes", "Put them in your lesson", "", self._keep_change)
        self._keep.setText("Keep")
        add("Reset the step", "Bring the step back as it was (R)", "restore", player.reset)
        self._all_controls = add(
            "All controls", "Show every control", "tune", player.toggle_controls
        )
        self._all_controls.setCheckable(True)
        tip = "Jump to any step (O)"
        self._outline = add("Outline", tip, "format-list-numbered", show_outline)
        self._present = add("Present from here", "Present (F5)", "presentation", player.present)
        self._leave = add(
            "Leave the lesson", f"Back to your own scene ({leave_key})", "close", player.leave
        )
        self._back = add("Previous step", f"Back ({back_key})", "chevron-left", player.back)
        self._next = add("Next step", f"Reveal, play or go on ({next_key})", "", player.forward)

    def _add_button(
        self, name: str, tip: str, icon: str, action: Callable[[], None]
    ) -> QPushButton:
        """Add a button that calls `action`. `icon` is the name of its icon, or "" for none."""
        button = described(QPushButton(), name, tip)
        button.clicked.connect(lambda: action())  # The lambda drops the argument that Qt sends.
        self._row.addWidget(button)
        if icon:
            self._icons[button] = icon
        return button

    def _keep_change(self) -> None:
        """Make the change to the step on screen part of the user's lesson, or say why not."""
        try:
            change = self._player.change
            self._player.keep([change] if change else [])
        except ValueError as refusal:
            self._player.told.emit(str(refusal))

    def display(self, theme: Theme) -> None:
        """Bring the bar up to date with the step on screen, or hide it if there is none."""
        player = self._player
        step = player.step
        self.setVisible(step is not None)
        if step is None:
            return
        self._column.setContentsMargins(theme.px(INDENT), theme.px(3), theme.px(10), theme.px(2))
        # While the user is practising, the step is an exercise that has no place in a lesson.
        self._place.setText(
            _PRACTICE if player.practising else place_in(player.steps, player.index)
        )
        self._outline.setVisible(player.in_lesson)
        self._title.setFixedHeight(theme.px(TITLE_HEIGHT))
        has_own_heading = step.scene.view == PAGE_VIEW  # The step is a slide from a PDF or image.
        self._title.display([] if has_own_heading else [Title(step.title)], theme, step.title)
        self._status.setText(whereabouts(player))
        for widget in (self._status, self._present, self._leave):
            widget.setVisible(not player.presenting)
        self._keep.setVisible(not player.presenting and player.change is not None)
        for button, icon in self._icons.items():
            set_icon(button, icon, theme)
        self._all_controls.setChecked(player.all_controls)
        # Until a student answers, the picture is locked: it "holds still". The button Check under
        # it then has the role "main", which highlights a button, instead of Next.
        self._all_controls.setEnabled(not player.holds_still)
        restyle(self._next, "role", "" if player.holds_still else "main")
        self._next.setText(_next_press(player))
        # The buttons with words get the height that a button with an icon asks for (its size hint).
        for button in (self._keep, self._next):
            button.setMinimumSize(theme.px(74), self._back.sizeHint().height())


def _next_press(player: Player) -> str:
    """Return the text of the Next button: what the next press does, in a word or two."""
    # A waiting step has an animation to play, or else a test set to uncover.
    if player.waiting and player.step and player.step.play:
        return "Play"
    if player.asking or player.waiting:
        return "Reveal"
    if player.practising:
        return "Another"
    return "The end" if player.next_index is None else "Next"


def whereabouts(player: Player) -> str:
    """Return a sentence that says what the window shows, and so where a change would go."""
    if player.step is None:
        return "The window shows your own scene. Changing it changes no step."
    if player.practising:
        return "This is an exercise, not your own scene."
    number = number_of(player.steps, player.index)
    step = f"{'built-in' if player.built_in else 'your'} step {number}"
    if player.change:  # The user has changed the step, and has not yet kept that.
        return f"You have changed {step}. Keep that, or reset it."
    return f"This is {step}, not your own scene."
