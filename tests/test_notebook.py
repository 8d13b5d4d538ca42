"""`knngui.show`: arrays and data frames open as a file does, from a script or from IPython."""

import os
import subprocess
import sys
from datetime import date
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_digits

from knngui.notebook import open_data

POINTS = np.array([[0.1, 1.234], [1 / 3, 2.345], [2e-9, 3.456], [1.5e9, -4.567]])


class Frame:
    """All that `show` asks of a data frame."""

    def __init__(self, **columns):
        self.columns, self._values = list(columns), columns

    def __getitem__(self, name):
        return self._values[name]


def test_points_in_a_plane_go_to_the_playground_with_every_digit():
    opened = open_data(POINTS, ["cat", "dog", "dog", "cat"])
    task = opened.reading.task
    assert opened.scene.view == "playground"
    assert task.points.tolist() == POINTS.tolist()
    assert (task.names.classes, task.targets.tolist()) == (("cat", "dog"), [0, 1, 1, 0])


def test_a_large_array_keeps_its_values():
    points, labels = load_digits(return_X_y=True)
    opened = open_data(points / 7, labels[:, None])
    assert (opened.reading.table.columns[20].values == points[:, 20] / 7).all()
    assert (opened.reading.task.targets == labels).all()
    assert opened.scene.shows_data
    assert len(opened.route.roles.features) == 64


def test_a_frame_has_words_gaps_dates_and_booleans():
    frame = Frame(
        price=np.arange(6) * 1.5,
        size=np.ma.masked_equal([1, 2, 3, -1, 5, 5], -1),
        colour=["red", None, "blue", "red", "blue", np.nan],
        sold=np.array([True, False] * 3),
        built=np.array(["1970-01-03", "NaT", *["1970-01-01T12"] * 4], "datetime64[ns]"),
        seen=[date(1970, 1, day) for day in range(1, 7)],
    )
    scene = open_data(frame, label="price").scene
    _, size, colour, sold, built, seen = scene.data.columns
    assert scene.view == "data.columns"
    assert [each.kind for each in (size, colour, built, seen)] == ["number", "word", "date", "date"]
    assert (size.gaps.tolist(), colour.gaps.tolist(), built.gaps.tolist()) == ([3], [1, 5], [1])
    assert (sold.words, built.values[[0, 2]].tolist()) == (("True", "False"), [2, 0.5])
    roles = scene.data.roles_in_use
    assert (roles.label, roles.features, roles.regression) == (0, (1, 2, 3), True)


def test_the_labels_are_not_taken_for_a_column_of_the_same_name():
    opened = open_data({"label": [1, 2, 3], "3": [4, 6, 5]}, list("aba"))
    assert opened.reading.task.names.classes == ("a", "b")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((POINTS, [0, 1]), "y has 2 values"),
        ((POINTS, POINTS), r"one label for each row, but has the shape \(4, 2\)"),
        ((POINTS, "species"), "label='species'"),
        ((POINTS, [0, 1, 0, 1], "x1"), "not both"),
        ((POINTS, None, "species"), 'no column "species"'),
        ((POINTS, [None] * 4), "label"),
        ((np.zeros((4, 8, 8)), [0, 1, 0, 1]), "reshape"),
        (([[1, 2], [3]], [0, 1]), "equally long"),
        (("iris.csv",), "is a str"),
        ((np.zeros((0, 2)), []), "no rows"),
        (({},), "no columns"),
        (({"a": 1},), "one value for each row"),
        ((POINTS * np.inf, [0, 1, 0, 1]), '"x1" holds a number of size inf'),
        ((POINTS * 1j, [0, 1, 0, 1]), "complex"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        open_data(*arguments)


def run(text, **environment):
    """The lines that a program prints."""
    done = subprocess.run(
        [sys.executable, "-c", text],
        cwd=Path(__file__).parents[1],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=100,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_the_package_alone_loads_neither_numpy_nor_qt():
    assert run("import sys, knngui; print({'numpy', 'PySide6'} & {*sys.modules})") == ["set()"]


HOST = """
import signal, sys, types
import knngui
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
from knngui.workers import pool
pool.WORKERS = 0
app = QApplication([])
def windows():
    return [w for w in app.topLevelWidgets() if isinstance(w, QMainWindow) and w.isVisible()]
def show():
    knngui.show([[0, 0], [1, 2], [2, 1]], ["a", "b", "a"])

QTimer.singleShot(0, lambda: (print("open", len(windows())), windows()[0].close()))
show()
print("script", len(windows()), signal.getsignal(signal.SIGINT) is signal.default_int_handler)

QTimer.singleShot(0, lambda: signal.raise_signal(signal.SIGINT))
try:
    show()
except KeyboardInterrupt:
    print("interrupted", len(windows()))

shell = types.SimpleNamespace(run_line_magic=print)
sys.modules["IPython"] = types.SimpleNamespace(get_ipython=lambda: shell)
show()
print("shell", len(windows()))
windows()[0].close()
"""


def test_a_script_waits_for_the_window_and_ipython_does_not():
    assert run(HOST) == ["open 1", "script 0 True", "interrupted 0", "gui qt", "shell 1"]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
def test_no_display_is_an_error_that_the_program_survives():
    text = (
        "import knngui\n"
        "try: knngui.show([[0, 0], [1, 1]], ['a', 'b'])\n"
        "except RuntimeError as error: print(error)"
    )
    (line,) = run(text, DISPLAY="", WAYLAND_DISPLAY="", QT_QPA_PLATFORM="")
    assert line.startswith("There is no display.")
