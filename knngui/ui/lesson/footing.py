"""The widgets under the picture of a lesson step: its caption, and the few controls it offers.

A step's *stage* is how far it has got: it is `asking` its question, or it shows its caption. A
caption can quote *figures*: numbers that are computed by the *view*, which is one tab of the app.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from knngui.scene.scene import Scene
from knngui.ui.controls import Button
from knngui.ui.controls.base import Control, ControlContext, ControlWidget
from knngui.ui.controls.groups import Row, Section
from knngui.ui.controls.strip import Strip
from knngui.ui.lesson.player import Player
from knngui.ui.lesson.words import StepCaption, caption_height
from knngui.ui.panels.views import view_for
from knngui.ui.plot.marks.formula import spoken_formula
from knngui.ui.plot.marks.paragraphs import filled_in
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import unbroken

CONTROL_WIDTH = 400
LEAST_CONTROL_WIDTH = 230
"""A control's greatest width, and the room that one column needs, before `theme.px` scales them."""


class CaptionStrip(Strip):
    """The strip that shows a step's question or caption.

    It hides when the user goes to another view, which then shows its own caption.
    """

    def __init__(self, player: Player) -> None:
        super().__init__("Step text")
        self._player = player

    def follow(self, theme: Theme, figures: Mapping[str, str], width: int) -> None:
        """Show the step's words with the `figures` filled in, in a strip `width` pixels wide."""
        stage = self._player.stage
        self.setVisible(stage is not None and bool(stage.words or stage.step.formula))
        if stage is not None:
            self.setFixedHeight(caption_height(stage.step, theme, width))
            # The caption is painted, so a screen reader needs the same words as text. In a `plain`
            # step, signs such as ** are ordinary letters.
            spoken = filled_in(stage.words, figures, stage.step.plain)
            if stage.step.formula and not stage.asking:
                spoken += "\n" + spoken_formula(stage.step.formula)
            self.display([StepCaption(stage, figures)], theme, unbroken(spoken))


class StepControls(QWidget):
    """A step's controls, side by side under the picture, which keeps its whole width."""

    built_button = Signal(QWidget)
    """Gives each newly built button. Buttons show no value, so they may fade while presenting."""

    def __init__(self, context: ControlContext) -> None:
        super().__init__()
        self._context = context
        self._built: dict[tuple[str, str], ControlWidget] = {}
        """Every widget that was built so far, by its view's key and its control's name."""
        self._shown_widgets: list[ControlWidget] = []
        self._columns = 0
        self._grid = QGridLayout(self)

    def display(self, scene: Scene, theme: Theme, names: Collection[str], room: int) -> None:
        """Show the named controls of the scene's view, in as many rows as `room` pixels need."""
        view = view_for(scene.view)
        controls = _controls_named(view.controls, names, scene)
        widgets = [self._widget(view.key, control) for control in controls]
        columns = max(1, room // theme.px(LEAST_CONTROL_WIDTH))
        if widgets != self._shown_widgets or columns != self._columns:
            self._arrange(widgets, columns)
        for widget in widgets:
            widget.follow(scene, theme)
            # A control may be a little narrower than its column, which also holds the gap.
            widget.setMinimumWidth(theme.px(LEAST_CONTROL_WIDTH - 30))
            widget.setMaximumWidth(theme.px(CONTROL_WIDTH))
        self._grid.setContentsMargins(theme.px(16), theme.px(4), theme.px(12), theme.px(4))
        self._grid.setHorizontalSpacing(theme.px(20))
        self.setVisible(bool(widgets))

    def _arrange(self, widgets: list[ControlWidget], columns: int) -> None:
        """Fill the grid row by row with these widgets, in place of those that it had."""
        for widget in self._shown_widgets:
            self._grid.removeWidget(widget)
            widget.setVisible(widget in widgets)
        for index, widget in enumerate(widgets):
            row, column = divmod(index, columns)
            self._grid.addWidget(widget, row, column)
        self._shown_widgets = widgets
        self._columns = columns

    def _widget(self, key: str, control: Control) -> ControlWidget:
        """Return the widget for a control of the view `key`. It is built once, and then kept."""
        if (key, control.name) not in self._built:
            # A section is a group that folds away. A step shows its parts without the heading.
            if isinstance(control, Section):
                control = Row(control.name, control.parts, stacked=True, enabled=control.enabled)
            self._built[key, control.name] = control.build(self._context)
            if isinstance(control, Button):
                self.built_button.emit(self._built[key, control.name])
        return self._built[key, control.name]


def _controls_named(
    controls: Sequence[Control], names: Collection[str], scene: Scene
) -> Iterator[Control]:
    """Yield the visible controls that have one of these names, even from inside groups."""
    for control in controls:
        if not control.visible(scene):
            continue
        if control.name in names:
            yield control
        else:
            yield from _controls_named(control.parts, names, scene)
