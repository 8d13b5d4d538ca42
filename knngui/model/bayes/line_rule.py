"""A classifier on a line, given as thresholds with an answer between each two.

For example, the thresholds [2, 5] and the answers [0, 1, 0] give class 1 from x = 2 up to x = 5,
and class 0 everywhere else.
"""

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Floats, Ints


def line_places(points: ArrayLike) -> Floats:
    """Check points on a line, which may be given as (m,) or (m, 1), and return them as (m,)."""
    try:
        is_column = np.ndim(points) > 1
    except ValueError as error:  # NumPy refuses rows of different lengths.
        raise ValueError("points must have one coordinate each") from error
    shape = (None, 1) if is_column else (None,)
    return checks.finite_array("points", points, shape).ravel()


class LineRule:
    """A classifier on a line: ascending `thresholds` (t,), and `answers` (t + 1,) between them."""

    def __init__(self, thresholds: ArrayLike, answers: ArrayLike) -> None:
        self.thresholds = checks.ascending_axis("thresholds", thresholds)
        labels = checks.class_labels("answers", answers, len(self.thresholds) + 1)
        if labels.dtype.kind in "US":  # strings or bytes
            raise ValueError("answers must be numbered classes, not words")
        self.answers: Ints = labels.astype(np.int64)

    def __repr__(self) -> str:
        return f"LineRule({self.thresholds.tolist()}, {self.answers.tolist()})"

    @property
    def edges(self) -> Floats:
        """The ends of the intervals, from −∞ to ∞."""
        return np.concatenate([[-np.inf], self.thresholds, [np.inf]])

    def predict(self, points: ArrayLike) -> Ints:
        """Return the answer at each point. A threshold belongs to the interval on its right."""
        return self.answers[np.searchsorted(self.thresholds, line_places(points), side="right")]
