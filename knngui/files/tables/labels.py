"""Reads a column of cells as classes."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from knngui.files.tables.cells import bare, folded, is_missing, number, tidy
from knngui.model.arrays import Ints
from knngui.scene.base import MAX_NAME
from knngui.scene.classes import COLOUR_NAMES

COLOURS = tuple(map(folded, COLOUR_NAMES))


def read_labels(cells: Sequence[str]) -> tuple[Ints, tuple[str, ...]]:
    """Each cell's label, shape (n,), or −1 where it is missing; and the name of each label.

    Numbers and colour names keep their own order; other classes come as they first appear.
    """
    spellings = Counter(cells)
    # Beside a class "+", a dash is the other class and no missing value.
    dashes = ("-", "–") if any(cell.strip() == "+" for cell in spellings) else ()
    classes: dict[str | float, list[str]] = {}
    for cell in spellings:
        if not is_missing(cell) or cell.strip() in dashes:
            classes.setdefault(_key(tidy(cell)), []).append(cell)
    keys = list(classes)
    if all(isinstance(key, float) for key in keys):
        keys.sort()
    elif all(key in COLOURS for key in keys):
        keys.sort(key=COLOURS.index)
    label_of = dict.fromkeys(spellings, -1)
    label_of.update((cell, label) for label, key in enumerate(keys) for cell in classes[key])
    labels = np.fromiter(map(label_of.__getitem__, cells), np.intp, len(cells))
    names = (_name(max(classes[key], key=spellings.__getitem__)) for key in keys)
    return labels, tuple(names)


def _key(name: str) -> str | float:
    """What all the spellings of one class share."""
    value = bare(name)
    # Past 15 digits, two different codes could round to one number.
    if value is not None and abs(value) < 1e15 and not name.endswith(("-", ")")):
        return value
    return folded(name).replace("−", "-").removesuffix(".")


def _name(cell: str) -> str:
    """A class's name; 1.0, and 1.000e+00 as NumPy saves it, are called 1."""
    name = tidy(cell)
    key, written = _key(name), number(name)
    if isinstance(key, float) and key.is_integer() and written and written.mark:
        return str(int(key))
    return name[:MAX_NAME]
