"""The line at the top of the window, in which notices and refusals appear.

A *refusal* says why a control did not accept an input. A *notice* is any other short message, such
as "Copied the working as text."
"""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QSizePolicy

from knngui.ui.controls.base import described, name_label
from knngui.ui.controls.messages import message_box
from knngui.ui.theme import Theme
from knngui.ui.theme.style import restyle

HEIGHT = 20
MOST_KEPT = 5
"""The most notices that are kept. A further notice takes the place of the oldest."""


class NoticeLine(QFrame):
    """The line that shows messages which need no answer.

    The line keeps its room while it is empty, so a message covers nothing and moves nothing.

    It shows a control's refusal if there is one, and otherwise the newest notice. "Read all" opens
    whatever does not fit: the end of a long message, and the earlier notices.
    """

    told = Signal(str)
    """Sent with each new notice or refusal."""

    def __init__(self) -> None:
        super().__init__()
        self._notices: list[str] = []
        self._refusal = ""
        self._words = _OneLine()
        name_label(self._words, "Notice")
        self._words.resized.connect(self._offer_the_rest)
        self._row = QHBoxLayout(self)
        self._row.addWidget(self._words, stretch=1)
        self._read_all = self._add_button("Read all", "Show every message in full")
        self._read_all.clicked.connect(self._open_all)
        self._dismiss = self._add_button("Dismiss", "Clear this line")
        self._dismiss.clicked.connect(self.dismiss)
        self._show_newest()

    def display(self, theme: Theme) -> None:
        """Set the line's height and margins to suit the theme's size of text."""
        self.setFixedHeight(theme.px(HEIGHT))
        self._row.setContentsMargins(theme.px(16), 0, theme.px(6), 0)
        self._offer_the_rest()

    def tell(self, text: str) -> None:
        """Show a notice until it is dismissed."""
        notice = text[:1].upper() + text[1:]
        earlier = [other for other in self._notices if other != notice]
        self._notices = [notice, *earlier][:MOST_KEPT]
        self._refusal = ""
        self._show_newest()
        self.told.emit(notice)

    def refuse(self, text: str) -> None:
        """Show a control's refusal in front of the notices; "" takes it away."""
        self._refusal = text
        self._show_newest()
        if text:
            self.told.emit(text)

    def dismiss(self) -> None:
        """Empty the line."""
        self._notices = []
        self._refusal = ""
        self._show_newest()

    @property
    def _messages(self) -> list[str]:
        """Everything that waits to be read, the newest first."""
        return [self._refusal, *self._notices] if self._refusal else self._notices

    def _add_button(self, text: str, tip: str) -> QPushButton:
        """Add a button that looks like a link to the end of the line, and return it."""
        button = described(QPushButton(text), text, tip)
        button.setProperty("role", "link")
        self._row.addWidget(button)
        return button

    def _show_newest(self) -> None:
        """Show the newest message, in the style of its kind, with the buttons that it needs."""
        messages = self._messages
        # The style sheet chooses the line's colour by the property "holds".
        if self._refusal:
            restyle(self, "holds", "refusal")
        else:
            restyle(self, "holds", "notice" if messages else "nothing")
        self._words.setText(messages[0] if messages else "")
        self._words.setVisible(bool(messages))
        self._dismiss.setVisible(bool(messages))
        self._read_all.hide()  # The new words may fit in the room that this button had.
        self._row.activate()  # Lay the row out now, so that the words' new width is known.
        self._offer_the_rest()

    def _offer_the_rest(self) -> None:
        """Show the button "Read all" if there is more to read than the line shows."""
        self._read_all.setVisible(len(self._messages) > 1 or self._words.is_cut)

    def _open_all(self) -> None:
        """Open a box with every message in full."""
        box = message_box(self.window(), "\n\n".join(self._messages))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()


class _OneLine(QLabel):
    """A label that paints as much of its text as fits on one line, and then "…"."""

    resized = Signal()

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        # The label takes the room that it is given, so a long text cannot enlarge the window.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def is_cut(self) -> bool:
        """Whether some of the text is not shown as it was given."""
        return self._fitting_text() != self.text()

    def _fitting_text(self) -> str:
        """Return the text on one line, shortened with "…" if it is too wide."""
        line = self.text().replace("\n", " ")
        return self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, self.width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, self._fitting_text())
