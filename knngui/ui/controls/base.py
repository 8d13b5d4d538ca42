"""What all controls share: a name, a tie to the scene, and a way to refuse an input.

The *scene* is one frozen value with all data and settings. The *store* keeps it, with the undo
history. A *view* is one tab of the app, which draws a *page* of plots from the scene.

A `Control` is a frozen description that a view lists. It builds a `ControlWidget`, which shows a
value of the scene and turns the user's input into edits. A *refusal* is the message that says why
an input was not accepted.
"""

import html
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, SignalInstance
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from knngui.scene.base import S, get, put
from knngui.scene.scene import Scene
from knngui.ui.plot.page import Page
from knngui.ui.state.store import Store
from knngui.ui.theme import Theme

W = TypeVar("W", bound=QWidget)
Condition = Callable[[Scene], bool]
_CLICKED_WIDGETS = (QAbstractButton, QComboBox)
_ADJUSTED_WIDGETS = (QAbstractSlider, QAbstractSpinBox)


class Binding(NamedTuple):
    """The two functions by which a control reads and writes its value in a scene.

    `write` may refuse a value with a `ValueError`.
    """

    read: Callable[[Scene], Any]
    write: Callable[[Scene, Any], Scene]


def binding(target: str | Binding) -> Binding:
    """Return the `Binding` for a dotted path such as "playground.rule.k".

    A target that is already a `Binding` is returned as it is.
    """
    if isinstance(target, Binding):
        return target
    return Binding(lambda scene: get(scene, target), lambda scene, value: put(scene, target, value))


def part_binding(path: str, read: Callable[[S], Any], write: Callable[[S, Any], S]) -> Binding:
    """Return a binding that reads and writes only the settings at `path`."""
    return Binding(
        lambda scene: read(get(scene, path)),
        lambda scene, value: put(scene, path, write(get(scene, path), value)),
    )


class ControlContext(NamedTuple):
    """What a control's widget needs of the window."""

    store: Store
    focus_picture: Callable[[], None]
    """Gives the keyboard's focus to the main plot."""
    actions: Mapping[str, QAction]
    """The commands of the menus, by their ids."""
    page: Callable[[], Page]
    """Returns the page that is on show."""
    drawn: SignalInstance
    """Sent when there is a new `page`."""
    flush: Callable[[], None]
    """Draws the page at once, if a redraw is waiting."""
    refuse: Callable[[str], None]
    """Shows a refusal in the line of messages at the top of the window; "" takes it away."""
    tell: Callable[[str], None]
    """Shows any other message in that line."""


@dataclass(frozen=True)
class Control:
    """The description of one control, from which its widget is built.

    `name` is unique in its view. Lessons choose controls by their names, and the shortcuts that
    change k and p look for the controls named "k" and "p". `tip` is the tooltip.
    """

    name: str
    _: KW_ONLY
    tip: str = ""
    visible: Condition = lambda scene: True
    enabled: Condition = lambda scene: True

    @property
    def title(self) -> str:
        """The control's name in the lesson editor, or "" if it cannot be picked by itself."""
        return getattr(self, "label", "")

    @property
    def parts(self) -> Sequence["Control"]:
        """The controls inside this one. Only a group, such as a `Row`, has any."""
        return ()

    def build(self, context: ControlContext) -> "ControlWidget":
        """Make a new widget for this control."""
        raise NotImplementedError


def walk(controls: Sequence[Control]) -> Iterator[Control]:
    """Yield each of the controls, followed by all the controls inside it."""
    for control in controls:
        yield control
        yield from walk(control.parts)


