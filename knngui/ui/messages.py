"""Messages and questions. Their text may hold a file's names, so it is never taken as markup."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

Role = QMessageBox.ButtonRole


def message_box(parent: QWidget, text: str, more: str = "") -> QMessageBox:
    """A box that is yet to be shown."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "knngui", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{more}".strip())
    box.setAccessibleName(text)
    return box


def complain(parent: QWidget, text: str) -> None:
    """Show a failure until the user has read it."""
    box = message_box(parent, text)
    box.setIcon(QMessageBox.Icon.Warning)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def ask(parent: QWidget, text: str, more: str, yes: str, no: str | None, later: str) -> bool | None:
    """True for `yes`, which is the default; False for `no`; None for `later`, or for Esc."""
    box = message_box(parent, text, more)
    box.setIcon(QMessageBox.Icon.Question)
    accept = box.addButton(yes, Role.AcceptRole)
    refuse = box.addButton(no, Role.DestructiveRole) if no else None
    box.setEscapeButton(box.addButton(later, Role.RejectRole))
    box.setDefaultButton(accept)
    for button in box.buttons():
        button.setAccessibleName(button.text())
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return True if clicked is accept else False if refuse and clicked is refuse else None
