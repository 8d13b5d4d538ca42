"""A line above the plots that offers an action, such as using all of a table's columns."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QWidget

from knngui.ui.controls.base import described, label
from knngui.ui.theme import Theme


class Offer(QWidget):
    """A sentence with a button for an action. It takes no room while there is no sentence."""

    def __init__(self, action: QAction, text: str) -> None:
        super().__init__()
        self._words = label("", "note")
        # Qt is to ignore the width that the text asks for, so a long sentence widens nothing.
        self._words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        button = described(QPushButton(text), text, action.text())
        button.clicked.connect(action.trigger)
        self._row = QHBoxLayout(self)
        self._row.addWidget(self._words, stretch=1)
        self._row.addWidget(button)
        self.hide()

    def display(self, words: str, theme: Theme) -> None:
        """Show `words` beside the button, or hide the whole line if they are empty."""
        self._words.setText(words)
        self._row.setContentsMargins(theme.px(16), theme.px(2), theme.px(10), theme.px(2))
        self.setVisible(bool(words))
