"""The `knngui` command: arguments in, one call out, and any failure as one line."""

import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

from knngui.commands.arguments import UsageError, parse
from knngui.table.errors import FileError, one_line


class Ending(NamedTuple):
    status: int
    failure: str = ""


def main(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit status."""
    return _run(sys.argv[1:] if arguments is None else arguments).status


def launch() -> int:
    """`knngui-window`: the same with no console, for a double-click. A failure shows in a box."""
    status, message = _run(sys.argv[1:])
    if message:
        with suppress(ImportError):  # Qt itself may be what is missing.
            import_module("knngui.commands.qt").show_refusal(message)
    return status


def _run(arguments: list[str]) -> Ending:
    if getattr(sys, "frozen", False):  # A packaged app is its own worker processes' program.
        import_module("multiprocessing").freeze_support()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file's names may have letters that the terminal lacks.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        options = parse(arguments)
        # Each command imports only what it needs, so that `report` runs without Qt.
        import_module(f"knngui.commands.{options.command}").run(options)
    except UsageError as error:
        return _fail(str(error), error.status)
    except FileError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _fail("Interrupted.", 130)
    except BrokenPipeError:  # A reader such as `head` has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Ending(141)
    except Exception as error:
        if os.environ.get("KNNGUI_DEBUG"):
            raise
        return _fail(f"Unexpected {type(error).__name__}: {error} (KNNGUI_DEBUG=1 shows where).")
    return Ending(0)


def _fail(message: str, status: int = 1) -> Ending:
    print(f"knngui: {one_line(message)}", file=sys.stderr)
    return Ending(status, one_line(message))
