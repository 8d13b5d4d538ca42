"""What a command line asks of the Real data panel: its columns, its scales and its test file."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from knngui.commands.arguments import UsageError
from knngui.commands.terminal import advising, notes_on_test, progress
from knngui.table.errors import one_line, quoted, some
from knngui.files.opening import Opened
from knngui.files.tables.options import Options
from knngui.model.datasets.dataset import Dataset
from knngui.scene.real_data import MAX_FOLDS
from knngui.scene.tables import OwnTable

if TYPE_CHECKING:
    from knngui.files.tables.reading import Reading


def with_data_options(opened: Opened, options: Namespace, reading: Options) -> Opened:
    """With those options applied, which only this panel takes. `reading` is for the test file."""
    scene, source = opened.scene, opened.reading
    shows = options.command in ("window", "export")  # The others see to their own test file.
    test, folds = (options.test, options.folds) if shows else (None, None)
    if not scene.shows_data:
        asked = {"--test": test, "--folds": folds, "--features": options.features and not source}
        if name := next((name for name, given in asked.items() if given), None):
            other = "reading a table, or " * (name == "--features")
            raise UsageError(f"{name} is for {other}the Real data panel (--panel data).")
        return opened
    data = scene.data.but(standardise=options.standardise or scene.data.standardise)
    if options.features and not source:
        data = data.but(unticked=_others(data.dataset.names, options.features))
    if folds:
        if folds > MAX_FOLDS:
            raise UsageError(f"The Real data panel takes at most {MAX_FOLDS} folds.")
        data = data.but(measure="folds", folds=folds)
    if test:
        found = read_test_file(options, reading, data.dataset, source)
        data = data.with_test(OwnTable(found.table.name, found.dataset))
        for note in notes_on_test(found):
            print(one_line(note))
    view = "data.errors" if (test or folds) and options.view in (None, "data") else scene.view
    return replace(opened, scene=scene.but(view=view, data=data))


def read_test_file(
    options: Namespace, reading: Options, training: Dataset, source: "Reading | None"
) -> "Reading":
    """The file of `--test`, read as the `source` of the training set was, if that is a table."""
    from knngui.files.tables.queries import read_test  # Not needed at a start.

    given = (source.table.options if source else reading)._replace(sheet=options.test_sheet or "")
    with progress("Reading the test file"), advising():
        return read_test(
            options.test, given, training, source, labelled=options.command != "predict"
        )


def _others(names: Sequence[str], asked: Sequence[str]) -> tuple[int, ...]:
    """The places of the columns that are not asked for, by name or by number from 1."""
    places = {str(at + 1): at for at in range(len(names))}
    places |= {name.casefold(): at for at, name in enumerate(names)}
    for text in asked:
        if text.strip().casefold() not in places:
            raise UsageError(
                f"There is no column {quoted(text)}. Give one of "
                f"{some([*map(quoted, names)], most=12)}, or a number from 1 to {len(names)}."
            )
    return tuple(sorted({*range(len(names))} - {places[each.strip().casefold()] for each in asked}))
