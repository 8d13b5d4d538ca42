"""What a window remembers from one run to the next."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QMargins, QSettings, Qt
from PySide6.QtWidgets import QWidget

from knngui.ui.theme.appearance import TEXT_SIZES, Appearance

FRAME = QMargins(4, 40, 4, 4)
"""Room for the system's title bar and borders, whose size is known only once they show."""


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
    if window.testAttribute(Qt.WidgetAttribute.WA_Moved):  # Or else the system will place it.
        window.setGeometry(left, top, size.width(), size.height())


def remember(
    window: QWidget, look: Appearance, settings: QSettings, dark: bool
) -> Callable[[], None]:
    """Restore the window's size, theme and text size, and store later changes to them.

    `dark` holds for this run only. Call the result at the end, to keep the window's last size.
    """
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
        if not window.isFullScreen():  # Closed while presenting, it should not reopen that way.
            settings.setValue("geometry", window.saveGeometry())
        settings.sync()

    look.changed.connect(keep_look)
    return keep_geometry
