"""Dialogs that show a message or ask a question.

Their text may hold names that come from a user's file, so it is never read as HTML.
"""

import os
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

Role = QMessageBox.ButtonRole


def message_box(parent: QWidget | None, text: str, more: str = "") -> QMessageBox:
    """Return a box with `text`, and `more` under it. The caller shows the box."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "knngui", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{more}".strip())
    box.setAccessibleName(text)
    return box


def complain(parent: QWidget, text: str) -> None:
    """Open a warning box that stays until the user closes it. This call returns at once."""
    box = message_box(parent, text)
    box.setIcon(QMessageBox.Icon.Warning)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def ask(
    parent: QWidget,
    text: str,
    more: str,
    yes: str,
    no: str | None,
    later: str,
    suggest: bool = True,
) -> bool | None:
    """Ask a question. The result is True for `yes`, False for `no`, and None for `later` or Esc.

    `yes`, `no` and `later` are the texts of the buttons, and `no` may be None for no such button.
    Enter answers `yes`. If `suggest` is False, Enter answers `later`, and so decides nothing.
    """
    box = message_box(parent, text, more)
    box.setIcon(QMessageBox.Icon.Question)
    accept = box.addButton(yes, Role.AcceptRole)
    refuse = box.addButton(no, Role.DestructiveRole) if no else None
    postpone = box.addButton(later, Role.RejectRole)
    box.setEscapeButton(postpone)
    box.setDefaultButton(accept if suggest else postpone)
    for button in box.buttons():
        button.setAccessibleName(button.text())
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    if clicked is accept:
        return True
    if refuse and clicked is refuse:
        return False
    return None


def ask_where_to_write(parent: QWidget, title: str, suggested: Path, kind: str) -> Path | None:
    """Ask the user for a file to write, and return its path, or None for Cancel.

    The path always has the suffix of `suggested`. `kind` names such files in the dialog.
    """
    suffix = suggested.suffix
    typed, _ = QFileDialog.getSaveFileName(parent, title, str(suggested), f"{kind} (*{suffix})")
    if not typed:
        return None
    if Path(typed).suffix.lower() == suffix:
        return Path(typed)
    # The file dialog asks before it replaces a file, but it has checked only the name as it was
    # typed. The name with the suffix added needs the same question.
    path = Path(typed + suffix)
    if os.path.exists(path):
        reason = "A file of that name is already there."
        if not ask(parent, f"Replace {path.name}?", reason, yes="Replace", no=None, later="Cancel"):
            return None
    return path
