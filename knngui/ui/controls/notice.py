"""A short message over the picture, which needs no answer and goes away by itself."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget


class Notice(QLabel):
    """Clicks pass through it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", "notice")
        self.setAccessibleName("Notice")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._over = parent
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        parent.installEventFilter(self)
        self.hide()

    def tell(self, text: str) -> None:
        """Show `text` for about as long as it takes to read."""
        self.setText(text[:1].upper() + text[1:])
        self._place()
        self.show()
        self._timer.start(3000 + 60 * len(text))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.isVisible():
            QTimer.singleShot(0, self, self._place)  # By then the type has its new size, too.
        return False

    def _place(self) -> None:
        self.ensurePolished()
        room = self._over.rect()
        natural = (
            self.fontMetrics().horizontalAdvance(self.text()) + 3 * self.fontMetrics().height()
        )
        width = min(natural, round(0.8 * room.width()))
        height = self.heightForWidth(width)
        self.setGeometry((room.width() - width) // 2, round(0.11 * room.height()), width, height)
        self.raise_()
