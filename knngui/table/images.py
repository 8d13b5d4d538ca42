"""Tells whether the rows of a table are square images."""

from functools import lru_cache

from knngui.model.data.images import Images, images_in, rows_to_judge_by, side_of
from knngui.table.roles import Roles, columns_of, offered
from knngui.table.table import Table
from knngui.table.tasks import points_of, rows_of


def images_of(table: Table, roles: Roles) -> Images | None:
    """What the rows are like, if they can be images. The pixels are all the `offered` columns."""
    # The images are the same whichever of their pixels are features.
    return _images_of(table, roles.but(features=offered(table, roles)))


@lru_cache(maxsize=2)
def _images_of(table: Table, roles: Roles) -> Images | None:
    columns = columns_of(table, roles)
    pixels = [columns[at] for at in roles.features]
    if side_of(len(pixels)) is None or any(each.kind != "number" for each in pixels):
        return None
    rows = rows_of(table, roles).training
    if any(len(each.gaps) > len(rows_of(table, roles).skipped) for each in pixels):
        return None
    return images_in(points_of(table, roles, roles.features, rows_to_judge_by(rows)))
