"""The options of each command, and the readers that check their values.

This module imports nothing heavy, so that a mistake on the command line is reported at once. Each
reader, such as `_k`, turns one option's text into its value, or raises an `ArgumentTypeError`
that says what is wanted.

A command's FILE is a scene (a saved state of the app) or a table, such as a CSV file.
"""

import csv
import re
from argparse import (
    Action,
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from knngui.scene.panels import PANELS
from knngui.table.typed_numbers import typed_number

FORMATS = (".png", ".svg", ".pdf", ".gif", ".csv", ".knn")
DECIMAL_MARKS = {"point": ".", "comma": ","}
TABLE_OPTIONS = (
    "x",
    "y",
    "features",
    "label",
    "id",
    "regression",
    "classification",
    "gaps",
    "sheet",
    "encoding",
    "decimal",
    "missing",
    "labels",
    "dates",
)
"""The options that say how to read a table."""
MAX_SIDE = 8_000
"""The largest width or height of a picture, in pixels."""
EXERCISE_FORMATS = (".pdf", ".knn", ".json")

_MOST_DIGITS = 9
"""A count with more digits than this is refused before it is converted."""
_MOST_SEED_DIGITS = 6
"""The largest seed is 999999."""

_PURPOSES = {
    "window": "Open the window, to teach or explore k-nearest neighbours.",
    "report": "Print the figures of a scene or a table. Needs no display.",
    "predict": "Answer queries, a test file or the rows labelled ?, and show the working.",
    "export": "Write a picture or a file. Needs no display.",
    "exercises": "Make exercises from a seed, and a key with their working. Needs no display.",
}
_OTHER_COMMANDS = """other commands, each with its own --help:
  knngui report FILE [--json]        print the errors, the best k and the confusion matrix
  knngui predict FILE --query 3,2    answer a query, and show the working
  knngui export [FILE] -o OUT        write a picture or a file
  knngui exercises -o OUT            write a sheet of exercises, and its key"""
_KINDS_HELP = """kinds:
  classify       the class of a query
  metric         the same under another p
  weights        the same with weighted votes
  scaling        the same after min-max scaling
  leave-one-out  how many points are wrong
  regression     the prediction at a place
  bayes          the Bayes error of two densities on a line
  cube           the edge that holds k of n points, or the n that an edge needs"""


class UsageError(Exception):
    """The command cannot run as it was given. The text is one line that says what to do."""

    status = 2
    """The exit status. By custom, 2 means a mistake on the command line."""


class _Parser(ArgumentParser):
    """A parser that raises a `UsageError` for a mistake, where argparse would print and exit."""

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


class _PrintVersion(Action):
    """The action of --version. It looks the version up only when asked, because that is slow."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> NoReturn:
        from knngui.version import version

        print(version())
        parser.exit()


def parse(arguments: list[str]) -> Namespace:
    """Return the options, with the command's name in `command`. With no name, it is "window"."""
    first = arguments[0] if arguments else ""
    if first == "exercises":
        return _exercises_parser().parse_args(arguments[1:])
    if first in ("report", "predict", "export"):
        return _file_parser(first).parse_args(_with_values_joined(arguments[1:]))
    return _file_parser("window").parse_args(_with_values_joined(arguments))


def _new_parser(command: str, epilog: str | None) -> ArgumentParser:
    """Return a command's parser with no options yet. `epilog` ends its help."""
    parser = _Parser(
        prog="knngui" if command == "window" else f"knngui {command}",
        description=_PURPOSES[command],
        epilog=epilog,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.set_defaults(command=command)
    return parser


def _file_parser(command: str) -> ArgumentParser:
    """Return the parser of a command that takes a FILE: window, report, predict or export."""
    parser = _new_parser(command, epilog=_OTHER_COMMANDS if command == "window" else None)
    add = parser.add_argument
    prints = command in ("report", "predict")
    file_count = None if prints else "?"  # For argparse, None means one, and "?" one or none.
    add("file", nargs=file_count, type=Path, metavar="FILE", help="a scene (.knn) or a table")
    _add_rule(parser)
    _add_view(parser, command)
    if prints:
        _add_printing(parser, command)
    else:
        _add_showing(parser, command)
    _add_table(parser)
    add("--version", action=_PrintVersion, nargs=0, help="print the version")
    return parser


def _add_rule(parser: ArgumentParser) -> None:
    """Add the options for k, p, the weights and the scaling."""
    add = parser.add_argument
    add("-k", type=_k, help="the number of neighbours")
    add("-p", type=_p, help="the metric's exponent: a number from 0, or inf")
    add("--weights", choices=("uniform", "distance", "squared"), help="votes of 1, 1/d or 1/d^2")
    either = parser.add_mutually_exclusive_group().add_argument  # Only one of these may be given.
    either("--standardise", action="store_true", help="measure each feature in standard deviations")
    either("--min-max", action="store_true", help="scale each feature from 0 to 1")
    add("--cosine", action="store_true", help="use the cosine: scale each row to length 1")


def _add_view(parser: ArgumentParser, command: str) -> None:
    """Add the options that choose a panel (a tab), a view (one picture in it) or the lesson."""
    add = parser.add_argument
    either = parser.add_mutually_exclusive_group().add_argument
    about = "the panel to show, or to take from a scene"
    either("--panel", dest="view", choices=PANELS, help=about)
    either("--view", metavar="KEY", help="one view of a panel, such as bayes.knn")
    if command == "export":
        either("--lesson", action="store_true", help="the file's lesson, or the built-in, as a PDF")
        add("--questions", action="store_true", help="with --lesson, only the pages that ask")


def _exercises_parser() -> ArgumentParser:
    """Return the parser of `knngui exercises`, which shares no options with the others."""
    parser = _new_parser("exercises", epilog=_KINDS_HELP)
    add = parser.add_argument
    add("--kinds", type=_kinds, metavar="KIND,KIND,...", help="taken in turn (default: all)")
    add("--count", type=_count, default=8, metavar="N", help="how many exercises (default 8)")
    add("--seed", type=_seed, default=0, metavar="N", help="picks the exercises (default 0)")
    about = "a .pdf sheet with no answers, a .knn lesson to practise with, or .json"
    add("-o", "--output", required=True, type=_ending(*EXERCISE_FORMATS), metavar="OUT", help=about)
    add("--key", type=_ending(".pdf"), metavar="OUT", help="a .pdf with the answers and working")
    about = "the size of the pages (default: letter where the locale uses it, or else a4)"
    add("--paper", type=str.lower, choices=("a4", "letter"), help=about)
    add("--version", action=_PrintVersion, nargs=0, help="print the version")
    return parser


def _add_printing(parser: ArgumentParser, command: str) -> None:
    """Add the options of `report` or `predict`, the two commands that print their results."""
    add = parser.add_argument
    if command == "report":
        _add_holding_out(parser, "")
    else:
        either = parser.add_mutually_exclusive_group().add_argument
        either("--test", type=Path, metavar="FILE", help="a table of rows to answer")
        either("--query", action="append", metavar="V,V,...", help="a value for each feature")
        about = "write each row's id and answer"
        add("-o", "--output", type=_ending(".csv"), metavar="FILE.csv", help=about)
        # `predict` lacks these options, but code that it shares with `report` reads them.
        parser.set_defaults(split=None, folds=None, seed=None)
    add("--json", action="store_true", help="print JSON")


def _add_holding_out(parser: ArgumentParser, where: str) -> None:
    """Add the options that keep rows for a test or make folds. `where` begins their help.

    Test rows have no vote, and measure the error. Folds are parts of the training rows, and each
    part is answered by the others in turn.
    """
    add = parser.add_argument
    either = parser.add_mutually_exclusive_group().add_argument
    either("--test", type=Path, metavar="FILE", help=f"{where}a table of rows to test on")
    either("--split", type=_share, metavar="SHARE", help=f"{where}test on this share of each class")
    add("--folds", type=_folds, metavar="N", help=f"{where}choose k by N folds of training rows")
    add("--seed", type=_seed, metavar="N", help="the seed of the split and the folds (default 0)")


def _add_showing(parser: ArgumentParser, command: str) -> None:
    """Add the options of the window or of `export`, the two commands that draw."""
    add = parser.add_argument
    _add_holding_out(parser, "in Real data, ")
    theme = parser.add_mutually_exclusive_group().add_argument
    theme("--dark", action="store_true", help="use the dark theme")
    if command == "export":
        theme("--print", dest="printed", action="store_true", help="draw in black and white")
    add("--size", type=_size, metavar="WxH", help="the size in pixels, such as 1920x1080")
    if command == "export":
        about = f"one of {', '.join(FORMATS)}"
        add("-o", "--output", required=True, type=_ending(*FORMATS), metavar="OUT", help=about)
        add("--plot", metavar="ID", help="one plot of the view alone, such as canvas or loss_chart")
        add("--curves", action="store_true", help="in a .csv, the curves' numbers, not the points")


def _add_table(parser: ArgumentParser) -> None:
    """Add the options that say how to read a table, and which of its columns to take."""
    about = "COL is a name, or a number from 1. Columns that are left out are suggested."
    group = parser.add_argument_group("tables", about)
    add = group.add_argument
    for role in ("x", "y", "label"):
        add(f"--{role}", metavar="COL", help=f"the {role} column")
    add("--features", type=_names, default=[], metavar="COL,COL,...", help="the feature columns")
    add("--id", metavar="COL", help="the column that names the rows")
    either = group.add_mutually_exclusive_group().add_argument
    either("--regression", action="store_true", help="the label is a number to predict")
    either("--classification", action="store_true", help="the label holds classes")
    add("--gaps", choices=("fill", "skip"), help="fill gaps, or skip the rows that have one")
    add("--sheet", metavar="NAME", help="a workbook's sheet")
    add("--test-sheet", metavar="NAME", help="the test file's sheet")
    add("--encoding", metavar="NAME", help="the text's encoding, such as cp1252")
    add("--decimal", choices=DECIMAL_MARKS, help="the decimal mark, if a table leaves it open")
    add("--dates", choices=("day-first", "month-first"), help="how to read a date such as 3/4/2020")
    add("--missing", metavar="TEXT", help="one more spelling of a missing value, such as -999")
    add("--labels", choices=("keep", "merge"), help="take labels as written, or ignore their case")


def _with_values_joined(arguments: list[str]) -> list[str]:
    """Return the arguments with "--query -1,2" as "--query=-1,2", and likewise for --missing.

    Otherwise argparse would take a value that starts with a minus sign for an option.
    """
    joined: list[str] = []
    for word in arguments:
        previous = joined[-1] if joined else ""
        if previous in ("--query", "--missing") and not word.startswith("--"):
            joined[-1] = f"{previous}={word}"
        else:
            joined.append(word)
    return joined


def _names(text: str) -> list[str]:
    """Read column names or numbers with commas between. A name may be in quotes, as in CSV."""
    # The CSV reader takes one line, so any line breaks become spaces.
    line = " ".join(text.splitlines())
    names = next(csv.reader([line], skipinitialspace=True))
    if not names or not all(name.strip() for name in names):
        raise ArgumentTypeError(f"give names or numbers with commas between, not {text!r}")
    return names


def _folds(text: str) -> int:
    """Read a number of folds: a whole number from 2."""
    if not text.isdecimal() or len(text) > _MOST_DIGITS or int(text) < 2:
        raise ArgumentTypeError(f"the folds must be a whole number from 2, not {text!r}")
    return int(text)


def _share(text: str) -> float:
    """Read a share between 0 and 1, such as 0.2 or 20%."""
    with suppress(ValueError):
        share = typed_number(text.removesuffix("%"))
        if text.endswith("%"):
            share /= 100
        if 0 < share < 1:
            return share
    raise ArgumentTypeError(f"the share must lie between 0 and 1, such as 0.2, not {text!r}")


def _seed(text: str) -> int:
    """Read a seed: a whole number from 0 to 999999."""
    if not text.isdecimal() or len(text) > _MOST_SEED_DIGITS:
        raise ArgumentTypeError(f"the seed must be a whole number from 0 to 999999, not {text!r}")
    return int(text)


def _ending(*suffixes: str) -> Callable[[str], Path]:
    """Return a reader of file names that must end in one of these suffixes."""
    wanted = suffixes[0] if len(suffixes) == 1 else f"one of {', '.join(suffixes)}"

    def read(text: str) -> Path:
        if Path(text).suffix.lower() not in suffixes:
            raise ArgumentTypeError(f"{text!r} must end in {wanted}")
        return Path(text)

    return read


def _kinds(text: str) -> list[str]:
    """Read kinds of exercises with commas between. Whether they exist is checked later."""
    kinds = [kind.strip().lower() for kind in text.split(",")]
    if not all(kinds):
        raise ArgumentTypeError(f"give kinds with commas between, such as bayes,cube, not {text!r}")
    return kinds


def _count(text: str) -> int:
    """Read a number of exercises: a whole number from 1."""
    if not text.isdecimal() or len(text) > _MOST_DIGITS or int(text) < 1:
        raise ArgumentTypeError(f"the count must be a whole number from 1, not {text!r}")
    return int(text)


def _k(text: str) -> int:
    """Read the number of neighbours: a whole number from 1."""
    with suppress(ValueError):
        k = typed_number(text, whole=True)
        if k >= 1 and k.is_integer():
            return int(k)
    raise ArgumentTypeError(f"k must be a whole number from 1, not {text!r}")


def _p(text: str) -> float:
    """Read the exponent p of the distance (Σ|difference|^p)^(1/p): a number from 0, or inf."""
    with suppress(ValueError):
        p = typed_number(text)
        if p >= 0:
            return abs(p)  # "-0" is read as -0.0, and this makes it 0.0.
    raise ArgumentTypeError(f"p must be a number from 0, or inf, not {text!r}")


def _size(text: str) -> tuple[int, int]:
    """Read a width and a height in pixels, such as 1920x1080."""
    # Two whole numbers from 1, of up to six digits each, with an x between them.
    match = re.fullmatch(r"([1-9]\d{0,5})[xX×]([1-9]\d{0,5})", text.strip())
    if not match:
        raise ArgumentTypeError(f"give a width and a height, such as 1920x1080, not {text!r}")
    size = int(match[1]), int(match[2])
    if max(size) > MAX_SIDE:
        raise ArgumentTypeError(f"a side may be at most {MAX_SIDE:,} pixels, not {max(size):,}")
    return size
