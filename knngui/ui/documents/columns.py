"""The dialog in which the user picks a table's columns, and says how to read it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from knngui.table.errors import CaseInDoubt, DecimalsInDoubt, one_line
from knngui.files.places import Place
from knngui.files.routing import Route
from knngui.files.tables.choice import Choice
from knngui.files.tables.reading import Reading
from knngui.model.interrupt import Interrupted
from knngui.ui.documents.attempt import Attempt
from knngui.ui.documents.cells import CellsView
from knngui.ui.documents.pickers import FileOptions, Picker, Ticks
from knngui.ui.documents.scatter import Scatter
from knngui.ui.documents.waiting import waiting
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import counted
from knngui.ui.theme.style import restyle

ALL_COLUMNS = 2
"""The dialog's result if the table is to go to Real data with all its columns."""
_QUESTIONS: dict[type, str] = {DecimalsInDoubt: "decimal", CaseInDoubt: "labels"}


class ColumnDialog(QDialog):
    """The dialog offers x, y and a scatter for the playground, and ticks for Real data."""

    def __init__(self, parent: QWidget, first: Route, theme: Theme) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Choose columns – {one_line(first.table.name)}")
        self.setAccessibleName("Choose columns")
        self.resize(min(theme.px(1080), parent.width()), min(theme.px(640), parent.height()))
        self.attempt, self._features_picked = Attempt(first, first.table.options), False
        for_playground = first.place is Place.PLAYGROUND
        self._axes = [Picker(name, self._picked) for name in "xy"] if for_playground else []
        self._label, self._task = (
            Picker("Label", self._label_picked),
            Picker("Predict", self._picked),
        )
        self._options = FileOptions(first.table, self._reread)
        self._cells = CellsView(theme)
        self._side = Scatter(theme) if for_playground else Ticks(self._picked)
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
        if for_playground:
            everything = buttons.addButton("Use all in Real data", buttons.ButtonRole.ActionRole)
            everything.setAccessibleName(everything.text())
            everything.setAutoDefault(False)
            everything.clicked.connect(lambda: self.done(ALL_COLUMNS))
        self._open.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        pickers, previews, foot = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        for picker in (*self._axes, self._label):
            pickers.addWidget(picker, 1)
        if not for_playground:
            pickers.addWidget(self._task, 1)
        previews.addWidget(self._cells, 1 if for_playground else 3)
        previews.addWidget(self._side, 1)
        foot.addWidget(self._verdict, 1)
        foot.addWidget(buttons, 0, Qt.AlignmentFlag.AlignBottom)
        layout = QVBoxLayout(self)
        layout.setSpacing(theme.px(10))
        layout.addLayout(pickers)
        layout.addWidget(self._options)
        layout.addLayout(previews, 1)
        layout.addLayout(foot)
        self._display()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field shows what its text does, and opens nothing yet."""
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (entered and isinstance(self.focusWidget(), QLineEdit)):
            super().keyPressEvent(event)

    def _label_picked(self) -> None:
        """Until the user picks features, they are suggested anew for each label."""
        if self._features_picked:
            self._picked()
        else:
            self._try(partial(self.attempt.with_label, self._label.index))

    def _picked(self) -> None:
        self._features_picked = True
        before, label = self.attempt.route.choice, self._label.index
        if isinstance(self._side, Ticks):
            features = tuple(at for at in self._side.features if at != label)
            regression = self._task.index == 1 if label == before.label else None
        else:
            features, label, regression = *self._swapped(), False
        others = before.other_labels if label == before.label else ()
        choice = Choice(features, label, regression, others)
        if label == before.label and set(features) & set(before.features):
            choice = choice._replace(picked_from=before.picked_from)
        self._try(partial(self.attempt.with_choice, choice))

    def _swapped(self) -> tuple[tuple[int, ...], int]:
        """The axes and the label. Picking the column that another of them has swaps the two."""
        before, none = self.attempt.route.choice, len(self.attempt.route.table.header)
        old = [*[*before.features, none][:2], before.label or 0]
        new = [picker.index for picker in (*self._axes, self._label)]
        for was, now in zip(old, new.copy(), strict=True):
            if now != was and now in old:
                new[old.index(now)] = was
        x, y, label = old if new[2] == none else new
        return tuple(at for at in (x, y) if at != none), label

    def _reread(self) -> None:
        if self._options.options != self.attempt.options:
            self._try(partial(self.attempt.with_options, self._options.options))

    def _try(self, read: Callable[[], Attempt]) -> None:
        table = self.attempt.route.table
        try:
            self.attempt = waiting(self, one_line(table.name), table.size, read)
        except Interrupted:
            self._options.display(self.attempt.options)
        self._display()

    def _display(self) -> None:
        route = self.attempt.route
        table, choice, reading = route.table, route.choice, route.reading
        titles = [column.title for column in table.columns]
        for picker, at in zip(self._axes, [*choice.features, len(titles)], strict=False):
            picker.offer(titles if picker is self._axes[0] else [*titles, "(none: a line)"], at)
        self._label.offer(titles, choice.label or 0)
        regression = reading.dataset.regression if reading else choice.regression
        self._task.offer(("A class", "A number"), int(bool(regression)))
        if isinstance(self._side, Ticks):
            self._side.offer(table, choice.features, choice.label)
        else:
            self._side.display(reading)
        self._cells.display(route)
        for option in [note.option for note in reading.notes] if reading else []:
            self._options.reveal(option)
        self._options.reveal(_QUESTIONS.get(type(route.outcome), ""))
        if reading:
            self._verdict.setText(_verdict(reading))
        else:
            self._verdict.setText(str(route.outcome).removeprefix(f"{one_line(table.name)}: "))
        restyle(self._verdict, "role", "" if reading else "refusal")
        self._open.setEnabled(reading is not None)


def _verdict(reading: Reading) -> str:
    data = reading.dataset
    classes = counted(len(data.classes), "class", "classes")
    size = f"{counted(len(data), 'point')} " + (
        "with a number" if data.regression else f"in {classes}"
    )
    if len(data.dimensions) > 2:
        size += f" and {len(data.dimensions):,} dimensions"
    notes = [note.text for note in reading.notes if note.option != "features"]
    return one_line(" ".join([f"{size}.", *notes]))
