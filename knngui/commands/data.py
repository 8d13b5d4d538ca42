"""Applies the options that only the Real data panel takes: columns, scaling and held-out rows.

Real data is the tab for tables with many columns. Held-out rows have no vote, and measure the
error. They come from a test file (--test), are a fraction of each class (--split), or are each of N
parts in turn (--folds).

`options` is always the parsed command line. `reading` is how a table is to be read (`Options`), or
the table that was read, with notes for the user (`Reading`).
"""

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
    """Return the opened scene with those options applied that only the Real data panel takes.

    If the scene shows another panel, such an option raises a `UsageError`. `reading` says how to
    read the test file.
    """
    scene = opened.scene
    table_reading = opened.reading  # This is None unless FILE was a table.
    # The features of a table were chosen when it was read. Those of a scene are chosen here.
    features = [] if table_reading else options.features
    if not scene.shows_data:  # The panel on show is not Real data.
        _refuse_data_options(options, features)
        return opened

    data = scene.data.but(scaling=scaling_given(options) or scene.data.scaling)
    if options.cosine:
        data = data.with_cosine(True)
    if options.seed is not None:
        data = data.but(split_seed=options.seed)
    if features:
        data = _with_features(data, features)
    if options.split or options.test:  # Either replaces the old test rows. A share of 0 drops them.
        data = data.with_share(options.split or 0.0)
    if options.split and not data.has_test_rows:
        raise UsageError("--split finds no row to hold out: each class needs one to train on.")
    # The route's `outcome` is the table's reading, whose notes must mention the new test rows.
    if options.split and table_reading and opened.route:
        route = opened.route._replace(outcome=_with_share(table_reading, data.roles_in_use))
        opened = replace(opened, route=route)

    view = scene.view
    if _draws(options):
        data = _with_folds_and_test(data, options, reading)
        # No particular view was named, so show the one with the errors.
        if asks_for_errors(options) and options.view in (None, "data"):
            view = "data.errors"
    return replace(opened, scene=scene.but(view=view, data=data))


def _draws(options: Namespace) -> bool:
    """Tell whether the command draws a view. The others apply --test and --folds themselves."""
    return options.command in ("window", "export")


def _refuse_data_options(options: Namespace, features: Sequence[str]) -> None:
    """Raise a `UsageError` for the first option given that needs the Real data panel."""
    given = {"--split": options.split, "--features": features}
    if _draws(options):
        given |= {
            "--test": options.test,
            "--folds": options.folds,
            "--seed": options.seed is not None,
            "--min-max": options.min_max,
            "--cosine": options.cosine,
        }
    for name, value in given.items():
        if value:
            other_use = "reading a table, or " if name == "--features" else ""
            raise UsageError(f"{name} is for {other_use}the Real data panel (--panel data).")


def _with_folds_and_test(data: DataSettings, options: Namespace, reading: Options) -> DataSettings:
    """Return the settings with --folds and --test applied, and print the test file's notes."""
    if options.folds:
        if options.folds > MAX_FOLDS:
            raise UsageError(f"The Real data panel takes at most {MAX_FOLDS} folds.")
        data = data.but(measure="folds", folds=options.folds)
    if options.test:
        test = read_test_file(options, reading, data.table, data.roles_in_use)
        data = data.with_test(test.table)
        for note in notes_on_test(test):
            print(one_line(note))
    return data


def asks_for_errors(options: Namespace) -> bool:
    """Tell whether the options say how rows are to be held out, and so ask for the errors."""
    return bool(options.test or options.split or options.folds)


def scaling_given(options: Namespace) -> Scaling | None:
    """Return the scaling of the columns that the options ask for, or else None."""
    if options.min_max:
        return "min-max"
    return "standardised" if options.standardise else None


def options_for_test(options: Namespace, reading: Options) -> Options:
    """Return how to read the test file: as the table is read, but from its own sheet."""
    return reading._replace(sheet=options.test_sheet or "")


def read_test_file(options: Namespace, reading: Options, table: Table, roles: Roles) -> "Reading":
    """Read the file of `--test` by the columns of its training table."""
    from knngui.files.tables.testing import read_test  # Late, for a quick start.

    # `predict` only answers the rows, so its test file needs no labels.
    labelled = options.command != "predict"
    with progress("Reading the test file"), advising():
        return read_test(options.test, table, roles, labelled, options_for_test(options, reading))


def _with_share(reading: "Reading", roles: Roles) -> "Reading":
    """Return the reading with new `roles`, which hold out a fraction of the rows for the test.

    Roles say how the columns and rows are used. The notes on the rows are written again to match.
    """
    from knngui.files.tables.notes import notes_on_rows  # Late, for a quick start.

    outdated = list(notes_on_rows(reading.table, reading.roles))
    others = [note for note in reading.notes if note not in outdated]
    return replace(reading, roles=roles, notes=(*notes_on_rows(reading.table, roles), *others))


def _with_features(data: DataSettings, asked: Sequence[str]) -> DataSettings:
    """Return the settings with only the features asked for, by name or by number from 1."""
    from knngui.files.tables.roles.finding import find_columns  # Late, for a quick start.

    try:
        places = {place for place in find_columns(data.table, asked) if place is not None}
        return data.with_roles(data.roles_in_use.but(features=tuple(sorted(places))))
    except FileError as error:
        raise UsageError(f"{data.title}: {error}") from error
