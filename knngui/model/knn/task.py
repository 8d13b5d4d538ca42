"""A task: the rows that k-NN learns from, what it is to predict, and how the columns are scaled.

A column holds numbers, or words such as "red". A place is the index of a row or a column, from 0. A
query is a row for which an answer is wanted.

A row is "measured" before any distance is taken. First its gaps, the missing values, are
filled. Then each column may be scaled, so that large numbers do not decide the distance
alone: "standardised" gives it a mean of 0 and a standard deviation of 1, and "min-max" a
range from 0 to 1.
"""

from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knngui.model import checks
from knngui.model.arrays import Floats, Ints
from knngui.model.knn.classifier import KNNClassifier
from knngui.model.knn.estimator import Estimator
from knngui.model.knn.filling import columns_with_gaps, usual_value, with_fills
from knngui.model.knn.regressor import KNNRegressor
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaler, Scaling, of_length_one, scaler
from knngui.model.knn.words import WordColumns
from knngui.model.loss.losses import LossName, loss_of

Targets = NDArray[Any]
"""Labels as they were given, or in regression values."""


class Names(NamedTuple):
    """The names by which the parts of a task are shown or written."""

    columns: tuple[str, ...] = ()
    label: str = "label"
    classes: tuple[str, ...] = ()
    """The name of each class, if the targets are places in this list."""
    row: str = "point"
    """The word for one row, such as "point", "pair" or "line"."""
    words: tuple[tuple[str, ...], ...] = ()
    """For each column, its words in the order of their codes. A column of numbers has none."""
    id: str = ""
    """The name of the column that the rows' ids come from."""


