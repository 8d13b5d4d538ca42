"""Asks for the sweeps over d, and reads the results that have come so far.

A *sweep* is a simulation that gives one result for each dimension d, from small to large. It visits
the *round values* of d, which are those in `DIMENSIONS`. `known` holds its results so far.
`whole(d)` is d itself if d is a whole number, and otherwise the nearest round value.

`page.ask(name, job, ...)` runs a job in the background, and returns its latest result, or None.
`page.fresh(name)` tells whether that result is for the present arguments.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Floats
from knngui.model.curse.concentration import Concentration, distance_sweep
from knngui.model.curse.cube import CubeSample, cube_sweep
from knngui.model.curse.dimensions import DIMENSIONS, MAX_D, around, up_to, whole
from knngui.scene.curse import CurseSettings
from knngui.ui.jobs.pacing import GROWING, Pace
from knngui.ui.plot.page import Page

T = TypeVar("T")
Sweep = Callable[..., Iterator[tuple[int, T]]]
"""Yields a result for each of the dimensions that are its last argument."""


def _so_far(sweep: Sweep[T], *arguments: Any) -> Iterator[dict[int, T]]:
    """Run a sweep, and yield all the results so far after each new one."""
    known: dict[int, T] = {}
    for d, result in sweep(*arguments):
        # A new dictionary each time, because the window may still be reading the one before.
        known = {**known, d: result}
        yield known


def _finished(sweep: Sweep[T], *arguments: Any) -> dict[int, T]:
    """Run a sweep to its end, and return its results by dimension."""
    return dict(sweep(*arguments))


def ask_sweep(
    page: Page, name: str, d: float, sweep: Sweep[T], *arguments: Any, pace: Pace = GROWING
) -> dict[int, T]:
    """Return a sweep's results so far, by dimension.

    They are for the round values. If the user typed a d that is not round, a second job adds it.
    """
    known = page.ask(name, _so_far, sweep, *arguments, DIMENSIONS, pace=pace) or {}
    page.show_progress(reached(known) / MAX_D)
    typed_d = whole(d)
    if typed_d not in DIMENSIONS:
        extra = page.ask(f"{name}, typed", _finished, sweep, *arguments, up_to(typed_d))
        if extra and typed_d in extra:
            return {**known, typed_d: extra[typed_d]}
    return known


def ask_searches(page: Page, name: str, d: float, sweep: Sweep[T], *arguments: Any) -> dict[int, T]:
    """Return the results so far of a sweep that finds neighbours in each dimension from 2 on.

    Such a sweep can take long, so the chosen d does not wait for its turn. A second job computes
    it, together with d = 2, with which it is compared.
    """
    known = page.ask(name, _so_far, sweep, *arguments, DIMENSIONS[1:], pace=GROWING) or {}
    page.show_progress(reached(known) / MAX_D)
    # The second job is needed if d is at rest on a whole number that the sweep has not yet reached.
    if d == whole(d) and not (page.fresh(name) and d in known):
        on_show = page.ask(f"{name}, on show", _finished, sweep, *arguments, sorted({2, int(d)}))
        if on_show and d in on_show:
            return {**known, **on_show}
    return known


def ask_cube(page: Page, name: str, d: float, n: int, seed: int) -> dict[int, CubeSample]:
    """Return n random points of a cube of edge 1, for each dimension so far.

    They are the main picture, so `period=0` restarts their sweep with no pause during a drag.
    """
    return ask_sweep(page, name, d, cube_sweep, n, seed, pace=GROWING._replace(period=0))


def ask_distances(page: Page, settings: CurseSettings, d: float) -> dict[int, Concentration]:
    """Return the distances from random queries to uniform points, which two views share."""
    arguments = settings.n, settings.rule, settings.seed
    return ask_sweep(page, "curse distances", d, distance_sweep, *arguments)


def reached(known: Mapping[int, object]) -> int:
    """Return the d up to which no round value is missing. Some sweeps start only at d = 2."""
    last = 1
    for d in DIMENSIONS[1:]:
        if d not in known:
            break
        last = d
    return last


def waiting(known: Mapping[int, object]) -> str:
    """Return the caption for the time in which the sweep has not reached the chosen d."""
    return f"The simulation has reached d = {reached(known):,}, and is on its way here."


def pair(known: Mapping[int, T], d: float) -> tuple[T, T, float]:
    """Return the results below and above d, and how far d is between them, from 0 to 1.

    The result at `whole(d)` must be known. It is used for the other one too, until that comes.
    """
    below, above, progress = around(d)
    nearest = known[whole(d)]
    return known.get(below, nearest), known.get(above, nearest), progress


def blend(known: Mapping[int, T], d: float, read: Callable[[T], ArrayLike]) -> Floats:
    """Return a mix of the results below and above d, so that a picture changes smoothly.

    `read` picks the numbers to mix from each result. The nearer result counts more.
    """
    below, above, progress = pair(known, d)
    mixed: Floats = np.multiply(1 - progress, read(below)) + np.multiply(progress, read(above))
    return mixed
