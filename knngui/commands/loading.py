"""The scene that a command line asks for."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

import msgspec

from knngui.commands.arguments import DECIMAL_MARKS, TABLE_OPTIONS, UsageError
from knngui.commands.real_data import with_data_options
from knngui.commands.terminal import advising, progress
from knngui.files.opening import PAIRS, Opened, open_file
from knngui.files.scenes import is_scene
from knngui.files.tables.options import Options
from knngui.scene.base import MAX_K, get, put
from knngui.scene.playground import standardised
from knngui.scene.scene import Scene

_SETTINGS = {
    "bayes": "bayes",
    "bayes.twice": "bayes.coins",
    "curse": "curse",
    "data": "data",
    "loss": "loss.split",
    "loss.regression": "loss.regression",
    "loss.lunch": "loss.lunch",
}
"""Where a view, or else its panel, keeps k, p and the weights."""


def check(options: Namespace) -> None:
    """Refuse options that do not go together, before any file is read."""
    if options.k is not None and options.k > MAX_K:
        raise UsageError(f"k can be at most {MAX_K:,}, not {options.k:,.12g}.")
    if options.test_sheet and not options.test:
        raise UsageError("--test-sheet needs a test file, given with --test.")
    # With no table to read, --features ticks the Real data panel's columns, which is checked later.
    given = [f"--{name}" for name in TABLE_OPTIONS if name != "features" and getattr(options, name)]
    if given and options.file is None:
        raise UsageError(f"{given[0]} is for reading a table, but no FILE was given.")
    if given and is_scene(options.file):
        raise UsageError(f"{options.file.name} is a scene, and {given[0]} is for reading a table.")
    if options.features and (options.x or options.y):
        raise UsageError("Give either --features, or --x and --y.")


def load_view(options: Namespace, whole: bool | None = False) -> Opened:
    """FILE, or else the first example, with the options applied to the playground and the view.

    With `whole` None, a table that the playground cannot take opens in Real data.
    """
    check(options)
    opened, view = Opened(Scene()), options.view
    if view:
        whole = Scene(view=view).shows_data
    elif options.regression:
        whole = whole is None
    if options.regression and not whole:
        raise UsageError("--regression is for --panel data, report and predict.")
    if options.file:
        columns = options.x, options.y, options.label, options.features, table_options(options)
        with progress("Reading"), advising():
            pairs = view == PAIRS and not any(columns[:4])
            opened = open_file(options.file, *columns, whole, regression_given(options), pairs)
    playground = opened.scene.playground.but(**rule_given(options))
    if options.standardise and playground.scaling != "standardised":
        playground = standardised(playground)
    scene = opened.scene.but(view=view or opened.scene.view, playground=playground)
    if path := _SETTINGS.get(scene.view) or _SETTINGS.get(scene.view.partition(".")[0]):
        for name, value in rule_given(options).items():
            scene = _with_setting(scene, path, name, value)
    return with_data_options(replace(opened, scene=scene), options, table_options(options))


def regression_given(options: Namespace) -> bool | None:
    """None leaves it to the label's values."""
    return options.regression or (False if options.labels == "keep" else None)


def table_options(options: Namespace) -> Options:
    """What the command line says about how to read a table."""
    given = vars(options) | {"decimal": DECIMAL_MARKS.get(options.decimal)}
    return Options(*(given[name] or "" for name in Options._fields))


def rule_given(options: Namespace) -> dict[str, Any]:
    """Those of k, p and the weights that were given."""
    given = {"k": options.k, "p": options.p, "weights": options.weights}
    return {name: value for name, value in given.items() if value is not None}


def _with_setting(scene: Scene, path: str, name: str, value: float) -> Scene:
    """With one field of the settings at `path` changed, if its bounds allow."""
    types = {field.name: field.type for field in msgspec.structs.fields(get(scene, path))}
    if name not in types:
        raise UsageError(f"The view {scene.view} has no {name} to set.")
    try:
        return put(scene, f"{path}.{name}", msgspec.convert(value, types[name]))
    except ValueError as error:
        limit = str(error).replace("`int`", "a number").replace("`float`", "a number")
        raise UsageError(f"-{name} {value:g} does not suit {scene.view}. {limit}.") from error
