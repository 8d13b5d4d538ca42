"""Turns a grid of labels into a smooth boundary line, given as ink: an opacity for each pixel.

A pixel's *label* is the class that wins there. Each pixel near a boundary looks at its *patch*, a
small square around it, in which nearer pixels count for more, by a bell curve. The share of the
patch that has the pixel's own class is ½ on the boundary and 1 far from it. So that share tells the
distance to the boundary, which decides the opacity, from 0 to 255.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Bytes, Floats, Ints
from knngui.model.interrupt import checkpoint
from knngui.workers.drafts import draft_ink, draft_reach, near_a_boundary

PAIRS_AT_ONCE = 2**19
"""How many pairs of a pixel and one in its patch are compared at once."""
BELL_REACH = 1.7
"""The patch's bell curve is cut off this many standard deviations from its middle."""


class _Brush(NamedTuple):
    """The tables with which a line of one width is drawn."""

    reach: int  # the pixels from the middle of the patch to its side
    weights: Floats  # of the patch's pixels, row by row; they add up to 255
    ink_of_share: Bytes  # (256,) the opacity for each share, from 0 to 255, of the own class


@cache
def _brush(width: float) -> _Brush:
    """Make the brush for a line that is `width` pixels wide."""
    reach = math.ceil(width / 2 + 1)
    bell = np.exp(-0.5 * (BELL_REACH * np.arange(-reach, reach + 1) / reach) ** 2)
    bell /= bell.sum()
    # Beside a straight boundary, the share tells the distance to a fraction of a pixel. It is ½ at
    # the distance 0, and each further pixel of distance adds one more weight of the bell.
    known_shares = np.append(0.5, np.cumsum(bell)[reach:])
    known_distances = np.append(0, np.arange(reach + 1) + 0.5)
    distances = np.interp(np.linspace(0, 1, 256), known_shares, known_distances)
    # The ink is full within half the width, and fades to nothing over one pixel at its edge.
    opacity = np.clip(width / 2 + 0.5 - distances, 0, 1)
    return _Brush(
        reach=reach,
        weights=255 * np.outer(bell, bell).ravel(),
        ink_of_share=(255 * opacity).astype(np.uint8),
    )


def boundary_ink(labels: Ints, width: float, step: int = 1) -> Bytes:
    """Return the opacity (rows, columns) of a smooth line, `width` pixels wide, between classes.

    Qt takes tens of milliseconds to draw such a line. This takes about one, in the background.
    If the labels are `step` pixels apart, the ink has that many times their rows and columns.
    """
    if step > 1:  # Such labels belong to a draft, the quick picture that is shown during a drag.
        return draft_ink(labels, width, step)
    brush = _brush(width)
    reach = brush.reach
    padded = np.pad(labels, reach, mode="edge")
    near = near_a_boundary(padded, within=math.ceil(width / 2 + 0.5))
    near[:reach] = near[-reach:] = near[:, :reach] = near[:, -reach:] = False  # the padding
    pixels = np.flatnonzero(near)

    # With the rows as one long list, a pixel's patch lies at fixed offsets from it.
    flat = padded.ravel()
    span = np.arange(-reach, reach + 1)
    offsets = (span[:, None] * padded.shape[1] + span).reshape(-1, 1)
    ink = np.zeros(len(flat), np.uint8)
    for batch in np.array_split(pixels, 1 + len(pixels) * len(offsets) // PAIRS_AT_ONCE):
        checkpoint()  # The work stops here if this picture is no longer wanted.
        is_own = flat.take(offsets + batch) == flat.take(batch)
        # In each patch, add up the weights of the own class's pixels. Adding 0.5 rounds the sum.
        share = np.einsum("i,ij->j", brush.weights.astype(np.float32), is_own.astype(np.float32))
        ink[batch] = brush.ink_of_share.take((share + 0.5).astype(np.uint8))
    return ink.reshape(padded.shape)[reach:-reach, reach:-reach]


def mended_ink(ink: Bytes, labels: Ints, width: float, changed: Bools, step: int = 1) -> Bytes:
    """Return the `boundary_ink` of the labels, given the `ink` from before some of them `changed`.

    Only the rectangle around the changes is drawn again, which saves time while a point is dragged.
    """
    rows = np.flatnonzero(changed.any(axis=1))
    columns = np.flatnonzero(changed.any(axis=0))
    if not len(rows):
        return ink

    def rectangle(margin: int, scale: int) -> tuple[slice, slice]:
        """Return the rectangle of the changes with a margin: in labels, or scaled to pixels."""
        top, bottom = max(rows[0] - margin, 0), rows[-1] + 1 + margin
        left, right = max(columns[0] - margin, 0), columns[-1] + 1 + margin
        return slice(top * scale, bottom * scale), slice(left * scale, right * scale)

    # A change affects the ink within one reach, and that ink depends on the labels within two.
    reach = draft_reach(width, step) if step > 1 else _brush(width).reach
    needed_labels = labels[rectangle(margin=2 * reach, scale=1)]
    fresh = np.empty_like(ink)
    fresh[rectangle(margin=2 * reach, scale=step)] = boundary_ink(needed_labels, width, step)
    stale = rectangle(margin=reach, scale=step)
    mended = ink.copy()
    mended[stale] = fresh[stale]
    return mended
