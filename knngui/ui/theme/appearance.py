"""The user's choice of theme and text size.

A theme holds the colours and a scale, which multiplies every size. Scale 1 suits a small window.
"""

from PySide6.QtCore import QObject, Signal

from knngui.ui.theme import Theme, scale_for

TEXT_SIZES = (0.8, 0.9, 1.0, 1.1, 1.25, 1.4, 1.6)
PRESENTING = 1.15
"""How much larger everything is on the projector."""
LEAST_ROOM = (1020, 570)
"""The layout needs this many pixels at scale 1, so the scale never grows past what fits."""


class Appearance(QObject):
    """The user's choice between light and dark, and of a `text_size` from `TEXT_SIZES`."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.dark = False
        self.text_size = 1.0

    def choose(self, dark: bool, text_size: float) -> None:
        """Set both choices, and send `changed`. The nearest of `TEXT_SIZES` is taken."""
        self.dark = dark
        self.text_size = min(TEXT_SIZES, key=lambda size: abs(size - text_size))
        self.changed.emit()

    def toggle_dark(self) -> None:
        """Switch between the light and the dark theme."""
        self.choose(not self.dark, self.text_size)

    def enlarge(self, steps: int) -> None:
        """Go some `steps` up through `TEXT_SIZES`, or down if negative, and stop at the ends."""
        index = min(max(TEXT_SIZES.index(self.text_size) + steps, 0), len(TEXT_SIZES) - 1)
        self.choose(self.dark, TEXT_SIZES[index])

    def theme(self, width: int, height: int, presenting: bool) -> Theme:
        """Return the theme for a window of this size in pixels. A larger window gets larger text.

        `presenting` is True on a projector. The scale is at most what lets the layout fit, but
        never below 0.5.
        """
        scale = self.text_size * scale_for(width, height)
        if presenting:
            scale *= PRESENTING
        least_width, least_height = LEAST_ROOM
        largest = min(width / least_width, height / least_height)
        largest = int(20 * largest) / 20  # Rounded down to a multiple of 0.05.
        scale = round(min(scale, largest), 2)
        return Theme(dark=self.dark, scale=max(0.5, scale), bold=presenting)
