"""The question that comes before a save: should the file hold data that nothing uses?"""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QVBoxLayout, QWidget

from knngui.files.errors import one_line
from knngui.files.scenes import described
from knngui.scene.scene import Scene
from knngui.scene.unused import unused_data, without_unused_data
from knngui.ui.state.document import Document

_KEEP, _LEAVE_OUT = 1, 2
"""The results of the question. Cancel gives 0."""


def scene_to_write(window: QWidget, scene: Scene, document: Document, path: Path) -> Scene | None:
    """The scene as the user wants it in this file, or None if the user cancels.

    An answer holds for one file, because the next one may be a handout.
    """
    if not (unused := unused_data(scene)):
        return scene.but(keeps_unused=False)
    keys = [(path.absolute(), each) for each in unused]
    answers = {document.keeps.get(key) for key in keys}
    if answers not in ({True}, {False}):
        question = _Question(window, path.name, described(unused))
        result = question.exec()
        question.deleteLater()
        if result not in (_KEEP, _LEAVE_OUT):
            return None
        document.keeps |= dict.fromkeys(keys, result == _KEEP)
    keep = document.keeps[keys[0]]
    return (scene if keep else without_unused_data(scene)).but(keeps_unused=keep)


class _Question(QDialog):
    """A question with no default answer, since either answer can do harm."""

    def __init__(self, parent: QWidget, file: str, unused: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Data that nothing uses")
        self.setAccessibleName(self.windowTitle())
        paragraphs = (
            f"Should {file} hold data that no view and no step uses?",
            f"That is {unused}.",
            "If you keep them, anyone who gets the file can read them. If you leave them out, "
            "they stay in this window only, until you close it.",
        )
        text = QLabel("\n\n".join(map(one_line, paragraphs)), wordWrap=True)
        text.setTextFormat(Qt.TextFormat.PlainText)
        text.setMinimumWidth(60 * text.fontMetrics().averageCharWidth())
        buttons = QDialogButtonBox()
        for name, result in ("Keep", _KEEP), ("Leave out", _LEAVE_OUT), ("Cancel", 0):
            button = buttons.addButton(name, QDialogButtonBox.ButtonRole.ActionRole)
            button.setAccessibleName(name)
            button.setAutoDefault(False)
            button.clicked.connect(lambda _=False, result=result: self.done(result))
        layout = QVBoxLayout(self)
        layout.addWidget(text)
        layout.addWidget(buttons)
        button.setFocus()  # The focus starts on Cancel, so that Space chooses nothing either.
