"""Tells whether writing to one path could replace the file at another."""

import os
from collections.abc import Iterable
from pathlib import Path


def is_one_of(path: Path, others: Iterable[Path | None]) -> bool:
    """Whether a file exists at `path`, and one of the other paths leads to that same file."""
    existing = [each for each in others if each and os.path.exists(each)]
    return os.path.exists(path) and any(path.samefile(each) for each in existing)


def may_be_one_file(first: Path, second: Path) -> bool:
    """Whether two paths, which need not exist yet, may name the same file.

    Names that differ only in their case count as the same, as they do on Windows and on a Mac.
    """
    if os.path.exists(first) and os.path.exists(second):
        return first.samefile(second)
    return os.path.realpath(first).casefold() == os.path.realpath(second).casefold()
