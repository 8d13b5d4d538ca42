"""What a command line asks of the Real data panel: its columns, its scales and its test file."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from knngui.commands.arguments import UsageError
from knngui.commands.terminal import advising, notes_on_test, progress
from knngui.files.opening import Opened
from knngui.files.tables.options import Options
from knngui.scene.real_data import MAX_FOLDS, DataSettings
from knngui.table.errors import FileError, one_line
from knngui.table.roles import Roles
from knngui.table.table import Table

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
        data = _with_features(data, options.features)
    if folds:
        if folds > MAX_FOLDS:
            raise UsageError(f"The Real data panel takes at most {MAX_FOLDS} folds.")
        data = data.but(measure="folds", folds=folds)
    if test:
        found = read_test_file(options, reading, data.table, data.roles_in_use)
        data = data.with_test(found.table)
        for note in notes_on_test(found):
            print(one_line(note))
    view = "data.errors" if (test or folds) and options.view in (None, "data") else scene.view
    return replace(opened, scene=scene.but(view=view, data=data))


def options_for_test(options: Namespace, reading: Options) -> Options:
    """How to read the test file: as the table is read, but from its own sheet."""
    return reading._replace(sheet=options.test_sheet or "")


def read_test_file(options: Namespace, reading: Options, table: Table, roles: Roles) -> "Reading":
    """The file of `--test`, read by the columns of its training table."""
    from knngui.files.tables.testing import read_test  # Not needed at a start.

    labelled = options.command != "predict"
    with progress("Reading the test file"), advising():
        return read_test(options.test, table, roles, labelled, options_for_test(options, reading))


def _with_features(data: DataSettings, asked: Sequence[str]) -> DataSettings:
    """The settings with only the features that are asked for, by name or by number from 1."""
    from knngui.files.tables.roles.finding import find_columns  # Not needed at a start.

    try:
        places = {at for at in find_columns(data.table, asked) if at is not None}
        return data.with_roles(data.roles_in_use.but(features=tuple(sorted(places))))
    except FileError as error:
        raise UsageError(f"{data.title}: {error}") from error
