"""The scene that a command line asks for."""

from argparse import Namespace
from dataclasses import replace

import msgspec

from knngui.commands.arguments import DECIMAL_MARKS, UsageError
from knngui.files.errors import DecimalsInDoubt, FileError, one_line
from knngui.files.opening import Opened, open_file
from knngui.scene.base import MAX_K, get, put
from knngui.scene.playground import standardised
from knngui.scene.scene import Scene

_SETTINGS = {
    "bayes": "bayes",
    "bayes.twice": "bayes.coins",
    "curse": "curse",
    "loss": "loss.split",
    "loss.regression": "loss.regression",
    "loss.lunch": "loss.lunch",
}
"""Where a view, or else its panel, keeps k and p."""


def load(options: Namespace) -> Opened:
    """FILE, or else the first example, with the options applied to the playground."""
    columns = options.x, options.y, options.label
    if options.k is not None and options.k > MAX_K:
        raise UsageError(f"k can be at most {MAX_K:,}, not {options.k:,}.")
    if options.file is None and columns != (None, None, None):
        raise UsageError("--x, --y and --label choose a table's columns, but no FILE was given.")
    mark = DECIMAL_MARKS.get(options.decimal, "")
    try:
        opened = open_file(options.file, *columns, mark) if options.file else Opened(Scene())
    except DecimalsInDoubt as doubt:
        raise FileError(f"{doubt} Add --decimal point or --decimal comma.") from doubt
    playground = opened.scene.playground.but(**_k_and_p(options))
    if options.standardise and playground.scale is None:
        playground = standardised(playground)
    return replace(opened, scene=opened.scene.but(playground=playground))


def load_view(options: Namespace) -> Opened:
    """Like `load`, for a command that shows a view: each view has a k and a p of its own."""
    opened = load(options)
    scene = opened.scene.but(view=options.view or opened.scene.view)
    if path := _SETTINGS.get(scene.view) or _SETTINGS.get(scene.view.partition(".")[0]):
        for name, value in _k_and_p(options).items():
            scene = _with_setting(scene, path, name, value)
    return replace(opened, scene=scene)


def _k_and_p(options: Namespace) -> dict[str, float]:
    """Those of the two that were given."""
    given = {"k": options.k, "p": options.p}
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


def tell(opened: Opened) -> None:
    """Print which columns were taken, and what was left out."""
    for remark in opened.reading.remarks() if opened.reading else ():
        print(one_line(remark))
