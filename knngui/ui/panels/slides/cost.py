"""A lesson's picture of the work that one query takes by plain search.

*Plain search* measures the distance to every training point. Each of the d coordinates of each of
the n points needs one subtraction, so the work is n × d. The student sees a line from the query to
every point, and a chart of the work over n.
"""

import numpy as np

from knngui.scene.base import Box
from knngui.scene.scene import Scene
from knngui.scene.slides import MOST_COORDINATES, MOST_POINTS
from knngui.ui.controls import Number
from knngui.ui.panels.common.probe import draw_query
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.axis import Axis
from knngui.ui.plot.marks import Curve, Dots, Segments
from knngui.ui.plot.page import Area, Page
from knngui.ui.state.timeline import Timeline
from knngui.ui.theme.numbers import counted

COMPARED = (10, MOST_COORDINATES)
"""The values of d that are drawn beside the chosen one."""
# Random points for the picture. The fixed seed 0 keeps them the same each time.
_PLACES = np.random.default_rng(0).uniform(-1, 1, (MOST_POINTS, 2))


def draw(scene: Scene, page: Page) -> None:
    """Draw the chart of subtractions over n, and beside it one query's search."""
    n = scene.slides.n
    d = scene.slides.d
    colours = page.theme.colours
    page.headline("work", "Subtractions for one answer", f"{n * d:,}", colours.accent)
    page.headline("n", "Training points n", f"{n:,}")
    page.headline("d", "Coordinates d", str(d))
    most = MOST_POINTS * MOST_COORDINATES
    axes = Axis("Training points n", 0, 1.25 * MOST_POINTS), Axis("Subtractions", 0, 1.05 * most)
    chart = page.chart("cost_chart", *axes, Area(left=0.42))
    ns = np.array([0, MOST_POINTS])
    for shown_d in sorted({*COMPARED, d}):
        colour = colours.accent if shown_d == d else colours.ink
        width = 4 if shown_d == d else 2
        chart.add(Curve(ns, ns * shown_d, colour, width, label=f"d = {shown_d}", label_at="end"))
    chart.add(Dots([(n, n * d)], colours.accent, size=1.3))
    title = "One distance for every point"
    plane = page.plane(
        "search_canvas",
        Box(-1.05, 1.05, -1.05, 1.05),
        titles=None,
        area=Area(right=0.42),
        title=title,
    )
    plane.add(
        Segments((0, 0), _PLACES[:n], page.theme.pale(colours.accent, 0.5), width=1),
        Dots(_PLACES[:n], colours.muted, size=0.6),
    )
    draw_query(plane, (0, 0))
    points = counted(n, "point")
    page.caption(f"With {points}, plain search makes {n:,} × {d} subtractions on every query.")


def timeline(scene: Scene) -> Timeline:
    """Return the animation in which n grows."""
    return Timeline("n", "slides.n", range(1, MOST_POINTS + 1), seconds=6)


CONTENTS = Contents(
    plots={"cost_chart": "Cost over n", "search_canvas": "Plain search"},
    headlines={
        "work": "Subtractions for one answer",
        "n": "Number of points",
        "d": "Number of coordinates",
    },
)
CONTROLS = (
    Number("d", "d", "slides.d", range(2, MOST_COORDINATES + 1), tip="Coordinates of each point"),
)
VIEW = View("slides.cost", "The cost of one query", draw, CONTENTS, CONTROLS, timeline)
