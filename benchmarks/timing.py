"""The stopwatch and the table that every benchmark shares."""

import time
from collections.abc import Callable
from statistics import median


def best_time(run: Callable[[], object], repeats: int = 5, budget: float = 1.5) -> float:
    """The least of up to `repeats` timings, in seconds; it stops when `budget` is spent."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < budget:
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)


def alternating(*runs: Callable[[], object], budget: float = 4.0) -> list[float]:
    """The median seconds of each, taking turns for three rounds or until `budget` is spent."""
    rounds: list[list[float]] = []
    while len(rounds) < 3 or sum(map(sum, rounds)) < budget:
        rounds.append([best_time(run, 1) for run in runs])
    return [median(times) for times in zip(*rounds, strict=True)]


def heading(*columns: str) -> None:
    """Start a Markdown table."""
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    """Print one row of a Markdown table."""
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
