"""Icons on buttons, which the library qtawesome takes from the font Material Design Icons.

That font is slow to load. So at start-up the buttons get blank icons, until the window has shown
its first picture and calls `load_icons`.
"""

from functools import cache
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QAbstractButton, QWidget

from knngui.ui.theme import Theme

FONT = "materialdesignicons6"


def set_icon(button: QAbstractButton, name: str, theme: Theme) -> None:
    """Give a button the icon with this name, in the theme's colours and size.

    The button remembers what it was given, so that a repeated call does no work.
    """
    wanted = f"{name} {theme}"
    if button.property("wanted icon") != wanted:
        button.setProperty("wanted icon", wanted)
        button.setProperty("icon name", name)
        button.setIconSize(QSize(theme.px(20), theme.px(20)))
        if button.window().property("icons loaded"):
            button.setIcon(_icon(name, theme.colours.ink, theme.colours.edge))
        else:
            button.setIcon(_blank())


def load_icons(window: QWidget, theme: Theme) -> None:
    """Replace the window's blank icons by the real ones. Later icons then show at once."""
    window.setProperty("icons loaded", True)
    for button in window.findChildren(QAbstractButton):
        if name := button.property("icon name"):
            button.setIcon(_icon(name, theme.colours.ink, theme.colours.edge))


@cache
def _icon(name: str, colour: str, disabled: str) -> QIcon:
    """Return an icon in `colour`, which takes the colour `disabled` on a disabled button."""
    icon: QIcon = _font().icon(f"mdi6.{name}", color=colour, color_disabled=disabled)
    return icon


@cache
def _font() -> Any:
    """Load the one font of icons that the app uses.

    If no folder were given, qtawesome would install all its fonts for the user on Windows.
    """
    import qtawesome

    folder = Path(qtawesome.__file__).with_name("fonts")
    font = next(folder.glob(f"{FONT}*.ttf")).name
    names = next(folder.glob(f"{FONT}*.json")).name
    return qtawesome.IconicFont(("mdi6", font, names, str(folder)))


@cache
def _blank() -> QIcon:
    """Return a transparent icon. It keeps the room, so nothing moves when the real one comes."""
    pixmap = QPixmap(128, 128)
    pixmap.fill(Qt.GlobalColor.transparent)
    return QIcon(pixmap)
