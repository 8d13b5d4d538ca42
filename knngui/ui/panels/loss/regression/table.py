"""The regression's table of pairs, and its query as text."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.datasets.dataset import Column, Dataset
from knngui.scene.base import put
from knngui.scene.loss import Regression
from knngui.scene.points import bounds, holding
from knngui.scene.scene import Scene
from knngui.ui.panels.loss.regression.jobs import Probe, average_name
from knngui.ui.plot.page import Page
from knngui.ui.plot.sheet import Ranking, Sheet
from knngui.ui.theme.numbers import typed

if TYPE_CHECKING:
    from knngui.files.working import Written

PATH = "loss.regression"


@dataclass(frozen=True)
class PairSheet(Sheet):
    name = "Pairs table"
    path = PATH

    settings: Regression

    @property
    def example(self) -> str:
        return "1, 2"

    def appended(self, scene: Scene, text: str) -> Scene:
        points = self.points.added(self.joined.read(text).coordinates)
        return put(scene, PATH, scene.loss.regression.but(points=points, camera=bounds(points.xy)))

    def working(self, ranking: Ranking, distances: Floats | None) -> "Written":
        from knngui.files.working import Asked, written

        xy, settings = self.points.xy, self.settings
        data = Dataset(xy[:, :1], xy[:, 1], np.arange(1, len(xy) + 1), (Column("x"),), "y")
        average = average_name(settings.loss, settings.rule.but(weights="uniform"))
        x = np.array(settings.probe or (settings.query,), float)[:1]
        working = written(ranking.working, data, "pair", Asked(x), distances, average)
        asked = f"Query x = {text}: " if (text := query_text(settings).split(",")[0]) else ""
        return working._replace(heading=asked + working.heading)


def sheet_of(page: Page, settings: Regression, probe: Probe | None) -> PairSheet:
    points, selected = settings.points, settings.selected
    ranking = probe.ranking if probe and page.shows("probe") else None
    return PairSheet(
        points,
        ("x", "y"),
        2,
        selected if selected is not None and selected < len(points) else None,
        ranking if ranking and len(ranking.order) == len(points) else None,
        bool(query_text(settings)),
        settings,
    )


def query_text(settings: Regression) -> str:
    values = settings.probe or (() if settings.query is None else (settings.query,))
    return ", ".join(typed(value, 10) for value in values)


def with_query(settings: Regression, text: str) -> Regression:
    """With an x to predict at, or a pair (x, y) whose loss is wanted; in view, and in the table."""
    from knngui.files.tables.queries import typed_query  # A start need not load the reader.

    settings, view = settings.but(probe=None, query=None), settings.camera
    if not text:
        return settings
    try:
        place = typed_query(text, (Column("x"), Column("y"))).tolist()
        asked = settings.but(probe=tuple(place))
    except ValueError:
        place = [*typed_query(text, (Column("x"),)).tolist(), (view.bottom + view.top) / 2]
        asked = settings.but(query=place[0])
    return asked.but(camera=holding(view, settings.points.xy, place), table=True)
