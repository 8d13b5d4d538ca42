"""Icons on buttons. Their font is slow to load, so at start-up it waits for the first picture."""

from functools import cache
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QAbstractButton, QWidget

from knngui.ui.theme import Theme

FONT = "materialdesignicons6"


def set_icon(button: QAbstractButton, name: str, theme: Theme) -> None:
    """Give a button a Material Design icon, by name."""
    if button.property("wanted icon") != (wanted := f"{name} {theme}"):
        button.setProperty("wanted icon", wanted)
        button.setProperty("icon name", name)
        button.setIconSize(QSize(theme.px(20), theme.px(20)))
        if button.window().property("icons loaded"):
            button.setIcon(_icon(name, theme.colours.ink, theme.colours.edge))
        else:
            button.setIcon(_blank())


def load_icons(window: QWidget, theme: Theme) -> None:
    """Fill in the icons that have waited, and let later ones show at once."""
    window.setProperty("icons loaded", True)
    for button in window.findChildren(QAbstractButton):
        if name := button.property("icon name"):
            button.setIcon(_icon(name, theme.colours.ink, theme.colours.edge))


@cache
def _icon(name: str, colour: str, disabled: str) -> QIcon:
    icon: QIcon = _font().icon(f"mdi6.{name}", color=colour, color_disabled=disabled)
    return icon


@cache
def _font() -> Any:
    """Unless it is given a folder, qtawesome installs all its fonts for the user, on Windows."""
    import qtawesome

    folder = Path(qtawesome.__file__).with_name("fonts")
    font, names = (next(folder.glob(f"{FONT}*.{kind}")).name for kind in ("ttf", "json"))
    return qtawesome.IconicFont(("mdi6", font, names, str(folder)))


@cache
def _blank() -> QIcon:
    """Holds an icon's room, so that nothing moves when it comes."""
    pixmap = QPixmap(128, 128)
    pixmap.fill(Qt.GlobalColor.transparent)
    return QIcon(pixmap)
