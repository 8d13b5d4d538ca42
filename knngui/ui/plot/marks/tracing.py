"""Turns an area of pixels into smooth polygons, for vector files."""

import numpy as np

from knngui.model.arrays import Bools, Floats
from knngui.model.interrupt import checkpoint


def outlines(inside: Bools, closed: bool) -> Floats:
    """The edge of an area as (column, row) places (n, 2), with a row of NaN between pieces.

    If `closed`, pieces that meet the border go round outside it, so that they can be filled.
    """
    import contourpy  # Only vector files need it, and the first picture should not wait.

    field = np.pad(inside, 3, mode="edge").astype(np.float64)
    field = field[:-2] + 2 * field[1:-1] + field[2:]
    field = field[:, :-2] + 2 * field[:, 1:-1] + field[:, 2:]
    if closed:
        field[[0, -1]] = field[:, [0, -1]] = 0
    pieces = [np.empty((0, 2))]
    for line in contourpy.contour_generator(z=field, line_type="Separate").lines(7.9):
        checkpoint()
        corners = np.asarray(line) - 1.5
        steps = np.diff(corners, axis=0)
        bends = np.abs(steps[:-1, 0] * steps[1:, 1] - steps[:-1, 1] * steps[1:, 0]) > 1e-9
        pieces += [corners[np.r_[True, bends, True]], np.full((1, 2), np.nan)]
    return np.vstack(pieces)
