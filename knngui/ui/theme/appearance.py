"""The user's choice of theme and text size."""

from PySide6.QtCore import QObject, Signal

from knngui.ui.theme import Theme, scale_for

TEXT_SIZES = (0.8, 0.9, 1.0, 1.1, 1.25, 1.4, 1.6)
PRESENTING = 1.15
"""How much larger everything is on the projector."""
LEAST_ROOM = (1020, 570)
"""The layout needs this many pixels at scale 1, so type is never larger than that allows."""


class Appearance(QObject):
    """`text_size` is one of `TEXT_SIZES`."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.dark, self.text_size = False, 1.0

    def choose(self, dark: bool, text_size: float) -> None:
        self.dark = dark
        self.text_size = min(TEXT_SIZES, key=lambda size: abs(size - text_size))
        self.changed.emit()

    def toggle_dark(self) -> None:
        self.choose(not self.dark, self.text_size)

    def enlarge(self, steps: int) -> None:
        index = min(max(TEXT_SIZES.index(self.text_size) + steps, 0), len(TEXT_SIZES) - 1)
        self.choose(self.dark, TEXT_SIZES[index])

    def theme(self, width: int, height: int, presenting: bool) -> Theme:
        """The theme for a window of this size: a larger window gets larger type."""
        scale = self.text_size * scale_for(width, height) * (PRESENTING if presenting else 1)
        most = int(20 * min(width / LEAST_ROOM[0], height / LEAST_ROOM[1])) / 20
        return Theme(self.dark, max(0.5, round(min(scale, most), 2)), presenting)
