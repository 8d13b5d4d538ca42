"""What a window remembers from one run to the next.

Qt calls a window's place and size its *geometry*. `QSettings` keeps named values in a file.
"""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QMargins, QSettings, Qt
from PySide6.QtWidgets import QWidget

from knngui.ui.theme.appearance import TEXT_SIZES, Appearance

FRAME = QMargins(4, 40, 4, 4)
"""The pixels kept free for the system's borders and title bar: left, top, right and bottom.

These are estimates, because the real sizes are known only once the window is on screen.
"""


def fit_on_screen(window: QWidget) -> None:
    """Bring all of a window onto its screen."""
    room = window.screen().availableGeometry() - FRAME
    size = window.size().boundedTo(room.size())
    if size != window.size():
        window.setMinimumSize(window.minimumSize().boundedTo(size))
        window.resize(size)
    place = window.geometry()
    # Qt's `right` and `bottom` are the last pixels inside a rectangle, hence the + 1.
    left = max(room.left(), min(place.left(), room.right() + 1 - size.width()))
    top = max(room.top(), min(place.top(), room.bottom() + 1 - size.height()))
    # `WA_Moved` is set once the window has been given a place. If not, the system chooses one.
    if window.testAttribute(Qt.WidgetAttribute.WA_Moved):
        window.setGeometry(left, top, size.width(), size.height())


def remember(
    window: QWidget, look: Appearance, settings: QSettings, dark: bool
) -> Callable[[], None]:
    """Restore the window's size, theme and text size, and store later changes to them.

    `dark` asks for the dark theme in this run only. The result is a function: call it at the end of
    the run, to store the window's last size.
    """
    # The size is stored as text. Looking it up ignores a value that is missing or damaged.
    sizes = {str(size): size for size in TEXT_SIZES}
    text_size = sizes.get(str(settings.value("text_size")), look.text_size)
    look.choose(dark or settings.value("theme") == "dark", text_size)
    geometry = settings.value("geometry")
    if isinstance(geometry, QByteArray):
        window.restoreGeometry(geometry)
    fit_on_screen(window)

    was_dark = look.dark

    def keep_look() -> None:
        """Store the text size, and the theme only if the user has changed it in this run."""
        nonlocal was_dark
        if look.dark != was_dark:
            was_dark = look.dark
            settings.setValue("theme", "dark" if look.dark else "light")
        settings.setValue("text_size", str(look.text_size))

    def keep_geometry() -> None:
        """Store the window's place and size, and write all settings to the disk."""
        # A window that is closed during a presentation should not open on the full screen.
        if not window.isFullScreen():
            settings.setValue("geometry", window.saveGeometry())
        settings.sync()

    look.changed.connect(keep_look)
    return keep_geometry
