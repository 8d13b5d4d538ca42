"""The dialog in which the user picks a table's columns, and says how to read it.

Each change in the dialog makes a new *attempt* to read the table. The attempt's `route` holds the
file's cells, the panel that they go to, and the `roles`: the indices of the feature columns and of
the label. Its `outcome` is an error, or a *reading*: the checked table, with notes for the user.
The *verdict* is the text at the foot of the dialog, which describes that outcome.
"""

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
from knngui.ui.controls.base import name_label
from knngui.ui.controls.waiting import waiting
from knngui.ui.documents.attempt import RouteAttempt
from knngui.ui.documents.cells import CellsView
from knngui.ui.documents.pickers import FileOptions, Picker
from knngui.ui.documents.scatter import Scatter
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import counted
from knngui.ui.theme.style import restyle

ALL_COLUMNS = 2
"""The dialog's result for "Use all in Real data". Qt uses 0 for Cancel and 1 for Open."""
_QUESTIONS: dict[type, str] = {
    DecimalsInDoubt: "decimal",
    CaseInDoubt: "labels",
    DatesInDoubt: "dates",
}
"""For each kind of doubt about a file, the option with which the user can remove the doubt."""


class ColumnDialog(QDialog):
    """A dialog that shows a table's cells, and asks which columns to take and how to read them.

    For the playground it offers x, y and a scatter plot. Real data has a view of its own for the
    columns, so there the dialog only has to get the table read.
    """

    def __init__(self, parent: QWidget, first: Route, theme: Theme) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Choose columns – {one_line(first.cells.name)}")
        self.setAccessibleName("Choose columns")
        self.resize(min(theme.px(1080), parent.width()), min(theme.px(640), parent.height()))
        self.attempt = RouteAttempt(first, first.cells.options)
        self._features_picked = False
        for_playground = first.place is Destination.PLAYGROUND
        self._axes = [Picker(name, self._picked) for name in "xy"] if for_playground else []
        self._label = Picker("Label", self._label_picked)
        self._task = Picker("Predict", self._task_picked)
        self._options = FileOptions(first.cells, self._reread)
        self._cells = CellsView(theme)
        self._scatter = Scatter(theme) if for_playground else None
        self._verdict = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        name_label(self._verdict, "What these columns give")
        self._verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._verdict.setMinimumHeight(theme.px(42))
        buttons = QDialogButtonBox(self)
        self._open = buttons.addButton("Open", QDialogButtonBox.ButtonRole.AcceptRole)
        self._complete_buttons(buttons, for_playground)
        self._lay_out(buttons, for_playground, theme)
        self._display()

    def _complete_buttons(self, buttons: QDialogButtonBox, for_playground: bool) -> None:
        """Add the buttons that stand beside Open, and make each of them close the dialog."""
        cancel = buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        for button in (self._open, cancel):
            button.setAccessibleName(button.text())
        cancel.setAutoDefault(False)  # Enter then means Open, even if this button has the focus.
        if for_playground:
            everything = buttons.addButton("Use all in Real data", buttons.ButtonRole.ActionRole)
            everything.setAccessibleName(everything.text())
            everything.setAutoDefault(False)
            everything.clicked.connect(lambda: self.done(ALL_COLUMNS))
        self._open.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

    def _lay_out(self, buttons: QDialogButtonBox, for_playground: bool, theme: Theme) -> None:
        """Put the pickers on top, the previews in the middle, and the verdict at the foot.

        Spare room is shared among the parts in proportion to their `stretch`.
        """
        pickers, previews, foot = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        for picker in (*self._axes, self._label):
            pickers.addWidget(picker, stretch=1)
        if not for_playground:
            pickers.addWidget(self._task, stretch=1)
        previews.addWidget(self._cells, stretch=1)
        if self._scatter:
            previews.addWidget(self._scatter, stretch=1)
        foot.addWidget(self._verdict, stretch=1)
        foot.addWidget(buttons, alignment=Qt.AlignmentFlag.AlignBottom)
        layout = QVBoxLayout(self)
        layout.setSpacing(theme.px(10))
        layout.addLayout(pickers)
        layout.addWidget(self._options)
        layout.addLayout(previews, stretch=1)
        layout.addLayout(foot)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ignore Enter in a text field, so that it updates the preview but does not press Open."""
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (entered and isinstance(self.focusWidget(), QLineEdit)):
            super().keyPressEvent(event)

    def _label_picked(self) -> None:
        """Take the new label. Until the user picks features, they are suggested for each label."""
        if self._features_picked:
            self._picked()
        else:
            self._try(partial(self.attempt.with_label, self._label.index))

    def _task_picked(self) -> None:
        """Take the user's choice between predicting a class and predicting a number."""
        predicts_a_number = self._task.index == 1  # The choices are "A class" and "A number".
        roles = self.attempt.route.roles.but(regression=predicts_a_number)
        self._try(partial(self.attempt.with_roles, roles))

    def _picked(self) -> None:
        """Take the axes and the label that the user has picked."""
        self._features_picked = True
        before = self.attempt.route.roles
        axes, label = self._swapped()
        roles = Roles(axes, label)
        if label == before.label:
            # Axes may have been suggested because they suit these rows best. The error on them is
            # then lower than on new rows, and the app warns of that unless `picked_from` is 0.
            keeps_an_axis = bool(set(axes) & set(before.features))
            picked_from = before.picked_from if keeps_an_axis else 0
            roles = before.but(features=axes, picked_from=picked_from)
        self._try(partial(self.attempt.with_roles, roles))

    def _swapped(self) -> tuple[tuple[int, ...], int]:
        """Return the picked axes and label. Picking a column that is taken swaps the two roles."""
        before = self.attempt.route.roles
        no_column = len(self.attempt.route.cells.header)  # The y picker's last choice is "none".
        old_y = before.features[1] if len(before.features) > 1 else no_column
        old_x = before.features[0] if before.features else no_column
        old = [old_x, old_y, before.label]
        new = [picker.index for picker in (*self._axes, self._label)]
        for old_column, new_column in zip(old, new.copy(), strict=True):
            if new_column != old_column and new_column in old:
                # The picker that had this column gets the one that has just become free.
                new[old.index(new_column)] = old_column
        x, y, label = new
        if label == no_column:  # The swap would leave no label, so nothing changes.
            x, y, label = old
        return tuple(column for column in (x, y) if column != no_column), label

    def _reread(self) -> None:
        """Read the file again if the user has changed an option."""
        if self._options.options != self.attempt.options:
            self._try(partial(self.attempt.with_options, self._options.options))

    def _try(self, read: Callable[[], RouteAttempt]) -> None:
        """Make a new attempt behind a progress bar. If the user cancels, the old one stays."""
        table = self.attempt.route.cells
        try:
            self.attempt = waiting(self, one_line(table.name), table.size, read)
        except Interrupted:
            self._options.display(self.attempt.options)
        self._display()

    def _display(self) -> None:
        """Bring every part of the dialog up to date with the attempt."""
        route = self.attempt.route
        table, roles, reading = route.cells.table, route.roles, route.reading
        titles = list(table.titles)
        choices = [titles, [*titles, "(none: a line)"]]
        chosen = [*roles.features, len(titles)]  # With one feature, y is that last choice.
        for picker, texts, column in zip(self._axes, choices, chosen, strict=False):
            picker.offer(texts, column)
        self._label.offer(titles, roles.label)
        self._task.offer(("A class", "A number"), int(roles.regression))
        if self._scatter:
            self._scatter.display(reading)
        self._cells.display(route)
        # Show each option that could remove the error, or correct a guess that a note reports.
        self._options.reveal(_QUESTIONS.get(type(route.outcome), ""))
        if reading:
            for note in reading.notes:
                self._options.reveal(note.option)
            self._verdict.setText(_verdict(reading))
        else:
            # An error begins with the file's name, which the dialog's title already shows.
            self._verdict.setText(str(route.outcome).removeprefix(f"{one_line(table.name)}: "))
        restyle(self._verdict, "role", "" if reading else "refusal")
        self._open.setEnabled(reading is not None)


def _verdict(reading: Reading) -> str:
    """Say what a reading gives, such as "150 points in 3 classes.", followed by its notes."""
    roles, rows = reading.roles, reading.rows.training
    # In regression the label is a number, so there are no classes to count.
    size = f"{counted(len(rows), 'point')} with a number"
    if not roles.regression:
        label_column = columns_of(reading.table, roles)[roles.label]
        classes = len(np.unique(label_column.values[rows]))
        size = f"{counted(len(rows), 'point')} in {counted(classes, 'class', 'classes')}"
    if len(roles.features) > 2:
        size += f" and {len(roles.features):,} dimensions"
    # The note on "features" lists the unused columns, and the preview already shows those.
    notes = [note.text for note in reading.notes if note.option != "features"]
    return one_line(" ".join([f"{size}.", *notes]))
