"""Reads a window as a screen reader does: through `QAccessible`, and by its announcements."""

from types import SimpleNamespace

from PySide6.QtGui import QAccessible

from knngui.ui.shell import narrator

AN_HOUR = 3_600_000


def accessible(widget):
    return QAccessible.queryAccessibleInterface(widget)


def name_heard(widget):
    return accessible(widget).text(QAccessible.Text.Name)


def description(widget):
    return accessible(widget).text(QAccessible.Text.Description)


def value(slider):
    """A slider's value, as text and as the number in its value interface."""
    interface = accessible(slider)
    return interface.text(QAccessible.Text.Value), interface.valueInterface().currentValue()


def exposed(widget):
    """The name, the value and the description of all that is visible in a widget, as one text."""
    kinds = QAccessible.Text.Name, QAccessible.Text.Value, QAccessible.Text.Description
    texts, waiting = [], [accessible(widget)]
    while waiting:
        interface = waiting.pop()
        if interface is not None and not interface.state().invisible:
            texts += [interface.text(kind) for kind in kinds]
            waiting += [interface.child(index) for index in range(interface.childCount())]
    return "\n".join(filter(None, texts))


class Listener:
    """Collects a window's announcements. The window rests only when `hear` is called."""

    def __init__(self, user, monkeypatch):
        self.user = user
        self.announcements = []
        self.timer = user.window.narrator.timer
        self.timer.setInterval(AN_HOUR)
        # PySide offers no way to watch Qt's accessibility events, so they are caught on the way in.
        monkeypatch.setattr(narrator, "QAccessible", SimpleNamespace(updateAccessibility=self._add))
        self.hear()

    def _add(self, event):
        assert event.type() == QAccessible.Event.Announcement
        if event.object() is self.user.window:
            self.announcements.append(event.message())

    def hear(self):
        """Let the window come to rest, and return what it announced since the last call."""
        self.user.settle()
        if self.timer.isActive():
            self.timer.stop()
            self.timer.timeout.emit()
        heard, self.announcements = " ".join(self.announcements), []
        return heard
