"""Frames a second in the playground, through a real window. Needs a display.

The window is 1920×1080, or 1440×860 with `QT_SCALE_FACTOR=2`. A frame counts only if it shows
new regions, whether exact or a draft. `--help` tells how to run a few rows.
"""

import argparse
import gc
import math
import statistics
import time

from PySide6.QtCore import QPointF

from benchmarks.driving import Rate, drag_rate, frame_rate, idle, open_window, play_rate
from benchmarks.timing import heading, row
from knngui.model import Rule, shapes
from knngui.scene.base import put
from knngui.scene.playground import Layers, Playground, with_data
from knngui.scene.points import Points
from knngui.ui.plot.marks import Boundary
from knngui.ui.plot.page import Plot
from tests.ui.user import LEFT, MIDDLE, User

SETUPS = {
    "plain": {},
    "1/d": {"rule": Rule(15, weights="distance")},
    "1/d, shaded": {
        "rule": Rule(15, weights="distance"),
        "layers": Layers(shading=True),
    },
    "p = ½": {"rule": Rule(15, 0.5)},
    "table": {"probe": (0.0, 0.0), "table": True},
    "Compare": {"rival": Rule(5, 1.0)},
    "Compare, shaded, probe, curve": {
        "layers": Layers(shading=True, curve=True),
        "rival": Rule(5, 1.0),
        "probe": (0.0, 0.0),
    },
}


GESTURES = ("drag", "pan", "zoom", "k", "p")


class NewRegions:
    """Numbers the results that a plot shows, and notes the step of each."""

    def __init__(self) -> None:
        self._last = None
        self.steps: list[int] = []

    def __call__(self, plot: Plot) -> int | None:
        for mark in plot.marks:
            if isinstance(mark, Boundary):
                if mark.labels is not self._last:
                    self.steps.append(mark.grid.step)
                self._last = mark.labels
                return len(self.steps)
        return None


def arrange(user: User, n: int, settings: dict) -> tuple[float, float]:
    """Show three blobs with k = 15, and return a point near their boundaries to drag."""
    points = Points(*shapes.blobs(n, 0.35, seed=11))
    user.arrange(playground=with_data(Playground(rule=Rule(15)), points).but(**settings))
    return tuple(points.xy[(points.xy**2).sum(axis=1).argmin()])


def perform(
    user: User, gesture: str, n: int, settings: dict, news: NewRegions, seconds: float
) -> Rate:
    # As the wheel does, this zooms about the cursor, and the probe lies under the cursor.
    def zoom(elapsed: float) -> None:
        user.window.gestures.zoom(1 + 0.01 * math.sin(6 * elapsed), user.canvas(), cursor)

    # Each k from 1 to 51, up and down, as fast as a key repeats at the mouse's rate.
    def change_k(elapsed: float) -> None:
        k = 1 + abs(round(125 * elapsed) % 100 - 50)
        user.window.store.edit(put(user.scene, "playground.rule.k", k), "k", change_k)

    if gesture in ("k", "p"):
        user.window.gestures.move(user.canvas(), None)  # The mouse is at the controls.
        arrange(user, n, {**settings, "sweep": gesture})
        return (
            play_rate(user, news) if gesture == "p" else frame_rate(user, change_k, news, seconds)
        )
    start = arrange(user, n, settings)
    if gesture == "zoom":
        cursor = user.position(start) + QPointF(40, 40)
        user.window.gestures.move(user.canvas(), cursor)
        return frame_rate(user, zoom, news, seconds)
    return drag_rate(user, start, news, MIDDLE if gesture == "pan" else LEFT, seconds=seconds)


def seconds_until_final(user: User) -> float:
    start = time.perf_counter()
    user.settle()
    return time.perf_counter() - start


def measure(user: User, n: int, name: str, gestures: list[str], seconds: float) -> None:
    """Print a row: each gesture's frames a second and usual step, then the worst of its waits."""
    cells, until_exact, longest_wait = [], 0.0, 0.0
    for gesture in gestures:
        news = NewRegions()
        rate = perform(user, gesture, n, SETUPS[name], news, seconds)
        until_exact = max(until_exact, seconds_until_final(user))
        longest_wait = max(longest_wait, rate.longest_wait)
        cells.append(f"{rate.frames:.0f} ({statistics.median_high(news.steps)})")
    row(f"{n:,}", name, *cells, f"{until_exact:.2f} s", f"{longest_wait:.0f} ms")


def measure_idling(user: User) -> None:
    arrange(user, 200, {})
    idle(1)
    start = time.process_time()
    idle(3)
    print(f"\nAn idle window uses {(time.process_time() - start) / 3:.2%} of a core.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, nargs="+", default=[200, 2000])
    parser.add_argument("--showing", nargs="+", choices=SETUPS, default=list(SETUPS))
    parser.add_argument("--gestures", nargs="+", choices=GESTURES, default=list(GESTURES))
    parser.add_argument("--seconds", type=float, default=2.0, help="for each gesture but p")
    parser.add_argument("--idle", action="store_true", help="also measure an idle window")
    options = parser.parse_args()
    user = open_window()
    gc.freeze()  # As the `knngui` command does.
    idle(2.5)  # The workers start one after another.
    print("Frames a second, and in brackets the usual step: 1 is exact.")
    heading("points", "showing", *options.gestures, "until all is exact", "longest wait for input")
    for n in options.points:
        for name in options.showing:
            measure(user, n, name, options.gestures, options.seconds)
    if options.idle:
        measure_idling(user)
    user.window.close()


if __name__ == "__main__":
    main()
