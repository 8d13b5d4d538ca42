"""The narrow column that holds the controls of the view on screen.

A *view* is one tab of the app. The *scene* holds the data and settings that the controls show, and
the *theme* holds the colours and sizes. A *section* is a group of controls that can be folded away
under its heading. A *note* is a few words in small type.
"""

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

COLUMN_WIDTH = 300
MARGIN = 10


class ControlColumn(QScrollArea):
    """The column of controls beside the picture. It scrolls only if they do not fit.

    A view's widgets are built when the view is first shown, and are kept for the next time.
    """

    def __init__(self, context: ControlContext) -> None:
        super().__init__(widgetResizable=True)
        self._context = context
        self._built: dict[str, list[ControlWidget]] = {}
        """The widgets of each view that has been shown, by the view's key."""
        self._folded_for_room: list[SectionWidget] = []
        """The sections that the column folded by itself, because they did not fit."""
        self._view_key = ""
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
        if key != self._view_key:
            for widget in self._built.get(self._view_key, ()):
                widget.hide()
            self._view_key = key
            if key not in self._built:
                self._built[key] = [self._add(control) for control in _notes_last(controls)]
        if self._shown:
            _, theme_before = self._shown
            if theme != theme_before:
                # A timer of 0 ms runs after this call, when the widgets have their new sizes.
                QTimer.singleShot(0, self, self._fold_if_crowded)
        self.setFixedWidth(theme.px(COLUMN_WIDTH))
        self.setViewportMargins(theme.px(MARGIN), theme.px(6), 0, theme.px(4))
        # The scroll bar has room of its own, so the controls keep their width when it appears.
        self._body.setFixedWidth(self.width() - theme.px(MARGIN) - theme.px(SCROLL_BAR_WIDTH))
        self._layout.setSpacing(theme.px(5))
        self._shown = scene, theme
        self._follow()

    def _add(self, control: Control) -> ControlWidget:
        """Build a control's widget, and put it last in the column, above the empty space."""
        widget = control.build(self._context)
        self._layout.insertWidget(self._layout.count() - 1, widget)
        if isinstance(widget, SectionWidget):
            widget.toggled.connect(partial(self._fold_others, widget))
        return widget

    def _fold_if_crowded(self) -> None:
        """Fold the sections if larger text makes them too tall, or reopen them if they fit."""
        # Reopen the sections first, since only then can their height be measured.
        for section in self._folded_for_room:
            section.open = True
        self._follow()
        self._folded_for_room = []
        # Make Qt lay out all widgets now, so that `sizeHint` gives the height that they need.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self._layout.sizeHint().height() > self.viewport().height():
            were_open = [section for section in self._sections if section.open]
            self._fold_others(opened=None)
            self._folded_for_room = were_open

    def _fold_others(self, opened: SectionWidget | None) -> None:
        """Fold every section except `opened`."""
        self._folded_for_room = []
        for section in self._sections:
            if section is not opened:
                section.open = False
        self._follow()

    @property
    def _sections(self) -> list[SectionWidget]:
        """The sections of the view on screen."""
        widgets = self._built[self._view_key]
        return [widget for widget in widgets if isinstance(widget, SectionWidget)]

    def _follow(self) -> None:
        """Bring the widgets up to date with the scene and the theme that were last given."""
        if self._shown:
            for widget in self._built[self._view_key]:
                widget.follow(*self._shown)


def _notes_last(controls: Sequence[Control]) -> list[Control]:
    """Return the controls with the notes of changing height moved to the end.

    Such a note has no fixed number of `lines`. At the end, it pushes no control down as it grows.
    """
    notes = [control for control in controls if isinstance(control, Note) and not control.lines]
    return [control for control in controls if control not in notes] + notes
