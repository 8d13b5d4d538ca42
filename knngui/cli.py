"""The `knngui` command: arguments in, one call out, and any failure as one line."""

import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

from knngui.commands.arguments import UsageError, parse
from knngui.table.errors import FileError, one_line

# A shell reports a program that a signal has ended as 128 plus the signal's number.
_INTERRUPTED = 130
_BROKEN_PIPE = 141


class Ending(NamedTuple):
    """How a command ended: its exit status, and the message if it failed."""

    status: int
    failure: str = ""


def main(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit status."""
    return _run(sys.argv[1:] if arguments is None else arguments).status


def launch() -> int:
    """Run `knngui-window`, which is `main` for a double-click. A failure shows in a box."""
    status, message = _run(sys.argv[1:])
    if message:
        with suppress(ImportError):  # Qt itself may be what is missing.
            import_module("knngui.commands.qt").show_refusal(message)
    return status


def _run(arguments: list[str]) -> Ending:
    """Parse the arguments and run their command. Any failure is printed as one line."""
    if getattr(sys, "frozen", False):  # A packaged app starts itself again for each worker.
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
        return _fail("Interrupted.", _INTERRUPTED)
    except BrokenPipeError:  # A reader such as `head` has seen enough.
        # Python flushes the output at exit, which must not fail on the closed pipe again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Ending(_BROKEN_PIPE)
    except Exception as error:
        if os.environ.get("KNNGUI_DEBUG"):
            raise
        return _fail(f"Unexpected {type(error).__name__}: {error} (KNNGUI_DEBUG=1 shows where).")
    return Ending(0)


def _fail(message: str, status: int = 1) -> Ending:
    """Print the message as one line on standard error, and return it with the exit status."""
    print(f"knngui: {one_line(message)}", file=sys.stderr)
    return Ending(status, one_line(message))
