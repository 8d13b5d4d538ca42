"""Writes points, and the numbers behind curves, as CSV."""

import csv
import math
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from knngui.files.atomic import replacing
from knngui.scene.playground import Playground
from knngui.table.cells import guarded


def write_rows(path: Path, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Write rows of numbers and text. NaN is an empty cell, and a whole number has no ".0"."""
    _write(path, header, ([_cell(value) for value in row] for row in rows))


def write_points(path: Path, playground: Playground) -> None:
    """Write the coordinates and the class name of each point, in order, with every digit."""
    names = [guarded(style.name) for style in playground.classes]
    labels = [names[label] for label in playground.points.labels.tolist()]
    axes = playground.axes_in_use
    coordinates = playground.points.xy.T[: len(axes)].tolist()  # One list for each axis.
    rows = zip(*coordinates, labels, strict=True)
    _write(path, [*axes, "label"], rows)


def _cell(value: object) -> object:
    """Prepare a value for a cell. A text such as =A1 gets an apostrophe, to be no formula."""
    plain = value.item() if isinstance(value, np.generic) else value
    if isinstance(plain, float):
        return "" if math.isnan(plain) else repr(plain).removesuffix(".0")
    return guarded(plain) if isinstance(plain, str) and plain else plain


def _write(path: Path, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Write a header and prepared rows, replacing any older file in one step."""
    names = [guarded(name) if name else "" for name in header]
    rows = list(rows)
    # Excel needs a byte-order mark to see UTF-8, but it confuses others. ASCII needs none.
    words = names + [cell for row in rows for cell in row if isinstance(cell, str)]
    encoding = "utf-8" if all(map(str.isascii, words)) else "utf-8-sig"
    with (
        replacing(path) as temporary,
        temporary.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        csv.writer(file).writerows([names, *rows])
