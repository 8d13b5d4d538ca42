"""The tables that are built in."""

import gzip
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from knngui.table.table import Table, table_of


class BuiltIn(NamedTuple):
    """A table in `data/`, whose README gives the whole credit."""

    file: str
    title: str
    credit: str


BUILT_IN = {
    "mnist": BuiltIn(
        "mnist.csv.gz", "MNIST digits", "From MNIST, by LeCun and Cortes, CC BY-SA 3.0"
    ),
    "digits": BuiltIn(
        "digits.csv", "Handwritten digits", "Alpaydin and Kaynak (1998), UCI, CC BY 4.0"
    ),
    "wine": BuiltIn("wine.csv", "Wine", "Aeberhard and Forina (1992), UCI, CC BY 4.0"),
    "iris": BuiltIn("iris.csv", "Iris", "Anderson (1935), Fisher (1936)"),
    "penguins": BuiltIn(
        "penguins.csv",
        "Palmer penguins",
        "Gorman and Palmer Station LTER; Horst, Hill and Gorman (2020)",
    ),
}


@cache
def built_in(name: str) -> Table:
    """One of `BUILT_IN`. Its rows are numbered from 1, and its last column is the label."""
    file = files("knngui.scene") / "data" / BUILT_IN[name].file
    content = file.read_bytes()
    if file.name.endswith(".gz"):
        content = gzip.decompress(content)
    header, *rows = content.decode("utf-8").splitlines()
    *titles, label = header.split(",")
    points = np.loadtxt(rows, delimiter=",", usecols=range(len(titles)))
    labels = [row.rpartition(",")[2] for row in rows]
    classes = tuple(dict.fromkeys(labels))
    codes = [classes.index(each) for each in labels]
    return table_of(BUILT_IN[name].title, points, codes, titles, label, classes)
