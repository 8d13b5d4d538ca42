"""`predict` and `leave_one_out` in the plane, beside scikit-learn's k-d tree, each from scratch."""

import tracemalloc
from collections.abc import Callable

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.samples import blobs, random_labels, spirals
from benchmarks.timing import best_time, heading, row
from knngui.model import KNNClassifier


def rounded(points: np.ndarray) -> np.ndarray:
    return points.round(1)


def stretched(points: np.ndarray) -> np.ndarray:
    return points * [1000, 1]


def clustered(points: np.ndarray) -> np.ndarray:
    centres = np.random.default_rng(0).normal(scale=1000, size=(8, 2))
    return points + centres[np.arange(len(points)) % 8]


def peak_megabytes(run: Callable[[], object]) -> str:
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / 2**20:.0f}"


def compare(shape: Callable, n: int, k: int, p: float, change: Callable | None = None) -> None:
    (points, labels), (queries, _) = shape(n, 3), shape(n, 3, seed=1)
    if change:
        points, queries = change(points), change(queries)

    def ours() -> KNNClassifier:
        return KNNClassifier(points, labels, k, p)

    def theirs() -> KNeighborsClassifier:
        return KNeighborsClassifier(k, algorithm="kd_tree", p=p).fit(points, labels)

    cells = []
    for mine, peer in [
        (lambda: ours().predict(queries), lambda: theirs().predict(queries)),
        (lambda: ours().leave_one_out(), lambda: theirs().predict(None)),
    ]:
        seconds = best_time(mine, budget=0.5)
        cells += [f"{seconds * 1000:.1f}", f"{best_time(peer, budget=0.5) / seconds:.1f}"]
    name = f"{change.__name__} blobs" if change else shape.__name__
    row(name, n, k, p, *cells, peak_megabytes(ours().leave_one_out))


def main() -> None:
    timings = "predict n, ms", "times faster", "leave-one-out, ms", "times faster"
    heading("data", "n", "k", "p", *timings, "peak MB")
    for n in 1000, 10_000, 100_000:
        compare(blobs, n, 1, 2)
        compare(spirals, n, 5, 2)
        compare(random_labels, n, 15, 1)
        compare(blobs, n, 51, np.inf)
    for change in rounded, stretched, clustered:
        compare(blobs, 3000, 5, 2, change)
        compare(blobs, 100_000, 15, 2, change)


if __name__ == "__main__":
    main()
