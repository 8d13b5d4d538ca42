"""Tells whether writing to one path could replace the file at another."""

import os
from pathlib import Path


def may_be_one_file(first: Path, second: Path) -> bool:
    """Whether two paths, which need not exist yet, may name the same file.

    Names that differ only in their case count as the same, as they do on Windows and on a Mac.
    """
    if os.path.exists(first) and os.path.exists(second):
        return first.samefile(second)
    return os.path.realpath(first).casefold() == os.path.realpath(second).casefold()
