"""Frames a second in the playground, through a real 1280×720 window. Needs a display.

A frame counts only if it shows new regions, exact at the window's full resolution.
"""

import math
import time

from benchmarks.driving import drag_rate, frame_rate, idle, open_window, play_rate
from benchmarks.timing import heading, row
from knngui.model import Rule
from knngui.model.datasets import shapes
from knngui.scene.base import put
from knngui.scene.playground import Layers, Playground, with_data
from knngui.scene.points import Points
from knngui.ui.plot.marks import Boundary
from knngui.ui.plot.page import Plot
from tests.ui.user import MIDDLE, User

SETUPS = {
    "as it opens": {},
    "weights 1/d": {"rule": Rule(15, weights="distance")},
    "weights 1/d²": {"rule": Rule(15, weights="squared")},
    "weights 1/d, and shading": {
        "rule": Rule(15, weights="distance"),
        "layers": Layers(shading=True),
    },
    "p = ½": {"rule": Rule(15, 0.5)},
    "a query, and the table": {"probe": (0.0, 0.0), "table": True},
    "probe, shading, curve and Compare": {
        "layers": Layers(shading=True, curve=True),
        "rival": Rule(5, 1.0),
        "probe": (0.0, 0.0),
    },
}


class ExactRegions:
    """Numbers the results that a plot shows at full resolution."""

    def __init__(self) -> None:
        self._last, self._count = None, 0

    def __call__(self, plot: Plot) -> int | None:
        for mark in plot.marks:
            if isinstance(mark, Boundary) and mark.grid[1:] == plot.frame.grid[1:]:
                self._count += mark.labels is not self._last
                self._last = mark.labels
                return self._count
        return None


def arrange(user: User, n: int, settings: dict) -> tuple[float, float]:
    """Show three blobs with k = 15, and return a point near their boundaries to drag."""
    points = Points(*shapes.blobs(n, 0.35, seed=11))
    user.arrange(playground=with_data(Playground(rule=Rule(15)), points).but(**settings))
    return tuple(points.xy[(points.xy**2).sum(axis=1).argmin()])


def rates(user: User, n: int, settings: dict) -> list[float]:
    def zoom(seconds: float) -> None:
        user.window.gestures.zoom(1 + 0.01 * math.sin(6 * seconds))

    def sweep(name: str) -> float:
        user.window.gestures.move(user.canvas(), None)  # The mouse is at the controls.
        arrange(user, n, {**settings, "sweep": name})
        if name == "p":
            return play_rate(user, ExactRegions()).frames

        # Each k from 1 to 51, up and down, as fast as a key repeats at the mouse's rate.
        def step(seconds: float) -> None:
            k = 1 + abs(round(125 * seconds) % 100 - 50)
            user.window.store.edit(put(user.scene, "playground.rule.k", k), "k", step)

        return frame_rate(user, step, ExactRegions()).frames

    drag = drag_rate(user, arrange(user, n, settings), ExactRegions()).frames
    pan = drag_rate(user, arrange(user, n, settings), ExactRegions(), MIDDLE).frames
    arrange(user, n, settings)
    return [drag, pan, frame_rate(user, zoom, ExactRegions()).frames, sweep("k"), sweep("p")]


def main() -> None:
    user = open_window()
    heading("points", "showing", "drag", "pan", "zoom", "sweep k", "sweep p")
    for n in (200, 2000):
        for name, settings in SETUPS.items():
            row(f"{n:,}", name, *(f"{rate:.0f}" for rate in rates(user, n, settings)))

    heading("points", "frames of the dragged point", "longest wait for input", "until all is exact")
    for n in (20_000, 100_000):
        rate = drag_rate(user, arrange(user, n, {}))
        start = time.perf_counter()
        user.settle()
        row(
            f"{n:,}",
            f"{rate.frames:.0f}",
            f"{rate.longest_wait:.0f} ms",
            f"{time.perf_counter() - start:.2f} s",
        )

    arrange(user, 200, {})
    idle(1)
    start = time.process_time()
    idle(3)
    print(f"\nAn idle window uses {(time.process_time() - start) / 3:.2%} of a core.")
    user.window.close()


if __name__ == "__main__":
    main()
