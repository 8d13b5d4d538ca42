"""Labelled points as a frozen value, and the edits that gestures make to them."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Bytes, Floats
from knngui.model.knn.task import Names, Task
from knngui.scene.base import MAX_CLASSES, MAX_COORDINATE, MAX_POINTS, Box
from knngui.scene.classes import COLOUR_NAMES

AXES = ("x₁", "x₂")


class Points:
    """Read-only `xy`, shape (n, 2), and `labels`, shape (n,). Unlabelled points are in class 0."""

    __slots__ = ("labels", "xy")
    xy: Floats
    labels: Bytes

    def __init__(self, xy: ArrayLike = (), labels: ArrayLike | None = None) -> None:
        places = np.array(xy, dtype=np.float64, order="C")
        if places.size == 0:
            places = places.reshape(0, 2)
        if places.ndim != 2 or places.shape[1] != 2:
            raise ValueError("each point needs two coordinates")
        if len(places) > MAX_POINTS:
            raise ValueError(f"a scene holds at most {MAX_POINTS:,} points")
        if not (np.abs(places) <= MAX_COORDINATE).all():
            raise ValueError(f"coordinates must be numbers within ±{MAX_COORDINATE:g}")
        classes = np.zeros(len(places), np.uint8) if labels is None else np.asarray(labels)
        if classes.shape != (len(places),):
            raise ValueError("each point needs one label")
        if classes.size and (
            classes.dtype.kind not in "iu" or classes.min() < 0 or classes.max() >= MAX_CLASSES
        ):
            raise ValueError(f"labels must be whole numbers from 0 to {MAX_CLASSES - 1}")
        self.xy, self.labels = places, classes.astype(np.uint8)
        self.xy.flags.writeable = self.labels.flags.writeable = False

    def __len__(self) -> int:
        return len(self.xy)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Points)
            and np.array_equal(self.xy, other.xy)
            and np.array_equal(self.labels, other.labels)
        )

    def __hash__(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        return f"Points({self.xy!r}, {self.labels!r})"

    @property
    def class_count(self) -> int:
        """How many classes have points."""
        return int(np.count_nonzero(np.bincount(self.labels)))

    def task(self) -> Task:
        """The task of classifying by these points, with the usual names for axes and classes."""
        return Task(self.xy, self.labels, names=Names(AXES, classes=COLOUR_NAMES))

    def added(self, xy: ArrayLike, label: int = 0) -> Self:
        """With one more point, or several, at the end."""
        new = np.reshape(np.asarray(xy, dtype=np.float64), (-1, 2))
        labels = np.append(self.labels, np.full(len(new), label))
        return type(self)(np.vstack([self.xy, new]), labels)

    def moved(self, index: int, to: tuple[float, float]) -> Self:
        """With one point in another place."""
        xy = self.xy.copy()
        xy[index] = to
        return type(self)(xy, self.labels)

    def relabelled(self, which: ArrayLike, label: int) -> Self:
        """With the points at some indices in another class."""
        labels = self.labels.copy()
        labels[np.asarray(which)] = label
        return type(self)(self.xy, labels)

    def without(self, which: ArrayLike) -> Self:
        """Less the points at some indices."""
        gone = np.asarray(which)
        return type(self)(np.delete(self.xy, gone, axis=0), np.delete(self.labels, gone))


def bounds(xy: Floats, margin: float = 0.08) -> Box:
    """A box around points, shape (n, 2), with some air; never empty, even for one point or none."""
    if len(xy) == 0:
        return Box(-3.0, 3.0, -3.0, 3.0)
    low, high = np.array([(column.min(), column.max()) for column in xy.T]).T
    span = high - low
    least = np.maximum(span.max() / 2 or 1.0, 1e-9 * np.abs(high))
    air = np.where(span > 0, margin * span, least)
    (left, bottom), (right, top) = (low - air).tolist(), (high + air).tolist()
    return Box(left, right, bottom, top)


def holding(view: Box, xy: Floats, typed: ArrayLike) -> Box:
    """`view` if it holds the `typed` place, or else a box around that and the points (n, 2)."""
    x, y = np.asarray(typed)
    inside = view.left < x < view.right and view.bottom < y < view.top
    return view if inside else bounds(np.vstack([xy, [x, y]]))
