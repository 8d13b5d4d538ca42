"""The narrow column that holds the controls of the view on screen."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QApplication, QFrame, QScrollArea, QVBoxLayout, QWidget

from knngui.scene.scene import Scene
from knngui.ui.controls.base import Control, ControlContext, ControlWidget
from knngui.ui.controls.displays import Note
from knngui.ui.controls.groups import SectionWidget
from knngui.ui.theme import Theme
from knngui.ui.theme.style import SCROLL_BAR_WIDTH

COLUMN_WIDTH, MARGIN = 300, 10


class ControlColumn(QScrollArea):
    """Builds a view's widgets when it is first shown, and keeps them. It scrolls only at need."""

    def __init__(self, context: ControlContext) -> None:
        super().__init__(widgetResizable=True)
        self._context = context
        self._built: dict[str, list[ControlWidget]] = {}
        self._gave_way: list[SectionWidget] = []
        self._key = ""
        self._shown: tuple[Scene, Theme] | None = None
        self._body = QWidget()
        self._body.setProperty("role", "panel")
        self._layout = QVBoxLayout(self._body)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.addStretch()
        self.setWidget(self._body)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Controls")

    def display(self, key: str, controls: Sequence[Control], scene: Scene, theme: Theme) -> None:
        """Show the controls of the view with this key."""
        if key != self._key:
            before, self._key = self._key, key
            for widget in self._built.get(before, ()):
                widget.hide()
            if key not in self._built:
                self._built[key] = [self._add(control) for control in _notes_last(controls)]
        if self._shown and self._shown[1] != theme:
            QTimer.singleShot(0, self, self._fold_if_crowded)
        self.setFixedWidth(theme.px(COLUMN_WIDTH))
        self.setViewportMargins(theme.px(MARGIN), theme.px(6), 0, theme.px(4))
        # The scroll bar has room of its own, so the controls keep their width when it appears.
        self._body.setFixedWidth(self.width() - theme.px(MARGIN) - theme.px(SCROLL_BAR_WIDTH))
        self._layout.setSpacing(theme.px(5))
        self._shown = scene, theme
        self._follow()

    def _add(self, control: Control) -> ControlWidget:
        widget = control.build(self._context)
        self._layout.insertWidget(self._layout.count() - 1, widget)
        if isinstance(widget, SectionWidget):
            widget.toggled.connect(partial(self._fold_others, widget))
        return widget

    def _fold_if_crowded(self) -> None:
        """Sections give way to larger type, and come back if there is room again."""
        for section in self._gave_way:
            section.open = True
        self._follow()
        self._gave_way = []
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self._layout.sizeHint().height() > self.viewport().height():
            were_open = [section for section in self._sections if section.open]
            self._fold_others(None)
            self._gave_way = were_open

    def _fold_others(self, opened: SectionWidget | None) -> None:
        self._gave_way = []
        for section in self._sections:
            section.open &= section is opened
        self._follow()

    @property
    def _sections(self) -> list[SectionWidget]:
        return [each for each in self._built[self._key] if isinstance(each, SectionWidget)]

    def _follow(self) -> None:
        if self._shown:
            for widget in self._built[self._key]:
                widget.follow(*self._shown)


def _notes_last(controls: Sequence[Control]) -> list[Control]:
    """The controls in their order, and under them the notes whose height can change."""
    notes = [control for control in controls if isinstance(control, Note) and not control.lines]
    return [control for control in controls if control not in notes] + notes
