"""Turns an area of pixels into smooth polygons, for vector files (SVG and PDF), which hold shapes.

The area is blurred, so that its values fall gradually at the edge. The outline is then the
*contour* at half height: the line along which the blurred picture has half its greatest value.
"""

import numpy as np

from knngui.model.arrays import Bools, Floats
from knngui.model.interrupt import checkpoint


def outlines(inside: Bools, closed: bool) -> Floats:
    """Trace the edge of an area, as places (n, 2) of (column, row), with NaN between pieces.

    `inside` (rows, columns) tells which pixels belong to the area. If `closed`, a piece that meets
    the picture's border goes on outside it and forms a ring, so that it can be filled.
    """
    import contourpy  # Importing it here, and not at the top, lets the app start sooner.

    # Blur with the weights 1, 2, 1, down and then across, to smooth the pixels' steps.
    # This gives 16 deep inside the area, and 0 far outside. A border of 2 pixels remains.
    blurred = np.pad(inside, 3, mode="edge").astype(np.float64)
    blurred = blurred[:-2] + 2 * blurred[1:-1] + blurred[2:]
    blurred = blurred[:, :-2] + 2 * blurred[:, 1:-1] + blurred[:, 2:]
    if closed:  # With 0 all round the border, no contour can run off the picture.
        blurred[[0, -1]] = 0
        blurred[:, [0, -1]] = 0
    nearly_halfway = 7.9  # The values are whole numbers, so none lies exactly on this contour.
    contours = contourpy.contour_generator(z=blurred, line_type="Separate")
    pieces = [np.empty((0, 2))]
    for line in contours.lines(nearly_halfway):
        checkpoint()  # The work stops here if the user has cancelled the export.
        corners = np.asarray(line) - 1.5  # Take off the border, and add ½ for a pixel's centre.
        pieces.append(_only_bends(corners))
        pieces.append(np.full((1, 2), np.nan))
    return np.vstack(pieces)


def _only_bends(corners: Floats) -> Floats:
    """Keep a line's two ends, and those of its corners (n, 2) at which it changes direction."""
    steps = np.diff(corners, axis=0)
    cross_products = steps[:-1, 0] * steps[1:, 1] - steps[:-1, 1] * steps[1:, 0]
    bends = np.abs(cross_products) > 1e-9  # The product is 0 where two steps are parallel.
    kept: Floats = corners[np.concatenate([[True], bends, [True]])]
    return kept
