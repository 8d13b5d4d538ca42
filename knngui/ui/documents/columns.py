"""The dialog in which the user picks a table's x, y and label."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QVBoxLayout,
    QWidget,
)

from knngui.files.errors import DecimalsInDoubt, FileError, one_line
from knngui.files.tables.choice import Choice
from knngui.files.tables.reading import Reading, read_points
from knngui.files.tables.table import Table
from knngui.ui.documents.cells import Cells
from knngui.ui.documents.scatter import Scatter
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import counted
from knngui.ui.theme.style import restyle

MARKS = {"Not chosen": "", "Point, as in 1.5": ".", "Comma, as in 1,5": ","}


class ColumnDialog(QDialog):
    """`reading` is what the present choice gives, or None if that cannot be used."""

    def __init__(self, parent: QWidget, table: Table, choice: Choice, theme: Theme) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Choose columns – {one_line(table.name)}")
        self.setAccessibleName("Choose columns")
        self.resize(min(theme.px(1080), parent.width()), min(theme.px(620), parent.height()))
        self.reading: Reading | None = None
        self._table, self._choice = table, choice
        titles = [table.title(index) for index in range(len(table.header))]
        pickers = QHBoxLayout()
        self._roles = [
            self._add_picker(pickers, role, titles, index)
            for role, index in zip(("x", "y", "Label"), choice.columns, strict=True)
        ]
        mark = list(MARKS.values()).index(choice.decimal)
        self._decimal = self._add_picker(pickers, "Decimal mark", list(MARKS), mark)
        self._cells, self._scatter = Cells(table, theme), Scatter(theme)
        self._verdict = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self._verdict.setAccessibleName("What these columns give")
        self._verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._verdict.setMinimumHeight(theme.px(42))
        buttons = QDialogButtonBox(self)
        self._open = buttons.addButton("Open", QDialogButtonBox.ButtonRole.AcceptRole)
        cancel = buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        for button in (self._open, cancel):
            button.setAccessibleName(button.text())
        cancel.setAutoDefault(False)
        self._open.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        previews, foot = QHBoxLayout(), QHBoxLayout()
        previews.addWidget(self._cells, 1)
        previews.addWidget(self._scatter, 1)
        foot.addWidget(self._verdict, 1)
        foot.addWidget(buttons, 0, Qt.AlignmentFlag.AlignBottom)
        whole = QVBoxLayout(self)
        whole.setSpacing(theme.px(10))
        for part, stretch in ((pickers, 0), (previews, 1), (foot, 0)):
            whole.addLayout(part, stretch)
        self._show_decimal(bool(choice.decimal))
        self._preview()

    def _add_picker(self, row: QHBoxLayout, name: str, texts: list[str], index: int) -> QComboBox:
        holder, label, box = QWidget(), QLabel(name), QComboBox()
        label.setProperty("role", "name")
        box.setAccessibleName(name)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.addItems(texts)
        box.setCurrentIndex(index)
        box.activated.connect(self._picked)
        pair = QHBoxLayout(holder)
        pair.setContentsMargins(0, 0, 0, 0)
        pair.addWidget(label)
        pair.addWidget(box, 1)
        row.addWidget(holder, 1)
        return box

    def _show_decimal(self, shown: bool) -> None:
        if holder := self._decimal.parentWidget():
            holder.setVisible(shown)

    def _picked(self) -> None:
        before, now = self._choice.columns, [box.currentIndex() for box in self._roles]
        # Picking the column that another role has swaps the two.
        for old, new in zip(before, now, strict=True):
            if new != old and new in before:
                self._roles[before.index(new)].setCurrentIndex(old)
        x, y, label = (box.currentIndex() for box in self._roles)
        self._choice = Choice(x, y, label, MARKS[self._decimal.currentText()])
        self._preview()

    def _preview(self) -> None:
        try:
            self.reading = read_points(self._table, self._choice)
        except FileError as error:
            self.reading = None
            self._verdict.setText(str(error).removeprefix(f"{one_line(self._table.name)}: "))
            if isinstance(error, DecimalsInDoubt):
                self._show_decimal(True)
        else:
            points = counted(len(self.reading.points), "point")
            classes = counted(len(self.reading.names), "class", "classes")
            self._verdict.setText(" ".join([f"{points} in {classes}.", *self.reading.notes]))
        restyle(self._verdict, "role", "" if self.reading else "refusal")
        self._open.setEnabled(self.reading is not None)
        self._cells.display(self._choice, self.reading.skipped if self.reading else [])
        self._scatter.display(self.reading)
