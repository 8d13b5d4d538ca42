"""Opens a window for each picture, lets a function set it up, and saves a screenshot."""

from collections.abc import Callable
from pathlib import Path

from PIL import Image
from PySide6.QtWidgets import QApplication

from knngui.ui import MainWindow
from tests.ui.user import User

ASSETS = Path(__file__).parents[2] / "assets"


def take(*pictures: Callable[[User], None]) -> None:
    """Save `assets/NAME.png` for each function, where NAME is the function's name with hyphens."""
    if QApplication.instance() is None:
        QApplication([])
    for set_up in pictures:
        window = MainWindow()
        window.show()
        user = User(window)
        user.come_back()
        user.settle()
        set_up(user)
        path = ASSETS / f"{set_up.__name__.replace('_', '-')}.png"
        user.screenshot(path)
        window.close()
        _shrink(path)


def _shrink(path: Path) -> None:
    """Reduce a picture to 256 colours, which makes its file about a third as large."""
    with Image.open(path) as image:
        # Other methods give small marks the colours of their neighbours.
        method = Image.Quantize.MAXCOVERAGE
        reduced = image.convert("RGB").quantize(256, method, kmeans=1, dither=Image.Dither.NONE)
    reduced.save(path, optimize=True)
