"""The regression's table of pairs (x, y), and its query as text that can be typed.

The query is either an x at which to predict, or a *probe*: a pair (x, y) whose loss is shown. The
*camera* is the part of the plane that is in view.
"""

from dataclasses import dataclass

from knngui.scene.base import put
from knngui.scene.loss import Regression
from knngui.scene.points import bounds, holding
from knngui.scene.scene import Scene
from knngui.table.queries import typed_point
from knngui.ui.panels.common.editable_table import EditablePointsTable
from knngui.ui.panels.common.table import working_for_table
from knngui.ui.panels.loss.regression.probe import RegressionProbe
from knngui.ui.plot.page import Page
from knngui.ui.theme.numbers import typed

PATH = "loss.regression"
"""Where the scene keeps the regression's settings."""


@dataclass(frozen=True)
class PairsTable(EditablePointsTable):
    """The points table of the regression, with an x and a y in each row."""

    name = "Pairs table"
    path = PATH

    @property
    def example(self) -> str:
        return "1, 2"

    def after_pasting(self, scene: Scene, text: str) -> Scene:
        """Return the scene with the pasted pairs added, and with all pairs in view."""
        pasted = self.pasted_rows_reader.read(text)
        points = self.points.added(pasted.coordinates)
        return put(scene, PATH, scene.loss.regression.but(points=points, camera=bounds(points.xy)))


def points_table_of(page: Page, settings: Regression, probe: RegressionProbe | None) -> PairsTable:
    """Make the table of the present pairs, with their distances from the probe if there is one."""
    n = len(settings.points)
    selected = settings.selected
    if selected is not None and selected >= n:
        selected = None
    return PairsTable(
        points=settings.points,
        fields=("x", "y"),
        axes=2,
        selected=selected,
        working=working_for_table(page, probe.working if probe else None, n),
        # Pinned means that the query is fixed, and does not follow the cursor.
        pinned=bool(query_text(settings)),
    )


def query_text(settings: Regression) -> str:
    """Write the query for its field: "x, y" for a probe, "x" for a query, and "" for neither."""
    if settings.probe:
        return ", ".join(typed(value, digits=10) for value in settings.probe)
    if settings.query is not None:
        return typed(settings.query, digits=10)
    return ""


def with_query(settings: Regression, text: str) -> Regression:
    """Return the settings with the query that was typed, in view, and with the table open.

    The text is an x to predict at, or a pair (x, y) whose loss is wanted. No text clears the query.
    """
    settings = settings.but(probe=None, query=None)
    if not text:
        return settings
    view = settings.camera
    try:
        place = typed_point(text, ("x", "y")).tolist()
        settings = settings.but(probe=tuple(place))
    except ValueError:  # It is not a pair, so read it as an x alone.
        x = typed_point(text, ("x",)).tolist()[0]
        place = [x, (view.bottom + view.top) / 2]
        settings = settings.but(query=x)
    return settings.but(camera=holding(view, settings.points.xy, place), table=True)
