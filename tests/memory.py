"""Measures how much memory a piece of work needs."""

import tracemalloc


def with_peak_bytes(work):
    """Call `work`. Return its result, and the most bytes that it had allocated at one time."""
    tracemalloc.start()
    try:
        result = work()
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    return result, peak
