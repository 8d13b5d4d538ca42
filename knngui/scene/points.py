"""Labelled points as a frozen value, the user's edits to them, and boxes that hold them."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Bytes, Floats
from knngui.model.knn.task import Names, Task
from knngui.scene.base import MAX_CLASSES, MAX_COORDINATE, MAX_POINTS, Box
from knngui.scene.classes import COLOUR_NAMES

AXES = ("x₁", "x₂")


class Points:
    """Labelled points in the plane, which never change: each edit returns new points.

    `xy` has shape (n, 2), and `labels` has shape (n,). Unlabelled points are in class 0.
    """

    __slots__ = ("labels", "xy")
    xy: Floats
    labels: Bytes

    def __init__(self, xy: ArrayLike = (), labels: ArrayLike | None = None) -> None:
        self.xy = _checked_coordinates(xy)
        self.labels = _checked_labels(labels, len(self.xy))
        self.xy.flags.writeable = False
        self.labels.flags.writeable = False

    def __len__(self) -> int:
        return len(self.xy)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Points)
            and np.array_equal(self.xy, other.xy)
            and np.array_equal(self.labels, other.labels)
        )

    def __hash__(self) -> int:
        return len(self)  # Equal objects have equal lengths, so this is a valid and quick hash.

    def __repr__(self) -> str:
        return f"Points({self.xy!r}, {self.labels!r})"

    @property
    def class_count(self) -> int:
        """How many classes have points."""
        return int(np.count_nonzero(np.bincount(self.labels)))

    def task(self) -> Task:
        """Return the task of classifying by these points, with the usual axis and class names."""
        return Task(self.xy, self.labels, names=Names(AXES, classes=COLOUR_NAMES))

    def added(self, xy: ArrayLike, label: int = 0) -> Self:
        """Return these points and, after them, one or more new ones of the class `label`."""
        new = np.reshape(np.asarray(xy, dtype=np.float64), (-1, 2))
        labels = np.append(self.labels, np.full(len(new), label))
        return type(self)(np.vstack([self.xy, new]), labels)

    def moved(self, index: int, to: tuple[float, float]) -> Self:
        """Return these points, with the one at `index` in another place."""
        xy = self.xy.copy()
        xy[index] = to
        return type(self)(xy, self.labels)

    def relabelled(self, which: ArrayLike, label: int) -> Self:
        """Return these points, with those at the indices `which` in the class `label`."""
        labels = self.labels.copy()
        labels[np.asarray(which)] = label
        return type(self)(self.xy, labels)

    def without(self, which: ArrayLike) -> Self:
        """Return these points, except those at the indices `which`."""
        gone = np.asarray(which)
        return type(self)(np.delete(self.xy, gone, axis=0), np.delete(self.labels, gone))


def _checked_coordinates(xy: ArrayLike) -> Floats:
    """Return the coordinates as a new array (n, 2), or raise a `ValueError` that says why not."""
    places = np.array(xy, dtype=np.float64, order="C")
    if places.size == 0:
        places = places.reshape(0, 2)
    if places.ndim != 2 or places.shape[1] != 2:
        raise ValueError("each point needs two coordinates")
    if len(places) > MAX_POINTS:
        raise ValueError(f"a scene holds at most {MAX_POINTS:,} points")
    if not (np.abs(places) <= MAX_COORDINATE).all():  # This refuses NaN too.
        raise ValueError(f"coordinates must be numbers within ±{MAX_COORDINATE:g}")
    return places


def _checked_labels(labels: ArrayLike | None, n: int) -> Bytes:
    """Return the labels as a new array (n,), or raise a `ValueError` that says why not."""
    classes = np.zeros(n, np.uint8) if labels is None else np.asarray(labels)
    if classes.shape != (n,):
        raise ValueError("each point needs one label")
    if classes.size:
        are_whole = classes.dtype.kind in "iu"  # Signed or unsigned integers.
        if not are_whole or classes.min() < 0 or classes.max() >= MAX_CLASSES:
            raise ValueError(f"labels must be whole numbers from 0 to {MAX_CLASSES - 1}")
    return classes.astype(np.uint8)


def bounds(xy: Floats, margin: float = 0.08) -> Box:
    """Return a box around points (n, 2). It has an area, even for one point or none.

    `margin` is the room on each side, as a share of the points' span along that axis.
    """
    if len(xy) == 0:
        return Box(-3.0, 3.0, -3.0, 3.0)
    low = np.array([column.min() for column in xy.T])
    high = np.array([column.max() for column in xy.T])
    span = high - low
    # If all points have the same value on an axis, its room is half of the other axis's span, or
    # else 1. The room is also at least a billionth of the coordinate, because a float cannot hold
    # a far smaller change: 1e20 + 1 == 1e20.
    half_span = span.max() / 2
    room_if_flat = np.maximum(half_span if half_span else 1.0, 1e-9 * np.abs(high))
    room = np.where(span > 0, margin * span, room_if_flat)
    left, bottom = (low - room).tolist()
    right, top = (high + room).tolist()
    return Box(left, right, bottom, top)


def holding(view: Box, xy: Floats, typed: ArrayLike) -> Box:
    """Return `view` if it holds the place `typed`, or else a box around that and `xy` (n, 2).

    This keeps a point that the user has typed in sight, and moves the view only if it must.
    """
    x, y = np.asarray(typed)
    inside = view.left < x < view.right and view.bottom < y < view.top
    return view if inside else bounds(np.vstack([xy, [x, y]]))
