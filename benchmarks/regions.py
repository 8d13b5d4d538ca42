"""`regions` on 1024×1024 pixels, beside the fastest peer's neighbour search for those pixels.

Peers use all cores and are charged for neither the grid nor the vote. With --quick they are timed
on every eighth row, and their time is scaled up.
"""

import argparse
import itertools
import statistics
import warnings
from collections.abc import Callable
from functools import partial

import faiss
import numpy as np
from pykdtree.kdtree import KDTree
from scipy.spatial import cKDTree
from sklearn.neighbors import NearestNeighbors

from benchmarks.samples import blobs, gridded, lattice, random_labels, spirals, view
from benchmarks.timing import best_time, heading, row
from knngui.model import KNNClassifier
from knngui.model.knn.rule import Rule

SIDE = 1024
INF = np.inf

# For each n, the classes, k and p of cases that take turns at blobs and spirals.
CLASSES_K_P = {
    30: [
        (2, 1, 2), (3, 3, 2), (5, 5, 1), (2, 7, 3),
        (3, 15, 2), (5, 1, INF), (2, 5, INF), (3, 9, 2),
    ],
    200: [
        (3, 15, 2), (5, 1, 2), (2, 51, 3), (3, 5, INF),
        (5, 7, 2), (2, 25, 1), (3, 1, 1), (2, 3, 2),
    ],
    2000: [
        (5, 25, 2), (2, 51, 2), (3, 3, INF), (5, 15, 1),
        (2, 5, 2), (3, 1, 3), (5, 7, 3), (3, 15, 2),
    ],
    20000: [
        (3, 1, 2), (5, 5, 2), (2, 15, 1), (3, 25, INF),
        (5, 51, 2), (2, 1, 3), (3, 7, INF), (2, 15, 2),
    ],
}  # fmt: skip
MAIN = [
    (shape, n, *case)
    for n, cases in CLASSES_K_P.items()
    for shape, case in zip(itertools.cycle([blobs, spirals]), cases)
]
RANDOM = [
    (random_labels, *case)
    for case in [
        (200, 2, 1, 2),
        (200, 5, 15, 2),
        (2000, 3, 5, 1),
        (2000, 3, 15, 2),
        (20000, 2, 1, 2),
        (20000, 3, 5, 2),
    ]
]
AFAR = [
    (blobs, 200, 3, 15, 2),
    (spirals, 200, 2, 5, 1),
    (blobs, 2000, 5, 25, 3),
    (spirals, 2000, 3, 7, 2),
    (blobs, 2000, 3, 15, INF),
    (blobs, 20000, 2, 1, 2),
]
TIES = [
    (gridded, 200, 3, 1, 1),
    (gridded, 200, 2, 4, INF),
    (gridded, 200, 3, 15, 2),
    (gridded, 2000, 2, 1, 2),
    (gridded, 2000, 3, 5, 1),
    (gridded, 2000, 5, 15, INF),
    (gridded, 20000, 3, 5, 2),
    (gridded, 20000, 2, 25, 1),
    (lattice, 100, 2, 1, INF),
    (lattice, 100, 3, 5, 1),
    (lattice, 900, 2, 3, 2),
    (lattice, 900, 3, 15, INF),
]
HALF = [(blobs, 200, 3, 15, 0.5), (spirals, 2000, 2, 5, 0.5), (blobs, 20000, 3, 15, 0.5)]


def peers(points: np.ndarray, k: int, p: float) -> dict[str, Callable[[np.ndarray], object]]:
    """The searches that support p, each from building its index to the last query."""
    if p < 1:
        search = NearestNeighbors(n_neighbors=k, p=p, algorithm="brute", n_jobs=-1)
        return {"scikit-learn": lambda pixels: search.fit(points).kneighbors(pixels)}

    def flat_index(pixels: np.ndarray) -> object:
        metrics = {1: faiss.METRIC_L1, 2: faiss.METRIC_L2, INF: faiss.METRIC_Linf}
        index = faiss.IndexFlat(2, metrics.get(p, faiss.METRIC_Lp))
        index.metric_arg = p
        index.add(points.astype(np.float32))
        return index.search(pixels, k)

    found = {"SciPy": lambda pixels: cKDTree(points).query(pixels, k, p=p, workers=-1)}
    if p == 2:
        found["pykdtree"] = lambda pixels: KDTree(points).query(pixels, k, sqr_dists=True)
    return found | {"faiss": flat_index}


def peer_time(name: str, search: Callable, grid: np.ndarray, stride: int) -> float:
    """Seconds for the whole grid, measured on every `stride`-th row."""
    pixels = grid[stride // 2 :: stride].reshape(-1, 2)
    pixels = np.ascontiguousarray(pixels, dtype=np.float32 if name == "faiss" else np.float64)
    return stride * best_time(partial(search, pixels), repeats=3, budget=0.5 / stride)


def from_scratch(points: np.ndarray, labels: np.ndarray, rule: Rule, *axes: np.ndarray) -> None:
    KNNClassifier.of(points, labels, rule).regions(*axes)


def table(
    title: str, cases: list[tuple], stride: int, zoom: float = 1, weighted: bool = False
) -> None:
    heading(title, "n", "classes", "k", "p", "ms", "fastest peer", "its ms", "times faster")
    ratios = []
    kinds = itertools.cycle(
        ["distance", "distance", "squared", "squared"] if weighted else ["uniform"]
    )
    for (shape, n, classes, k, p), weights in zip(cases, kinds, strict=False):
        points, labels = shape(n, classes)
        xs, ys = view(points, SIDE, SIDE, zoom)
        ours = best_time(partial(from_scratch, points, labels, Rule(k, p, weights), xs, ys))
        grid = np.stack(np.meshgrid(xs, ys), axis=-1)
        searches = peers(points, k, p)
        # A trial on a few rows spares the hopeless peers their minutes.
        trials = {
            name: peer_time(name, run, grid, max(stride, 256)) for name, run in searches.items()
        }
        theirs, name = min(
            (peer_time(name, searches[name], grid, stride), name)
            for name, trial in trials.items()
            if trial < 2 * min(trials.values()) or name == "pykdtree"
        )
        ratios.append(theirs / ours)
        times = f"{ours * 1000:.1f}", name, f"{theirs * 1000:.0f}", f"{ratios[-1]:.1f}"
        row(shape.__name__, n, classes, k, p, *times)
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.1f}, least {min(ratios):.1f}")


TABLES = {
    "equal": partial(table, "equal votes", MAIN),
    "weighted": partial(
        table, "1/d and 1/d²", [case for case in MAIN if case[3] > 1], weighted=True
    ),
    "ties": partial(table, "full of ties", TIES),
    "random": partial(table, "all boundary", RANDOM),
    "afar": partial(table, "zoomed out 5×", AFAR, zoom=0.2),
    "half": lambda stride: table("p = ½, the peer on 2 rows", HALF, 512),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="time the peers on a sample of rows")
    parser.add_argument("tables", nargs="*", help=f"some of {', '.join(TABLES)}; by default all")
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", "Mind that for 0 < p < 1")
    for name in arguments.tables or TABLES:
        TABLES[name](stride=8 if arguments.quick else 1)


if __name__ == "__main__":
    main()
