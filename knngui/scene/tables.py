"""The tables that come with the app, such as Iris and MNIST, and how they are read."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from knngui.table.table import Table, table_of


class Inking(NamedTuple):
    """The size, place and pen with which a user's drawing becomes an image like a table's own.

    k-NN compares images pixel by pixel, so a drawn digit must match them in these ways. All values
    are fractions of an image's side.
    """

    size: tuple[float, float]
    """The greatest width, and the height."""
    centre: tuple[float, float]
    """Where the ink's centre of mass lies, from the left and the top."""
    pen: float
    """The width of a stroke."""


class BuiltIn(NamedTuple):
    """The title and short credit of a table in `table_files/`, whose README has the full credit."""

    title: str
    credit: str
    inking: Inking | None = None
    """An inking to use in place of the one measured from the images, if this one works better."""


BUILT_IN = {
    "mnist": BuiltIn(
        "MNIST digits",
        "LeCun and Cortes, CC BY-SA 3.0",
        # MNIST's digits measure 0.57 by 0.71. At that size, a drawn 9 whose tail curls is often
        # taken for a 3, so drawings are made smaller.
        Inking(size=(0.414, 0.668), centre=(0.514, 0.531), pen=0.088),
    ),
    "digits": BuiltIn("Handwritten digits", "Alpaydin and Kaynak (1998), UCI, CC BY 4.0"),
    "wine": BuiltIn("Wine", "Aeberhard and Forina (1992), UCI, CC BY 4.0"),
    "iris": BuiltIn("Iris", "Anderson (1935), Fisher (1936)"),
    "penguins": BuiltIn(
        "Palmer penguins", "Gorman and Palmer Station LTER; Horst, Hill and Gorman (2020)"
    ),
}

_FOLDER = files("knngui.scene") / "table_files"


@cache
def built_in(name: str) -> Table:
    """Return a table of `BUILT_IN`.

    Its rows are numbered from 1, and its last column is the label.
    """
    return _read_mnist() if name == "mnist" else _read_text(name)


def _read_text(name: str) -> Table:
    """Read a built-in CSV file: a header, and then rows of numbers that end with a class's name."""
    header, *rows = (_FOLDER / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    *titles, label = header.split(",")
    points = np.loadtxt(rows, delimiter=",", usecols=range(len(titles)))
    labels = [row.rpartition(",")[2] for row in rows]
    classes = tuple(dict.fromkeys(labels))  # Each name once, in the order of first use.
    codes = [classes.index(class_name) for class_name in labels]
    return table_of(BUILT_IN[name].title, points, codes, titles, label, classes)


def _read_mnist() -> Table:
    """Read MNIST. It is stored as arrays, because so many values are slow to read from text."""
    with (_FOLDER / "mnist.npz").open("rb") as file, np.load(file) as arrays:
        images, digits = arrays["images"], arrays["digits"]
    titles = [f"pixel_{row + 1}_{column + 1}" for row, column in np.ndindex(images.shape[1:])]
    points = images.reshape(len(images), -1)  # One row of pixels for each image.
    classes = tuple("0123456789")
    return table_of(BUILT_IN["mnist"].title, points, digits, titles, "digit", classes)
