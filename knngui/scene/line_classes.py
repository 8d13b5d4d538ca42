"""The classes of a distribution on a line, the edits to their shapes, and the presets.

Each class has a prior, which is the fraction of all points that belong to it. It also has a
density: a curve over x, with area 1, that is high where its points are common. A normal density is
the bell curve. A "place" is a value of x, and a preset is a ready-made set of classes.
"""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from knngui.model import LineMixture, Normal, Piecewise
from knngui.scene.base import Settings, Share

MAX_LINE_CLASSES = 4
MAX_CORNERS = 20
MAX_PLACE = 1e6
MIN_WIDTH = 1e-4

DensityKind = Literal["normal", "uniform", "triangular", "pieces"]
Place = Annotated[float, Meta(ge=-MAX_PLACE, le=MAX_PLACE)]
_FIXED_HEIGHTS = {"uniform": (1.0, 1.0), "triangular": (0.0, 1.0, 0.0)}
"""The heights of the corners, for the kinds in which only the corners' places can change."""
_LEAST_AREA = 1e-12
"""A smaller area counts as 0, and cannot be scaled to 1."""


class LineClass(Settings, frozen=True):
    """One class's prior and density.

    A normal density has a `mean` and a standard `deviation`. The other kinds join their corners,
    given as `places` and `heights`, with straight lines, and are scaled to area 1.
    """

    kind: DensityKind = "normal"
    prior: Share = 0.5
    mean: Place = 0.0
    deviation: Annotated[float, Meta(ge=MIN_WIDTH, le=MAX_PLACE)] = 1.0
    places: tuple[float, ...] = ()
    heights: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        """Raise a `ValueError` if the corners make no density. A normal density has none."""
        if self.kind == "normal":
            return
        places, heights = self.places, self.heights
        if not 2 <= len(places) <= MAX_CORNERS or len(heights) != len(places):
            raise ValueError(f"a density needs 2 to {MAX_CORNERS} places, each with a height")
        if not all(abs(value) <= MAX_PLACE for value in (*places, *heights)):
            raise ValueError(f"places and heights must lie within ±{MAX_PLACE:,.0f}")
        if any(left > right for left, right in pairwise(places)):
            raise ValueError("the places must run from left to right")
        if places[-1] - places[0] < MIN_WIDTH:
            raise ValueError(f"the two ends must be at least {MIN_WIDTH:g} apart")
        if min(heights) < 0 or not self.area > _LEAST_AREA:
            raise ValueError("no height may be below 0, and the area must be above 0")
        if self.kind in _FIXED_HEIGHTS and heights != _FIXED_HEIGHTS[self.kind]:
            raise ValueError(f"a {self.kind} density has the heights {_FIXED_HEIGHTS[self.kind]}")

    @property
    def area(self) -> float:
        """The area under the corners, before it is scaled to 1."""
        heights = np.array(self.heights)
        widths = np.diff(self.places)
        return float(widths @ (heights[:-1] + heights[1:]) / 2)  # The sum of the trapezoids.

    @property
    def ends(self) -> tuple[float, float]:
        """The two places between which all of the class lies, or nearly all if it is normal."""
        if self.kind == "normal":  # 99.7% lies within three standard deviations of the mean.
            return self.mean - 3 * self.deviation, self.mean + 3 * self.deviation
        return self.places[0], self.places[-1]

    @property
    def peak(self) -> tuple[float, float]:
        """The highest point (x, height) of the curve prior × density, which the view draws.

        A uniform density is flat, so its middle is taken.
        """
        if self.kind == "normal":
            # The height of a bell curve at its mean is 1 / (deviation × √(2π)).
            return self.mean, self.prior / (self.deviation * math.sqrt(2 * math.pi))
        height = self.prior * max(self.heights) / self.area
        if self.kind == "uniform":
            return sum(self.places) / 2, height
        return self.places[int(np.argmax(self.heights))], height

    def density(self) -> Normal | Piecewise:
        """Return the density as the model's object, which has area 1 and knows no prior."""
        if self.kind == "normal":
            return Normal(self.mean, self.deviation)
        return Piecewise(self.places, self.heights)


