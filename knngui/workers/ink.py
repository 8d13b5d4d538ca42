"""Turns a grid of labels into an antialiased boundary line."""

import math
from functools import cache

import numpy as np

from knngui.model.arrays import Bools, Bytes, Floats, Ints
from knngui.model.interrupt import checkpoint
from knngui.workers.drafts import draft_ink, draft_reach

_BATCH = 1 << 19


@cache
def _brush(width: float) -> tuple[int, Floats, Bytes]:
    """A blur's reach and weights, and the ink for each share of it that is a pixel's own class."""
    reach = math.ceil(width / 2 + 1)
    bell = np.exp(-0.5 * (1.7 * np.arange(-reach, reach + 1) / reach) ** 2)
    bell /= bell.sum()
    # Beside a straight boundary, that share tells the distance to a fraction of a pixel.
    shares = np.append(0.5, np.cumsum(bell)[reach:])
    distance = np.interp(np.linspace(0, 1, 256), shares, np.append(0, np.arange(reach + 1) + 0.5))
    ink = np.clip(width / 2 + 0.5 - distance, 0, 1)
    return reach, (255 * np.outer(bell, bell).ravel()), (255 * ink).astype(np.uint8)


def boundary_ink(labels: Ints, width: float, step: int = 1) -> Bytes:
    """The opacity (rows, columns) of an antialiased line, `width` pixels wide, between classes.

    Qt takes tens of milliseconds to stroke such a line. This takes about one, off the GUI thread.
    If the labels are `step` pixels apart, the ink has that many times their rows and columns.
    """
    if step > 1:
        return draft_ink(labels, width, step)
    reach, weights, ink_of_share = _brush(width)
    padded = np.pad(labels, reach, mode="edge")
    flat, stride = padded.ravel(), padded.shape[1]
    near = np.zeros(len(flat), bool)
    for step in (1, stride, stride - 1, stride + 1):
        for gap in range(step, step * math.ceil(width / 2 + 0.5) + 1, step):
            differs = flat[gap:] != flat[:-gap]
            near[gap:] |= differs
            near[:-gap] |= differs
    border = near.reshape(padded.shape)
    border[:reach] = border[-reach:] = border[:, :reach] = border[:, -reach:] = False
    span = np.arange(-reach, reach + 1)
    offsets = (span[:, None] * stride + span).reshape(-1, 1)
    ink, pixels = np.zeros(len(flat), np.uint8), np.flatnonzero(near)
    for batch in np.array_split(pixels, 1 + len(pixels) * len(offsets) // _BATCH):
        checkpoint()
        own = flat.take(offsets + batch) == flat.take(batch)
        share = np.einsum("i,ij->j", weights.astype(np.float32), own.astype(np.float32))
        ink[batch] = ink_of_share.take((share + 0.5).astype(np.uint8))
    return ink.reshape(padded.shape)[reach:-reach, reach:-reach]


def mended_ink(ink: Bytes, labels: Ints, width: float, changed: Bools, step: int = 1) -> Bytes:
    """`boundary_ink`, given that from before some of the labels `changed`."""
    lines = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    if not len(lines[0]):
        return ink

    def around(by: int, scale: int) -> tuple[slice, ...]:
        ends = [(max(each[0] - by, 0), each[-1] + 1 + by) for each in lines]
        return tuple(slice(start * scale, stop * scale) for start, stop in ends)

    reach = draft_reach(width, step) if step > 1 else _brush(width)[0]
    mended, fresh = ink.copy(), np.empty_like(ink)
    fresh[around(2 * reach, step)] = boundary_ink(labels[around(2 * reach, 1)], width, step)
    stale = around(reach, step)
    mended[stale] = fresh[stale]
    return mended
