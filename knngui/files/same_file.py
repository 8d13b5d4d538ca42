"""Tells whether writing to one path could replace the file at another."""

import os
from collections.abc import Iterable
from pathlib import Path


def is_one_of(path: Path, others: Iterable[Path | None]) -> bool:
    """Tell whether a file exists at `path`, and one of the other paths leads to that same file."""
    existing = [other for other in others if other and os.path.exists(other)]
    return os.path.exists(path) and any(path.samefile(other) for other in existing)


def may_be_one_file(first: Path, second: Path) -> bool:
    """Tell whether two paths, which need not exist yet, may name the same file.

    Names that differ only in their case count as the same, as they do on Windows and on a Mac.
    """
    if os.path.exists(first) and os.path.exists(second):
        return first.samefile(second)
    return os.path.realpath(first).casefold() == os.path.realpath(second).casefold()
