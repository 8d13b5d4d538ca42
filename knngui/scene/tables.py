"""The tables that a scene can show: those that are built in, and the user's own."""

import hashlib
from functools import cache, cached_property
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from knngui.model.chunks import slices
from knngui.model.datasets.dataset import Column, Dataset


class BuiltIn(NamedTuple):
    """A table in `data/`, whose README gives the whole credit."""

    title: str
    credit: str


BUILT_IN = {
    "digits": BuiltIn("Handwritten digits", "Alpaydin and Kaynak (1998), UCI, CC BY 4.0"),
    "wine": BuiltIn("Wine", "Aeberhard and Forina (1992), UCI, CC BY 4.0"),
    "iris": BuiltIn("Iris", "Anderson (1935), Fisher (1936)"),
    "penguins": BuiltIn(
        "Palmer penguins", "Gorman and Palmer Station LTER; Horst, Hill and Gorman (2020)"
    ),
}


@cache
def built_in(name: str) -> Dataset:
    """One of `BUILT_IN`. Its rows are numbered from 1."""
    text = (files("knngui.scene") / "data" / f"{name}.csv").read_text(encoding="utf-8")
    header, *rows = text.splitlines()
    *names, label = header.split(",")
    features = np.loadtxt(rows, delimiter=",", usecols=range(len(names)))
    labels = [row.rpartition(",")[2] for row in rows]
    classes = tuple(dict.fromkeys(labels))
    target = np.array([*map(classes.index, labels)])
    lines, columns = np.arange(1, len(rows) + 1), tuple(map(Column, names))
    return Dataset(features, target, lines, columns, label, classes)


class OwnTable:
    """A user's dataset as a value. Its content is read once, however often it is compared."""

    def __init__(self, name: str, dataset: Dataset) -> None:
        # Half of a surrogate pair, as a file's name may have, has no UTF-8.
        self.name, self.dataset = name.encode(errors="replace").decode(), dataset

    @cached_property
    def digest(self) -> bytes:
        """Equal tables share it."""
        data = self.dataset
        digest = hashlib.sha256(repr((self.name, data.columns, data.label, data.classes)).encode())
        for array in (data.features, data.target, data.lines):
            flat = array.ravel()
            for part in slices(len(flat), 2**18):
                digest.update((flat[part] + 0.0).data)  # The sum makes floats, and 0 of −0.
        return digest.digest()

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, OwnTable)
            and hash(self) == hash(other)
            and self.digest == other.digest
        )

    def __hash__(self) -> int:
        return hash((self.name, self.dataset.features.shape))

    def __repr__(self) -> str:
        return f"OwnTable({self.name!r}, shape {self.dataset.features.shape})"
