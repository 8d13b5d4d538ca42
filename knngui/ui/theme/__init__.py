"""The app's colours and sizes. Nothing else in the app names a colour or a font size.

A size *at scale 1* is in pixels for a small window. A `Theme` enlarges it for the real one.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QColor, QFont

from knngui.ui.theme.letters import USUAL_LETTERS, Letters, in_print


class Colours(NamedTuple):
    """The shades of one theme, as "#rrggbb". Each has one meaning, in every panel."""

    paper: str
    """The background of plots and fields."""
    panel: str
    """The background of the controls and menus."""
    grid: str
    edge: str
    """Borders, and controls that are disabled."""
    muted: str
    """Context: training error, baselines, and points that have no class."""
    ink: str
    """Words; and what `accent` is compared with, such as another k or a simulation."""
    accent: str
    """What is under study: k-NN's query, neighbourhood and error on new points. Also controls."""
    best: str
    """The best that any classifier can do, if the data's distribution is known: the Bayes error."""
    alarm: str
    """What goes wrong: mistakes, disagreement, a setting that fails, and refusals."""
    classes: tuple[str, ...]
    """Classes only: the seven colour-blind-safe colours of Okabe and Ito, and three more."""


LIGHT = Colours(
    paper="#ffffff",
    panel="#f3f4f6",
    grid="#e5e7eb",
    edge="#b4bac4",
    muted="#555d6b",
    ink="#16191f",
    accent="#5b36c9",
    best="#00735a",
    alarm="#c4122f",
    classes=(
        *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9"),
        *("#d55e00", "#f0e442", "#5d2a9c", "#c4c4c4", "#5e3410"),
    ),
)
DARK = Colours(
    paper="#15171c",
    panel="#22252d",
    grid="#2f333d",
    edge="#5a6170",
    muted="#aab1be",
    ink="#f1f3f6",
    accent="#b9a2ff",
    best="#4fdcb0",
    alarm="#ff7d8a",
    classes=(
        *("#2b86d6", "#e69f00", "#00a577", "#dc8cb9", "#8fd3ff"),
        *("#d55e00", "#f0e442", "#7b3fd6", "#e2e2e2", "#8a5a2e"),
    ),
)
PRINT = Colours(
    paper="#ffffff",
    panel="#f3f3f3",
    grid="#dedede",
    edge="#a8a8a8",
    muted="#5e5e5e",
    ink="#111111",
    accent="#000000",
    best="#909090",
    alarm="#080808",
    classes=(
        *("#1c1c1c", "#e0e0e0", "#7c7c7c", "#f4f4f4", "#484848"),
        *("#dcdcdc", "#242424", "#747474", "#ececec", "#505050"),
    ),
)
"""Greys for printing. No two are equal, because the grey also picks the dashes or the stripes."""

# Text sizes in pixels at scale 1.
SMALL = 14.0  # Ticks and notes.
BODY = 16.0  # Labels.
LARGE = 18.0  # The caption.
HUGE = 32.0  # The headline's first figure.

_SMALL_WINDOW = (1280, 720)
"""The width and the height of a window that is drawn at scale 1."""


@dataclass(frozen=True)
class Theme:
    """The look of the window or of an exported picture: its colours, its sizes and its fonts.

    `scale` multiplies every size. `bold` thickens lines and enlarges labels, for a projector.
    """

    dark: bool = False
    scale: float = 1.0
    bold: bool = False
    families: tuple[str, ...] = ()
    """Fonts to use in place of the system's."""
    printed: bool = False
    """Whether it is for black and white on paper, where no meaning can rest on colour."""
    letters: Letters = USUAL_LETTERS
    """What the classes are called in print."""

    @property
    def colours(self) -> Colours:
        """The shades of this theme."""
        if self.printed:
            return PRINT
        return DARK if self.dark else LIGHT

    def worded(self, text: str) -> str:
        """Return the text to paint. In print, a class named after a colour gets a letter: A, B …"""
        return in_print(text, self.letters) if self.printed else text

    def readable(self, colour: str) -> str:
        """Return the shade to use when a colour is for lines or words.

        In print, the greys that are meant for filling areas may be too pale for that, so they
        become ink.
        """
        if self.printed and colour in (PRINT.best, *PRINT.classes):
            return PRINT.ink
        return colour

    @property
    def lettering(self) -> float:
        """The factor by which the text in plots is enlarged, to be read at the back of a hall."""
        return 1.3 if self.bold else 1.0

    def px(self, size: float) -> int:
        """Convert a length at scale 1 into whole pixels."""
        return round(size * self.scale)

    def stroke(self, width: float) -> float:
        """Convert a line's width or a marker's radius at scale 1 into pixels."""
        return width * self.scale * (1.2 if self.bold else 1.0)

    def font(self, size: float = BODY, bold: bool = False) -> QFont:
        """Return the app's font. Its size is in pixels, so that it is the same on every output."""
        font = QFont(self.families) if self.families else QFont()
        font.setPixelSize(max(1, self.px(size)))
        font.setBold(bold)
        return font

    def pale(self, colour: str, strength: float = 0.3) -> str:
        """Mix a colour with the paper's. A `strength` of 0 gives paper, and 1 the colour itself."""
        return _mix(self.colours.paper, colour, strength)


USUAL_THEME = Theme()


@cache
def _mix(base: str, colour: str, strength: float) -> str:
    """Move the red, green and blue of `base` a share of the way to those of `colour`."""
    # "#rrggbb" without its "#" is three bytes in hexadecimal: red, green and blue.
    pairs = zip(bytes.fromhex(base[1:]), bytes.fromhex(colour[1:]), strict=True)
    mixed = [round(start + (end - start) * strength) for start, end in pairs]
    return "#" + bytes(mixed).hex()


def translucent(colour: str, opacity: float) -> QColor:
    """Return a colour through which the picture beneath shows. An `opacity` of 1 hides it."""
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def scale_for(width: float, height: float) -> float:
    """Return how much to enlarge everything in a window of this size, in steps of a tenth."""
    small_width, small_height = _SMALL_WINDOW
    times_larger = min(width / small_width, height / small_height)
    scale = times_larger**0.85  # With a power below 1, text grows more slowly than the window.
    tenths = int(10 * scale + 0.01)  # Round down, but let 11.999 count as 12.
    return max(1.0, tenths / 10)
