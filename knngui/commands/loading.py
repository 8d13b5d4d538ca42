"""Opens the FILE of a command line, and applies the options to the scene that it gives.

FILE is a table, or a saved scene (all that the app shows). A table goes to a `Destination`, such as
the playground, which shows two columns as points, or Real data, which takes any number of columns.

A panel is a tab, and a view is one picture in it, with a key such as "bayes.line". The rule is k,
the weights and p, the exponent of the distance.
"""

from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from typing import Any

from knngui.commands.arguments import DECIMAL_MARKS, TABLE_OPTIONS, UsageError
from knngui.commands.data import options_for_test, with_data_options
from knngui.commands.terminal import advising, progress
from knngui.files.destinations import Destination, Destinations, Request, places_for
from knngui.files.opening import Opened, open_file
from knngui.files.scenes import is_scene
from knngui.files.tables.options import Options
from knngui.scene.base import MAX_K, get, put
from knngui.scene.playground import standardised
from knngui.scene.scene import Scene
from knngui.table.errors import FileError

_RULE_PATHS = {
    "bayes": "bayes",
    "bayes.line": "bayes.line",
    "bayes.twice": "bayes.coins",
    "curse": "curse",
    "data": "data",
    "loss": "loss.split",
    "loss.regression": "loss.regression",
    "loss.lunch": "loss.lunch",
}
"""For a view, or else for its panel, the dotted path of the settings that hold its rule."""


def check(options: Namespace) -> None:
    """Refuse options that do not go together, before any file is read."""
    if options.k is not None and options.k > MAX_K:
        raise UsageError(f"k can be at most {MAX_K:,}, not {options.k:,.12g}.")
    if options.cosine and options.p not in (None, 2):
        raise UsageError("--cosine is a Euclidean distance, so it goes with no other -p than 2.")
    if options.test_sheet and not options.test:
        raise UsageError("--test-sheet needs a test file, given with --test.")
    # --features needs no table, because it can also choose columns of a scene's Real data panel.
    # That use is checked later.
    given = [f"--{name}" for name in TABLE_OPTIONS if name != "features" and getattr(options, name)]
    if given and options.file is None:
        raise UsageError(f"{given[0]} is for reading a table, but no FILE was given.")
    if given and is_scene(options.file):
        raise UsageError(f"{options.file.name} is a scene, and {given[0]} is for reading a table.")
    if options.gaps == "fill" and (options.x or options.y):  # A gap is a missing value.
        raise UsageError("--x and --y skip the rows with a gap. To fill gaps, give --features.")
    if options.features and (options.x or options.y):
        raise UsageError("Give either --features, or --x and --y.")


def load_file(options: Namespace, usual: Destinations) -> Opened:
    """Open FILE, or else the first example, in the view that the options ask for.

    A table goes to one of the command's `usual` places, unless the options ask for another.
    """
    check(options)
    places = _places(options, usual)
    if options.file and not is_scene(options.file):
        data_option = _for_real_data(options)
        if data_option and places != (Destination.REAL_DATA,):
            raise UsageError(f"{data_option} is for --panel data, report and predict.")
    opened = _open(options, places) if options.file else Opened(Scene())
    return replace(opened, scene=opened.scene.but(view=options.view or opened.scene.view))


def _open(options: Namespace, places: Destinations) -> Opened:
    """Read FILE. If it is a table, take the columns that the options name."""
    columns = options.x, options.y, options.label, options.features
    request = Request(places, *columns, regression_given(options), id=options.id)
    with progress("Reading"), advising():
        header = _test_header(options)
        request = request._replace(skip_gaps=options.gaps == "skip", test_header=header)
        return open_file(options.file, request, table_options(options))


def _for_real_data(options: Namespace) -> str:
    """Return the name of the first option given that the playground cannot use, or else ""."""
    given = {
        "--regression": options.regression,
        "--id": options.id,
        "--split": options.split,
        "--min-max": options.min_max,
        "--cosine": options.cosine,
        "--gaps fill": options.gaps == "fill",
    }
    return next((name for name, value in given.items() if value), "")


def _test_header(options: Namespace) -> tuple[str, ...] | None:
    """Return the column names of the test file, or None if there is no test file.

    The names help to find the label, which may be the one column that the test file lacks. The
    tuple is empty if they are not needed or cannot be read.
    """
    if not options.test:
        return None
    from knngui.files.tables.layout.cells import read_cells  # Late, for a quick start.

    if not (options.label or is_scene(options.file)):
        # A file that cannot be read alone is tried again, with the help of its training table.
        with suppress(FileError):
            reading = options_for_test(options, table_options(options))
            return read_cells(options.test, reading).header
    return ()


def _places(options: Namespace, usual: Destinations) -> Destinations:
    """Return the destinations that the options allow for a table."""
    if options.view:
        scene = Scene(view=options.view)
        if scene.shows_data:  # The view belongs to Real data.
            return (Destination.REAL_DATA,)
        # The view that was asked for stays on show, so a table in Real data would not be seen.
        return tuple(place for place in places_for(scene) if place is not Destination.REAL_DATA)
    if _for_real_data(options) and Destination.REAL_DATA in usual:
        return (Destination.REAL_DATA,)
    return usual


def load_view(options: Namespace, usual: Destinations = (Destination.PLAYGROUND,)) -> Opened:
    """Open FILE as `load_file` does, and apply the other options to the playground and the view."""
    opened = load_file(options, usual)
    given = rule_given(options)
    playground = opened.scene.playground.with_rule(**given)
    if options.standardise and playground.scaling != "standardised":
        playground = standardised(playground)
    scene = opened.scene.but(playground=playground)
    panel = scene.view.partition(".")[0]
    # A view outside the playground may have a rule of its own, which takes the options too.
    path = _RULE_PATHS.get(scene.view) or _RULE_PATHS.get(panel)
    if path:
        try:
            scene = put(scene, path, get(scene, path).with_rule(**given))
        except ValueError as error:
            raise UsageError(f"In the view {scene.view}, {error}.") from error
    return with_data_options(replace(opened, scene=scene), options, table_options(options))


def regression_given(options: Namespace) -> bool | None:
    """Tell whether the options ask for regression. None means that the label's values decide."""
    if options.regression:
        return True
    # To keep labels as they are written makes sense only if they name classes.
    if options.classification or options.labels == "keep":
        return False
    return None


def table_options(options: Namespace) -> Options:
    """Return what the command line says about how to read a table.

    Each field of `Options` takes the option of the same name, or "" if that was not given.
    """
    given = vars(options) | {"decimal": DECIMAL_MARKS.get(options.decimal)}
    return Options(*(given[name] or "" for name in Options._fields))


def rule_given(options: Namespace) -> dict[str, Any]:
    """Return those of k, p and the weights that were given, by their names in a `Rule`."""
    given = {"k": options.k, "p": options.p, "weights": options.weights}
    return {name: value for name, value in given.items() if value is not None}
