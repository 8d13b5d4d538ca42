"""The regression's table of pairs, and its query as text."""

from dataclasses import dataclass

from knngui.scene.base import put
from knngui.scene.loss import Regression
from knngui.scene.points import bounds, holding
from knngui.scene.scene import Scene
from knngui.table.queries import typed_point
from knngui.ui.panels.common.table import working_for_table
from knngui.ui.panels.loss.regression.probe import RegressionProbe
from knngui.ui.plot.page import Page
from knngui.ui.plot.points_table import PointsTable
from knngui.ui.theme.numbers import typed

PATH = "loss.regression"


@dataclass(frozen=True)
class PairSheet(PointsTable):
    name = "Pairs table"
    path = PATH

    @property
    def example(self) -> str:
        return "1, 2"

    def appended(self, scene: Scene, text: str) -> Scene:
        points = self.points.added(self.joined.read(text).coordinates)
        return put(scene, PATH, scene.loss.regression.but(points=points, camera=bounds(points.xy)))


def sheet_of(page: Page, settings: Regression, probe: RegressionProbe | None) -> PairSheet:
    points, selected = settings.points, settings.selected
    return PairSheet(
        points,
        ("x", "y"),
        2,
        selected if selected is not None and selected < len(points) else None,
        working_for_table(page, probe.working if probe else None, len(points)),
        bool(query_text(settings)),
    )


def query_text(settings: Regression) -> str:
    values = settings.probe or (() if settings.query is None else (settings.query,))
    return ", ".join(typed(value, 10) for value in values)


def with_query(settings: Regression, text: str) -> Regression:
    """With an x to predict at, or a pair (x, y) whose loss is wanted; in view, and in the table."""
    settings, view = settings.but(probe=None, query=None), settings.camera
    if not text:
        return settings
    try:
        place = typed_point(text, ("x", "y")).tolist()
        asked = settings.but(probe=tuple(place))
    except ValueError:
        place = [*typed_point(text, ("x",)).tolist(), (view.bottom + view.top) / 2]
        asked = settings.but(query=place[0])
    return asked.but(camera=holding(view, settings.points.xy, place), table=True)
