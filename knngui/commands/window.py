"""`knngui` with no command: opens the window."""

import ctypes
import gc
import platform
from argparse import Namespace
from dataclasses import replace

from knngui.commands.data import asks_for_errors
from knngui.commands.loading import load_view
from knngui.commands.qt import check_view, needing_libraries, start_application
from knngui.commands.terminal import tell
from knngui.files.destinations import COLUMNS_VIEW, Destination
from knngui.files.scenes import is_scene
from knngui.scene.new_window import for_a_new_window

_M_ARENA_MAX = -8
"""The code by which glibc's `mallopt` sets the largest number of heaps."""
_MOST_HEAPS = 2


def run(options: Namespace) -> None:
    """Show the window until it is closed."""
    gc.disable()  # The window collects on a timer anyway, and loading Qt is quicker without.
    share_heaps()
    opened = load_view(options, (Destination.PLAYGROUND, Destination.REAL_DATA))
    if options.file is None or not is_scene(options.file):
        opened = replace(opened, scene=for_a_new_window(opened.scene))
    names_a_view = options.view not in (None, "data") or asks_for_errors(options)
    if opened.route and opened.route.place is Destination.REAL_DATA and not names_a_view:
        opened = replace(opened, scene=opened.scene.but(view=COLUMNS_VIEW))
    start_application()
    check_view(options.view)
    with needing_libraries():
        from knngui.ui.shell.session import run_window

    gc.freeze()  # A full collection that went through all modules would stall a drag.
    tell(opened.reading)
    run_window(opened, options.size, options.dark)


def share_heaps() -> None:
    """Make all threads share a few memory heaps, where the C library is glibc.

    Otherwise glibc gives each thread a heap that never shrinks, and a long lecture would fill many.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, _MOST_HEAPS)
