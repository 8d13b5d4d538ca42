"""`predict` and `leave_one_out` from scratch, beside scikit-learn with every core.

Name the parts to run, as in `python -m benchmarks.search 2 1 plane`; the default is all of them.
"""

import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean

import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.samples import blobs, random_labels, spirals
from benchmarks.timing import best_time, heading, row
from knngui.model import KNNClassifier, KNNRegressor, Rule

TIMINGS = "predict, ms", "times faster", "leave-one-out, ms", "times faster"


def clouds(n: int, d: int) -> tuple[np.ndarray, np.ndarray]:
    """Three overlapping Gaussian classes."""
    rng = np.random.default_rng(d)
    labels = rng.integers(3, size=n)
    points = rng.normal(size=(n, d))
    points[:, :3] += 2 * np.eye(3)[labels]
    return points, labels


def tables(most: float) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """Tables in many dimensions, cut to as many rows as keep n²·d below `most`."""

    def sized(n: int, d: int) -> tuple[np.ndarray, np.ndarray]:
        return clouds(int(min(n, (most / d) ** 0.5)), d)

    yield "breast cancer", *load_breast_cancer(return_X_y=True)
    yield "digits", *load_digits(return_X_y=True)
    for shape in (8000, 16), (5000, 784), (300, 5000), (20_000, 8), (10_000, 4), (100_000, 3):
        yield "clouds", *sized(*shape)
    points, labels = sized(3000, 100)
    yield "far from 0", points + 1e9, labels
    yield "one outlier", np.vstack([points[1:], points[0] * 1e9]), labels
    yield "far clusters", points + 1e4 * labels[:, None], labels
    yield "0 or 1", (points > 1.3).astype(float), labels


def compare(
    name: str, points: np.ndarray, labels: np.ndarray, queries: np.ndarray, k: int, p: float
) -> list[float]:
    """Print one row, and return how many times faster prediction and leave-one-out are."""
    ours = partial(KNNClassifier, points, labels, k, p)

    def theirs(jobs: int, asked: np.ndarray | None) -> np.ndarray:
        return KNeighborsClassifier(k, p=p, n_jobs=jobs).fit(points, labels).predict(asked)

    # Its k-d tree may lose time by starting jobs for a small table.
    choices = (1, -1) if points.shape[1] <= 15 and len(points) <= 10_000 else (-1,)
    cells, ratios = [], []
    for mine, asked in (
        (lambda: ours().predict(queries), queries),
        (lambda: ours().leave_one_out(), None),
    ):
        seconds = rested_time(mine)
        peers_seconds = min(rested_time(partial(theirs, jobs, asked)) for jobs in choices)
        ratios.append(peers_seconds / seconds)
        cells += [f"{seconds * 1000:.1f}", f"{ratios[-1]:.1f}"]
    row(name, "{} × {}".format(*points.shape), k, p, *cells)
    return ratios


def rested_time(run: Callable[[], object]) -> float:
    """The best time, once the other library's idle threads have stopped spinning."""
    time.sleep(0.15)
    return best_time(run, budget=0.4)


def many_dimensions(p: float, most: float) -> None:
    heading("data", "shape", "k", "p", *TIMINGS)
    ratios = []
    for name, points, labels in tables(most):
        queries = points.copy()  # new rows of the same kind: two of one class, half and half
        order = labels.argsort()
        queries[order, ::2] = points[np.roll(order, 1), ::2]
        ratios += compare(name, points, labels, queries, 5, p)
    print(f"the first four tables: geometric mean {geometric_mean(ratios[:8]):.1f}")
    print(f"all: geometric mean {geometric_mean(ratios):.1f}, least {min(ratios):.1f}")


def plane() -> None:
    heading("data", "shape", "k", "p", *TIMINGS)
    for n in 200, 2000, 200_000:
        for shape, k, p in (
            (blobs, 1, 2),
            (spirals, 5, 2),
            (random_labels, 15, 1),
            (blobs, 51, np.inf),
        ):
            compare(shape.__name__, *shape(n, 3), shape(n, 3, seed=1)[0], k, p)
    (points, labels), (queries, _) = blobs(200_000, 3), blobs(200_000, 3, seed=1)
    compare("rounded", points.round(2), labels, queries.round(2), 15, 2)
    compare("stretched", points * [1000, 1], labels, queries * [1000, 1], 15, 2)


def playground() -> None:
    heading("points", "errors at k = 15, ms", "curves up to k = 51, ms")
    for n in 200, 2000:
        points, labels = blobs(n, 3)
        for name, table in (f"{n}", points), (f"{n}, rounded", points.round(1)):
            fit = partial(KNNClassifier, table, labels, 15)
            works = lambda f=fit: f().leave_one_out(), lambda f=fit: f().errors_over_k(51)
            row(name, *(f"{best_time(work, repeats=20) * 1000:.1f}" for work in works))


def large() -> None:
    heading("work", "seconds")

    def timed(name: str, run: Callable[[], object]) -> None:
        row(name, f"{best_time(run):.3f}")

    rng = np.random.default_rng(0)
    points = rng.normal(size=(10, 2))[rng.integers(10, size=200_000)]
    labels, values = rng.integers(3, size=len(points)), rng.normal(size=len(points))
    timed("ten places: classes", lambda: KNNClassifier(points, labels, 5).leave_one_out())
    timed("ten places: means", lambda: KNNRegressor(points, values, 5).leave_one_out())
    median = partial(KNNRegressor, points, values, 5, loss="absolute")
    timed("ten places: medians", lambda: median().leave_one_out())

    tracemalloc.start()
    points, labels = clouds(60_000, 784)
    timed("60,000 × 784: fit", lambda: KNNClassifier(points, labels, 5))
    knn = KNNClassifier(points, labels, 5)
    timed("leave-one-out", knn.leave_one_out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    for p in 2, 1:
        timed(f"one query, p = {p}", partial(knn.using(Rule(5, p)).working, points[0] + 1))
    print(f"peak memory, with the caller's array: {peak / 1e6:.0f} MB")


PARTS = {
    "2": partial(many_dimensions, 2, np.inf),
    "1": partial(many_dimensions, 1, np.inf),
    "inf": partial(many_dimensions, np.inf, 2e9),
    "3": partial(many_dimensions, 3, 1e8),
    "0.5": partial(many_dimensions, 0.5, 1e8),
    "plane": plane,
    "playground": playground,
    "large": large,
}

if __name__ == "__main__":
    warnings.filterwarnings("ignore", "Mind that for 0 < p < 1")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
