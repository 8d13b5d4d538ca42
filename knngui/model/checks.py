"""Checks of arguments. Each returns the value in the model's form, or raises ValueError.

The `name` that a check takes is the argument's name, which goes into the error message. Shapes are
in brackets: "points (n, d)" has a row for each of n points, and a column for each of d coordinates.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knngui.model.arrays import Floats, Ints

_INT64_LIMIT = 2.0**63
"""Whole numbers of this size or more do not fit in a 64-bit integer."""

# NumPy names each kind of array by one letter, its `dtype.kind`.
_INTEGER_KINDS = "iu"
"""Integers with a sign (i), and integers without one (u)."""
_OBJECT_KINDS = "OT"
"""Python objects (O), and strings of any length (T). Their items must be looked at one by one."""
_LABEL_KINDS = "biuSU"
"""The kinds that can be labels as they are: booleans (b), integers, bytes (S) and strings (U)."""


def real_array(
    name: str, value: ArrayLike, shape: tuple[int | None, ...], copy: bool = True
) -> Floats:
    """Return `value` as floats of the given shape, in which None allows any length.

    For example, the shape (None, 2) allows any number of rows, with two columns. If `copy` is
    False, the result may be the caller's own array.
    """
    try:
        if np.iscomplexobj(value):
            raise TypeError("it holds complex numbers")
        # To NumPy, None means "copy only if needed". False would forbid a copy, even of a list.
        array = np.array(value, dtype=np.float64, copy=True if copy else None)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be an array of real numbers: {error}") from error
    wants_table_of_any_length = len(shape) == 2 and shape[0] is None
    if array.shape == (0,) and wants_table_of_any_length:
        # The empty list is read as a table with no rows, and with the wanted number of columns.
        array = array.reshape(0, shape[1] or 0)
    if not _fits(array.shape, shape):
        lengths = ", ".join("any" if length is None else str(length) for length in shape)
        raise ValueError(f"{name} must have shape ({lengths}), not {array.shape}")
    return array


def _fits(shape: tuple[int, ...], wanted: tuple[int | None, ...]) -> bool:
    """Tell whether a shape is the wanted one, in which None allows any length."""
    if len(shape) != len(wanted):
        return False
    return all(asked in (None, length) for asked, length in zip(wanted, shape, strict=True))


def finite_array(
    name: str, value: ArrayLike, shape: tuple[int | None, ...], copy: bool = True
) -> Floats:
    """Return `value` as floats of the given shape, and refuse NaN and infinity."""
    array = real_array(name, value, shape, copy)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite, but holds NaN or infinity")
    return array


def point_array(name: str, value: ArrayLike, dimensions: int | None = None) -> Floats:
    """Return `value` as points (n, d). There must be at least one point and one coordinate."""
    points = finite_array(name, value, (None, dimensions))
    if points.size == 0:
        raise ValueError(f"{name} is empty: it needs at least one point with a coordinate")
    return points


def query_array(value: ArrayLike, points: Floats) -> Floats:
    """Return `value` as queries (m, d), with as many coordinates as the points. m may be 0."""
    return finite_array("queries", value, (None, points.shape[1]), copy=False)


def label_array(name: str, value: ArrayLike, count: int) -> Ints:
    """Return `value` as `count` whole numbers from 0, with shape (count,)."""
    labels = finite_array(name, value, (count,))
    if ((labels < 0) | (labels >= _INT64_LIMIT) | (labels != np.floor(labels))).any():
        raise ValueError(f"{name} must be whole numbers from 0")
    given = np.asarray(value)
    if given.dtype.kind in _INTEGER_KINDS:
        # Use the integers as they were given, because large ones lose digits as floats.
        return given.astype(np.int64)
    return labels.astype(np.int64)


def class_labels(name: str, value: ArrayLike, count: int) -> NDArray[Any]:
    """Return a copy of `count` labels, which must be all whole numbers or all words, like "cat"."""
    # A list is read as objects, because NumPy would turn a mix of numbers and words into words.
    labels = np.array(value, dtype=None if hasattr(value, "dtype") else object)
    if labels.shape != (count,):
        raise ValueError(f"{name} must have shape ({count}), not {labels.shape}")
    if labels.dtype.kind in _OBJECT_KINDS:
        items = labels.tolist()
        is_word = [isinstance(item, str) for item in items]
        if any(is_word) and not all(is_word):
            odd = items[is_word.index(False)]
            raise ValueError(f"{name} must be all words or all numbers, but {odd!r} is among words")
        # If each item is a single value, and not a list, NumPy can choose a type for them.
        if all(np.isscalar(item) for item in items):
            labels = np.array(items)
    if labels.dtype.kind in _LABEL_KINDS:
        return labels
    # What is left must be floats that are whole numbers, such as 2.0.
    numbers = finite_array(name, labels, (count,))
    if ((np.abs(numbers) >= _INT64_LIMIT) | (numbers != np.floor(numbers))).any():
        raise ValueError(f"{name} must be whole numbers or words; other numbers need regression")
    return numbers.astype(np.int64)


def row_array(name: str, value: ArrayLike, count: int) -> Ints:
    """Return `value` as indices (m,) into a table of `count` rows. Booleans are refused."""
    rows = finite_array(name, value, (None,))
    if np.asarray(value).dtype == bool or ((rows < 0) | (rows >= count) | (rows % 1 > 0)).any():
        raise ValueError(f"{name} must be among the whole numbers from 0 to {count - 1}")
    return rows.astype(np.intp)


def ascending_axis(name: str, value: ArrayLike) -> Floats:
    """Return `value` as ascending coordinates (length,). Two in a row may be equal."""
    axis = finite_array(name, value, (None,))
    if (axis[1:] < axis[:-1]).any():
        raise ValueError(f"{name} must be in ascending order")
    return axis


def _number(name: str, value: object) -> float:
    """Return a Python or NumPy number as a float. Refuse anything else, and also a boolean."""
    if not isinstance(value, int | float | np.integer | np.floating) or isinstance(value, bool):
        raise ValueError(f"{name} must be a number, not {value!r}")
    try:
        return float(value)
    except OverflowError as error:
        raise ValueError(f"{name} must be within the range of floats") from error


def real_number(name: str, value: object, least: float = 0, most: float = np.inf) -> float:
    """Return `value` as a float from `least` to `most`, both included."""
    number = _number(name, value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least:g} to {most:g}, not {value}")
    return number


def whole_number(name: str, value: object, least: int = 1) -> int:
    """Return `value` as a whole number of at least `least`."""
    number = _number(name, value)
    if not number.is_integer() or number < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value}")
    return int(value) if isinstance(value, int | np.integer) else int(number)


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    """Return `value`, which must be one of the words in `choices`."""
    if not isinstance(value, str) or value not in choices:
        quoted = [f'"{choice}"' for choice in choices]
        raise ValueError(f"{name} must be {', '.join(quoted[:-1])} or {quoted[-1]}, not {value!r}")
    return value
