"""Smooth lines and edges at every pixel, from labels that were sampled `step` pixels apart.

Such a picture is a *draft*: it is shown during a drag, when the exact one would be too slow. Each
sample stands for a block of step × step pixels, and its *label* is the class that wins there.

Near a boundary, every pixel of a block takes a vote among the samples around it. Nearer samples
count for more, by a bell curve whose standard deviation is the *blur*. A pixel's *lead* is the vote
for the block's own class, minus the vote for the *rival*, which is the nearest other class. The
boundary runs where the lead is 0, so it cuts the blocks' corners. It is drawn as *ink*: an opacity
for each pixel, from 0 to 255.
"""

import math
from functools import cache
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Bools, Bytes, Floats, Ints
from knngui.model.chunks import slices

BLUR = 0.8
"""How far a sample's vote spreads, in steps. More would round real corners away."""
VOTE_REACH = 2.4
"""Samples vote up to this many blurs away. Beyond that their weight is too small to matter."""
LEVELS = 256
"""The size of a lead is rounded to one of this many levels, which fit in a byte."""
SMALL_PRODUCT = 2**18
"""NumPy multiplies matrices with the library OpenBLAS, which starts its own threads for a product
with more multiplications than this. They would then keep a whole core busy while they wait for
more, all through a drag."""


class _Leads(NamedTuple):
    """The n blocks near a boundary, and how far each one's own class leads at its pixels."""

    rows: Ints  # (n,)
    columns: Ints  # (n,)
    leads: Floats  # (n, step, step) from −1 to 1, and 0 on the boundary


class _Pen(NamedTuple):
    """The sizes with which a line of some width is drawn at some step."""

    edge: float  # the pixels from the line's middle to where its ink ends
    blur: float  # how far a sample's vote spreads, in steps
    covers: int  # how many samples the line may cover on each side of a boundary

    @classmethod
    def of(cls, width: float, step: int) -> "_Pen":
        """Work out the sizes for a line that is `width` pixels wide."""
        edge = width / 2 + 0.5  # The half pixel is for the line's soft edge.
        # A lead tells the distance only near the boundary. So a wide line gets more blur: enough
        # for its edge to lie within 1.5 blurs of the boundary.
        blur = max(BLUR, edge / step / 1.5)
        margin = 0.25  # In steps. The line has room to lie this far from the blocks' border.
        return cls(edge=edge, blur=blur, covers=math.ceil(edge / step + margin))


def draft_ink(labels: Ints, width: float, step: int) -> Bytes:
    """Return the opacity (rows × step, columns × step) of a line between the classes.

    The line is `width` pixels wide, and the `labels` (rows, columns) are `step` pixels apart.
    """
    pen = _Pen.of(width, step)
    near = _leads(labels, step, pen.blur, within=pen.covers)
    # The shape is (block row, pixel row in it, block column, pixel column in it).
    ink = np.zeros((len(labels), step, labels.shape[1], step), np.uint8)
    levels = ((LEVELS - 1) * np.abs(near.leads)).astype(np.uint8)
    ink[near.rows, :, near.columns] = _ink_of_lead(pen.edge, pen.blur * step).take(levels)
    return ink.reshape(len(labels) * step, -1)


def draft_reach(width: float, step: int) -> int:
    """Return how many samples away a change of one label can still change `draft_ink`.

    After a point has moved, `mended_ink` uses this to draw only the ink near the changes again.
    """
    pen = _Pen.of(width, step)
    offsets, _ = _voters(step, pen.blur)
    return max(pen.covers, int(offsets.max()))


def draft_area(inside: Bools, step: int) -> Bools:
    """Enlarge a sampled area to every pixel (rows × step, columns × step), with a smooth edge."""
    near = _leads(inside, step, BLUR, within=1)
    area = inside.repeat(step, axis=1).repeat(step, axis=0)
    blocks = area.reshape(len(inside), step, -1, step)
    blocks[near.rows, :, near.columns] ^= near.leads < 0  # flip the pixels where the block loses
    return area


