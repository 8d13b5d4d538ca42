"""The examples that the playground offers: random points in some shapes, and two real tables.

The playground is the panel in which the user places points by hand.
"""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from knngui.model import shapes
from knngui.scene.base import Seed, Settings, Share
from knngui.scene.points import AXES, Points
from knngui.scene.tables import BUILT_IN, built_in
from knngui.table.roles import plain_roles
from knngui.table.tasks import task_of

MAX_EXAMPLE = 20_000


@dataclass(frozen=True)
class Example:
    """One entry in the playground's list of examples.

    Its points are made at random by `shape`, or else are the two columns `axes` of a built-in
    `table`. If `k` and `probe` (the place of the query) are given, they show the example best.
    """

    title: str
    shape: shapes.Shape | None = None
    n: int = 120
    noise: float = 0.3
    table: str = ""
    axes: tuple[str, str] = AXES
    credit: str = ""
    k: int | None = None
    probe: tuple[float, float] | None = None

    def names(self) -> tuple[str, ...] | None:
        """Return the names of the classes, or None if the example has no names of its own."""
        # A built-in table's last column is the label, and its `words` are the class names.
        return built_in(self.table).columns[-1].words if self.table else None


EXAMPLES = {
    "blobs": Example("Blobs", shapes.blobs, 60, 0.4),
    "moons": Example("Moons", shapes.moons, noise=0.4),
    "rings": Example("Rings", shapes.rings),
    "xor": Example("XOR", shapes.xor),
    "spirals": Example("Spirals", shapes.spirals, 200),
    "imbalanced": Example("Imbalanced classes", shapes.imbalanced),
    "outlier": Example("One outlier", shapes.outlier, 40, k=1),
    "handful": Example("Where p matters", shapes.handful, 6, 0.0, k=1, probe=(0.0, 0.0)),
    "iris": Example(
        "Iris",
        table="iris",
        axes=("Petal length (cm)", "Petal width (cm)"),
        credit=f"Data: {BUILT_IN['iris'].credit}",
    ),
    "penguins": Example(
        "Palmer penguins",
        table="penguins",
        axes=("Bill length (mm)", "Body mass (g)"),
        credit=f"Data: {BUILT_IN['penguins'].credit}",
    ),
}


class Recipe(Settings, frozen=True):
    """The name of an example, and the settings from which its random points are made.

    `noise`, from 0 to 1, says how far the points stray from the shape. A real table ignores n,
    noise and seed.
    """

    example: str = "blobs"
    n: Annotated[int, Meta(ge=2, le=MAX_EXAMPLE)] = 60
    noise: Share = 0.4
    seed: Seed = 0

    def __post_init__(self) -> None:
        if self.example not in EXAMPLES:
            raise ValueError(f"there is no example called {self.example!r}")

    def points(self) -> Points:
        """Return the example's points, which are the same for the same recipe."""
        example = EXAMPLES[self.example]
        if example.shape is None:
            # A real table: take only the two columns in `axes` as features.
            table = built_in(example.table)
            axes = tuple(table.titles.index(axis) for axis in example.axes)
            task = task_of(table, plain_roles(table).but(features=axes))
            return Points(task.points, task.targets)
        return Points(*example.shape(self.n, self.noise, self.seed))
