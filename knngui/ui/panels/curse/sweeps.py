"""Asks for the sweeps over d, and reads the results that have come so far."""

from collections.abc import Callable, Iterator, Mapping
from itertools import takewhile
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
    known: dict[int, T] = {}
    for d, result in sweep(*arguments):
        known = {**known, d: result}
        yield known


def _finished(sweep: Sweep[T], *arguments: Any) -> dict[int, T]:
    return dict(sweep(*arguments))


def ask_sweep(
    page: Page, name: str, d: float, sweep: Sweep[T], *arguments: Any, pace: Pace = GROWING
) -> dict[int, T]:
    """The results so far, by dimension: at the round values, and at d if another was typed."""
    known = page.ask(name, _so_far, sweep, *arguments, DIMENSIONS, pace=pace) or {}
    page.show_progress(reached(known) / MAX_D)
    if (typed := whole(d)) not in DIMENSIONS:
        there = page.ask(f"{name}, typed", _finished, sweep, *arguments, up_to(typed)) or {}
        if typed in there:
            return {**known, typed: there[typed]}
    return known


def ask_searches(page: Page, name: str, d: float, sweep: Sweep[T], *arguments: Any) -> dict[int, T]:
    """As `ask_sweep`, for one from d = 2 on that finds the neighbours in each dimension.

    That can take long, so the d on show does not wait for its turn. It comes with d = 2, with
    which it is compared.
    """
    known = page.ask(name, _so_far, sweep, *arguments, DIMENSIONS[1:], pace=GROWING) or {}
    page.show_progress(reached(known) / MAX_D)
    if d == whole(d) and not (page.fresh(name) and d in known):
        there = page.ask(f"{name}, on show", _finished, sweep, *arguments, sorted({2, int(d)}))
        if there and d in there:
            return {**known, **there}
    return known


def ask_cube(page: Page, name: str, d: float, n: int, seed: int) -> dict[int, CubeSample]:
    """The uniform points. They are the main picture, so their sweep takes no rest in a drag."""
    return ask_sweep(page, name, d, cube_sweep, n, seed, pace=GROWING._replace(period=0))


def ask_distances(page: Page, settings: CurseSettings, d: float) -> dict[int, Concentration]:
    """The distances from random queries to the uniform points, which two views share."""
    arguments = settings.n, settings.rule, settings.seed
    return ask_sweep(page, "curse distances", d, distance_sweep, *arguments)


def reached(known: Mapping[int, object]) -> int:
    """The d up to which no round value is missing."""
    return max(takewhile(known.__contains__, DIMENSIONS[1:]), default=1)


def waiting(known: Mapping[int, object]) -> str:
    """The caption while the simulation is short of the d on show."""
    return f"The simulation has reached d = {reached(known):,}, and is on its way here."


def pair(known: Mapping[int, T], d: float) -> tuple[T, T, float]:
    """The results below and above d, and d's way from one to the other. That of `whole(d)` must
    be known, and stands in for the other until it comes."""
    below, above, way = around(d)
    nearest = known[whole(d)]
    return known.get(below, nearest), known.get(above, nearest), way


def blend(known: Mapping[int, T], d: float, read: Callable[[T], ArrayLike]) -> Floats:
    """What is `read` from the `pair` of results around d, mixed in proportion."""
    below, above, way = pair(known, d)
    mixed: Floats = np.multiply(1 - way, read(below)) + np.multiply(way, read(above))
    return mixed
