"""Copy as Python: the Real data panel as a script on the clipboard."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from knngui.scene.scene import Scene
from knngui.text.script import script
from knngui.text.script_data import arrays_of, needs_a_file, write_arrays
from knngui.ui.controls.messages import ask_where_to_write
from knngui.ui.controls.waiting import waiting
from knngui.ui.panels.data.query import Query


def copy_as_python(
    window: QWidget, scene: Scene, folder: Path, tell: Callable[[str], None]
) -> None:
    """A large table goes into a file of the user's choice, which the script loads."""
    settings, file = scene.data, None
    query = Query.of(settings)
    asked = query.row is None or any(query.shift)  # A row's own answer is among the script's.
    values = query.values()[query.kept] if asked else None
    if needs_a_file(settings):
        title = "The data are too many for a script: save them beside it"
        file = ask_where_to_write(window, title, folder / "data.npz", "NumPy arrays")
        if (path := file) is None:
            return
        size = sum(array.nbytes for array in arrays_of(settings).values())
        waiting(window, path.name, size, lambda: write_arrays(path, settings), "Saving")
    QApplication.clipboard().setText(script(settings, values, file and file.absolute()))
    tell("Copied a scikit-learn script.")
