"""Answers modal dialogs as they come up."""

from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox

from tests.ui.user import User


@contextmanager
def answering(window, *answers):
    """Give each new dialog the next answer: a button's name, a path to type, or a function.

    It yields the texts of the message boxes, and fails on a dialog too many or too few.
    """
    waiting, texts, failures, seen = list(answers), [], [], []

    def look():
        dialog = QApplication.activeModalWidget()
        if dialog is None or any(dialog is other for other in seen):
            return
        seen.append(dialog)
        if isinstance(dialog, QMessageBox):
            texts.append(dialog.text())
        try:
            assert waiting, f"an unexpected dialog: {dialog.windowTitle()} {texts}"
            _answer(dialog, waiting.pop(0))
        except BaseException as failure:
            failures.append(failure)
            dialog.reject()

    timer = QTimer(interval=2)
    timer.timeout.connect(look)
    timer.start()
    try:
        yield texts
        for _ in range(3):
            QApplication.processEvents()
            look()
    finally:
        timer.stop()
    if failures:
        raise failures[0]
    assert not waiting, "a dialog never came"
    if window.isVisible():
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window, 30_000)


def _answer(dialog, answer):
    if callable(answer):
        answer(User(dialog))
    elif answer == "Esc":
        QTest.keyClick(dialog, Qt.Key_Escape)
    elif isinstance(answer, str):
        User(dialog).press(answer)
    else:
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(answer))
        QTest.keyClick(field, Qt.Key_Return)
