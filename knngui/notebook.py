"""`knngui.show`: the window on data from a script or a notebook.

The data open in the playground, which shows two features as points, or in the Real data panel,
which takes any number. "Qt's loop" waits for clicks and keys, and keeps a window alive.
"""

import os
import signal
import sys
from typing import Any

from PySide6.QtCore import QThread
from PySide6.QtWidgets import QApplication, QDialog

from knngui.commands.qt import start_application
from knngui.files.destinations import COLUMNS_VIEW, Destination, Request
from knngui.files.frames import cells_of
from knngui.files.opening import Opened, with_table
from knngui.files.routing import Route, route_table
from knngui.files.tables.layout.cells import Cells
from knngui.scene.new_window import for_a_new_window
from knngui.scene.scene import Scene
from knngui.table.errors import FileError
from knngui.ui import MainWindow
from knngui.ui.shell.signals import STOP_SIGNALS, on_stop_signal

_windows: list[MainWindow] = []
"""The open windows. They are kept here, as Python would destroy one that nothing refers to."""


def show(X: Any, y: Any = None, *, label: str | int | None = None) -> None:
    """Open a window on some data, as if they came from a file.

    `X` is an array (n, d), a data frame or a dictionary of columns. Give either the labels `y`
    (n,), or the name of the column of `X` that is the `label`. With neither, the label is guessed.
    Bad input raises `ValueError`.

    A script waits here until the window is closed. IPython and Jupyter go on at once.
    """
    opened = open_data(X, y, label)
    if QApplication.instance() is None:
        _check_display()
        start_application()
    window = MainWindow()
    window.documents.asks_before_closing = True  # It asks before unsaved work is lost.
    still_open = [earlier for earlier in _windows if earlier.isVisible()]
    _windows[:] = [*still_open, window]
    window.show()
    window.documents.begin_with(opened)
    if shell := _ipython_shell():
        shell.run_line_magic("gui", "qt")  # The shell then runs Qt's loop between commands.
    elif QThread.currentThread().loopLevel() == 0:
        # No loop is running yet. If the caller is a Qt program, its own loop serves the window.
        _run_until_closed(window)


def open_data(data: Any, labels: Any = None, label: str | int | None = None) -> Opened:
    """Return a new scene that shows the data. The arguments are those of `show`."""
    if labels is not None and label is not None:
        raise ValueError("Give either y or label, but not both.")
    try:
        cells = cells_of(data, labels)
        if labels is not None:
            # The labels are the last column. It is asked for by its number with a zero in front,
            # such as "03", because another column may have the name "3".
            label = f"0{len(cells.header)}"
        route = _route(cells, None if label is None else str(label))
        scene = with_table(for_a_new_window(Scene()), route)
    except FileError as error:
        raise ValueError(str(error)) from None
    if route.place is Destination.REAL_DATA:
        scene = scene.but(view=COLUMNS_VIEW)  # Begin with the view of the table's columns.
    return Opened(scene, route=route)


def _route(cells: Cells, label: str | None) -> Route:
    """Choose the panel for a table, and the columns that it takes.

    The table goes to the playground if that shows all its features and rows, or else to Real data.
    A route's `reading` is None if the table could not be read for that panel, and its `roles` say
    which columns are the features, and whether the label is a number (`regression`).
    """
    whole = route_table(cells, Request((Destination.REAL_DATA,), label=label))
    if whole.reading is None or whole.roles.regression or len(whole.roles.features) > 2:
        return whole
    plane = route_table(cells, Request((Destination.PLAYGROUND,), label=label))
    if plane.reading is None or set(plane.roles.features) != set(whole.roles.features):
        return whole
    keeps_every_row = len(plane.reading.rows.training) == len(whole.reading.rows.training)
    return plane if keeps_every_row else whole


def _check_display() -> None:
    """Raise a `RuntimeError` if there is no display.

    Qt itself would end the whole program, and a notebook would lose its values.
    """
    ways_to_a_screen = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    if sys.platform == "linux" and not any(map(os.environ.get, ways_to_a_screen)):
        raise RuntimeError("There is no display. knngui.show needs Python to run on your desktop.")


def _ipython_shell() -> Any:
    """Return the shell of IPython or Jupyter, or None if this is a plain script."""
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def _run_until_closed(window: MainWindow) -> None:
    """Run Qt's loop. Ctrl+C closes the window, and then reaches the script as it always does."""
    handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    received = []

    def stop(number: int) -> None:
        """Close the window with no question, and note the signal, to raise it again later."""
        received.append(number)
        window.documents.asks_before_closing = False
        for dialog in window.findChildren(QDialog):
            dialog.reject()
        window.close()
        QApplication.exit()

    with on_stop_signal(stop):
        QApplication.exec()
    # Give the script its own signal handlers back, and then pass on any signal that came.
    for number, handler in handlers.items():
        signal.signal(number, handler)
    if received:
        signal.raise_signal(received[0])
