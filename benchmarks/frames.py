"""The work behind one frame, without the window: regions with their boundary, and regression."""

import math
import statistics
import time
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product

import numpy as np

from benchmarks.samples import blobs, view
from benchmarks.timing import best_time, heading, row
from knngui.model.knn.rule import WEIGHTS, Rule
from knngui.model.loss.curves import NoisyCurve
from knngui.scene.loss import Regression
from knngui.scene.points import Points
from knngui.ui.panels.common.metric import P_VALUES
from knngui.ui.panels.loss.regression.jobs import OTHER, fit_of
from knngui.ui.panels.loss.regression.losses import curves_of
from knngui.workers.patches import patch_after
from knngui.workers.pixels import region_pixels

WIDTH, HEIGHT, LINE, K = 800, 560, 1.6, 15
STRETCHES = {"p < 0.1": 0.1, "p < ½": 0.5, "p < 1": 1, "the rest": math.inf}


def drag(points: Points, rule: Rule, shaded: bool) -> Iterator[float]:
    """Seconds for each step of one point's way round the middle, through all classes."""
    xs, ys = view(points.xy, WIDTH, HEIGHT)
    pixels = region_pixels(points.task(), rule, xs, ys, LINE, shaded)
    for angle in np.linspace(0, 2 * np.pi, 60):
        move = np.array([points.xy[0], (2 * np.cos(angle), 2 * np.sin(angle))])
        points = points.moved(0, move[1])
        start = time.perf_counter()
        pixels = patch_after(move, points.task(), rule, xs, ys, shaded).over(pixels, LINE)
        yield time.perf_counter() - start


def whole_picture(points: Points, rule: Rule) -> float:
    """Seconds for a picture from scratch, as in a pan, a zoom or a sweep."""
    axes = view(points.xy, WIDTH, HEIGHT)
    return best_time(partial(region_pixels, points.task(), rule, *axes, LINE, False), repeats=2)


def median_ms(seconds: Iterable[float]) -> str:
    return f"{1000 * statistics.median(seconds):.1f}"


def gestures() -> None:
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


def large_k() -> None:
    heading("points", "ms: k = n/2", "0.9 n", "n − 10", "n − 1", "n")
    for n in 60, 200, 1000, 2000:
        points, ks = Points(*blobs(n, 3)), (n // 2, n - n // 10, n - 10, n - 1, n)
        row(n, *(median_ms([whole_picture(points, Rule(k))]) for k in ks))


def on_a_line() -> None:
    ps, (xy, labels) = (0, 0.5, 1, 2, 20, 179, math.inf), blobs(300, 3)
    axes = view(xy, WIDTH, HEIGHT)
    heading("300 points", "weights", *(f"ms: p = {p}" for p in ps))
    for name, slope in ("level", 0), ("diagonal", 1):
        points = Points(xy[:, :1] * [1, slope], labels)
        for weights in "uniform", "distance":
            rules = (Rule(5, p, weights) for p in ps)
            works = (
                partial(region_pixels, points.task(), rule, *axes, LINE, False) for rule in rules
            )
            row(name, weights, *(median_ms([best_time(work, 2, 0.3)]) for work in works))


def regression() -> None:
    wave = NoisyCurve("wave", 0.4)
    heading("pairs", "weights", "loss", "ms: fit at k = 5", "25", "101", "losses over k")
    for n, weights, loss in product((2000, 5000), ("uniform", "distance"), OTHER):
        points = Points(wave.sample(n, 0), np.zeros(n, int))
        rules = [Rule(k, 2, weights) for k in (5, 25, 101)]
        works = [partial(fit_of, points, rule, loss, False, (0, 10)) for rule in rules]
        settings = Regression(points=points, noise=wave.noise, rule=rules[-1], loss=loss)
        curves = partial(curves_of, settings.setup, wave.noise_floor(loss))
        row(n, weights, loss, *(median_ms([best_time(w, budget=0.3)]) for w in [*works, curves]))


if __name__ == "__main__":
    gestures()
    large_k()
    on_a_line()
    regression()
