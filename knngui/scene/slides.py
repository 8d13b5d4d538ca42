"""The settings of the pictures that only lessons show.

A lesson can show a text, a picture of how much work k-NN does, or a page of a PDF of slides. A
change to a `fleeting` field makes no undo step.
"""

import hashlib
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from knngui.scene.base import Settings

PAGE_VIEW = "slides.page"


class SlidePage:
    """A PDF of one page. Two slides are equal if their bytes are."""

    def __init__(self, pdf: bytes) -> None:
        self.pdf = pdf

    @cached_property
    def digest(self) -> bytes:
        """A hash of the PDF's bytes, by which a file stores equal slides only once."""
        return hashlib.blake2b(self.pdf).digest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SlidePage) and self.pdf == other.pdf

    def __hash__(self) -> int:
        return hash(self.pdf)


MOST_POINTS, MOST_COORDINATES = 200, 100
MAX_TEXT = 2_000


class Slides(Settings, frozen=True):
    """The settings of the views that only lessons show.

    `n` and `d` are the numbers of points and of coordinates in the view that counts k-NN's cost.
    """

    fleeting = ("n",)

    n: Annotated[int, Meta(ge=1, le=MOST_POINTS)] = MOST_POINTS
    d: Annotated[int, Meta(ge=2, le=MOST_COORDINATES)] = 64
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    """The Markdown that the view "slides.text" shows."""
    beside_regions: bool = False
    """Whether the playground's points and regions stand beside `text`, as on a title page."""
    page: SlidePage | None = None
    """The slide that the view "slides.page" shows."""
