"""The settings of the panel on the curse of dimensionality: in many dimensions, all is far away.

The panel has n random points in a cube of edge 1 in d dimensions. Its first view, Neighbourhood, is
about the edge ℓ of the small cube that holds k of them. That cube has the volume ℓ^d, so ℓ^d = k/n.

p is the exponent of the distance. A change to a `fleeting` field makes no undo step.
"""

from typing import Annotated, Literal

from msgspec import Meta

from knngui.model.curse.dimensions import MAX_D
from knngui.model.knn.rule import Rule
from knngui.scene.base import HasRule, Seed, Spot

MAX_N = 10_000
MAX_NEIGHBOURS = 200
MAX_CUTS = 10
MAX_PICKS = 100
MIN_P = 0.1
MIN_EDGE = 1e-6
MIN_SHARE = 1e-300


class CurseSettings(HasRule, frozen=True):
    """The panel's settings: one d, n, k, p and seed for all four views, and each view's own."""

    fleeting = ("d", "query")
    most_k = MAX_NEIGHBOURS
    least_p = MIN_P
    choices = ("k", "p")

    d: Annotated[float, Meta(ge=1, le=MAX_D)] = 2.0
    """The number of dimensions, which is whole except during an animation.

    The picture then blends two round values of d, and the numbers shown are for the nearer one.
    """
    n: Annotated[int, Meta(ge=2, le=MAX_N)] = 1000
    rule: Rule = Rule(10)
    seed: Seed = 0

    unknown: Literal["edge", "share", "n"] = "edge"
    """What Neighbourhood solves ℓ^d = k/n for. The share is k/n."""
    edge_from: Literal["counts", "share"] = "counts"
    """What is given when the edge is the unknown: k and n, or the `share`."""
    edge: Annotated[float, Meta(ge=MIN_EDGE, le=1)] = 0.1
    share: Annotated[float, Meta(ge=MIN_SHARE, le=1)] = 0.1
    working: bool = False
    """Whether the steps of the calculation replace the table (only `edge_from_counts` has one)."""

    # The view on how many points lie near the cube's surface.
    near_surface: Literal["cubes", "shell", "ball", "nearest"] = "cubes"
    cuts: Annotated[int, Meta(ge=3, le=MAX_CUTS)] = 4
    """How many sub-cubes lie along each edge of the cube."""
    picks: Annotated[int, Meta(ge=1, le=MAX_PICKS)] = 20
    """How many sub-cubes are picked at random."""
    thickness: Annotated[float, Meta(ge=0.001, le=0.25)] = 0.05
    """The thickness of the shell, which is the layer just inside the cube's surface."""

    # The view on the distances between points.
    distances_as: Literal["histogram", "ring"] = "histogram"

    # The view "k-NN fails", which adds coordinates to points in the plane.
    source: Literal["xor", "bayes", "playground"] = "xor"
    extra: Literal["noise", "surface"] = "noise"
    """What the added coordinates are: random noise, or waves that bend the plane into a sheet."""
    spread: Annotated[float, Meta(ge=0.01, le=10)] = 1.0
    """The size of those extra coordinates, in units of the data's own spread."""
    query: Spot | None = None

    @property
    def edge_from_counts(self) -> bool:
        """Whether Neighbourhood finds the edge from k and n, as the lecture does."""
        return self.unknown == "edge" and self.edge_from == "counts"
