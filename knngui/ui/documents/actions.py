"""The rows of the File menu. Those that export are in `ui/export/actions.py`.

The *store* holds the *scene*, which is all the data and settings. An `Action` takes an id, its
menu, its text, the function to run and its keys. In "&File", the & marks the letter for Alt+F.

The tools for tables, scripts and predictions are loaded at first use, so that the app starts
sooner. That is why some imports lie inside functions, and why lambdas wrap `documents.tables`.
"""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from knngui.files.scenes import SUFFIX
from knngui.ui.controls.actions import Action
from knngui.ui.controls.waiting import complaining
from knngui.ui.documents.documents import Documents
from knngui.ui.documents.transfer import Transfer
from knngui.ui.panels.data.predictions import has_rows_to_answer
from knngui.ui.state.store import Store

_TABLES = "*.csv *.tsv *.txt *.dat *.data *.tab *.arff *.xlsx *.xls *.ods *.gz *.zip"
OPENABLE = f"Scenes and tables (*{SUFFIX} {_TABLES});;All files (*)"
"""The kinds of file that the Open dialog offers, with ;; between one kind and the next."""


def file_actions(window: QWidget, store: Store, documents: Documents) -> list[Action]:
    """List the File menu's rows, and let the window take files that are dropped on it."""

    def pick(title: str, take: Callable[[Path], None]) -> None:
        """Ask the user for a file, and hand it to `take`."""
        folder = str(documents.recent.folder())
        chosen, _ = QFileDialog.getOpenFileName(window, title, folder, OPENABLE)
        if chosen:
            with complaining(window):
                take(Path(chosen))

    def paste(text: str) -> None:
        """Open pasted text as a table, or show why that fails."""
        with complaining(window):
            documents.tables.paste(text)

    def copy_python() -> None:
        """Copy the Real data panel's work as a script, or show why that fails."""
        from knngui.ui.documents.python import copy_as_python

        with complaining(window):
            copy_as_python(window, store.scene, documents.recent.folder(), documents.told.emit)

    def save_answers() -> None:
        """Save k-NN's predictions as CSV, but never over a file that the data came from."""
        from knngui.ui.documents.predictions import save_predictions

        inputs = [store.document.origin, *documents.tables.paths]
        with complaining(window):
            save_predictions(
                window, store.scene.data, documents.recent, inputs, documents.told.emit
            )

    def in_data() -> bool:
        """Tell whether the Real data panel is on show."""
        return store.scene.shows_data

    transfer = Transfer(window, documents.open_asking, paste, documents.slides.add_image)
    return [
        Action("new", "&File", "New scene", documents.new),
        Action("open", "&File", "Open…", lambda: pick("Open", documents.open_asking), ["Ctrl+O"]),
        documents.recent.action(),
        Action("paste", "&File", "Paste a table or an image", transfer.paste),
        Action(
            "columns",
            "&File",
            "Choose columns…",
            lambda: documents.tables.choose_again(),
            enabled=lambda: documents.has_table,  # The work came from a table.
        ),
        Action(
            "all_columns",
            "&File",
            "Use all columns in Real data",
            lambda: documents.tables.use_all_columns(),
            # This is offered while the playground shows only two of its table's columns.
            enabled=lambda: bool(documents.unused_columns),
        ),
        Action(
            "open_test",
            "&File",
            "Open a test file…",
            lambda: pick("Open a test file", documents.tables.open_test),
            enabled=in_data,
        ),
        Action(
            "open_to_answer",
            "&File",
            "Open a file to answer…",
            lambda: pick("Open a file to answer", documents.tables.open_to_answer),
            enabled=in_data,
        ),
        Action("save", "&File", "Save", documents.save, ["Ctrl+S"], divider=True),
        Action("save_as", "&File", "Save as…", documents.save_as, ["Ctrl+Shift+S"]),
        Action(
            "save_predictions",
            "&File",
            "Save predictions…",
            save_answers,
            enabled=lambda: in_data() and has_rows_to_answer(store.scene.data),
        ),
        Action("copy_python", "&File", "Copy as Python", copy_python, enabled=in_data),
    ]
