"""The controls of the column dialog: which columns to take, and how to read the file.

An *encoding* says how a file's bytes stand for letters. A *code page* is an older encoding, made
for one group of languages.
"""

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

# Each dictionary maps the values of one option to the texts that the user sees.
_CODE_PAGE_TEXTS = {code: f"{name} ({code})" for code, name in CODE_PAGES.items()}
ENCODINGS = {"utf-8": "Unicode (UTF-8)", **_CODE_PAGE_TEXTS}
MARKS = {"": "Not chosen", ".": "Point, as in 1.5", ",": "Comma, as in 1,5"}
DATES = {"": "Not chosen", "day-first": "Day first", "month-first": "Month first"}
CASES = {"": "Not chosen", "keep": "Keep as written", "merge": "Merge letter cases"}


class Named(QWidget):
    """A control with its name in front."""

    def __init__(self, name: str, control: QWidget) -> None:
        super().__init__()
        label = QLabel(name)
        label.setProperty("role", "name")  # The theme chooses a label's look by its role.
        control.setAccessibleName(name)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(label)
        row.addWidget(control, stretch=1)


class Picker(Named):
    """A named drop-down list. It calls `picked` when the user picks, but not when code does."""

    def __init__(self, name: str, picked: Callable[[], None]) -> None:
        self._box = box = QComboBox()
        super().__init__(name, box)
        # Ask for the width of 6 letters only, so that a long title does not widen the dialog.
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(6)
        box.activated.connect(picked)

    @property
    def index(self) -> int:
        """The place of the chosen text in the list."""
        return self._box.currentIndex()

    @index.setter
    def index(self, index: int) -> None:
        self._box.setCurrentIndex(index)

    def offer(self, texts: Iterable[str], index: int) -> None:
        """Fill the list with these texts, and choose the one at `index`."""
        self._box.clear()
        self._box.addItems([one_line(text) for text in texts])
        self._box.setCurrentIndex(index)


class FileOptions(QWidget):
    """A row of choices on how to read a file, such as its sheet and its encoding.

    Each choice stays hidden until there is a reason to make it.
    """

    def __init__(self, table: Cells, changed: Callable[[], None]) -> None:
        super().__init__()
        self._first = table
        options = table.options
        # The file's own encoding is always on offer, even if `ENCODINGS` lacks it.
        encodings = {table.encoding: table.encoding} | ENCODINGS
        self._pickers: dict[str, tuple[Picker, list[str], int]] = {}
        """For each option: its picker, the values on offer, and the place chosen at first."""
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for option, name, texts, value in (
            ("sheet", "Sheet", {sheet: sheet for sheet in table.sheets}, table.sheet),
            ("encoding", "Encoding", encodings, table.encoding),
            ("decimal", "Decimal mark", MARKS, options.decimal),
            ("dates", "Dates", DATES, options.dates),
            ("labels", "Class names", CASES, options.labels),
        ):
            picker = Picker(name, changed)
            values = list(texts) or [value]  # A text file has no sheets to offer.
            picker.offer(texts.values(), values.index(value))
            self._pickers[option] = picker, values, picker.index
            row.addWidget(picker, stretch=2)
            picker.setVisible(bool(getattr(options, option)))  # An option not given is "".
        self._missing = QLineEdit(options.missing, placeholderText="such as -999")
        self._missing.setMaximumWidth(20 * self.fontMetrics().averageCharWidth())
        self._missing.editingFinished.connect(changed)
        row.addWidget(Named("Missing value", self._missing))
        row.addStretch(1)
        if len(table.sheets) > 1:
            self.reveal("sheet")
        if table.encoding in CODE_PAGES:  # A code page can only be guessed, so it may be wrong.
            self.reveal("encoding")

    @property
    def options(self) -> Options:
        """The options with which the table came, with the user's changes."""
        changed = {
            option: values[picker.index]
            for option, (picker, values, first) in self._pickers.items()
            if picker.index != first
        }
        return self._first.options._replace(**changed, missing=self._missing.text().strip())

    def display(self, options: Options) -> None:
        """Set every choice to show these options."""
        for option, (picker, values, first) in self._pickers.items():
            value = getattr(options, option)
            picker.index = values.index(value) if value in values else first
        self._missing.setText(options.missing)

    def reveal(self, option: str) -> None:
        """Show the choice for this option, if there is one."""
        if option in self._pickers:
            picker, _, _ = self._pickers[option]
            picker.show()
