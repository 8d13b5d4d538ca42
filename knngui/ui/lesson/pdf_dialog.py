"""The dialog that asks what a lesson's PDF should hold, before it is written."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from PySide6.QtWidgets import QCheckBox, QDialog, QVBoxLayout, QWidget

from knngui.scene.scene import Step
from knngui.ui.controls.base import described
from knngui.ui.export.actions import Exports
from knngui.ui.export.dialog import export_buttons, print_box
from knngui.ui.export.offscreen import Output
from knngui.ui.lesson.pdf import write_lesson
from knngui.ui.theme import Theme


def export_lesson(exports: Exports, lesson: Sequence[Step]) -> None:
    """Ask which pages to write, whether they are for print, and where. Then write the PDF."""
    window = cast(QWidget, exports.parent())
    dialog = QDialog(window)
    dialog.setWindowTitle("Export the lesson as PDF")
    tip = "Write a page for each step that asks, with its answer covered, and no other page"
    questions = described(QCheckBox("Only the questions"), "Only the questions", tip)
    questions.setEnabled(any(step.asks for step in lesson))
    for_print = print_box()
    layout = QVBoxLayout(dialog)
    for widget in (questions, for_print, export_buttons(dialog)):
        layout.addWidget(widget)
    accepted = dialog.exec()
    questions_only = questions.isChecked()
    printed = for_print.isChecked()
    dialog.deleteLater()

    def write(path: Path, output: Output) -> None:
        """Write the PDF to the chosen path. `output.pulse` is told the progress now and then."""
        theme = Theme(printed=True) if printed else output.theme
        write_lesson(lesson, path, theme, output.pulse, questions_only)

    if accepted:
        name = "questions.pdf" if questions_only else "lesson.pdf"
        exports.ask_and_write(name, "PDF document", write)
