"""The `knngui` command: it parses the arguments, runs one command, and reports any failure.

A failure is printed as one line, with no traceback. The exit status is 0 for success.
"""

import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

from knngui.commands.arguments import UsageError, parse
from knngui.table.errors import FileError, one_line

# When a signal ends a program, a shell reports 128 plus the signal's number. Ctrl+C is signal 2,
# and writing to a closed pipe is signal 13.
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
    """Run the command `knngui-window`, which a double-click starts, and return its exit status.

    This does what `main` does. But there may be no terminal, so a failure also shows in a box.
    """
    status, message = _run(sys.argv[1:])
    if message:
        with suppress(ImportError):  # Qt itself may be what is missing.
            import_module("knngui.commands.qt").show_refusal(message)
    return status


def _run(arguments: list[str]) -> Ending:
    """Parse the arguments and run their command. Any failure is printed as one line."""
    # A "frozen" app is packed with Python into one program, which also runs as each worker process.
    # In a worker, `freeze_support` does the worker's job and exits.
    if getattr(sys, "frozen", False):
        import_module("multiprocessing").freeze_support()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name from a file may have letters that the terminal lacks. Print those as escapes.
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
    except BrokenPipeError:  # The output went to a program such as `head`, which has ended.
        # Python flushes the output at exit. Send it to the null device, or it would fail again.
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