@dataclass(frozen=True, eq=False)
class Task:
    """A problem for k-NN: to predict `targets` (n,) from `points` (n, d).

    Points and queries are always given in their own units, and the task scales them. NaN in either
    is a gap, which is filled from this task's rows before the scaling. Two tasks are equal if all
    their values are, so a view can make its task anew for every frame.
    """

    points: Floats
    targets: Targets
    regression: bool = False
    scaling: Scaling = "none"
    _: KW_ONLY  # The fields below must be given by name.
    cosine: bool = False
    """Whether rows are compared by the cosine of the angle between them, seen from the origin.
    For that, each row is scaled to length 1, after its columns. The Euclidean distance (p = 2) then
    puts the rows in the same order as the angle does."""
    given_scales: Scaler | None = None
    """Scales to use in place of the points' own. With no `scaling`, they weight the columns."""
    loss: LossName = "squared"
    """In regression, the cost of a wrong answer: its squared or its absolute error. The answers
    make this loss least, and are scored by it."""
    names: Names = field(default_factory=Names)
    lines: Ints | None = None
    """The number (n,) that is shown for each row, if that is not its place counted from 1."""
    ids: NDArray[Any] | None = None
    """The text (n,) that is shown for each row. A row whose text is empty shows its number."""
    words: tuple[int, ...] = ()
    """The places of the columns that hold words. Each word is given as its code, a whole number."""

    def __post_init__(self) -> None:
        # The class is frozen, so the checked values must be stored in this indirect way.
        object.__setattr__(self, "points", np.asarray(self.points))
        object.__setattr__(self, "targets", np.asarray(self.targets))
        if self.points.ndim != 2 or self.targets.shape != self.points.shape[:1]:
            shapes = f"{self.points.shape} and {self.targets.shape}"
            raise ValueError(f"points and targets must have shapes (n, d) and (n,), not {shapes}")
        object.__setattr__(self, "words", WordColumns.at(self.words, self.points.shape[1]).places)
        if self.ids is not None:
            object.__setattr__(self, "ids", np.asarray(self.ids))

    def __len__(self) -> int:
        return len(self.points)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Task):
            return False
        # The points come last, since they take the longest to compare.
        names = [entry.name for entry in reversed(fields(self))]
        return all(_equal(getattr(self, name), getattr(other, name)) for name in names)

    def __hash__(self) -> int:
        # Equal tasks have equal shapes, and hashing all the values would be slow.
        return hash(self.points.shape)

    def __getstate__(self) -> dict[str, Any]:
        """Return what is copied to a worker process: the fields, without any cached results."""
        return {entry.name: getattr(self, entry.name) for entry in fields(self)}

    def but(self, **changes: Any) -> "Task":
        """Return a copy of the task with some fields changed."""
        return replace(self, **changes)

    @property
    def numbers(self) -> Ints:
        """The number (n,) that is shown for each row."""
        return np.arange(1, len(self) + 1) if self.lines is None else self.lines

    def row_number(self, place: int) -> int:
        """Return the number that is shown for the row at this place."""
        return int(place + 1 if self.lines is None else self.lines[place])

    def row_id(self, place: int) -> str:
        """Return the id of the row at this place, or "" if the row has none."""
        return "" if self.ids is None else str(self.ids[place])

    def row_name(self, place: int) -> int | str:
        """Return the name of the row at this place in a list: its id, or else its number."""
        return self.row_id(place) or self.row_number(place)

    def row_title(self, place: int) -> str:
        """Return the name of the row at this place in a sentence, such as "row 6" or "Obs 5"."""
        noun = self.names.id if self.row_id(place) and self.names.id else self.names.row
        return f"{noun} {self.row_name(place)}"

    def word(self, column: int, value: float) -> str | None:
        """Return the word that a value stands for, or None in a column of numbers.

        A code that has no name gives "a new word". If no words are named at all, it gives a text
        such as "word 3".
        """
        if column not in self.words:
            return None
        known = self.names.words[column] if self.names.words else ()
        if 0 <= value < len(known):
            return known[int(value)]
        return "a new word" if known else f"word {value:g}"

    def fills(self, rows: Floats) -> dict[int, float]:
        """Return the value that fills each column in which the rows (..., d) have a gap.

        The keys are the columns' places. A value is the median of the task's own rows, or their
        commonest word.
        """
        places = columns_with_gaps(rows).tolist()
        for place in places:
            if place not in self._known_fills:
                self._known_fills[place] = usual_value(self.points[:, place], place in self.words)
        return {place: self._known_fills[place] for place in places}

    @cached_property
    def _known_fills(self) -> dict[int, float]:
        """The fills that have been needed so far. Most columns of a large table never need one."""
        return {}

    def filled(self, rows: Floats) -> Floats:
        """Return the rows (..., d) in their own units, with their gaps filled."""
        return with_fills(rows, self.fills(rows))

    @cached_property
    def scales(self) -> Scaler:
        """Each column's zero and unit, once its gaps are filled. Words are left as they are."""
        points = self.points if self.scaling == "none" else self.filled(self.points)
        scales = self.given_scales
        if scales is None:
            scales = scaler(points, self.scaling)
        return scales.except_for(self.words) if self.words else scales

    @property
    def is_scaled(self) -> bool:
        """Whether the columns are put in other units than their own."""
        return self.scaling != "none" or self.given_scales is not None

    @property
    def units(self) -> str:
        """The name of the units in which distances are measured.

        With a `scaling`, it is "standardised" or "min–max scaled". Otherwise it lists the columns
        that `given_scales` stretch, such as "height times 2". If there are none, it is "".
        """
        if self.scaling != "none":
            return "min–max scaled" if self.scaling == "min-max" else "standardised"
        names = zip(self.names.columns, self.measured_names, strict=True)
        return " and ".join(measured for original, measured in names if measured != original)

    @property
    def measured_names(self) -> tuple[str, ...]:
        """The name of each column once it is `measured`, such as "height, standardised".

        With no `scaling`, a column that is stretched gets a name such as "height times 2".
        """
        if self.scaling != "none":
            return tuple(
                name if place in self.words else f"{name}, {self.units}"
                for place, name in enumerate(self.names.columns)
            )
        # A column is divided by its unit, which is the same as multiplying it by 1 / unit. The zip
        # is not strict, because a task may have no names for its columns.
        units = zip(self.names.columns, self.scales.unit.tolist(), strict=False)
        return tuple(name if unit == 1 else f"{name} times {1 / unit:g}" for name, unit in units)

    def measured(self, rows: ArrayLike) -> Floats:
        """Return the rows (..., d) as the distance sees them: with gaps filled, and scaled."""
        filled = self.filled(np.asarray(rows, dtype=np.float64))
        scaled = self.scales.scaled(filled) if self.is_scaled else filled
        return of_length_one(scaled, self.words) if self.cosine else scaled

    def gaps(self, a: Floats, b: Floats) -> Floats:
        """Return how far apart the `measured` rows `a` and `b` (..., d) are in each column.

        These gaps are differences, and have nothing to do with missing values.
        """
        return WordColumns(self.words).gaps(np.subtract(a, b, dtype=np.float64))

    def knn(self, rule: Rule) -> Estimator:
        """Return k-NN on all rows, with this k, p and weights. Queries must be `measured` first."""
        return self._prepared.using(rule)

    def classifier(self, rule: Rule) -> KNNClassifier:
        """Return k-NN on all the rows as a classifier. A regression task raises ValueError."""
        knn = self.knn(rule)
        if not isinstance(knn, KNNClassifier):
            raise ValueError("regression has no classes")
        return knn

    @cached_property
    def _prepared(self) -> Estimator:
        """The estimator on all the rows. It is prepared once, and then serves every rule."""
        points = self.measured(self.points)
        if self.regression:
            return KNNRegressor(points, self.targets, loss=self.loss, words=self.words)
        return KNNClassifier(points, self.targets, words=self.words)

    def queries(self, rows: ArrayLike, name: str = "queries") -> Floats:
        """Return rows (m, d) that are to be answered, checked and `measured`."""
        checked = checks.real_array(name, rows, (None, self.points.shape[1]))
        if np.isinf(checked).any():
            raise ValueError(f"{name} must be finite, but holds infinity")
        return self.measured(checked)

    def with_rows(self, rows: Ints) -> "Task":
        """Return the task of only these rows. Its fills and scales are computed from them alone."""
        # With no scaling, the given scales are chosen weights that do not depend on the rows.
        factors = self.given_scales if self.scaling == "none" else None
        return self.but(
            points=self.points[rows],
            targets=self.targets[rows],
            lines=self.numbers[rows],
            ids=None if self.ids is None else self.ids[rows],
            given_scales=factors,
        )

    def losses(self, answers: Targets, truth: Targets) -> Floats:
        """Return each answer's loss: 0 or 1 for a class, and else the squared or absolute loss."""
        if self.regression:
            return loss_of(truth - answers, self.loss)
        return np.asarray(answers != truth, float)

    @property
    def guess(self) -> Any:
        """The best answer that ignores the columns: the commonest class, or the average."""
        if self.regression:
            return np.mean(self.targets) if self.loss == "squared" else np.median(self.targets)
        classes, counts = np.unique(self.targets, return_counts=True)
        return classes[counts.argmax()]

    def target_name(self, target: Any) -> Any:
        """Return a class's name. A number to predict, or a class with no name, comes back as is."""
        return self.names.classes[target] if self.names.classes else target


def _equal(a: Any, b: Any) -> bool:
    """Tell whether two values of a field are equal. They may be arrays, or a `Scaler` of arrays."""
    if a is b:
        return True
    if isinstance(a, np.ndarray | Scaler) or isinstance(b, np.ndarray | Scaler):
        if np.array_equal(a, b):
            return True
        # Two gaps (NaN) count as equal. That comparison makes copies, so it is done only if needed.
        have_gaps = all(len(columns_with_gaps(np.asarray(value))) > 0 for value in (a, b))
        return have_gaps and np.array_equal(a, b, equal_nan=True)
    return bool(a == b)
