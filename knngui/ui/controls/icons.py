"""Icons on buttons. Their font is slow to load, so at start-up it waits for the first picture."""

from functools import cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QAbstractButton, QWidget

from knngui.ui.theme import Theme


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
    import qtawesome

    icon: QIcon = qtawesome.icon(f"mdi6.{name}", color=colour, color_disabled=disabled)
    return icon


@cache
def _blank() -> QIcon:
    """Holds an icon's room, so that nothing moves when it comes."""
    pixmap = QPixmap(128, 128)
    pixmap.fill(Qt.GlobalColor.transparent)
    return QIcon(pixmap)
