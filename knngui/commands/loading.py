"""The scene that a command line asks for."""

from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from typing import Any

from knngui.commands.arguments import DECIMAL_MARKS, TABLE_OPTIONS, UsageError
from knngui.commands.data import options_for_test, with_data_options
from knngui.commands.terminal import advising, progress
from knngui.files.destinations import Destination, Places, Request, places_for
from knngui.files.opening import Opened, open_file
from knngui.files.scenes import is_scene
from knngui.files.tables.options import Options
from knngui.scene.base import MAX_K, get, put
from knngui.scene.playground import standardised
from knngui.scene.scene import Scene
from knngui.table.errors import FileError

_SETTINGS = {
    "bayes": "bayes",
    "bayes.line": "bayes.line",
    "bayes.twice": "bayes.coins",
    "curse": "curse",
    "data": "data",
    "loss": "loss.split",
    "loss.regression": "loss.regression",
    "loss.lunch": "loss.lunch",
}
"""Where a view, or else its panel, keeps its rule."""


def check(options: Namespace) -> None:
    """Refuse options that do not go together, before any file is read."""
    if options.k is not None and options.k > MAX_K:
        raise UsageError(f"k can be at most {MAX_K:,}, not {options.k:,.12g}.")
    if options.cosine and options.p not in (None, 2):
        raise UsageError("--cosine is a Euclidean distance, so it goes with no other -p than 2.")
    if options.test_sheet and not options.test:
        raise UsageError("--test-sheet needs a test file, given with --test.")
    # With no table to read, --features ticks the Real data panel's columns, which is checked later.
    given = [f"--{name}" for name in TABLE_OPTIONS if name != "features" and getattr(options, name)]
    if given and options.file is None:
        raise UsageError(f"{given[0]} is for reading a table, but no FILE was given.")
    if given and is_scene(options.file):
        raise UsageError(f"{options.file.name} is a scene, and {given[0]} is for reading a table.")
    if options.gaps == "fill" and (options.x or options.y):
        raise UsageError("--x and --y skip the rows with a gap. To fill gaps, give --features.")
    if options.features and (options.x or options.y):
        raise UsageError("Give either --features, or --x and --y.")


def load_file(options: Namespace, usual: Places) -> Opened:
    """FILE, or else the first example, in the view that the options ask for.

    A table goes to one of the command's `usual` places, unless the options ask for another.
    """
    check(options)
    opened, places = Opened(Scene()), _places(options, usual)
    reads_a_table = options.file and not is_scene(options.file)
    if reads_a_table and (given := _for_real_data(options)) and places != (Destination.REAL_DATA,):
        raise UsageError(f"{given} is for --panel data, report and predict.")
    if options.file:
        columns = options.x, options.y, options.label, options.features
        request = Request(places, *columns, regression_given(options), id=options.id)
        with progress("Reading"), advising():
            header = _test_header(options)
            request = request._replace(skip_gaps=options.gaps == "skip", test_header=header)
            opened = open_file(options.file, request, table_options(options))
    return replace(opened, scene=opened.scene.but(view=options.view or opened.scene.view))


def _for_real_data(options: Namespace) -> str:
    """The first option given that the playground has no use for, if any."""
    given = {"--regression": options.regression, "--id": options.id, "--split": options.split}
    given |= {"--min-max": options.min_max, "--cosine": options.cosine}
    given["--gaps fill"] = options.gaps == "fill"
    return next((name for name, value in given.items() if value), "")


def _test_header(options: Namespace) -> tuple[str, ...] | None:
    """The names in the test file, as far as they are needed to find the label."""
    if not options.test:
        return None
    from knngui.files.tables.layout.cells import read_cells  # Not needed at a start.

    if not (options.label or is_scene(options.file)):
        # A file that cannot be read alone is tried again, with the help of its training table.
        with suppress(FileError):
            return read_cells(
                options.test, options_for_test(options, table_options(options))
            ).header
    return ()


def _places(options: Namespace, usual: Places) -> Places:
    """Where the options allow a table to go."""
    if options.view:
        scene = Scene(view=options.view)
        if scene.shows_data:
            return (Destination.REAL_DATA,)
        # The view that was asked for stays on show, so it would hide a table in Real data.
        return tuple(place for place in places_for(scene) if place is not Destination.REAL_DATA)
    if _for_real_data(options) and Destination.REAL_DATA in usual:
        return (Destination.REAL_DATA,)
    return usual


def load_view(options: Namespace, usual: Places = (Destination.PLAYGROUND,)) -> Opened:
    """As `load_file`, with the other options applied to the playground and to the view."""
    opened, given = load_file(options, usual), rule_given(options)
    playground = opened.scene.playground.with_rule(**given)
    if options.standardise and playground.scaling != "standardised":
        playground = standardised(playground)
    scene = opened.scene.but(playground=playground)
    if path := _SETTINGS.get(scene.view) or _SETTINGS.get(scene.view.partition(".")[0]):
        try:
            scene = put(scene, path, get(scene, path).with_rule(**given))
        except ValueError as error:
            raise UsageError(f"In the view {scene.view}, {error}.") from error
    return with_data_options(replace(opened, scene=scene), options, table_options(options))


def regression_given(options: Namespace) -> bool | None:
    """None leaves it to the label's values."""
    classes = options.classification or options.labels == "keep"
    return options.regression or (False if classes else None)


def table_options(options: Namespace) -> Options:
    """What the command line says about how to read a table."""
    given = vars(options) | {"decimal": DECIMAL_MARKS.get(options.decimal)}
    return Options(*(given[name] or "" for name in Options._fields))


def rule_given(options: Namespace) -> dict[str, Any]:
    """Those of k, p and the weights that were given."""
    given = {"k": options.k, "p": options.p, "weights": options.weights}
    return {name: value for name, value in given.items() if value is not None}
