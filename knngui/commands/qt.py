"""Starts Qt. If Qt cannot start, this says why in one line, where Qt alone would abort."""

import ctypes
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from knngui.commands.arguments import UsageError
from knngui.scene.panels import PANELS

_USE_A_DESKTOP = (
    "Run it in a desktop session or with ssh -X; "
    "`knngui report`, `predict` and `export` work without one."
)


@contextmanager
def needing_libraries() -> Iterator[None]:
    """Turn an import of Qt that lacks a system library into a `UsageError` with advice."""
    try:
        yield
    except ImportError as error:
        if advice := _missing_library(str(error)):
            raise UsageError(advice) from error
        raise


def check_view(key: str | None) -> None:
    """Raise a `UsageError` unless `key` is None, a panel (a tab), or a view such as "bayes.knn"."""
    if key is None or key in PANELS:
        return
    with needing_libraries():
        from knngui.ui.panels.views import views_of

        keys = [view.key for panel in PANELS for view in views_of(panel)]
    if key not in keys:
        raise UsageError(f"There is no view {key!r}. Choose one of {', '.join(keys)}.")


def start_application() -> None:
    """Make the `QApplication`. If Qt cannot reach a screen, say why and exit."""
    with needing_libraries():
        from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler

        from knngui.ui.shell.application import Application

    def listen(kind: QtMsgType, _context: object, _text: str) -> None:
        """Hide Qt's own messages, and on a fatal one print the cause and exit."""
        if kind == QtMsgType.QtFatalMsg:
            plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
            print(f"knngui: {_diagnosis(plugins)}", file=sys.stderr, flush=True)
            os._exit(UsageError.status)  # Qt aborts as soon as this handler returns.

    previous = qInstallMessageHandler(listen)
    Application()
    qInstallMessageHandler(previous)


def show_refusal(text: str) -> None:
    """Show a failure in a box, for someone who has no terminal to read it in."""
    from PySide6.QtWidgets import QApplication, QMessageBox

    from knngui.ui.controls.messages import message_box
    from knngui.ui.shell.application import Application

    if QApplication.instance() is None:
        start_application()
    if not isinstance(QApplication.instance(), Application):
        return  # `export` draws off the screen, where nobody could close the box.
    box = message_box(None, text)
    box.setIcon(QMessageBox.Icon.Warning)
    box.exec()


def _diagnosis(plugins: Path) -> str:
    """Return a sentence on why Qt found no screen. Qt's own message is the same for every cause.

    This is for Linux, where X11 or Wayland runs the screen. Qt talks to each through a "platform"
    plugin, a library in the folder `plugins`. The one for X11 is called xcb.
    """
    x11 = os.environ.get("DISPLAY")
    wayland = os.environ.get("WAYLAND_DISPLAY")
    display = x11 or wayland
    usual_platform = "wayland" if wayland and not x11 else "xcb"
    platform = os.environ.get("QT_QPA_PLATFORM") or usual_platform
    plugin = plugins / "platforms" / f"libq{platform}.so"
    if not plugin.exists():
        return f"Qt cannot start on the platform {platform!r}. Unset QT_QPA_PLATFORM, or reinstall."
    if not display:
        return f"There is no display. {_USE_A_DESKTOP}"
    try:
        ctypes.CDLL(str(plugin))  # Loading the plugin by hand shows which library it lacks.
    except OSError as error:
        return _missing_library(str(error)) or f"Qt cannot start: {error}"
    return f"The display {display!r} cannot be reached. {_USE_A_DESKTOP}"


def _missing_library(message: str) -> str | None:
    """Return advice on which package to install, or None if the message names no library.

    `message` comes from the system's loader, such as "libEGL.so.1: cannot open shared object file".
    """
    match = re.search(r"(lib[\w.+-]+?)\.so\.(\d+): ", message)
    if not match:
        return None
    library, version = match.groups()
    # Debian names a package after its library and version: libEGL.so.1 is in libegl1. A hyphen
    # separates two digits. GLib is the exception: both of its libraries are in libglib2.0-0.
    name = library.lower().replace("libglib-", "libglib").replace("libgthread-", "libglib")
    package = f"{name}-{version}" if name[-1].isdigit() else f"{name}{version}"
    return (
        f"Qt needs the system library {library}.so.{version}. On Debian or Ubuntu, run "
        f"`sudo apt install {package}`, or scripts/setup for all that Qt needs."
    )
