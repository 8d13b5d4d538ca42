"""What a command line asks of the Real data panel: its columns, its scales and its test file."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from knngui.commands.arguments import UsageError
from knngui.commands.terminal import advising, notes_on_test, progress
from knngui.files.opening import Opened
from knngui.files.tables.options import Options
from knngui.model.knn.scaling import Scaling
from knngui.scene.data import MAX_FOLDS, DataSettings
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
        asked = {"--split": options.split, "--features": options.features and not source}
        if shows:
            asked |= {"--test": test, "--folds": folds, "--seed": options.seed is not None}
            asked |= {"--min-max": options.min_max, "--cosine": options.cosine}
        if name := next((name for name, given in asked.items() if given), None):
            other = "reading a table, or " * (name == "--features")
            raise UsageError(f"{name} is for {other}the Real data panel (--panel data).")
        return opened
    data = scene.data.but(scaling=scaling_given(options) or scene.data.scaling)
    if options.cosine:
        data = data.with_cosine(True)
    if options.seed is not None:
        data = data.but(split_seed=options.seed)
    if options.features and not source:
        data = _with_features(data, options.features)
    if options.split or options.test:  # Either takes the place of the test rows that there were.
        data = data.with_share(options.split or 0.0)
    if options.split and not data.has_test_rows:
        raise UsageError("--split finds no row to hold out: each class needs one to train on.")
    if options.split and source and opened.route:
        route = opened.route._replace(outcome=_with_share(source, data.roles_in_use))
        opened = replace(opened, route=route)
    if folds:
        if folds > MAX_FOLDS:
            raise UsageError(f"The Real data panel takes at most {MAX_FOLDS} folds.")
        data = data.but(measure="folds", folds=folds)
    if test:
        found = read_test_file(options, reading, data.table, data.roles_in_use)
        data = data.with_test(found.table)
        for note in notes_on_test(found):
            print(one_line(note))
    measures = shows and asks_for_errors(options)
    view = "data.errors" if measures and options.view in (None, "data") else scene.view
    return replace(opened, scene=scene.but(view=view, data=data))


def asks_for_errors(options: Namespace) -> bool:
    """Whether the options say how rows are to be held out."""
    return bool(options.test or options.split or options.folds)


def scaling_given(options: Namespace) -> Scaling | None:
    """The scaling of the columns that the options ask for, if any."""
    if options.min_max:
        return "min-max"
    return "standardised" if options.standardise else None


def options_for_test(options: Namespace, reading: Options) -> Options:
    """How to read the test file: as the table is read, but from its own sheet."""
    return reading._replace(sheet=options.test_sheet or "")


def read_test_file(options: Namespace, reading: Options, table: Table, roles: Roles) -> "Reading":
    """The file of `--test`, read by the columns of its training table."""
    from knngui.files.tables.testing import read_test  # Not needed at a start.

    labelled = options.command != "predict"
    with progress("Reading the test file"), advising():
        return read_test(options.test, table, roles, labelled, options_for_test(options, reading))


def _with_share(reading: "Reading", roles: Roles) -> "Reading":
    """The reading whose notes tell of the share in `roles`, and of no split column."""
    from knngui.files.tables.notes import notes_on_rows  # Not needed at a start.

    outdated = list(notes_on_rows(reading.table, reading.roles))
    others = [note for note in reading.notes if note not in outdated]
    return replace(reading, roles=roles, notes=(*notes_on_rows(reading.table, roles), *others))


def _with_features(data: DataSettings, asked: Sequence[str]) -> DataSettings:
    """The settings with only the features that are asked for, by name or by number from 1."""
    from knngui.files.tables.roles.finding import find_columns  # Not needed at a start.

    try:
        places = {at for at in find_columns(data.table, asked) if at is not None}
        return data.with_roles(data.roles_in_use.but(features=tuple(sorted(places))))
    except FileError as error:
        raise UsageError(f"{data.title}: {error}") from error
