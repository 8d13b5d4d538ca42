"""The menu's row "Copy as Python", which copies the Real data panel as a script.

The *scene* holds all data and settings. The *query* is the point that k-NN is asked about.
"""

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
    """Put a scikit-learn script on the clipboard that repeats what Real data shows.

    A large table goes into a file of the user's choice, which the script loads. `folder` is the
    place that is suggested for that file, and `tell` shows the user a message.
    """
    settings = scene.data
    query = Query.of(settings)
    # The script answers the table's own rows anyway, so it needs only a query that is new: typed
    # values or a drawing, which have no `row`, or an image that was shifted by some pixels.
    is_new = query.row is None or any(query.shift)
    # `kept` picks the values that are features, which gives an array (d,) for d features.
    values = query.values()[query.kept] if is_new else None
    data_file = None
    if needs_a_file(settings):
        title = "The data are too many for a script: save them beside it"
        path = ask_where_to_write(window, title, folder / "data.npz", "NumPy arrays")
        if path is None:
            return
        size = sum(array.nbytes for array in arrays_of(settings).values())
        waiting(window, path.name, size, lambda: write_arrays(path, settings), verb="Saving")
        data_file = path.absolute()
    QApplication.clipboard().setText(script(settings, values, data_file))
    tell("Copied a scikit-learn script.")
