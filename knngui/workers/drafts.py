"""Smooth lines and edges at every pixel, from labels that were sampled `step` pixels apart.

Each sample stands for a block of step × step pixels. Near a boundary, every pixel of a block
takes a vote among the samples around it, in which nearer ones count for more. The boundary runs
where the block's own class and its nearest rival are level, so it cuts the blocks' corners.
"""

import math
from functools import cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Bytes, Floats, Ints
from knngui.model.chunks import slices

BLUR = 0.8
"""How far a sample's vote spreads, in steps. More would round real corners away."""
SMALL_PRODUCT = 2**18
"""A product of matrices with more multiplications than this wakes OpenBLAS's threads. They would
then keep a whole core busy while they wait for more, all through a drag."""


class _Leads(NamedTuple):
    """The n blocks near a boundary, and how far each one's own class leads at each of its pixels.

    The `leads` (n, step, step) run from −1 to 1.
    """

    rows: Ints
    columns: Ints
    leads: Floats


def draft_ink(labels: Ints, width: float, step: int) -> Bytes:
    """The opacity (rows × step, columns × step) of a line, `width` pixels wide, between classes."""
    edge, blur, within = _line(width, step)
    near = _leads(labels, step, blur, within)
    ink = np.zeros((len(labels), step, labels.shape[1], step), np.uint8)
    levels = (255 * np.abs(near.leads)).astype(np.uint8)
    ink[near.rows, :, near.columns] = _ink_of_lead(edge, blur * step).take(levels)
    return ink.reshape(len(labels) * step, -1)


def draft_reach(width: float, step: int) -> int:
    """Over how many samples a label has an effect on `draft_ink`."""
    _, blur, within = _line(width, step)
    return max(within, int(_voters(step, blur)[0].max()))


def _line(width: float, step: int) -> tuple[float, float, int]:
    """The pixels from a line's middle to its edge, its blur, and the samples that it may cover."""
    edge = width / 2 + 0.5
    return edge, max(BLUR, edge / step / 1.5), math.ceil(edge / step + 0.25)


def draft_area(inside: Bools, step: int) -> Bools:
    """An area at every pixel (rows × step, columns × step), with a smooth edge."""
    near = _leads(inside, step, BLUR, 1)
    area = inside.repeat(step, axis=1).repeat(step, axis=0)
    blocks = area.reshape(len(inside), step, -1, step)
    blocks[near.rows, :, near.columns] ^= near.leads < 0
    return area


def _leads(labels: Ints | Bools, step: int, blur: float, within: int) -> _Leads:
    """Take the vote in the blocks that have another class `within` so many samples."""
    offsets, weights = _voters(step, blur)
    reach = int(offsets.max())
    padded = np.pad(labels, reach, mode="edge")
    flat, stride = padded.ravel(), padded.shape[1]
    near = np.zeros(len(flat), bool)
    for direction in (1, stride, stride - 1, stride + 1):
        for gap in range(direction, direction * within + 1, direction):
            differs = flat[gap:] != flat[:-gap]
            near[gap:] |= differs
            near[:-gap] |= differs
    near = near.reshape(padded.shape)[reach:-reach, reach:-reach]
    rows, columns = np.divmod(np.flatnonzero(near), labels.shape[1])
    centres = (rows + reach) * stride + columns + reach
    around = flat.take(centres[:, None] + offsets @ (stride, 1))
    own = around == around[:, :1]
    rivals = np.take_along_axis(around, own.argmin(axis=1, keepdims=True), axis=1)
    votes = np.subtract(own, around == rivals, dtype=np.float32)
    leads = np.empty((len(votes), step * step), np.float32)
    for some in slices(len(votes), SMALL_PRODUCT // weights.size):
        leads[some] = votes[some] @ weights
    return _Leads(rows, columns, leads.reshape(-1, step, step))


@cache
def _voters(step: int, blur: float) -> tuple[Ints, Floats]:
    """The rows and columns (v, 2) from a sample to those that vote in its block, the nearest
    first, and their weights (v, step²) at each pixel of the block."""
    reach = math.ceil(2.4 * blur)
    offsets = np.indices((2 * reach + 1,) * 2).reshape(2, -1).T - reach
    offsets = offsets[np.argsort((offsets**2).sum(axis=1), kind="stable")]
    pixels = (np.indices((step, step)).reshape(2, -1).T + 0.5) / step - 0.5
    weights = np.exp(-0.5 * ((offsets[:, None] - pixels) ** 2).sum(axis=2) / blur**2)
    return offsets, (weights / weights.sum(axis=0)).astype(np.float32)


@cache
def _ink_of_lead(edge: float, blur: float) -> Bytes:
    """The ink for 256 sizes of lead. Beside a straight boundary, the lead tells the distance."""
    bell = NormalDist(0, blur)
    distances = np.array([bell.inv_cdf(0.5 + (level + 0.5) / 512) for level in range(256)])
    ink: Bytes = (255 * np.clip(edge - distances, 0, 1)).astype(np.uint8)
    return ink
