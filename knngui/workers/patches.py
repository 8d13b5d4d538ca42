"""The part of a picture that changes when one point moves. A drag computes and sends no more."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.fast.regions.reach import within_reach
from knngui.scene.knn import Knn
from knngui.workers.ink import ink_reach
from knngui.workers.pixels import Pixels, region_pixels

Part = tuple[slice, ...]
"""Some rows and columns."""


class Move(NamedTuple):
    """The point in this `row` has come from a `place` (2,)."""

    row: int
    place: Floats


class Patch(NamedTuple):
    """New `pixels`, whose `inner` part is the `changed` part of a picture."""

    pixels: Pixels
    inner: Part
    changed: Part

    def over(self, picture: Pixels) -> Pixels:
        """A mended copy of the picture from before the move."""
        mended = Pixels._make(None if layer is None else layer.copy() for layer in picture)
        for layer, new in zip(mended, self.pixels, strict=True):
            if layer is not None and new is not None:
                layer[self.changed] = new[self.inner]
        return mended


def patch_after(
    move: Move, knn: Knn, xs: Floats, ys: Floats, line: float | None, shaded: bool
) -> Patch:
    """What a move has changed in the `region_pixels` of `knn`."""
    measured, rule = knn.scale.measured, knn.rule
    xy = measured(knn.points.xy)
    others, places = np.delete(xy, move.row, axis=0), np.array([measured(move.place), xy[move.row]])
    reached = within_reach(others, places, rule.k, rule.p, measured(xs, 0), measured(ys, 1))
    # The ink changes a little beyond the labels, and rests on labels as far beyond that.
    margin = ink_reach(line) if line else 0
    changed, needed = _grown(reached, margin), _grown(reached, 2 * margin)
    inner = tuple(
        slice(part.start - whole.start, part.stop - whole.start)
        for part, whole in zip(changed, needed, strict=True)
    )
    return Patch(region_pixels(knn, xs[needed[1]], ys[needed[0]], line, shaded), inner, changed)


def _grown(part: Part, by: int) -> Part:
    return tuple(slice(max(side.start - by, 0), side.stop + by) for side in part)
