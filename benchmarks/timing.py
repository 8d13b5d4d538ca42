"""The stopwatch and the table that every benchmark shares."""

import time
from collections.abc import Callable


def best_time(run: Callable[[], object], repeats: int = 5, budget: float = 1.5) -> float:
    """The least of up to `repeats` timings, in seconds; it stops when `budget` is spent."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < budget:
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)


def heading(*columns: str) -> None:
    """Start a Markdown table."""
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    """Print one row of a Markdown table."""
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