def near_a_boundary(padded: NDArray[Any], within: int) -> Bools:
    """Mark the labels that have a different one `within` so many places, straight or diagonally.

    The rows are compared as one long list, so the marks near the ends of a row mean nothing. Pad
    the labels by at least `within` on each side, and ignore the marks on that padding.
    """
    flat = padded.ravel()
    row_length = padded.shape[1]
    near = np.zeros(len(flat), bool)
    # In the long list, these are one move right, down, down and left, and down and right.
    for direction in (1, row_length, row_length - 1, row_length + 1):
        for moves in range(1, within + 1):
            offset = moves * direction
            differs = flat[offset:] != flat[:-offset]
            near[offset:] |= differs
            near[:-offset] |= differs
    return near.reshape(padded.shape)


def _leads(labels: Ints | Bools, step: int, blur: float, within: int) -> _Leads:
    """Take the vote in the blocks that have another class `within` so many samples."""
    offsets, weights = _voters(step, blur)
    reach = int(offsets.max())
    padded = np.pad(labels, reach, mode="edge")
    row_length = padded.shape[1]
    near = near_a_boundary(padded, within)[reach:-reach, reach:-reach]
    rows, columns = np.divmod(np.flatnonzero(near), labels.shape[1])

    # Read the labels around each block, nearest first, from the padded rows as one long list.
    centres = (rows + reach) * row_length + columns + reach
    flat_offsets = offsets @ (row_length, 1)
    around = padded.ravel().take(centres[:, None] + flat_offsets)
    is_own_class = around == around[:, :1]
    # On booleans, `argmin` finds the first False, which is the nearest sample of another class.
    first_of_another_class = is_own_class.argmin(axis=1, keepdims=True)
    rivals = np.take_along_axis(around, first_of_another_class, axis=1)
    # A sample votes 1 for the block's own class, −1 for its nearest rival, and otherwise 0.
    votes = np.subtract(is_own_class, around == rivals, dtype=np.float32)
    leads: NDArray[Any] = np.empty((len(votes), step * step), np.float32)
    for part in slices(len(votes), SMALL_PRODUCT // weights.size):
        leads[part] = votes[part] @ weights
    return _Leads(rows=rows, columns=columns, leads=leads.reshape(-1, step, step))


@cache
def _voters(step: int, blur: float) -> tuple[Ints, Floats]:
    """Return the v samples that vote in a block, the nearest first, and their weights.

    A sample is given by how many rows and columns (v, 2) it lies from the block. The weights
    (v, step²) follow a bell curve, and add up to 1 at each pixel of the block.
    """
    reach = math.ceil(VOTE_REACH * blur)
    side = 2 * reach + 1
    offsets = np.indices((side, side)).reshape(2, -1).T - reach
    offsets = offsets[np.argsort((offsets**2).sum(axis=1), kind="stable")]
    # The pixels' centres, in steps from the middle of the block.
    pixels = (np.indices((step, step)).reshape(2, -1).T + 0.5) / step - 0.5
    squared_distances = ((offsets[:, None] - pixels) ** 2).sum(axis=2)
    weights = np.exp(-0.5 * squared_distances / blur**2)
    return offsets, (weights / weights.sum(axis=0)).astype(np.float32)


@cache
def _ink_of_lead(edge: float, blur: float) -> Bytes:
    """Return the opacity for each level of lead, given the line's `edge` and `blur` in pixels.

    Beside a straight boundary, the lead tells the distance: the leading class has the share
    (1 + lead) / 2 of the bell curve.
    """
    bell = NormalDist(0, blur)
    leads = [(level + 0.5) / LEVELS for level in range(LEVELS)]
    # `inv_cdf` gives the position that has this share of the bell curve to its left.
    distances = np.array([bell.inv_cdf((1 + lead) / 2) for lead in leads])
    ink: Bytes = (255 * np.clip(edge - distances, 0, 1)).astype(np.uint8)
    return ink
