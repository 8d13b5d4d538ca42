"""What a window remembers from one run to the next."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSettings, Qt

from knngui.ui.theme.appearance import TEXT_SIZES

if TYPE_CHECKING:
    from knngui.ui.shell.window import MainWindow

TITLE_BAR = 40


def remember(window: "MainWindow", settings: QSettings, dark: bool) -> Callable[[], None]:
    """Restore the size, theme, text size and recent files, and keep them from now on.

    `dark` holds for this run only. Call the result at the end, to keep the window's last size.
    """
    look = window.appearance
    window.documents.recent.settings = settings
    sizes = {str(size): size for size in TEXT_SIZES}
    text_size = sizes.get(str(settings.value("text_size")), look.text_size)
    look.choose(dark or settings.value("theme") == "dark", text_size)
    if isinstance(geometry := settings.value("geometry"), QByteArray):
        window.restoreGeometry(geometry)
    elif window.screen().availableSize().height() < window.height() + TITLE_BAR:
        window.setWindowState(Qt.WindowState.WindowMaximized)

    was_dark = look.dark

    def keep_look() -> None:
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
