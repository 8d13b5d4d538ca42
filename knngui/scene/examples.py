"""The examples that the playground offers: seeded shapes, and two real tables."""

import csv
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated

from msgspec import Meta

from knngui.model.datasets import shapes
from knngui.scene.base import Seed, Settings, Share
from knngui.scene.points import Points

MAX_EXAMPLE = 20_000
AXES = ("x₁", "x₂")


@dataclass(frozen=True)
class Example:
    """A seeded `shape`, or else a `table` in `data/`. `k` and `probe` set up what it shows best."""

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
        """The classes' names, if the example has its own."""
        return _table(self.table)[1] if self.table else None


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
        table="iris.csv",
        axes=("Petal length (cm)", "Petal width (cm)"),
        credit="Data: Anderson (1935), Fisher (1936)",
    ),
    "penguins": Example(
        "Palmer penguins",
        table="penguins.csv",
        axes=("Bill length (mm)", "Body mass (g)"),
        credit="Data: Gorman and Palmer Station LTER; Horst, Hill and Gorman (2020)",
    ),
}


class Recipe(Settings, frozen=True):
    """An example, and how it is drawn. A real table has no use for n, noise or seed."""

    example: str = "blobs"
    n: Annotated[int, Meta(ge=2, le=MAX_EXAMPLE)] = 60
    noise: Share = 0.4
    seed: Seed = 0

    def __post_init__(self) -> None:
        if self.example not in EXAMPLES:
            raise ValueError(f"there is no example called {self.example!r}")

    def points(self) -> Points:
        """The example's points."""
        example = EXAMPLES[self.example]
        if example.shape is None:
            return _table(example.table)[0]
        return Points(*example.shape(self.n, self.noise, self.seed))


@cache
def _table(name: str) -> tuple[Points, tuple[str, ...]]:
    text = (files("knngui.scene") / "data" / name).read_text(encoding="utf-8")
    _, *rows = csv.reader(text.splitlines())
    names = tuple(dict.fromkeys(label for _, _, label in rows))
    xy = [(float(x), float(y)) for x, y, _ in rows]
    return Points(xy, [names.index(label) for _, _, label in rows]), names
