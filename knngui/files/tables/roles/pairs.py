"""Reads a table with two columns of numbers as pairs (x, y), for the view that shows regression.

There k-NN predicts the number y from x. The *roles* say which column is the feature x, and which is
the label y. A *place* is a column's index.
"""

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

    x is the first column, unless that is called y. An empty column, or one of ids, does not count.
    Rows with a missing value (a gap) are skipped.
    """
    places = [place for place, column in enumerate(table.columns) if column.given]
    if len(places) > 2:
        places = [place for place in places if not is_named_id(table, place)]
    if len(places) != 2 or any(table.columns[place].kind != "number" for place in places):
        return None
    x, y = places[::-1] if folded(table.titles[places[0]]) == "y" else places
    return Roles((x,), y, regression=True, skip_gaps=True)


def with_pairs(regression: Regression, task: Task) -> Regression:
    """Return the view's settings with a task's rows as the pairs.

    The view's own examples come from a known true curve. A file's pairs do not, so that curve is
    removed. The camera (the visible area) is set to show all the pairs.
    """
    try:
        points = Points(np.column_stack([task.points, task.targets]))
        changed = regression.but(points=points, curve=None, camera=bounds(points.xy))
    except ValueError as error:
        raise FileError(f"In this view, {error}. The Real data panel takes it.") from error
    # The marked positions and the selected point belonged to the old pairs.
    return changed.but(probe=None, query=None, selected=None)
