"""Argument checks. Each returns the value in the form that the model uses, or raises ValueError."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knngui.model.arrays import Floats, Ints


def real_array(
    name: str, value: ArrayLike, shape: tuple[int | None, ...], copy: bool = True
) -> Floats:
    """`value` as floats of the given shape, in which None allows any length."""
    try:
        if np.iscomplexobj(value):
            raise TypeError("it holds complex numbers")
        array = np.array(value, dtype=np.float64, copy=copy or None)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be an array of real numbers: {error}") from error
    if array.shape == (0,) and len(shape) == 2 and shape[0] is None:
        array = array.reshape(0, shape[1] or 0)  # [] is a table without rows
    if array.ndim != len(shape) or any(
        wanted not in (None, length) for wanted, length in zip(shape, array.shape, strict=True)
    ):
        lengths = ", ".join("any" if length is None else str(length) for length in shape)
        raise ValueError(f"{name} must have shape ({lengths}), not {array.shape}")
    return array


def finite_array(
    name: str, value: ArrayLike, shape: tuple[int | None, ...], copy: bool = True
) -> Floats:
    """`value` as a `real_array` that holds neither NaN nor infinity."""
    array = real_array(name, value, shape, copy)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite, but holds NaN or infinity")
    return array


def point_array(name: str, value: ArrayLike, dimensions: int | None = None) -> Floats:
    """At least one point with at least one coordinate, as (n, d)."""
    points = finite_array(name, value, (None, dimensions))
    if points.size == 0:
        raise ValueError(f"{name} is empty: it needs at least one point with a coordinate")
    return points


def query_array(value: ArrayLike, points: Floats) -> Floats:
    """Any number of queries with as many coordinates as the points have, as (m, d)."""
    return finite_array("queries", value, (None, points.shape[1]), copy=False)


def label_array(name: str, value: ArrayLike, count: int) -> Ints:
    """`count` whole numbers from 0, as (count,)."""
    labels = finite_array(name, value, (count,))
    if ((labels < 0) | (labels >= 2.0**63) | (labels != np.floor(labels))).any():
        raise ValueError(f"{name} must be whole numbers from 0")
    given = np.asarray(value)
    return (given if given.dtype.kind in "iu" else labels).astype(np.int64)


def class_labels(name: str, value: ArrayLike, count: int) -> NDArray[Any]:
    """A copy of `count` labels, which are all whole numbers or all words, as (count,)."""
    labels = np.array(value, dtype=None if hasattr(value, "dtype") else object)
    if labels.shape != (count,):
        raise ValueError(f"{name} must have shape ({count}), not {labels.shape}")
    if labels.dtype.kind in "OT":
        items = labels.tolist()
        words = [isinstance(item, str) for item in items]
        if any(words) and not all(words):
            odd = items[words.index(False)]
            raise ValueError(f"{name} must be all words or all numbers, but {odd!r} is among words")
        labels = np.array(items) if all(map(np.isscalar, items)) else labels
    if labels.dtype.kind in "biuSU":
        return labels
    numbers = finite_array(name, labels, (count,))
    if ((np.abs(numbers) >= 2.0**63) | (numbers != np.floor(numbers))).any():
        raise ValueError(f"{name} must be whole numbers or words; other numbers need regression")
    return numbers.astype(np.int64)


def row_array(name: str, value: ArrayLike, count: int) -> Ints:
    """Any number of indices into `count` rows, as (m,)."""
    rows = finite_array(name, value, (None,))
    if np.asarray(value).dtype == bool or ((rows < 0) | (rows >= count) | (rows % 1 > 0)).any():
        raise ValueError(f"{name} must be among the whole numbers from 0 to {count - 1}")
    return rows.astype(np.intp)


def ascending_axis(name: str, value: ArrayLike) -> Floats:
    """Coordinates along one side of a grid, as (length,). Neighbours may be equal."""
    axis = finite_array(name, value, (None,))
    if (axis[1:] < axis[:-1]).any():
        raise ValueError(f"{name} must be in ascending order")
    return axis


def _number(name: str, value: object) -> float:
    if not isinstance(value, int | float | np.integer | np.floating) or isinstance(value, bool):
        raise ValueError(f"{name} must be a number, not {value!r}")
    try:
        return float(value)
    except OverflowError as error:
        raise ValueError(f"{name} must be within the range of floats") from error


def real_number(name: str, value: object, least: float = 0, most: float = np.inf) -> float:
    """A number from `least` to `most`, both included."""
    number = _number(name, value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least:g} to {most:g}, not {value}")
    return number


def whole_number(name: str, value: object, least: int = 1) -> int:
    """A whole number of at least `least`."""
    number = _number(name, value)
    if not number.is_integer() or number < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value}")
    return int(value) if isinstance(value, int | np.integer) else int(number)


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    """One of the words in `choices`."""
    if not isinstance(value, str) or value not in choices:
        *others, last = (f'"{choice}"' for choice in choices)
        raise ValueError(f"{name} must be {', '.join(others)} or {last}, not {value!r}")
    return value
