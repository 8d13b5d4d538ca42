"""A table of two numeric columns as the regression view's pairs (x, y)."""

import numpy as np

from knngui.table.errors import FileError
from knngui.table.cells import folded
from knngui.files.tables.choice import Choice
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.reading import Reading, read_dataset
from knngui.model.arrays import Floats
from knngui.model.datasets.dataset import Dataset
from knngui.scene.loss import Regression
from knngui.scene.points import Points, bounds


def read_pairs(table: Cells) -> Reading | None:
    """x is the first column, unless that is called y. Any other kind of table gives None."""
    columns = [column for column in table.columns if column.filled]
    if len(columns) > 2:
        columns = [column for column in columns if not column.is_id]
    if len(columns) != 2 or not all(column.numeric for column in columns):
        return None
    x, y = columns[::-1] if folded(columns[0].name) == "y" else columns
    return read_dataset(table, Choice((x.index,), y.index, regression=True))


def pairs_of(dataset: Dataset) -> Floats:
    """Its one feature and its target, (n, 2)."""
    return np.column_stack([dataset.features, dataset.target])


def with_pairs(regression: Regression, dataset: Dataset) -> Regression:
    """With a dataset's pairs in full view. They come from no known curve."""
    try:
        points = Points(pairs_of(dataset))
        changed = regression.but(points=points, curve=None, camera=bounds(points.xy))
    except ValueError as error:
        raise FileError(f"In this view, {error}. The Real data panel takes it.") from error
    return changed.but(probe=None, query=None, selected=None)
