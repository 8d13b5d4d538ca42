"""The controls of the column dialog: which columns to take, and how to read the file."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QWidget,
)

from knngui.files.source import CODE_PAGES
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.options import Options
from knngui.table.errors import one_line

ENCODINGS = {"utf-8": "Unicode (UTF-8)", **{c: f"{name} ({c})" for c, name in CODE_PAGES.items()}}
MARKS = {"": "Not chosen", ".": "Point, as in 1.5", ",": "Comma, as in 1,5"}
DATES = {"": "Not chosen", "day-first": "Day first", "month-first": "Month first"}
CASES = {"": "Not chosen", "keep": "Keep as written", "merge": "Merge letter cases"}


class Named(QWidget):
    """A control with its name in front."""

    def __init__(self, name: str, control: QWidget) -> None:
        super().__init__()
        label = QLabel(name)
        label.setProperty("role", "name")
        control.setAccessibleName(name)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(label)
        row.addWidget(control, 1)


class Picker(Named):
    """One of some values, each with its text. `picked` hears only of the user's own picks."""

    def __init__(self, name: str, picked: Callable[[], None]) -> None:
        self._box = box = QComboBox()
        super().__init__(name, box)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(6)
        box.activated.connect(picked)

    @property
    def index(self) -> int:
        return self._box.currentIndex()

    @index.setter
    def index(self, index: int) -> None:
        self._box.setCurrentIndex(index)

    def offer(self, texts: Iterable[str], index: int) -> None:
        self._box.clear()
        self._box.addItems([one_line(text) for text in texts])
        self._box.setCurrentIndex(index)


class FileOptions(QWidget):
    """The sheet, the encoding and so on. Each shows only once there is a reason to choose it."""

    def __init__(self, table: Cells, changed: Callable[[], None]) -> None:
        super().__init__()
        self._first, options = table, table.options
        encodings = {table.encoding: table.encoding} | ENCODINGS
        self._pickers: dict[str, tuple[Picker, list[str], int]] = {}
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for option, name, texts, value in (
            ("sheet", "Sheet", {sheet: sheet for sheet in table.sheets}, table.sheet),
            ("encoding", "Encoding", encodings, table.encoding),
            ("decimal", "Decimal mark", MARKS, options.decimal),
            ("dates", "Dates", DATES, options.dates),
            ("labels", "Class names", CASES, options.labels),
        ):
            picker, values = Picker(name, changed), list(texts) or [value]
            picker.offer(texts.values(), values.index(value))
            self._pickers[option] = picker, values, picker.index
            row.addWidget(picker, 2)
            picker.setVisible(bool(getattr(options, option)))
        self._missing = QLineEdit(options.missing, placeholderText="such as -999")
        self._missing.setMaximumWidth(20 * self.fontMetrics().averageCharWidth())
        self._missing.editingFinished.connect(changed)
        row.addWidget(Named("Missing value", self._missing))
        row.addStretch(1)
        for option, wanted in (
            ("sheet", table.sheets[1:]),
            ("encoding", table.encoding in CODE_PAGES),
        ):
            if wanted:
                self.reveal(option)

    @property
    def options(self) -> Options:
        """Those of the table as it came, with what the user has changed."""
        changed = {
            option: values[picker.index]
            for option, (picker, values, first) in self._pickers.items()
            if picker.index != first
        }
        return self._first.options._replace(**changed, missing=self._missing.text().strip())

    def display(self, options: Options) -> None:
        for option, (picker, values, first) in self._pickers.items():
            value = getattr(options, option)
            picker.index = values.index(value) if value in values else first
        self._missing.setText(options.missing)

    def reveal(self, option: str) -> None:
        if option in self._pickers:
            self._pickers[option][0].show()
