"""Two columns of numbers as the regression view's pairs (x, y)."""

import numpy as np

from knngui.files.tables.roles.reasons import is_named_id
from knngui.model.knn.task import Task
from knngui.scene.loss import Regression
from knngui.scene.points import Points, bounds
from knngui.table.cells import folded
from knngui.table.errors import FileError
from knngui.table.roles import Roles
from knngui.table.table import Table


def choose_pairs(table: Table) -> Roles | None:
    """x is the first column, unless that is called y. Any other kind of table gives None."""
    places = [at for at, column in enumerate(table.columns) if column.given]
    if len(places) > 2:
        places = [at for at in places if not is_named_id(table, at)]
    if len(places) != 2 or any(table.columns[at].kind != "number" for at in places):
        return None
    x, y = places[::-1] if folded(table.titles[places[0]]) == "y" else places
    return Roles((x,), y, regression=True, skip_gaps=True)


def with_pairs(regression: Regression, task: Task) -> Regression:
    """The view with a task's one feature and its targets. They come from no known curve."""
    try:
        points = Points(np.column_stack([task.points, task.targets]))
        changed = regression.but(points=points, curve=None, camera=bounds(points.xy))
    except ValueError as error:
        raise FileError(f"In this view, {error}. The Real data panel takes it.") from error
    return changed.but(probe=None, query=None, selected=None)
