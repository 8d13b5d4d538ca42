"""The rows Cut, Copy, Paste and Select All of the Edit menu.

On a Mac, the system's file dialogs get ⌘X, ⌘C, ⌘V and ⌘A only through the app's menus. Qt connects
a row to those dialogs only if its text is exactly one of these four names, and the row has the key.
So do not reword these rows, and do not give their keys to other rows.
"""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QLineEdit,
    QPlainTextEdit,
)

from knngui.ui.controls.actions import Action


def clipboard_actions(
    copy_image: Callable[[], object], paste_into_window: Callable[[], object]
) -> Iterator[Action]:
    """Yield the four actions. They act on the text field that has the keyboard's focus, if any.

    Elsewhere, Copy calls `copy_image` and Paste calls `paste_into_window`.
    """

    def cut() -> None:
        if field := _focused_field():
            field.cut()

    def copy() -> None:
        if field := _focused_field():
            field.copy()
        else:
            copy_image()

    def paste() -> None:
        if field := _focused_field():
            field.paste()
        else:
            paste_into_window()

    def select_all() -> None:
        focus = QApplication.focusWidget()
        if field := _focused_field():
            field.selectAll()
        elif isinstance(focus, QAbstractItemView):  # This is any list or table.
            focus.selectAll()

    # Other actions first make a field accept its half-typed text. These are part of the typing,
    # so they have `ends_typing=False`.
    menu = "&Edit"
    yield Action("cut", menu, "Cut", cut, ["Ctrl+X"], divider=True, ends_typing=False)
    yield Action("copy_anything", menu, "Copy", copy, ["Ctrl+C"], ends_typing=False)
    yield Action("paste_anything", menu, "Paste", paste, ["Ctrl+V"], ends_typing=False)
    yield Action("select_all", menu, "Select All", select_all, ["Ctrl+A"], ends_typing=False)


def _focused_field() -> QLineEdit | QPlainTextEdit | None:
    """Return the text field that has the keyboard's focus, or None if no field has it."""
    focus = QApplication.focusWidget()
    if isinstance(focus, QAbstractSpinBox):  # A box for a number has a text field inside it.
        return focus.findChild(QLineEdit)
    return focus if isinstance(focus, QLineEdit | QPlainTextEdit) else None
