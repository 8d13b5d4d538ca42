"""Turns arrays or a data frame into the cells of a table, which are then read as a file's are.

A *data frame* is a table of a library such as pandas. n is the number of rows, and d the number of
features. NumPy's `dtype.kind` is one letter: "f" for floats, "i" and "u" for integers, "M" for
dates and "m" for durations.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.files.tables.formats.grid import Declared
from knngui.files.tables.formats.rows import check_limits, stored_rows
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.layout.header import TableLayout
from knngui.files.tables.options import Options
from knngui.model.chunks import slices
from knngui.table.column import narrowest
from knngui.table.errors import quoted
from knngui.table.limits import MAX_COORDINATE

NAME = "Data from Python"
_CELLS_IN_A_BLOCK = 1_000_000
"""About how many cells are turned into Python values at a time."""


class _Given(NamedTuple):
    """One column that the caller gave, whose `values` (n,) are numbers or texts.

    `declared` tells the table reader if the column must be read as words.
    """

    name: str
    values: NDArray[Any]
    declared: Declared


def cells_of(data: Any, labels: Any = None) -> Cells:
    """Return the cells of a data frame, a dictionary of columns or an array (n, d).

    Any `labels` (n,) become the last column. Bad input raises `ValueError`, whose message calls the
    data X and the labels y, as `knngui.show` does.
    """
    columns = [_given(name, values) for name, values in _named_columns(data)]
    if not columns:
        raise ValueError("X has no columns.")
    if labels is not None:
        columns.append(_label_column(labels, taken=[column.name for column in columns]))
    first = columns[0]
    n = len(first.values)
    for column in columns:
        if len(column.values) != n:
            other = "y" if labels is not None and column is columns[-1] else quoted(column.name)
            raise ValueError(
                f"The lengths differ: {other} has {len(column.values):,} values, "
                f"and the column {quoted(first.name)} of X has {n:,}."
            )
    if n == 0:
        raise ValueError("X has no rows.")
    check_limits(n, len(columns))
    layout = TableLayout(
        stored_rows(enumerate(_rows(columns), start=1)),
        header=[column.name for column in columns],
        width=len(columns),
        declared={place: column.declared for place, column in enumerate(columns)},
    )
    return Cells(layout, Options(), NAME)


def _named_columns(data: Any) -> list[tuple[str, Any]]:
    """Return each column with its name. Any object that has `columns` counts as a data frame."""
    if isinstance(data, Mapping):
        return [(str(name), values) for name, values in data.items()]
    if hasattr(data, "columns"):
        names = list(data.columns)
        if len(set(names)) < len(names):
            twice = next(name for name in names if names.count(name) > 1)
            raise ValueError(f"X has two columns called {quoted(str(twice))}. Rename one.")
        return [(str(name), data[name]) for name in names]
    array = _array(data)
    if array.dtype.names:  # A structured array has a name for each of its columns.
        return [(name, array[name]) for name in array.dtype.names]
    if array.ndim == 0:
        raise ValueError(f"X must be an array or a data frame, but is a {type(data).__name__}.")
    if array.ndim != 2:
        raise ValueError(
            "X needs a row for each point, all equally long, and a column for each feature, "
            f"but has the shape {array.shape}. For an array, try X.reshape(len(X), -1)."
        )
    return [(f"x{place}", values) for place, values in enumerate(array.T, start=1)]


def _label_column(labels: Any, taken: Sequence[str]) -> _Given:
    """Make a column of the labels. " (y)" is added to its name if that is already `taken`."""
    if isinstance(labels, str):
        raise ValueError(f"y must hold the labels. To name their column, use label={labels!r}.")
    # The labels may come as a data frame of one column, or as an array (n, 1).
    if hasattr(labels, "columns") and len(labels.columns) == 1:
        labels = labels[labels.columns[0]]
    shape = _array(labels).shape
    if len(shape) == 2 and shape[1] == 1:
        labels = _array(labels)[:, 0]
    elif len(shape) != 1:
        raise ValueError(f"y must hold one label for each row, but has the shape {shape}.")
    name = str(getattr(labels, "name", None) or "label")
    while name in taken:
        name += " (y)"
    return _given(name, labels)


def _array(values: Any) -> NDArray[Any]:
    """Return the values as an array. The masked (hidden) values of a masked array become NaN.

    A list becomes an array of objects, because NumPy would otherwise turn [1, "a"] into two texts.
    """
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), np.nan, values.data.astype(object))
    return np.asarray(values, dtype=None if hasattr(values, "__array__") else object)


def _given(name: str, values: Any) -> _Given:
    """Check one column, and turn its values into numbers or texts."""
    array = _array(values)
    if array.ndim != 1:
        raise ValueError(f"The column {quoted(name)} must hold one value for each row.")
    if array.dtype.kind == "m":  # Like a date, a duration counts in days.
        array = array / np.timedelta64(1, "D")
    if array.dtype.kind == "M":  # Dates become texts such as 2020-04-03.
        array = np.strings.replace(array.astype("datetime64[s]").astype(str), "T00:00:00", "")
    if array.dtype.kind == "f":
        _check_size(name, np.nanmax(np.abs(array), initial=0))
        array = narrowest(array)  # Whole numbers are quicker to write and to read.
    elif array.dtype.kind not in "iu":  # Integers can stay as they are.
        array = np.array([_cell(name, value) for value in array.tolist()], dtype=object)
    # A category holds words, even if they are written as numbers.
    is_category = str(getattr(values, "dtype", "")) == "category"
    return _Given(name, array, Declared("word" if is_category else ""))


def _cell(name: str, value: object) -> float | str | None:
    """Turn a value of any type into a number or a text. None stays None.

    pandas' missing values become the texts "NaT" and "<NA>", which are later read as missing.
    """
    if value is None:
        return None
    if isinstance(value, float | np.floating):
        _check_size(name, abs(float(value)))
        return float(value)
    if isinstance(value, complex | list | tuple | set | dict | np.ndarray):
        raise ValueError(
            f"The column {quoted(name)} holds a value of the type {type(value).__name__}. "
            "Each cell must be one real number, word or date."
        )
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _check_size(name: str, size: float) -> None:
    """Refuse a number that is too large for a table, such as infinity."""
    if float(size) > MAX_COORDINATE:
        raise ValueError(
            f"The column {quoted(name)} holds a number of size {size:g}, and the limit is "
            f"{MAX_COORDINATE:g}. Write a missing value as NaN."
        )


def _rows(columns: Sequence[_Given]) -> Iterator[Sequence[object]]:
    """Yield the rows as Python values. Those take much memory, so a block is made at a time."""
    for part in slices(len(columns[0].values), _CELLS_IN_A_BLOCK // len(columns)):
        yield from zip(*(column.values[part].tolist() for column in columns), strict=True)
