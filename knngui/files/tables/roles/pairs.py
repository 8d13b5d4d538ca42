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
    """Return the roles for a table of just two columns of numbers, or None for any other table.

    x is the first column, unless that is called y. A column of ids does not count.
    """
    places = [place for place, column in enumerate(table.columns) if column.given]
    if len(places) > 2:
        places = [place for place in places if not is_named_id(table, place)]
    if len(places) != 2 or any(table.columns[place].kind != "number" for place in places):
        return None
    x, y = places[::-1] if folded(table.titles[places[0]]) == "y" else places
    return Roles((x,), y, regression=True, skip_gaps=True)


def with_pairs(regression: Regression, task: Task) -> Regression:
    """Return the view's settings with a task's rows as the pairs. They come from no known curve."""
    try:
        points = Points(np.column_stack([task.points, task.targets]))
        changed = regression.but(points=points, curve=None, camera=bounds(points.xy))
    except ValueError as error:
        raise FileError(f"In this view, {error}. The Real data panel takes it.") from error
    return changed.but(probe=None, query=None, selected=None)
