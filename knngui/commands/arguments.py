"""The command line's grammar. It imports nothing heavy, so that a mistake is told at once."""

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
    *("x", "y", "features", "label", "id", "regression", "classification", "gaps"),
    *("sheet", "encoding", "decimal", "missing", "labels", "dates"),
)
MAX_SIDE = 8_000
EXERCISE_FORMATS = (".pdf", ".knn", ".json")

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
_KINDS = """kinds:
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


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


class _PrintVersion(Action):
    """Unlike argparse's own, it looks the version up only when asked, for that is slow."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> NoReturn:
        from knngui.version import version

        print(version())
        parser.exit()


def parse(arguments: list[str]) -> Namespace:
    """The options, with the command's name in `command`."""
    if arguments[:1] == ["exercises"]:
        return _exercises_parser().parse_args(arguments[1:])
    named = arguments[:1] in (["report"], ["predict"], ["export"])
    command = arguments[0] if named else "window"
    parser = _Parser(
        prog=f"knngui {command}" if named else "knngui",
        description=_PURPOSES[command],
        epilog=None if named else _OTHER_COMMANDS,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.set_defaults(command=command)
    add = parser.add_argument
    prints = command in ("report", "predict")
    optional = None if prints else "?"
    add("file", nargs=optional, type=Path, metavar="FILE", help="a scene (.knn) or a table")
    add("-k", type=_k, help="the number of neighbours")
    add("-p", type=_p, help="the metric's exponent: a number from 0, or inf")
    add("--weights", choices=("uniform", "distance", "squared"), help="votes of 1, 1/d or 1/d^2")
    scale = parser.add_mutually_exclusive_group().add_argument
    scale("--standardise", action="store_true", help="measure each feature in standard deviations")
    scale("--min-max", action="store_true", help="scale each feature from 0 to 1")
    add("--cosine", action="store_true", help="use the cosine: scale each row to length 1")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--panel", dest="view", choices=PANELS, help="the panel to show, or to take from a scene")
    where("--view", metavar="KEY", help="one view of a panel, such as bayes.knn")
    if command == "export":
        where("--lesson", action="store_true", help="the file's lesson, or the built-in, as a PDF")
        add("--questions", action="store_true", help="with --lesson, only the pages that ask")
    (_add_printing if prints else _add_showing)(parser, command)
    _add_table(parser)
    add("--version", action=_PrintVersion, nargs=0, help="print the version")
    return parser.parse_args(_joined(arguments[1:] if named else arguments))


def _exercises_parser() -> ArgumentParser:
    parser = _Parser(
        prog="knngui exercises",
        description=_PURPOSES["exercises"],
        epilog=_KINDS,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.set_defaults(command="exercises")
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
    add = parser.add_argument
    if command == "report":
        _add_holding_out(parser, "")
    else:
        either = parser.add_mutually_exclusive_group().add_argument
        either("--test", type=Path, metavar="FILE", help="a table of rows to answer")
        either("--query", action="append", metavar="V,V,...", help="a value for each feature")
        about = "write each row's id and answer"
        add("-o", "--output", type=_ending(".csv"), metavar="FILE.csv", help=about)
        parser.set_defaults(split=None, folds=None, seed=None)
    add("--json", action="store_true", help="print JSON")


def _add_holding_out(parser: ArgumentParser, where: str) -> None:
    add, either = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    either("--test", type=Path, metavar="FILE", help=f"{where}a table of rows to test on")
    either("--split", type=_share, metavar="SHARE", help=f"{where}test on this share of each class")
    add("--folds", type=_folds, metavar="N", help=f"{where}choose k by N folds of training rows")
    add("--seed", type=_seed, metavar="N", help="the seed of the split and the folds (default 0)")


def _add_showing(parser: ArgumentParser, command: str) -> None:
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


def _joined(arguments: list[str]) -> list[str]:
    """With "--query -1,2" as "--query=-1,2": argparse would take the value for an option."""
    joined: list[str] = []
    for word in arguments:
        if joined[-1:] in (["--query"], ["--missing"]) and not word.startswith("--"):
            word = f"{joined.pop()}={word}"
        joined.append(word)
    return joined


def _names(text: str) -> list[str]:
    names = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True))
    if not (names and all(map(str.strip, names))):
        raise ArgumentTypeError(f"give names or numbers with commas between, not {text!r}")
    return names


def _folds(text: str) -> int:
    if not text.isdecimal() or len(text) > 9 or int(text) < 2:
        raise ArgumentTypeError(f"the folds must be a whole number from 2, not {text!r}")
    return int(text)


def _share(text: str) -> float:
    with suppress(ValueError):
        share = typed_number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if 0 < share < 1:
            return share
    raise ArgumentTypeError(f"the share must lie between 0 and 1, such as 0.2, not {text!r}")


def _seed(text: str) -> int:
    if not text.isdecimal() or len(text) > 6:
        raise ArgumentTypeError(f"the seed must be a whole number from 0 to 999999, not {text!r}")
    return int(text)


def _ending(*suffixes: str) -> Callable[[str], Path]:
    """A reader of file names that end in one of these suffixes."""
    wanted = suffixes[0] if len(suffixes) == 1 else f"one of {', '.join(suffixes)}"

    def read(text: str) -> Path:
        if Path(text).suffix.lower() not in suffixes:
            raise ArgumentTypeError(f"{text!r} must end in {wanted}")
        return Path(text)

    return read


def _kinds(text: str) -> list[str]:
    kinds = [kind.strip().lower() for kind in text.split(",")]
    if not all(kinds):
        raise ArgumentTypeError(f"give kinds with commas between, such as bayes,cube, not {text!r}")
    return kinds


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 9 or int(text) < 1:
        raise ArgumentTypeError(f"the count must be a whole number from 1, not {text!r}")
    return int(text)


def _k(text: str) -> int:
    with suppress(ValueError):
        if (k := typed_number(text, whole=True)) >= 1 and k.is_integer():
            return int(k)
    raise ArgumentTypeError(f"k must be a whole number from 1, not {text!r}")


def _p(text: str) -> float:
    with suppress(ValueError):
        if (p := typed_number(text)) >= 0:
            return abs(p)  # -0 is 0.
    raise ArgumentTypeError(f"p must be a number from 0, or inf, not {text!r}")


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([1-9]\d{0,5})[xX×]([1-9]\d{0,5})", text.strip())
    if not match:
        raise ArgumentTypeError(f"give a width and a height, such as 1920x1080, not {text!r}")
    size = int(match[1]), int(match[2])
    if max(size) > MAX_SIDE:
        raise ArgumentTypeError(f"a side may be at most {MAX_SIDE:,} pixels, not {max(size):,}")
    return size
