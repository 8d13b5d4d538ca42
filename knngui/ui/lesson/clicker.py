"""The keys that a clicker sends while the window presents, and the blank screen."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget

from knngui.ui.controls.base import finish_typing
from knngui.ui.lesson.player import Player
from knngui.ui.state.playback import Playback

Key, Modifier = Qt.Key, Qt.KeyboardModifier
CLICKER_INPUT = (
    ("Right, Down; Left, Up", "Next step; previous step"),
    ("B or full stop", "Blank the screen, or bring it back"),
)
_FORWARD, _BACK = (Key.Key_Right, Key.Key_Down), (Key.Key_Left, Key.Key_Up)
_BLANKING, _LEAVING = (Key.Key_B, Key.Key_Period), (Key.Key_Escape, Key.Key_F5)
_MODIFIERS = (Key.Key_Shift, Key.Key_Control, Key.Key_Alt, Key.Key_Meta)


class Blank(QWidget):
    """Black over the whole window. An animation waits beneath it."""

    def __init__(self, window: QWidget, playback: Playback) -> None:
        super().__init__(window)
        self._playback, self._was_playing = playback, False
        self.setAccessibleName("Blank screen")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def cover(self) -> None:
        self._was_playing = self._playback.playing
        self._playback.pause()
        self.resize(self.screen().virtualSize().expandedTo(self.window().size()))
        self.show()
        self.raise_()

    def uncover(self) -> None:
        self.hide()
        if self._was_playing:
            self._playback.toggle(self._playback.until)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.uncover()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), Qt.GlobalColor.black)


class Clicker(QObject):
    """Watches whatever has the focus, and takes its keys before a picture or a slider can."""

    def __init__(
        self, window: QWidget, player: Player, playback: Playback, outline: QWidget
    ) -> None:
        super().__init__(window)
        self._window, self._player, self._outline = window, player, outline
        self._blank = Blank(window, playback)
        window.installEventFilter(self)
        player.changed.connect(self._blank.hide)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, before: QWidget | None, now: QWidget | None) -> None:
        if before is not None and before is not self._window:
            before.removeEventFilter(self)
        if now is not None and now.window() is self._window:
            now.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not self._wants(event):
            return False
        event.accept()  # Asked first whether it is a shortcut, and then given the key itself.
        if event.type() == QEvent.Type.KeyPress:
            self._act(event)
        return True

    def _wants(self, event: QKeyEvent) -> bool:
        key, focus = event.key(), QApplication.focusWidget()
        if not self._player.presenting:
            return False
        if self._blank.isVisible():
            return key not in _LEAVING
        held = event.modifiers() & ~Modifier.KeypadModifier
        if key in _BLANKING:
            typing = isinstance(focus, QLineEdit | QAbstractSpinBox | QPlainTextEdit)
            return not typing and not held & ~Modifier.ShiftModifier
        # Half-typed text keeps Left and Right for its cursor.
        editing = isinstance(focus, QLineEdit) and focus.isModified()
        if held or self._outline.isVisible() or (editing and key in (Key.Key_Left, Key.Key_Right)):
            return False
        return key in _FORWARD + _BACK

    def _act(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in _MODIFIERS or (key in _BLANKING and event.isAutoRepeat()):
            return
        if self._blank.isVisible():
            self._blank.uncover()
        elif key in _BLANKING:
            self._blank.cover()
        else:
            finish_typing()
            (self._player.forward if key in _FORWARD else self._player.back)()
