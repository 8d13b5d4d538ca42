"""Asks for what to export, and for the format and size.

A *view* is one tab of the window, and may hold several plots. `described` gives a widget a name for
screen readers, and a tooltip.
"""

from collections.abc import Sequence

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QSpinBox,
    QWidget,
)

from knngui.table.errors import FileError
from knngui.ui.controls.base import described, label
from knngui.ui.export.formats import LEAST_SIDE, MOST_SIDE, check_size, usual_size
from knngui.ui.plot.page import Plot

FORMATS = {
    ".png": "PNG picture",
    ".svg": "SVG drawing",
    ".pdf": "PDF drawing",
    ".gif": "GIF of the animation",
}


def print_box() -> QCheckBox:
    """Make the tick box that asks for a picture in black and white."""
    tip = "Tell classes by shape, hatching and letter, and curves by their dashes"
    return described(QCheckBox("For print, in black and white"), "For print", tip)


def export_buttons(dialog: QDialog) -> QDialogButtonBox:
    """Make the buttons Export and Cancel, which close a dialog."""
    kind = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kind.Ok | kind.Cancel)
    buttons.button(kind.Ok).setText("Export…")
    described(buttons.button(kind.Ok), "Export", "Choose where to write it")
    described(buttons.button(kind.Cancel), "Cancel", "Write nothing")
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


class ExportDialog(QDialog):
    """A dialog that asks for the plot, the format and the size. Only an `animated` view has GIF."""

    def __init__(self, parent: QWidget, animated: bool, plots: Sequence[Plot]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export this view")
        self._format = described(QComboBox(), "Format", "SVG and PDF stay sharp at any size")
        for suffix, title in FORMATS.items():
            if animated or suffix != ".gif":
                self._format.addItem(title, suffix)
        form = QFormLayout(self)
        self._plot = described(QComboBox(), "Show", "One plot keeps its legend, k and warnings")
        self._plot.addItem("The whole view", None)
        for plot in plots:
            self._plot.addItem(f"Only: {plot.name}", plot.id)
        form.addRow("Show", self._plot)
        form.addRow("Format", self._format)
        self._sides = []
        for name in ("Width", "Height"):
            side = QSpinBox(minimum=LEAST_SIDE, maximum=MOST_SIDE, singleStep=100, suffix=" pixels")
            side.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
            form.addRow(name, described(side, name, "The regions are computed anew for this size"))
            self._sides.append(side)
        self._print = print_box()
        form.addRow(self._print)
        # The role "refusal" gives this label the look of an error message.
        self._refusal = label("", "refusal")
        form.addRow(self._refusal)
        form.addRow(export_buttons(self))
        self._format.currentIndexChanged.connect(self._suggest_size)
        self._suggest_size()

    @property
    def plot(self) -> str | None:
        """The id of the plot to export alone, or None for the whole view."""
        id: str | None = self._plot.currentData()
        return id

    @property
    def suffix(self) -> str:
        """The chosen format as a file's ending, such as ".png"."""
        return str(self._format.currentData())

    @property
    def printed(self) -> bool:
        """Whether the picture is to be in black and white."""
        return self._print.isChecked()

    @property
    def pixels(self) -> tuple[int, int]:
        """The chosen width and height."""
        width, height = self._sides
        return width.value(), height.value()

    def _suggest_size(self) -> None:
        """Set the width and the height to those that are usual for the chosen format."""
        for side, value in zip(self._sides, usual_size(self.suffix), strict=True):
            side.setValue(value)

    def accept(self) -> None:
        """Close the dialog, unless the size is refused. Then say why."""
        try:
            check_size(self.suffix, self.pixels)
        except FileError as refusal:
            self._refusal.setText(str(refusal))
        else:
            super().accept()
