"""The dialog in which the user picks a table's columns, and says how to read it."""

from collections.abc import Callable
from functools import partial

import numpy as np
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

from knngui.files.destinations import Destination
from knngui.files.routing import Route
from knngui.files.tables.reading import Reading
from knngui.model.interrupt import Interrupted
from knngui.table.errors import CaseInDoubt, DatesInDoubt, DecimalsInDoubt, one_line
from knngui.table.roles import Roles, columns_of
from knngui.ui.controls.waiting import waiting
from knngui.ui.documents.attempt import RouteAttempt
from knngui.ui.documents.cells import CellsView
from knngui.ui.documents.pickers import FileOptions, Picker
from knngui.ui.documents.scatter import Scatter
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import counted
from knngui.ui.theme.style import restyle

ALL_COLUMNS = 2
"""The dialog's result if the table is to go to Real data with all its columns."""
_QUESTIONS: dict[type, str] = {
    DecimalsInDoubt: "decimal",
    CaseInDoubt: "labels",
    DatesInDoubt: "dates",
}


class ColumnDialog(QDialog):
    """The dialog offers x, y and a scatter for the playground.

    Real data has a view for its columns, so there the dialog only has to get the table read.
    """

    def __init__(self, parent: QWidget, first: Route, theme: Theme) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Choose columns – {one_line(first.cells.name)}")
        self.setAccessibleName("Choose columns")
        self.resize(min(theme.px(1080), parent.width()), min(theme.px(640), parent.height()))
        self.attempt, self._features_picked = RouteAttempt(first, first.cells.options), False
        for_playground = first.place is Destination.PLAYGROUND
        self._axes = [Picker(name, self._picked) for name in "xy"] if for_playground else []
        self._label, self._task = (
            Picker("Label", self._label_picked),
            Picker("Predict", self._task_picked),
        )
        self._options = FileOptions(first.cells, self._reread)
        self._cells = CellsView(theme)
        self._scatter = Scatter(theme) if for_playground else None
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
        previews.addWidget(self._cells, 1)
        if self._scatter:
            previews.addWidget(self._scatter, 1)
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

    def _task_picked(self) -> None:
        roles = self.attempt.route.roles.but(regression=self._task.index == 1)
        self._try(partial(self.attempt.with_roles, roles))

    def _picked(self) -> None:
        self._features_picked = True
        before, (axes, label) = self.attempt.route.roles, self._swapped()
        roles = Roles(axes, label)
        if label == before.label:
            picked_from = before.picked_from if set(axes) & set(before.features) else 0
            roles = before.but(features=axes, picked_from=picked_from)
        self._try(partial(self.attempt.with_roles, roles))

    def _swapped(self) -> tuple[tuple[int, ...], int]:
        """The axes and the label. Picking the column that another of them has swaps the two."""
        before, none = self.attempt.route.roles, len(self.attempt.route.cells.header)
        old = [*[*before.features, none][:2], before.label]
        new = [picker.index for picker in (*self._axes, self._label)]
        for was, now in zip(old, new.copy(), strict=True):
            if now != was and now in old:
                new[old.index(now)] = was
        x, y, label = old if new[2] == none else new
        return tuple(at for at in (x, y) if at != none), label

    def _reread(self) -> None:
        if self._options.options != self.attempt.options:
            self._try(partial(self.attempt.with_options, self._options.options))

    def _try(self, read: Callable[[], RouteAttempt]) -> None:
        table = self.attempt.route.cells
        try:
            self.attempt = waiting(self, one_line(table.name), table.size, read)
        except Interrupted:
            self._options.display(self.attempt.options)
        self._display()

    def _display(self) -> None:
        route = self.attempt.route
        table, roles, reading = route.cells.table, route.roles, route.reading
        titles = list(table.titles)
        for picker, at in zip(self._axes, [*roles.features, len(titles)], strict=False):
            picker.offer(titles if picker is self._axes[0] else [*titles, "(none: a line)"], at)
        self._label.offer(titles, roles.label)
        self._task.offer(("A class", "A number"), int(roles.regression))
        if self._scatter:
            self._scatter.display(reading)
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
    roles, rows = reading.roles, reading.rows.training
    size = f"{counted(len(rows), 'point')} with a number"
    if not roles.regression:
        classes = len(np.unique(columns_of(reading.table, roles)[roles.label].values[rows]))
        size = f"{counted(len(rows), 'point')} in {counted(classes, 'class', 'classes')}"
    if len(roles.features) > 2:
        size += f" and {len(roles.features):,} dimensions"
    notes = [note.text for note in reading.notes if note.option != "features"]
    return one_line(" ".join([f"{size}.", *notes]))
