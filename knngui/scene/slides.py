"""The settings of the pictures that only lessons show."""

from typing import Annotated

from msgspec import Meta

from knngui.scene.base import Settings
from knngui.scene.slide_page import SlidePage

MOST_POINTS, MOST_COORDINATES = 200, 100
MAX_TEXT = 2_000


class Slides(Settings, frozen=True):
    """The n points of d coordinates whose cost is counted, and the words of a text step."""

    fleeting = ("n",)

    n: Annotated[int, Meta(ge=1, le=MOST_POINTS)] = MOST_POINTS
    d: Annotated[int, Meta(ge=2, le=MOST_COORDINATES)] = 64
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    """The Markdown that the view "slides.text" shows."""
    beside_regions: bool = False
    """Whether the playground's points and regions stand beside `text`, as on a title page."""
    page: SlidePage | None = None
    """The slide that the view "slides.page" shows."""
