"""The keys that a clicker sends while the window presents, and the blank screen.

A clicker is a presenter's remote control. To the computer it is a keyboard with a few keys. To
*present* is to show a lesson in full screen.
"""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget

from knngui.ui.controls.base import finish_typing
from knngui.ui.lesson.player import Player
from knngui.ui.state.playback import Playback

Key = Qt.Key
Modifier = Qt.KeyboardModifier
CLICKER_INPUT = (
    ("Right, Down; Left, Up", "Next step; previous step"),
    ("B or full stop", "Blank the screen, or bring it back"),
)
"""The rows that Help's page of keys shows for presenting: the keys, and what they do."""
_FORWARD = (Key.Key_Right, Key.Key_Down)
_BACK = (Key.Key_Left, Key.Key_Up)
_BLANKING = (Key.Key_B, Key.Key_Period)
_LEAVING = (Key.Key_Escape, Key.Key_F5)
_MODIFIERS = (Key.Key_Shift, Key.Key_Control, Key.Key_Alt, Key.Key_Meta)


class Blank(QWidget):
    """A black cover over the whole window. An animation pauses while it is shown."""

    def __init__(self, window: QWidget, playback: Playback) -> None:
        super().__init__(window)
        self._playback = playback
        self._was_playing = False
        self.setAccessibleName("Blank screen")
        # A click on the cover is not passed on to the window beneath.
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def cover(self) -> None:
        """Blank the window, and pause the animation."""
        self._was_playing = self._playback.playing
        self._playback.pause()
        # The cover is as large as all the screens together, so it still fits if the window grows.
        self.resize(self.screen().virtualSize().expandedTo(self.window().size()))
        self.show()
        self.raise_()

    def uncover(self) -> None:
        """Show the window again, and resume the animation if it was playing."""
        self.hide()
        if self._was_playing:
            self._playback.toggle(self._playback.until)  # Play on to the same end as before.

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.uncover()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), Qt.GlobalColor.black)


class Clicker(QObject):
    """An event filter that takes the clicker's keys before a picture or a slider can.

    An event filter is an object to which Qt shows a widget's events before it delivers them.
    """

    def __init__(
        self, window: QWidget, player: Player, playback: Playback, outline: QWidget
    ) -> None:
        super().__init__(window)
        self._window = window
        self._player = player
        self._outline = outline
        self._blank = Blank(window, playback)
        window.installEventFilter(self)
        player.changed.connect(self._blank.hide)
        application = QApplication.instance()
        if isinstance(application, QApplication):
            application.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, before: QWidget | None, now: QWidget | None) -> None:
        """Move this filter to the widget that has the focus, since the keys go there first."""
        if before is not None and before is not self._window:  # The window keeps its filter.
            before.removeEventFilter(self)
        if now is not None and now.window() is self._window:
            now.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Act on a clicker's key. Return True to keep the event from the `watched` widget."""
        if not isinstance(event, QKeyEvent) or not self._wants(event):
            return False
        # Qt first asks whether the key is a shortcut, and then sends the key press. Take both.
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self._act(event)
        return True

    def _wants(self, event: QKeyEvent) -> bool:
        """Tell whether a key is meant for the presentation, and not for the focused widget."""
        key = event.key()
        focus = QApplication.focusWidget()
        if not self._player.presenting:
            return False
        if self._blank.isVisible():
            # Any key brings the picture back, but Esc and F5 must still stop the presentation.
            return key not in _LEAVING
        # Modifiers are held keys, such as Ctrl. Qt also counts "on the number pad" as one, and
        # `& ~` removes that from the set.
        modifiers = event.modifiers() & ~Modifier.KeypadModifier
        if key in _BLANKING:
            typing = isinstance(focus, QLineEdit | QAbstractSpinBox | QPlainTextEdit)
            modifiers_besides_shift = modifiers & ~Modifier.ShiftModifier
            return not typing and not modifiers_besides_shift
        # In a field with half-typed text, Left and Right must still move the cursor.
        editing = isinstance(focus, QLineEdit) and focus.isModified()
        moves_cursor = editing and key in (Key.Key_Left, Key.Key_Right)
        # The outline is the list of the lesson's steps. While it is open, it needs the arrows.
        if modifiers or self._outline.isVisible() or moves_cursor:
            return False
        return key in _FORWARD + _BACK

    def _act(self, event: QKeyEvent) -> None:
        """Do what a key asks: blank or unblank the screen, or go forward or back."""
        key = event.key()
        if key in _MODIFIERS:
            return
        if key in _BLANKING and event.isAutoRepeat():
            return  # A key that is held down would make the screen flash.
        if self._blank.isVisible():
            self._blank.uncover()
        elif key in _BLANKING:
            self._blank.cover()
        else:
            finish_typing()  # A half-typed value takes effect before the lesson moves.
            if key in _FORWARD:
                self._player.forward()
            else:
                self._player.back()
