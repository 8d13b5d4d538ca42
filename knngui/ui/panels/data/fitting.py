"""What the three views share: k-NN on the ticked columns, and the words for its answers."""

from functools import lru_cache
from typing import Any

from knngui.model.datasets.dataset import Dataset
from knngui.model.datasets.images import Images, images_of
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaling
from knngui.model.knn.validation import Task
from knngui.scene.base import MAX_CLASSES
from knngui.scene.classes import ClassStyle
from knngui.scene.real_data import DataSettings, task_of
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import Classes, class_key
from knngui.ui.panels.common.metric import p_text
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import Page
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import number, percent

PUBLISHED = {"k": "k", "p": "p", "n": "Number of rows", "table": "Name of the table"}


def prepared(dataset: Dataset, unticked: tuple[int, ...], scaling: Scaling) -> Task:
    """The task on the ticked columns, with its rows ready for the search."""
    task = task_of(dataset, unticked, scaling)
    task.knn(Rule())
    return task


def ask_task(page: Page, settings: DataSettings) -> Task | None:
    """The panel's task, once it is ready. This also publishes the `PUBLISHED` figures."""
    figures = (
        str(settings.rule.k),
        p_text(settings.rule.p),
        f"{len(settings.dataset):,}",
        settings.title,
    )
    for name, figure in zip(PUBLISHED, figures, strict=True):
        page.publish(name, figure)
    return page.ask("data task", prepared, settings.dataset, settings.unticked, settings.scaling)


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


def target_text(task: Task, target: Any) -> str:
    """A class's name, or a value."""
    return number(target, 4) if task.regression else task.names.classes[target]


def target_cell(theme: Theme, task: Task, target: Any) -> Cell:
    """As `target_text`, with a class's marker."""
    if task.regression:
        return target_text(task, target)
    return class_key(theme, class_styles(task.names.classes)[target])


def error_text(dataset: Dataset, error: float | None) -> str | None:
    """The share of rows wrong, or the mean squared error."""
    return None if error is None else number(error) if dataset.regression else percent(error)
