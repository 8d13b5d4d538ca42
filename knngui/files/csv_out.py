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
    """Write the coordinates and the class name of each point, in order, with every digit.

    The playground is the view in which the user places points on a plane. `guarded` puts an
    apostrophe before a name such as =A1, so that a spreadsheet does not run it as a formula.
    """
    names = [guarded(style.name) for style in playground.classes]
    labels = [names[label] for label in playground.points.labels.tolist()]
    axes = playground.axes_in_use
    coordinates = playground.points.xy.T[: len(axes)].tolist()  # One list for each axis.
    rows = zip(*coordinates, labels, strict=True)
    _write(path, [*axes, "label"], rows)


def _cell(value: object) -> object:
    """Prepare a value for a cell: NaN becomes empty, and 2.0 becomes 2.

    A text such as =A1 gets an apostrophe, so that a spreadsheet does not run it as a formula.
    """
    plain = value.item() if isinstance(value, np.generic) else value
    if isinstance(plain, float):
        return "" if math.isnan(plain) else repr(plain).removesuffix(".0")
    return guarded(plain) if isinstance(plain, str) and plain else plain


def _write(path: Path, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Write a header and prepared rows, replacing any older file in one step."""
    names = [guarded(name) if name else "" for name in header]
    rows = list(rows)
    # "utf-8-sig" starts the file with three special bytes (a byte-order mark). Excel needs them to
    # recognise UTF-8, but they confuse other programs. So a file of plain ASCII goes without.
    words = names + [cell for row in rows for cell in row if isinstance(cell, str)]
    encoding = "utf-8" if all(map(str.isascii, words)) else "utf-8-sig"
    with (
        replacing(path) as temporary,
        temporary.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        csv.writer(file).writerows([names, *rows])
