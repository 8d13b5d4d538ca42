"""The menu's row "Save predictions", which writes k-NN's answers to a CSV file."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from knngui.files.predictions import check_not_an_input, write_predictions
from knngui.scene.data import DataSettings
from knngui.table.errors import one_line
from knngui.text.predictions import learnt_from
from knngui.ui.controls.messages import ask_where_to_write
from knngui.ui.controls.recent import Recent
from knngui.ui.controls.waiting import QUICK_BYTES, waiting
from knngui.ui.panels.data.predictions import predictions, request_of
from knngui.ui.theme.numbers import counted

_QUICK_CELLS = 10**5
"""Tables with fewer cells than this are answered too quickly for a progress bar."""


def save_predictions(
    window: QWidget,
    settings: DataSettings,
    recent: Recent,
    inputs: Iterable[Path | None],
    tell: Callable[[str], None],
) -> None:
    """Ask for a file, and write k-NN's answers to it.

    `settings` are those of the Real data panel. `inputs` are the files that the data came from:
    writing over one of them is refused with a `FileError`. `tell` shows the user a message.
    """
    suggested = recent.output_folder() / "predictions.csv"
    path = ask_where_to_write(window, "Save the predictions", suggested, "CSV tables")
    if path is None:
        return
    # Saved work remembers the names of its tables' files, but not their folders. So any file
    # with such a name counts as an input too.
    namesakes = [path.parent / table.name for table in settings.tables]
    check_not_an_input(path, [*inputs, *namesakes])
    is_quick = sum(table.size for table in [settings.table, *settings.tables]) < _QUICK_CELLS
    answer = partial(predictions, request_of(settings))
    size = 0 if is_quick else QUICK_BYTES  # `waiting` shows a progress bar from this size on.
    found = waiting(window, "the rows", size, answer, verb="Answering")
    assert found is not None, "The action is enabled only while there are rows to answer."
    write_predictions(path, found.asked, found.answers, settings.test_share)
    recent.last_output = path
    saved = f"Saved {counted(len(found.answers), 'answer')} at k = {found.rule.k} in {path.name}."
    training_note = learnt_from(len(found.training), held_out=len(settings.rows.test))
    tell(one_line(f"{saved} {training_note}".strip()))
