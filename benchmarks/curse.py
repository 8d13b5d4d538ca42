"""The curse of dimensionality panel: its animation, and how soon its results come.

Run under a display, such as `xvfb-run -s "-screen 0 1920x1080x24"`.
"""

import resource
import time
from itertools import cycle

import numpy as np

from benchmarks.driving import drag_rate, frame_rate, idle, open_window, with_fields
from benchmarks.timing import heading, row
from knngui.scene.curse import MAX_N
from knngui.ui.plot.marks import Segments

VIEWS = [
    ("neighbourhood", "curse.neighbourhood", {}),
    ("sub-cubes", "curse.surface", {"near_surface": "cubes"}),
    ("shell", "curse.surface", {"near_surface": "shell"}),
    ("histogram", "curse.distances", {"distances_as": "histogram"}),
    ("ring", "curse.distances", {"distances_as": "ring"}),
    ("noise", "curse.failure", {"extra": "noise"}),
    ("surface", "curse.failure", {"extra": "surface"}),
]


def _showing(user, view, **settings):
    scene = user.scene
    user.window.store.edit(with_fields(scene.but(view=view), "curse", settings), "Benchmark")


def first_picture():
    """Milliseconds from the key to a painted cube with its points, the panel's import included."""
    user = open_window()
    start = time.perf_counter()
    user.keys("Ctrl+3")
    while user.window.page_widget.page.figures.get("inside", "…") == "…":
        idle(0.001)
    user.window.repaint()
    heading("first picture", "CPU while paused", "CPU while hidden")
    shown = time.perf_counter() - start
    user.settle()
    paused = _cpu_share()
    _showing(user, "curse.failure", n=MAX_N, rule__p=0.7)
    idle(0.5)
    user.keys("Space", "Ctrl+1")
    user.settle()
    row(f"{shown * 1e3:.0f} ms", f"{paused:.1%}", f"{_cpu_share():.1%}")
    return user


def _cpu_share():
    idle(0.3)
    start = time.process_time()
    idle(1)
    return time.process_time() - start


def _playing(user, seconds=2.5):
    """Frames a second over one whole run from d = 1 to 1,000, sped up to take `seconds`."""
    playback = user.window.playback
    playback.scrub(1)
    playback.speed = playback.timeline.seconds / seconds
    playback.toggle()
    rate = frame_rate(user, lambda _: None, seconds=seconds)
    playback.pause()
    return rate.frames


def _scrubbing(user):
    playback = user.window.playback
    backward = cycle(playback.timeline.stops[::-1])
    # On a surface the neighbours seldom change, so there only the chart is new in each frame.
    on = user.page.plots[1].name if user.scene.curse.extra == "surface" else None
    return frame_rate(user, lambda _: playback.scrub(next(backward)), seconds=1.2, on=on).frames


def animation(user):
    heading("view, n = 1,000", "playing, frames/s", "scrubbing backward, frames/s")
    for name, view, settings in VIEWS:
        _showing(user, view, n=1000, rule__p=2.0, **settings)
        user.settle()
        row(name, f"{_playing(user):.0f}", f"{_scrubbing(user):.0f}")


def dragging(user):
    def spokes(plot):
        return [mark for mark in plot.marks if isinstance(mark, Segments)] or None

    heading("dragging the query, n = 1,000", "new neighbours/s")
    for d, extra in (2, "noise"), (100, "noise"), (1000, "noise"), (3, "surface"):
        _showing(user, "curse.failure", d=float(d), extra=extra)
        user.settle()
        row(f"d = {d:,}, {extra}", f"{drag_rate(user, (1, 0), spokes).frames:.0f}")


def _waits(user, view, patience, **settings):
    """After a new seed at d = 1,000: the times to the figures and to the whole curves, and the
    longest wait for input."""
    _showing(user, "playground")
    user.settle()
    _showing(user, view, d=1000.0, seed=user.scene.curse.seed + 1, **settings)
    widget, ticks, figures = user.window.page_widget, [time.perf_counter()], None
    while (len(ticks) < 3 or not widget.at_rest) and ticks[-1] < ticks[0] + patience:
        idle(0.001)
        ticks.append(time.perf_counter())
        if figures is None and widget.page.figures.get("d") and _answered(widget.page):
            figures = ticks[-1]
    done = f"{ticks[-1] - ticks[0]:.1f} s" if widget.at_rest else f"over {patience} s"
    first = f"{figures - ticks[0]:.2f} s" if figures else done
    return first, done, f"{1e3 * np.diff(ticks).max():.0f} ms"


def _answered(page):
    """Whether every figure is there, and none is left from earlier settings."""
    return "…" not in page.figures.values() and all(
        answer.fresh for answer in page.answers.values()
    )


def waits(user):
    heading("at d = 1,000", "figures", "whole curves", "longest wait for input", "peak memory")
    cases = [("curse.failure", 1000, p) for p in (2.0, 1.0, 0.5)]
    cases += [(view, MAX_N, 2.0) for view in ("curse.surface", "curse.distances", "curse.failure")]
    for view, n, p in [*cases, ("curse.failure", MAX_N, 1.0)]:
        times = _waits(user, view, 20, n=n, rule__p=p, near_surface="shell", extra="noise")
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        row(f"{view}, n = {n:,}, p = {p:g}", *times, f"{memory:.0f} MB")


if __name__ == "__main__":
    person = first_picture()
    animation(person)
    dragging(person)
    waits(person)
    person.window.close()
