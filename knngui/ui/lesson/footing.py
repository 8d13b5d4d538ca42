"""What stands under a step's picture: its caption, and the few controls that it keeps."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from knngui.scene.scene import Scene
from knngui.ui.controls import Button
from knngui.ui.controls.base import Control, ControlContext, ControlWidget
from knngui.ui.controls.groups import Row, Section
from knngui.ui.controls.strip import Strip
from knngui.ui.lesson.player import Player
from knngui.ui.lesson.words import StepCaption, caption_height, filled_in
from knngui.ui.panels.views import view_for
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import unbroken

CONTROL_WIDTH, LEAST_CONTROL_WIDTH = 400, 230


class CaptionStrip(Strip):
    """It gives way to the view's own caption when the user wanders to another view."""

    def __init__(self, player: Player) -> None:
        super().__init__("Step text")
        self._player = player

    def follow(self, theme: Theme, figures: Mapping[str, str], width: int) -> None:
        """Show the step's words, with the figures and at the width of the page on screen."""
        stage = self._player.stage
        self.setVisible(stage is not None and bool(stage.words or stage.step.formula))
        if stage is not None:
            self.setFixedHeight(caption_height(stage.step, theme, width))
            spoken = unbroken(filled_in(stage.words, figures, stage.step.plain))
            self.display([StepCaption(stage, figures)], theme, spoken)


class StepControls(QWidget):
    """Controls side by side, so that the picture can have the window's whole width."""

    built_button = Signal(QWidget)
    """A control was made that only acts, and so shows no value that the class needs."""

    def __init__(self, context: ControlContext) -> None:
        super().__init__()
        self._context = context
        self._built: dict[tuple[str, str], ControlWidget] = {}
        self._shown: tuple[list[ControlWidget], int] = [], 0
        self._grid = QGridLayout(self)

    def display(self, scene: Scene, theme: Theme, names: Collection[str], room: int) -> None:
        """Show the named controls of the scene's view, in as many rows as `room` pixels need."""
        view = view_for(scene.view)
        widgets = [self._widget(view.key, each) for each in _named(view.controls, names, scene)]
        columns = max(1, room // theme.px(LEAST_CONTROL_WIDTH))
        if (widgets, columns) != self._shown:
            for widget in self._shown[0]:
                self._grid.removeWidget(widget)
                widget.setVisible(widget in widgets)
            for index, widget in enumerate(widgets):
                self._grid.addWidget(widget, *divmod(index, columns))
            self._shown = widgets, columns
        for widget in widgets:
            widget.follow(scene, theme)
            widget.setMinimumWidth(theme.px(LEAST_CONTROL_WIDTH - 30))
            widget.setMaximumWidth(theme.px(CONTROL_WIDTH))
        self._grid.setContentsMargins(theme.px(16), theme.px(4), theme.px(12), theme.px(4))
        self._grid.setHorizontalSpacing(theme.px(20))
        self.setVisible(bool(widgets))

    def _widget(self, key: str, control: Control) -> ControlWidget:
        if (key, control.name) not in self._built:
            if isinstance(control, Section):  # A step shows it open, and without its heading.
                control = Row(control.name, control.parts, stacked=True, enabled=control.enabled)
            self._built[key, control.name] = control.build(self._context)
            if isinstance(control, Button):
                self.built_button.emit(self._built[key, control.name])
        return self._built[key, control.name]


def _named(controls: Sequence[Control], names: Collection[str], scene: Scene) -> Iterator[Control]:
    for control in controls:
        if control.visible(scene):
            yield from [control] if control.name in names else _named(control.parts, names, scene)
