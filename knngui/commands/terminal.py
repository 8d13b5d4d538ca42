"""What the commands print besides their results: progress, notes, advice and aligned columns.

A `Reading` is a table that was read from a file. Its notes tell the user what was guessed or left
out while it was read.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from knngui.model.interrupt import reporting
from knngui.table.errors import CaseInDoubt, DatesInDoubt, DecimalsInDoubt, FileError, one_line
from knngui.text.aligned import aligned

if TYPE_CHECKING:
    from knngui.files.tables.reading import Reading

_ADVICE = {
    "sheet": " --sheet NAME reads another.",
    "encoding": " If a name looks wrong, give the right one with --encoding.",
    "label": " Choose with --label.",
    "features": " --features takes any.",
    "labels": " --labels keep takes them as written.",
    "gaps": " --gaps skip drops those rows.",
    "regression": " --regression predicts a number.",
    "missing": " If so, name it with --missing.",
}
"""For the option that a note on a table is about, the sentence that is added to the note."""


@contextmanager
def progress(title: str) -> Iterator[Callable[[float], object]]:
    """Show a progress bar on a terminal, once the work has lasted half a second.

    The bar follows the progress that the model reports. This also yields a function that takes the
    share of the work that is done, from 0 to 1. If there is no terminal, nothing is shown.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda _: None
        return
    from tqdm import tqdm

    form = "{desc} {percentage:3.0f}%|{bar}| {remaining} left; Ctrl+C stops"
    with tqdm(desc=title, total=1, delay=0.5, leave=False, miniters=0, bar_format=form) as bar:

        def show(share: float) -> None:
            bar.update(share - bar.n)  # tqdm takes the increase, and `n` is its present value.

        with reporting(show):
            yield show


@contextmanager
def advising() -> Iterator[None]:
    """Add advice to the error that is raised when a table can be read in two ways.

    For example, 3/4/2020 may be in March or in April. The advice names the options that decide.
    """
    try:
        yield
    except DecimalsInDoubt as doubt:
        raise FileError(f"{doubt} Add --decimal point or --decimal comma.") from doubt
    except DatesInDoubt as doubt:
        raise FileError(f"{doubt} Add --dates day-first or --dates month-first.") from doubt
    except CaseInDoubt as doubt:
        raise FileError(f"{doubt} Add --labels merge if so, or else --labels keep.") from doubt


def notes_of(reading: "Reading | None") -> list[str]:
    """Return the notes on a table that was read, each with the option that overrules it."""
    if not reading:
        return []
    return [note.text + _ADVICE.get(note.option, "") for note in reading.notes]


def notes_on_test(test: "Reading | None") -> list[str]:
    """Return the notes on a test file, each with the file's name in front."""
    return [f"{test.table.name}: {note}" for note in notes_of(test)] if test else []


def tell(reading: "Reading | None") -> None:
    """Print which columns were taken, and what was left out."""
    if not reading:
        return
    # The first remark says which columns were taken.
    columns_taken = reading.remarks()[0]
    for remark in [columns_taken, *notes_of(reading)]:
        print(one_line(remark))


def print_columns(rows: Sequence[Sequence[str]], sides: str, indent: str = "") -> None:
    """Print rows of cells in columns. `sides` aligns each column: "<" left, or ">" right."""
    for line in aligned(rows, sides):
        print((indent + line).rstrip())
