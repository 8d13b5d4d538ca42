"""What the three views share: k-NN on the ticked columns, and the words for its answers."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from knngui.model.arrays import Bools, Floats
from knngui.model.datasets.dataset import Dataset
from knngui.model.datasets.images import Images, images_of
from knngui.model.knn.estimator import Estimator
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaler, Scaling
from knngui.model.knn.validation import Task
from knngui.scene.base import MAX_CLASSES
from knngui.scene.classes import ClassStyle
from knngui.scene.real_data import DataSettings
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import Classes, class_key
from knngui.ui.panels.common.metric import p_text
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import Page
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import number, percent

PUBLISHED = {"k": "k", "p": "p", "n": "Number of rows", "table": "Name of the table"}


@dataclass(frozen=True, eq=False)
class Fitted:
    """k-NN on some columns of the `whole` table. Its rule is set by `knn.using`."""

    whole: Dataset
    ticked: Dataset
    kept: Bools
    """Which of the whole table's dimensions are ticked."""
    task: Task
    knn: Estimator
    scales: Scaler

    def measured(self, rows: Floats) -> Floats:
        """Rows (..., d) of the whole table, as k-NN's points are."""
        return self.scales.scaled(rows[..., self.kept])


def fit(whole: Dataset, unticked: tuple[int, ...], standardise: bool) -> Fitted:
    kept = ~np.isin(whole.column_of, unticked)
    ticked = whole if kept.all() else whole.with_columns(np.unique(whole.column_of[kept]).tolist())
    scaling: Scaling = "standardised" if standardise else "none"
    task = Task(ticked.features, ticked.target, ticked.regression, scaling)
    return Fitted(whole, ticked, kept, task, *task.fit(Rule()))


def ask_fitted(page: Page, settings: DataSettings) -> Fitted | None:
    """This also publishes the `PUBLISHED` figures."""
    figures = str(settings.k), p_text(settings.p), f"{len(settings.dataset):,}", settings.title
    for name, figure in zip(PUBLISHED, figures, strict=True):
        page.publish(name, figure)
    return page.ask("data fit", fit, settings.dataset, settings.unticked, settings.standardise)


def is_large(settings: DataSettings) -> bool:
    """Whether work on the whole table takes long enough to be announced, and cancelled."""
    return settings.dataset.features.size > 10**6


def is_narrow(page: Page) -> bool:
    """Whether plots do better one above another than side by side, as on a 4:3 projector."""
    return page.width < 1.35 * page.height


def images_shown(settings: DataSettings) -> Images | None:
    return images_of(settings.dataset) if settings.as_images else None


def changed(scene: Scene, **fields: Any) -> Scene:
    return scene.but(data=scene.data.but(**fields))


@lru_cache(maxsize=8)
def class_styles(names: tuple[str, ...]) -> Classes:
    """Past the tenth class the colours return, each with another marker."""
    return tuple(
        ClassStyle(name, at % MAX_CLASSES, (at + at // MAX_CLASSES) % MAX_CLASSES)
        for at, name in enumerate(names)
    )


def target_text(dataset: Dataset, target: Any) -> str:
    """A class's name, or a value."""
    return number(target, 4) if dataset.regression else dataset.classes[target]


def target_cell(theme: Theme, dataset: Dataset, target: Any) -> Cell:
    """As `target_text`, with a class's marker."""
    if dataset.regression:
        return target_text(dataset, target)
    return class_key(theme, class_styles(dataset.classes)[target])


def error_text(dataset: Dataset, error: float | None) -> str | None:
    """The share of rows wrong, or the mean squared error."""
    return None if error is None else number(error) if dataset.regression else percent(error)