LineClasses = tuple[LineClass, ...]


@lru_cache(maxsize=8)
def line_mixture(classes: LineClasses) -> LineMixture:
    """Return the distribution that the classes make. Each class's label is its index."""
    densities = [line_class.density() for line_class in classes]
    priors = [line_class.prior for line_class in classes]
    labels = list(range(len(classes)))
    return LineMixture(densities, priors, labels)


def cornered(kind: DensityKind, *places: float, prior: float = 0.5) -> LineClass:
    """Return a uniform class from its two ends, or a triangular one from its ends and its peak."""
    return LineClass(kind, prior, places=places, heights=_FIXED_HEIGHTS[kind])


def as_kind(old: LineClass, kind: DensityKind) -> LineClass:
    """Return a class of another kind that lies about where the `old` one does."""
    if kind == old.kind:
        return old
    if kind == "pieces" and old.kind != "normal":
        # The corners stay. Their heights are scaled to area 1, so they are true densities.
        return old.but(kind=kind, heights=tuple(height / old.area for height in old.heights))
    left, right = np.clip(old.ends, -MAX_PLACE, MAX_PLACE).tolist()
    middle = (left + right) / 2
    if kind == "normal":
        deviation = (right - left) / 6  # Each end lies three deviations from the mean.
        return LineClass(kind, old.prior, middle, max(deviation, MIN_WIDTH))
    if kind == "uniform":
        return cornered(kind, left, right, prior=old.prior)
    triangle = cornered("triangular", left, middle, right, prior=old.prior)
    return as_kind(triangle, kind)  # The kind "pieces" begins as a triangle too.


def shifted(old: LineClass, distance: float) -> LineClass:
    """Return the class moved to the right by a distance, or as far as `MAX_PLACE` allows."""
    if old.kind == "normal":
        return old.but(mean=min(max(old.mean + distance, -MAX_PLACE), MAX_PLACE))
    distance = min(max(distance, -MAX_PLACE - old.places[0]), MAX_PLACE - old.places[-1])
    return old.but(places=tuple(place + distance for place in old.places))


def with_place(old: LineClass, corner: int, place: float) -> LineClass:
    """Return the class with the corner at index `corner` moved to the x that the user typed.

    Corners that are in the way move along, to stay in order. So the numbers of an exercise can be
    typed one by one, wherever the shape was before. For example, setting the left end of (0, 2) to
    5 gives (5, 7).
    """
    before = [min(other, place) for other in old.places[:corner]]
    after = [max(other, place) for other in old.places[corner + 1 :]]
    places = [*before, place, *after]
    if places[-1] - places[0] < MIN_WIDTH:  # The ends have met, so the old width is restored.
        width = old.places[-1] - old.places[0]
        if corner == 0:
            places[-1] = place + width
        else:
            places[0] = place - width
    return old.but(places=tuple(places))


TWO_NORMALS = (LineClass(mean=-1.0), LineClass(mean=1.0))
LINE_PRESETS: dict[str, LineClasses] = {
    "Two normals": TWO_NORMALS,
    "Unequal priors": (LineClass(prior=0.75), LineClass(prior=0.25, mean=2.0)),
    "Unequal variances": (
        LineClass(deviation=math.sqrt(10)),
        LineClass(mean=6.0, deviation=math.sqrt(6)),
    ),
    "Two uniforms": (cornered("uniform", 0.0, 2.0), cornered("uniform", 1.0, 4.0)),
    "2x and 2 − 2x": (
        LineClass("pieces", places=(0.0, 1.0), heights=(0.0, 2.0)),
        LineClass("pieces", places=(0.0, 1.0), heights=(2.0, 0.0)),
    ),
    "Three classes": (
        LineClass(prior=0.4, mean=-2.0),
        cornered("triangular", -2.0, 0.5, 3.0, prior=0.35),
        cornered("uniform", 1.0, 4.0, prior=0.25),
    ),
}
