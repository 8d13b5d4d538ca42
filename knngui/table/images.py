"""Tells whether the rows of a table are square images, with one column for each pixel."""

from functools import lru_cache

from knngui.model.data.images import Images, images_in, rows_to_judge_by, side_of
from knngui.table.roles import Roles, columns_of, offered
from knngui.table.table import Table
from knngui.table.tasks import points_of, rows_of


def images_of(table: Table, roles: Roles) -> Images | None:
    """Describe the table's rows as images, or return None if they cannot be images.

    `roles` say what each column is used for. Every column is a pixel, except the label, the id and
    the column that marks the test rows.
    """
    # The result does not depend on which pixels the user chose as features. So all of them are made
    # features here, and the cached result serves every choice.
    return _images_of(table, roles.but(features=offered(table, roles)))


@lru_cache(maxsize=2)
def _images_of(table: Table, roles: Roles) -> Images | None:
    """Do the work of `images_of`, for roles in which every pixel is a feature."""
    columns = columns_of(table, roles)
    pixels = [columns[place] for place in roles.features]
    # For example, 64 columns can be an image of 8 × 8 pixels, but 60 columns cannot be a square.
    is_square = side_of(len(pixels)) is not None
    if not is_square or any(pixel.kind != "number" for pixel in pixels):
        return None
    rows = rows_of(table, roles)
    # No row in use may have a gap (a missing pixel). k-NN skips either all rows with gaps, or only
    # wholly empty rows. So a column with more gaps than skipped rows has one in a row that is used.
    if any(len(pixel.gaps) > len(rows.skipped) for pixel in pixels):
        return None
    sample = rows_to_judge_by(rows.training)  # A few evenly spaced rows are enough.
    return images_in(points_of(table, roles, roles.features, sample))
