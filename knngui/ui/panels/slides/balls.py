"""A lesson's picture of three distances: p = 1, p → ∞ and p → 0.

A *gap* is the difference between two points in one coordinate. The Minkowski distance combines the
gaps as (gap₁^p + gap₂^p)^(1/p), which at p = 2 is the usual straight line. For each p, the student
sees the *unit ball*, which holds the places within distance 1 of its centre.
"""

import math

import numpy as np

from knngui.model.knn.ball import ball_through
from knngui.scene.base import Box
from knngui.scene.scene import Scene
from knngui.ui.panels.common.metric import MINKOWSKI
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.marks import Dots, Formula, Key, Segments, Shape, Text
from knngui.ui.plot.page import Area, Page

LIMITS = {
    "one_canvas": (1.0, "p = 1", "add up the gaps", r"\text{gap}_1 + \text{gap}_2"),
    "infinity_canvas": (
        math.inf,
        "p → ∞",
        "take the largest gap",
        r"\max(\text{gap}_1, \text{gap}_2)",
    ),
    "zero_canvas": (0.0, "p → 0", "count non-zero gaps", r"0,\ 1 \text{ or } 2"),
}
"""For each plot: p, its heading, and what the distance comes to, in words and in the plane."""
ROOM = Box(-1.25, 1.25, -2.05, 1.65)
"""What each plot shows: the ball, with room for a heading above it and two lines below."""


def draw(scene: Scene, page: Page) -> None:
    """Draw the three balls side by side, under Minkowski's formula."""
    colours = page.theme.colours
    # `ball_through` outlines the places as far from the centre as this one. At p = 0 that shape has
    # no end, so it is cut off at `reach`.
    unit = np.array([1.0, 0.0])
    for column, (id, (p, heading, meaning, in_the_plane)) in enumerate(LIMITS.items()):
        plot = page.plane(
            id, ROOM, titles=None, area=Area(left=column / 3, top=0.2, right=(column + 1) / 3)
        )
        plot.add(
            Text((0, 1.42), heading, size=28, bold=True),
            Segments(-1.15 * np.eye(2), 1.15 * np.eye(2), colours.edge, width=1),
            Shape(ball_through(unit, 2, reach=2), outline=colours.muted, dash="dash"),
        )
        plot.add(
            Shape(
                ball_through(unit, p, reach=2),
                colours.accent,
                colours.accent,
                opacity=0.18,
                width=4,
            ),
            Text((0, -1.36), meaning, colours.accent, size=22, bold=True),
            Formula((0, -1.8), in_the_plane, size=22),
            layer="balls",
        )
        plot.add(Dots([(0, 0)], colours.ink, size=0.8))
        if not page.shows("balls"):
            plot.add(Text((0, -1.55), "?", colours.ink, size=48, bold=True))
    card = page.card("formula_card", Area(bottom=0.2))
    latex = r"\textstyle \text{distance}(x, x') = " + MINKOWSKI
    card.add(Formula((card.frame.width / 2, card.frame.height / 2), latex, size=30))
    page.legend(
        Key("at distance 1 from the dot", colours.accent, "line"),
        Key("the same for p = 2", colours.muted, "dash"),
    )
    page.caption("Each shape holds the places within distance 1 of its centre.")


CONTENTS = Contents(
    plots={
        "one_canvas": "Ball for p = 1",
        "infinity_canvas": "Ball for p → ∞",
        "zero_canvas": "Ball for p → 0",
        "formula_card": "Minkowski's formula",
    },
    layers={"balls": "Balls and their formulas"},
)
VIEW = View("slides.balls", "Three distances", draw, CONTENTS)
