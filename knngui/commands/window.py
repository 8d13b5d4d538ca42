"""`knngui`: the window."""

import gc
from argparse import Namespace

from knngui.commands.loading import load_view
from knngui.commands.qt import check_view, needing_libraries, start_application
from knngui.commands.terminal import tell


def run(options: Namespace) -> None:
    """Show the window until it is closed."""
    gc.disable()  # The window collects on a timer anyway, and loading Qt is quicker without.
    opened = load_view(options, whole=None)
    start_application()
    check_view(options.view)
    with needing_libraries():
        from knngui.ui.shell.session import run_window

    gc.freeze()  # A full collection that went through all modules would stall a drag.
    tell(opened.reading)
    run_window(opened, options.size, options.dark)
