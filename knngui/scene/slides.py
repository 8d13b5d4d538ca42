"""The settings of the pictures that only lessons show."""

from typing import Annotated

from msgspec import Meta

from knngui.scene.base import Settings

MOST_POINTS, MOST_COORDINATES = 200, 100


class Slides(Settings, frozen=True):
    """The n points of d coordinates whose cost is counted."""

    fleeting = ("n",)

    n: Annotated[int, Meta(ge=1, le=MOST_POINTS)] = MOST_POINTS
    d: Annotated[int, Meta(ge=2, le=MOST_COORDINATES)] = 64