class ControlWidget(QWidget):
    """The widget of a control. It shows the scene's value and keeps no value of its own."""

    def __init__(self, control: Control, context: ControlContext) -> None:
        super().__init__()
        self.control = control
        self.context = context
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(3)
        self._refused_at: Scene | None = None
        """The scene at the time of the refusal on show, or None if there is no refusal."""

    def follow(self, scene: Scene, theme: Theme) -> bool:
        """Bring the widget up to date with the scene, and tell whether it is visible."""
        shown = self.control.visible(scene)
        if shown:
            self.setEnabled(self.control.enabled(scene))
            self.mirror(scene, theme)
        self.setVisible(shown)
        return shown

    def mirror(self, scene: Scene, theme: Theme) -> None:
        """Show the scene's value. A subclass that has a value to show overrides this."""

    def line(self, *widgets: QWidget) -> QHBoxLayout:
        """Put widgets side by side, under those that were added before. Return the new row."""
        row = QHBoxLayout()
        row.setSpacing(4)
        for widget in widgets:
            row.addWidget(widget)
        self.column.addLayout(row)
        return row

    def apply(self, change: Callable[[Scene], Scene], text: str, gesture: object = None) -> bool:
        """Edit the scene as an undo step called `text`, and tell whether that worked.

        If `change` raises a `ValueError`, the user sees its message. Edits with the same `gesture`,
        such as the moves of one drag, join into one undo step.
        """
        try:
            scene = change(self.context.store.scene)
        except ValueError as error:
            self.refuse(str(error))
            return False
        self.refuse("")
        self.context.store.edit(scene, text, gesture)
        return True

    def refuse(self, message: str) -> None:
        """Show why an input was refused, until the user changes the scene.

        An empty `message` takes this control's refusal away at once.
        """
        store = self.context.store
        if message:
            if self._refused_at is None:
                store.changed.connect(self._withdraw_refusal)
            self._refused_at = store.scene
            reason = message[:1].upper() + message[1:]
            self.context.refuse(f"{self.control.title}: {reason}" if self.control.title else reason)
        elif self._refused_at is not None:
            store.changed.disconnect(self._withdraw_refusal)
            self._refused_at = None
            self.context.refuse("")

    def _withdraw_refusal(self) -> None:
        """Take the refusal away, because the scene has changed since it was shown."""
        # In the middle of a gesture (an animation or a drag), the scene changes many times a
        # second. The refusal then stays, so that the user has time to read it.
        if not self.context.store.mid_gesture:
            self.refuse("")


def label(text: str, role: str = "", wrap: bool = True) -> QLabel:
    """Return a label whose text is never read as HTML. `role`, such as "note", picks its style."""
    widget = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    return widget


def described(widget: W, name: str, tip: str) -> W:
    """Give a widget its tooltip and the name that a screen reader says, and return the widget.

    The tip may hold a user's own words, so it is never read as HTML. A button, a list or a slider
    also gets the app's rules for the focus and the mouse wheel: see `_InputFilter`.
    """
    widget.setAccessibleName(name)
    # With no description, a screen reader would say the tooltip with its HTML tags.
    widget.setAccessibleDescription(tip or name)
    if isinstance(widget, QComboBox):  # On Linux, Qt names such a list after its present choice.
        widget.setAccessibleDescription(f"{name}. {tip}")
    widget.setToolTip(f"<p>{html.escape(tip or name, quote=False)}</p>")
    needs_filter = isinstance(widget, _CLICKED_WIDGETS + _ADJUSTED_WIDGETS)
    # A widget may be described many times, but must get only one filter.
    if needs_filter and not widget.findChild(_InputFilter):
        # A button or a list takes the focus only by Tab. A click on it leaves the focus on the
        # picture, so that Space and the arrows still act there.
        clicked = isinstance(widget, _CLICKED_WIDGETS)
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus if clicked else Qt.FocusPolicy.StrongFocus)
        widget.installEventFilter(_InputFilter(widget))
    return widget


def name_label(widget: QLabel, name: str) -> None:
    """Give a label a name, such as "Notice", which a screen reader says after the label's text.

    `setAccessibleName` would not do, because that name would be said in place of the text.
    """
    widget.setObjectName(name)
    widget.setAccessibleDescription(name)


def finish_typing() -> None:
    """Let a field take what has been typed in it, as it does when the focus leaves."""
    field = QApplication.focusWidget()
    if isinstance(field, QLineEdit) and field.isModified():
        field.clearFocus()
        field.setFocus()


class _InputFilter(QObject):
    """An event filter, which sees each event of a control's widget before that widget does."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Deal with the wheel, a click and Space. Return True to keep the event from the widget."""
        kind = event.type()
        if kind == QEvent.Type.Wheel and watched is not QApplication.focusWidget():
            # Without the focus, a control must not change. The wheel scrolls what lies behind it.
            event.ignore()
            return True
        if kind == QEvent.Type.MouseButtonPress:
            finish_typing()  # A click on a button takes no focus, so a field would not notice it.
        is_space = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space
        is_shortcut_check = kind == QEvent.Type.ShortcutOverride
        if is_space and is_shortcut_check and isinstance(watched, _CLICKED_WIDGETS):
            # Qt asks the focused widget before it runs a shortcut. Accepting makes Space press the
            # button, and not play the animation.
            event.accept()
        return False
