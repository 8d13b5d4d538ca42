"""The curse of dimensionality panel: its sweep over d beside scikit-learn, and its animation.

Run under a display, such as `xvfb-run -s "-screen 0 1920x1080x24"`.
"""

import resource
import time
from itertools import cycle
from statistics import median

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.driving import frame_rate, idle, open_window
from benchmarks.timing import best_time, heading, row
from knngui.model.curse.dimensions import DIMENSIONS
from knngui.model.curse.padded_error import error_sweep, trial_on_world
from knngui.model.curse.padding import Padding
from knngui.scene.curse import MAX_N
from knngui.scene.mixtures import PRESETS, world_of
from tests.model.literal import padded

VIEWS = [
    ("neighbourhood", "curse.neighbourhood", {}),
    ("sub-cubes", "curse.surface", {"near_surface": "cubes"}),
    ("shell", "curse.surface", {"near_surface": "shell"}),
    ("histogram", "curse.distances", {"distances_as": "histogram"}),
    ("ring", "curse.distances", {"distances_as": "ring"}),
    ("noise", "curse.failure", {"extra": "noise"}),
    ("surface", "curse.failure", {"extra": "surface"}),
]


def refits(trial, k, p, padding):
    """The same experiment with scikit-learn: draw the coordinates, then fit anew at each d."""
    from sklearn.neighbors import KNeighborsClassifier

    points, queries = (
        padded(plane, padding, stream).copy()
        for stream, plane in enumerate([trial.points, trial.queries])
    )
    for d in DIMENSIONS[1:]:
        KNeighborsClassifier(k, p=p).fit(points[:, :d], trial.labels).predict(queries[:, :d])


def _round(job):
    """Our time, and the peer's on all cores or on one: its threads can cost more than they gain."""
    ours, theirs = best_time(lambda: list(error_sweep(*job))), best_time(lambda: refits(*job))
    with threadpool_limits(1):
        return ours, min(theirs, best_time(lambda: refits(*job)))


def sweeps():
    world = world_of(PRESETS["XOR"](0))
    heading("sweep over d = 2 … 1,000", "knngui", "scikit-learn", "times faster")
    for n, k, p, surface in [
        (200, 5, 2.0, False),
        (1000, 10, 2.0, False),
        (1000, 10, 2.0, True),
        (1000, 51, 2.0, False),
        (10_000, 10, 2.0, False),
        (1000, 10, 1.0, False),
    ]:
        job = trial_on_world(world, n, seed=1), k, p, Padding(surface)
        ours, theirs = map(median, zip(*(_round(job) for _ in range(3)), strict=True))
        case = f"n = {n:,}, k = {k}, p = {p:g}, {'surface' if surface else 'noise'}"
        times = f"{ours * 1e3:,.0f} ms", f"{theirs * 1e3:,.0f} ms"
        row(case, *times, f"{theirs / ours:.1f}")


def _showing(user, view, **settings):
    scene = user.scene
    user.window.store.edit(scene.but(view=view, curse=scene.curse.but(**settings)), "Benchmark")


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
    _showing(user, "curse.failure", n=MAX_N, p=0.7)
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
        _showing(user, view, n=1000, p=2.0, **settings)
        user.settle()
        row(name, f"{_playing(user):.0f}", f"{_scrubbing(user):.0f}")


def large(user):
    heading("view, n = 10,000", "sweep done", "longest wait for input", "frames/s", "peak memory")
    for name, view, settings in VIEWS:
        _showing(user, view, n=MAX_N, d=1000.0, seed=user.scene.curse.seed + 1, **settings)
        ticks = [time.perf_counter()]
        while len(ticks) < 3 or not user.window.page_widget.at_rest:
            idle(0.001)
            ticks.append(time.perf_counter())
        rate = _playing(user, 1)
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        waits = f"{ticks[-1] - ticks[0]:.1f} s", f"{1e3 * np.diff(ticks).max():.0f} ms"
        row(name, *waits, f"{rate:.0f}", f"{memory:.0f} MB")


if __name__ == "__main__":
    person = first_picture()
    animation(person)
    large(person)
    sweeps()  # Last, so that scikit-learn's memory is not counted as the app's.
