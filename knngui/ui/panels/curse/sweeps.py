"""Asks for the sweeps over d, so that quick ones arrive whole and slow ones as they grow."""

import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from knngui.model.curse.concentration import Concentration, distance_sweep
from knngui.model.curse.dimensions import DIMENSIONS
from knngui.scene.curse import CurseSettings
from knngui.ui.jobs.runner import SLOW
from knngui.ui.plot.page import Page

T = TypeVar("T")

HOLD = 0.3
"""Seconds for which the last picture stays. A sweep that began again from d = 1 at each step of
a drag would make it flicker."""
PAUSE = 0.05
"""Seconds between two partial results after that."""


def _held_back(sweep: Callable[..., Iterator[T]], *arguments: Any) -> Iterator[T]:
    due, unshown = time.monotonic() + HOLD, []
    for known in sweep(*arguments):
        unshown = [known]
        if time.monotonic() > due:
            yield unshown.pop()
            due = time.monotonic() + PAUSE
    yield from unshown


def ask_sweep(
    page: Page, name: str, sweep: Callable[..., Iterator[T]], *arguments: Any
) -> T | None:
    """As `Page.ask`, for a generator that climbs the ladder."""
    return cast("T | None", page.ask(name, _held_back, sweep, *arguments, pace=SLOW))


def ask_distances(page: Page, settings: CurseSettings) -> Concentration | None:
    """The distances from random queries to the uniform points, which two views share."""
    arguments = settings.n, settings.k, settings.p, settings.seed
    sweep = ask_sweep(page, "curse distances", distance_sweep, *arguments)
    if sweep is not None:
        climbed(page, len(sweep.mean))
    return sweep


def climbed(page: Page, rungs: int) -> None:
    """Show how far a sweep has come; of several, the one that lags."""
    share = DIMENSIONS[rungs - 1] / DIMENSIONS[-1]
    page.progress = min(share, 1.0 if page.progress is None else page.progress)


def waiting(rungs: int) -> str:
    """The caption while the simulation is short of the d on show."""
    return f"The simulation has reached d = {DIMENSIONS[rungs - 1]:,}, and is on its way here."
