"""The work behind one frame of the playground, without the window: regions and their boundary."""

import math
import statistics
import time
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from benchmarks.samples import blobs, view
from benchmarks.timing import best_time, heading, row
from knngui.model.knn.rule import WEIGHTS, Rule
from knngui.scene.knn import Knn
from knngui.scene.points import Points
from knngui.ui.panels.common.metric import P_VALUES
from knngui.workers.pixels import Earlier, region_pixels

WIDTH, HEIGHT, LINE, K = 800, 560, 1.6, 15
STRETCHES = {"p < 0.1": 0.1, "p < ½": 0.5, "p < 1": 1, "the rest": math.inf}


def drag(points: Points, rule: Rule, shaded: bool) -> Iterator[float]:
    """Seconds for each step of one point's way round the middle, through all classes."""
    xs, ys = view(points.xy, WIDTH, HEIGHT)
    labels, _, shades = region_pixels(Knn(points, rule), xs, ys, LINE, shaded)
    for angle in np.linspace(0, 2 * np.pi, 60):
        earlier = Earlier(0, points.xy[0], labels, shades)
        points = points.moved(0, 2 * np.array([np.cos(angle), np.sin(angle)]))
        start = time.perf_counter()
        labels, _, shades = region_pixels(Knn(points, rule), xs, ys, LINE, shaded, earlier)
        yield time.perf_counter() - start


def whole_picture(points: Points, rule: Rule) -> float:
    """Seconds for a picture from scratch, as in a pan, a zoom or a sweep."""
    axes = view(points.xy, WIDTH, HEIGHT)
    return best_time(partial(region_pixels, Knn(points, rule), *axes, LINE, False), repeats=2)


def median_ms(seconds: Iterable[float]) -> str:
    return f"{1000 * statistics.median(seconds):.1f}"


def main() -> None:
    samples = [Points(*blobs(n, 3)) for n in (200, 2000)]
    heading("points", "weights", "ms: drag", "shaded", "whole picture")
    for points in samples:
        for weights in WEIGHTS:
            rule = Rule(K, 2, weights)
            drags = (median_ms(drag(points, rule, shaded)) for shaded in (False, True))
            row(len(points), weights, *drags, median_ms([whole_picture(points, rule)]))

    heading("points", *(f"ms: {name}" for name in STRETCHES), "pictures a second over the sweep")
    for points in samples:
        times = {p: whole_picture(points, Rule(K, p)) for p in P_VALUES[::4]}
        stretches = [
            median_ms(seconds for p, seconds in times.items() if low <= p < high)
            for low, high in zip([0, *STRETCHES.values()], STRETCHES.values(), strict=False)
        ]
        # The sweep goes by the clock, and skips the values of p that it has no time for.
        row(len(points), *stretches, f"{statistics.mean(1 / t for t in times.values()):.0f}")


if __name__ == "__main__":
    main()
