"""`knngui` with no command: opens the window.

A table opens in the playground, which shows two columns as points, or in the Real data panel, which
takes any number of columns.
"""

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
    # Qt loads faster without Python's garbage collector. The window runs that on a timer anyway.
    gc.disable()
    share_heaps()
    opened = load_view(options, (Destination.PLAYGROUND, Destination.REAL_DATA))
    # A saved scene stays as it is. Any other start gets MNIST as its default table of digits.
    if options.file is None or not is_scene(options.file):
        opened = replace(opened, scene=for_a_new_window(opened.scene))
    # A table that goes to Real data first shows its columns, unless the options want another view.
    names_a_view = options.view not in (None, "data") or asks_for_errors(options)
    goes_to_real_data = opened.route and opened.route.place is Destination.REAL_DATA
    if goes_to_real_data and not names_a_view:
        opened = replace(opened, scene=opened.scene.but(view=COLUMNS_VIEW))
    start_application()
    check_view(options.view)
    with needing_libraries():
        from knngui.ui.shell.session import run_window

    # Make the collector skip all that is loaded by now. Checking it would make dragging jerky.
    gc.freeze()
    tell(opened.reading)
    run_window(opened, options.size, options.dark)


def share_heaps() -> None:
    """Make all threads share a few memory heaps, where the C library is glibc (most of Linux).

    A heap is a pool from which memory is handed out. By default glibc gives each thread a heap that
    never shrinks, so the app would take more and more memory during a long lecture.
    """
    if platform.libc_ver()[0] == "glibc":
        # None means the running program itself, which includes the C library.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, _MOST_HEAPS)
