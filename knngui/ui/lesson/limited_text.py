"""Text fields that refuse an edit which would make their text too long.

Cutting the text to length instead would lose its end, even if the user was typing at its start.
"""

from collections.abc import Callable

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtGui import QTextCursor, QValidator
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

Excess = Callable[[str], int]
"""A function that says by how many characters a text is too long. Zero or less means it fits."""


class _Limit(QValidator):
    """A validator that rejects texts which are too long, and remembers by how much.

    Qt asks a field's validator about each edit, and does not make an edit that is `Invalid`.
    """

    def __init__(self, excess: Excess, parent: QObject) -> None:
        super().__init__(parent)
        self._excess = excess
        self.refused_excess = 0

    def validate(self, text: str, position: int) -> QValidator.State:
        excess = self._excess(text)
        if excess <= 0:
            return QValidator.State.Acceptable
        self.refused_excess = excess
        return QValidator.State.Invalid


class LimitedLine(QLineEdit):
    """A text field of one line. Its signal `refused` gives the number of characters too many."""

    refused = Signal(int)

    def __init__(self, excess: Excess) -> None:
        super().__init__()
        self._limit = _Limit(excess, self)
        self.setValidator(self._limit)
        self.inputRejected.connect(self._report)

    def _report(self) -> None:
        """Send `refused` for the edit that the validator has just rejected."""
        self.refused.emit(self._limit.refused_excess)


class LimitedText(QPlainTextEdit):
    """A field of several lines, with the same signals as a `LimitedLine`.

    Qt has no validator for such a field, so an edit that is too long is made and then undone.
    """

    textEdited = Signal(str)
    refused = Signal(int)

    def __init__(self, excess: Excess) -> None:
        super().__init__(tabChangesFocus=True)
        self._excess = excess
        self._accepted = ""
        """The last text that was not too long."""
        self.textChanged.connect(self._check)

    def display(self, text: str) -> None:
        """Show a text that does not come from the user's typing."""
        self._accepted = text
        with QSignalBlocker(self):  # No signal is sent, so this does not count as an edit.
            self.setPlainText(text)

    def _check(self) -> None:
        """Accept and report the user's edit, or take it back if the text is now too long."""
        text = self.toPlainText()
        excess = self._excess(text)
        if excess > 0:
            self._take_back()
            self.refused.emit(excess)
        else:
            self._accepted = text
            self.textEdited.emit(text)

    def _take_back(self) -> None:
        """Remove the last edit from the text and from the field's undo history."""
        # The edit has not touched the text after the cursor, so count the cursor from the end.
        after_cursor = self.document().characterCount() - self.textCursor().position()
        cursor = self.textCursor()
        with QSignalBlocker(self):
            self.undo()
            # Qt undoes a whole run of typed keys, so those that did fit are put back.
            if self.toPlainText() != self._accepted:
                cursor.select(QTextCursor.SelectionType.Document)
                cursor.insertText(self._accepted)
        cursor.setPosition(max(0, self.document().characterCount() - after_cursor))
        self.setTextCursor(cursor)
