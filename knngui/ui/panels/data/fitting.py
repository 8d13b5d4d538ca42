"""What the views of Real data share: the task that k-NN works on, and the words for it.

A *task* holds the training rows' features and targets (their classes, or in regression their
numbers). It also says how rows are compared: a `scaling` brings the columns to similar sizes, and
with `cosine` only a row's direction counts.

A *figure* is a number written for the user, and a lesson can quote one that is *published*. A
*band* is one range of a numeric target, which is coloured as if it were a class.
"""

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
"""The id and the title of each figure that all these views publish."""


_LARGE_TABLE = 10**6
"""A table with more cells than this counts as large."""
_NARROW_PAGE = 1.35
"""A page is narrow if its width is less than this many times its height."""


def prepared(table: Table, roles: Roles, scaling: Scaling, cosine: bool) -> Task:
    """Return the task on the chosen features, with its rows ready for the search."""
    task = task_of(table, roles, scaling, cosine)
    # The first call scales the rows, and the task keeps them. That takes time, so it is done here,
    # in the background, and not later while the window draws.
    task.knn(Rule())
    return task


def ask_task(page: Page, settings: DataSettings) -> Task | None:
    """Return the panel's task, or None until it is ready. Also publish the `PUBLISHED` figures."""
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
    """Return a note that names the table, the rule and the scaling, for an export or a copy."""
    rule = rule_note(settings.rule)
    if settings.cosine:
        rule = f"{k_and_weights(settings.rule)}, by the cosine."
    features = counted(len(settings.roles_in_use.features), "feature")
    return f"{settings.title}: {features}, {SCALED[settings.scaling]}. {rule}"


def is_large(settings: DataSettings) -> bool:
    """Tell whether work on the whole table takes long enough to be announced, and cancelled."""
    return settings.table.size > _LARGE_TABLE


def is_narrow(page: Page) -> bool:
    """Tell whether plots do better one above another than side by side, as on a 4:3 screen."""
    return page.width < _NARROW_PAGE * page.height


def images_shown(settings: DataSettings) -> Images | None:
    """Return the size and style of the table's images, or None if rows are not shown so."""
    images = images_of(settings.table, settings.roles_in_use) if settings.as_images else None
    source = BUILT_IN.get(settings.source)
    # `inking` holds the size, the centre and the pen's width of a built-in table's digits. A digit
    # that the user draws gets the same, so that its pixels can be compared with theirs.
    if images and source and source.inking:
        return images._replace(**source.inking._asdict())
    return images


def changed(scene: Scene, **fields: Any) -> Scene:
    """Return the scene with new values for some of this panel's settings."""
    return scene.but(data=scene.data.but(**fields))


@lru_cache(maxsize=8)
def class_styles(names: tuple[str, ...]) -> Classes:
    """Return a colour and a marker for each class.

    Classes that are named for colours get those. Past the tenth class the colours are used again,
    each with another marker.
    """
    if colours := colours_named(names):
        return tuple(
            ClassStyle(name, index, index) for name, index in zip(names, colours, strict=True)
        )
    return tuple(
        ClassStyle(name, index % MAX_CLASSES, (index + index // MAX_CLASSES) % MAX_CLASSES)
        for index, name in enumerate(names)
    )


def band_colours(theme: Theme) -> tuple[str, ...]:
    """Return a grey for each band of a numeric target, from the palest to the darkest."""
    # The strength of the grey starts at 0.15, and grows by 0.27 with each band.
    return tuple(theme.pale(theme.colours.ink, 0.15 + 0.27 * band) for band in range(BANDS))


def band_names(tops: Floats) -> tuple[str, ...]:
    """Return a name such as "up to 3.5" for each band, from its greatest value."""
    return tuple(f"up to {number(top)}" for top in tops)


def target_text(task: Task, target: Any) -> str:
    """Return a target as text: a class's name, or in regression the number."""
    return number(target, 4) if task.regression else task.names.classes[target]


def target_cell(theme: Theme, task: Task, target: Any) -> Cell:
    """Return a target as a table's cell: a class's name with its marker, or the number."""
    if task.regression:
        return target_text(task, target)
    return class_key(theme, class_styles(task.names.classes)[target])


def error_text(regression: bool, error: float | None) -> str | None:
    """Return the error as text: a percentage, or the mean squared error. None stays None."""
    if error is None:
        return None
    return number(error) if regression else percent(error)
