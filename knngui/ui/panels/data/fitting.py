"""What the views share: k-NN on the features, and the words for its answers."""

from functools import lru_cache
from typing import Any

from knngui.model.arrays import Floats
from knngui.model.data.by_class import BANDS
from knngui.model.data.images import Images
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaling
from knngui.model.knn.validation import Task
from knngui.scene.base import MAX_CLASSES
from knngui.scene.classes import ClassStyle, colours_named
from knngui.scene.data import DataSettings
from knngui.scene.scene import Scene
from knngui.scene.tables import BUILT_IN
from knngui.table.images import images_of
from knngui.table.roles import Roles
from knngui.table.table import Table
from knngui.table.tasks import task_of
from knngui.ui.panels.common.classes import Classes, class_key
from knngui.ui.panels.common.metric import k_and_weights, p_text, rule_note
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import Page
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import counted, number, percent

MOST_KEYS = 12
"""A legend names up to this many classes."""
SCALED = {"none": "as given", "standardised": "standardised", "min-max": "min–max"}
"""The words for each scaling of the columns."""
PUBLISHED = {"k": "k", "p": "p", "n": "Number of rows", "table": "Name of the table"}


def prepared(table: Table, roles: Roles, scaling: Scaling, cosine: bool) -> Task:
    """The task on the features, with its rows ready for the search."""
    task = task_of(table, roles, scaling, cosine)
    task.knn(Rule())
    return task


def ask_task(page: Page, settings: DataSettings) -> Task | None:
    """The panel's task, once it is ready. This also publishes the `PUBLISHED` figures."""
    figures = (
        str(settings.rule.k),
        p_text(settings.rule.p),
        f"{len(settings.rows.training):,}",
        settings.title,
    )
    for name, figure in zip(PUBLISHED, figures, strict=True):
        page.publish(name, figure)
    return page.ask(
        "data task",
        prepared,
        settings.table,
        settings.roles_in_use,
        settings.scaling,
        settings.cosine,
    )


def setup_note(settings: DataSettings) -> str:
    """The table, the rule and the scaling, for a plot or a text that leaves the window."""
    rule = rule_note(settings.rule)
    if settings.cosine:
        rule = f"{k_and_weights(settings.rule)}, by the cosine."
    features = counted(len(settings.roles_in_use.features), "feature")
    return f"{settings.title}: {features}, {SCALED[settings.scaling]}. {rule}"


def is_large(settings: DataSettings) -> bool:
    """Whether work on the whole table takes long enough to be announced, and cancelled."""
    return settings.table.size > 10**6


def is_narrow(page: Page) -> bool:
    """Whether plots do better one above another than side by side, as on a 4:3 projector."""
    return page.width < 1.35 * page.height


def images_shown(settings: DataSettings) -> Images | None:
    """What the table's images are like, if its rows are shown as images."""
    images = images_of(settings.table, settings.roles_in_use) if settings.as_images else None
    source = BUILT_IN.get(settings.source)
    if images and source and source.inking:
        return images._replace(**source.inking._asdict())
    return images


def changed(scene: Scene, **fields: Any) -> Scene:
    return scene.but(data=scene.data.but(**fields))


@lru_cache(maxsize=8)
def class_styles(names: tuple[str, ...]) -> Classes:
    """Classes that are named for colours get those. Past the tenth class the colours return, each
    with another marker."""
    if colours := colours_named(names):
        return tuple(ClassStyle(name, at, at) for name, at in zip(names, colours, strict=True))
    return tuple(
        ClassStyle(name, at % MAX_CLASSES, (at + at // MAX_CLASSES) % MAX_CLASSES)
        for at, name in enumerate(names)
    )


def band_colours(theme: Theme) -> tuple[str, ...]:
    """The shades of numbers to predict, from the least to the greatest."""
    return tuple(theme.pale(theme.colours.ink, 0.15 + 0.27 * band) for band in range(BANDS))


def band_names(tops: Floats) -> tuple[str, ...]:
    return tuple(f"up to {number(top)}" for top in tops)


def target_text(task: Task, target: Any) -> str:
    """A class's name, or a value."""
    return number(target, 4) if task.regression else task.names.classes[target]


def target_cell(theme: Theme, task: Task, target: Any) -> Cell:
    """As `target_text`, with a class's marker."""
    if task.regression:
        return target_text(task, target)
    return class_key(theme, class_styles(task.names.classes)[target])


def error_text(regression: bool, error: float | None) -> str | None:
    """The share of rows wrong, or the mean squared error."""
    return None if error is None else number(error) if regression else percent(error)
