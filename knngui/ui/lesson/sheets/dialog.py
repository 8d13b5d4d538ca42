"""The dialog for a sheet of exercises, and the writing of that sheet and its answer key.

The *key* is a second PDF, with the solutions. The *seed* is the number from which all random
choices follow, so the same seed gives the same exercises.
"""

import random
from pathlib import Path
from typing import cast

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QSpinBox,
    QWidget,
)

from knngui.exercises import KINDS, TITLES, exercises
from knngui.files.atomic import replacing
from knngui.files.same_file import may_be_one_file
from knngui.model.interrupt import Interrupted
from knngui.scene.base import MAX_SEED
from knngui.scene.scene import MAX_STEPS
from knngui.ui.controls.base import described, label
from knngui.ui.controls.messages import ask
from knngui.ui.export.actions import Exports
from knngui.ui.export.dialog import export_buttons
from knngui.ui.export.offscreen import Output
from knngui.ui.lesson.sheets.pages import KEY, SHEET, Purpose, exercises_as_pdf
from knngui.ui.lesson.sheets.paper import PAPERS, usual_paper


class SheetDialog(QDialog):
    """The dialog that asks for a sheet's kinds of exercise, count, seed and paper.

    Every kind is ticked at first, and the seed is a fresh one.
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Make a sheet of exercises")
        self._boxes: dict[str, QCheckBox] = {}
        grid = QGridLayout()
        for index, kind in enumerate(KINDS):
            box = described(QCheckBox(TITLES[kind]), TITLES[kind], "Set exercises of this kind")
            box.setChecked(True)
            box.toggled.connect(self._allow_export)
            row, column = divmod(index, 2)  # The boxes stand in two columns.
            grid.addWidget(box, row, column)
            self._boxes[kind] = box
        tip = "They take the kinds in turn"
        self._count = _number_field("Exercises", least=1, most=MAX_STEPS, tip=tip)
        self._count.setValue(len(KINDS))
        tip = "The same seed gives the same exercises"
        self._seed = _number_field("Seed", least=0, most=MAX_SEED, tip=tip)
        self._seed.setValue(random.randint(0, MAX_SEED))
        self._paper = described(QComboBox(), "Paper", "The size of the pages")
        for paper, size in PAPERS.items():
            self._paper.addItem(QPageSize.key(size), paper)
        self._paper.setCurrentIndex(self._paper.findData(usual_paper()))
        self._buttons = export_buttons(self)

        form = QFormLayout(self)
        form.addRow("Kinds", grid)
        for field in (self._count, self._seed, self._paper):
            form.addRow(field.accessibleName(), field)
        form.addRow(label("You name two files: first the sheet, and then its key."))
        form.addRow(self._buttons)

    @property
    def kinds(self) -> list[str]:
        """The kinds of exercise that are ticked."""
        return [kind for kind, box in self._boxes.items() if box.isChecked()]

    @property
    def count(self) -> int:
        """The number of exercises on the sheet."""
        return self._count.value()

    @property
    def seed(self) -> int:
        """The seed from which the exercises are made."""
        return self._seed.value()

    @property
    def paper(self) -> str:
        """The size of the paper, as a key of `PAPERS`."""
        return str(self._paper.currentData())

    def _allow_export(self) -> None:
        """Enable the button that exports only while at least one kind is ticked."""
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(bool(self.kinds))


def _number_field(name: str, least: int, most: int, tip: str) -> QSpinBox:
    """Return a field for a whole number from `least` to `most`."""
    field = QSpinBox(minimum=least, maximum=most)
    field.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    return described(field, name, tip)


def export_sheet(exports: Exports) -> None:
    """Ask for a sheet and write it. Once it is written, ask where its key goes."""
    window = cast(QWidget, exports.parent())
    dialog = SheetDialog(window)
    accepted = dialog.exec()
    kinds = dialog.kinds
    count = dialog.count
    seed = dialog.seed
    paper = dialog.paper
    dialog.deleteLater()
    if not accepted:
        return
    chosen = exercises(kinds, count, seed)

    def write(purpose: Purpose, path: Path, output: Output) -> None:
        """Write the sheet or the key. The file is replaced only once the PDF is complete."""
        with replacing(path) as temporary:
            temporary.write_bytes(exercises_as_pdf(chosen, purpose, paper, output.pulse))

    def write_sheet(sheet: Path, output: Output) -> None:
        """Write the sheet, and ask for the key's file once this export has ended."""
        write(SHEET, sheet, output)
        # A timer of 0 ms calls its function as soon as Qt next handles events.
        QTimer.singleShot(0, exports, lambda: ask_for_key(sheet))

    def ask_for_key(sheet: Path) -> None:
        """Ask where the key goes, and write it there."""

        def write_key(key: Path, output: Output) -> None:
            """Write the key, unless it would replace the sheet. Then offer to ask again."""
            if may_be_one_file(key, sheet):
                problem = "The key would replace the sheet."
                advice = "It needs a file of its own."
                if ask(window, problem, advice, yes="Choose another name", no=None, later="Cancel"):
                    QTimer.singleShot(0, exports, lambda: ask_for_key(sheet))
                raise Interrupted  # This ends the export with no error message, as Cancel does.
            write(KEY, key, output)

        exports.ask_and_write(f"{sheet.stem}-key.pdf", "The key, as PDF", write_key)

    exports.ask_and_write(f"exercises-{seed}.pdf", "The sheet, as PDF", write_sheet)
