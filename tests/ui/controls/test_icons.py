"""The icons' font is loaded for this process only."""

import qtawesome

from knngui.ui.controls import icons
from tests.ui.user import pixels_of


def test_icons_are_drawn_without_installing_fonts(qapp, monkeypatch):
    monkeypatch.delattr(qtawesome.IconicFont, "_install_fonts")
    monkeypatch.setattr(qtawesome, "_resource", {"iconic": None})
    icon = icons._font.__wrapped__().icon("mdi6.play", color="red")
    assert pixels_of(icon.pixmap(32).toImage())[16, 16].tolist() == [255, 0, 0]
