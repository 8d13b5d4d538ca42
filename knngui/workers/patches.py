"""Computes a patch: new values for only those pixels that may change when one point moves.

A point can change the answer only where it votes, from its old place or from its new one. So a drag
computes and sends no other pixels.

The picture has three images: the labels (the winning class at each pixel), the ink (the opacity of
the boundary line), and the shades (how clearly the winner leads). A `Task` holds the training
points, and the rule holds k, p and the weights.
"""

from typing import NamedTuple

from knngui.model.arrays import Bools, Bytes, Floats
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.workers.ink import mended_ink
from knngui.workers.pixels import Pixels, measured_axes, shades_of


class Patch(NamedTuple):
    """A change to a picture: new `labels` and `shades` (m,) for the m pixels marked in `where`."""

    where: Bools
    labels: Bytes
    shades: Bytes | None

    def over(self, old: Pixels, line: float | None, step: int = 1) -> Pixels:
        """Return a copy of the picture from before the move, with this patch applied.

        Its boundary is `line` pixels wide, or is not drawn if that is None. Its labels were
        computed `step` pixels apart.
        """
        labels = old.labels.copy()
        labels[self.where] = self.labels
        ink = None
        if line and old.ink is not None:
            ink = mended_ink(old.ink, labels, line, changed=labels != old.labels, step=step)
        shades = None
        if self.shades is not None and old.shades is not None:
            shades = old.shades.copy()
            shades[self.where] = self.shades
        return Pixels(labels, ink, shades)


def patch_after(
    move: Floats, task: Task, rule: Rule, xs: Floats, ys: Floats, shaded: bool
) -> Patch:
    """Compute what a point's move did to the `region_pixels` at every (xs[j], ys[i]).

    `move` (2, 2) holds the old place and the new one. The `task` has the point at the new one.
    """
    knn = task.classifier(rule)
    # To be *measured* is to be scaled to the units in which distances are computed.
    measured_xs, measured_ys = measured_axes(task, xs, ys)
    answers = knn.regions_around(task.measured(move), measured_xs, measured_ys, shaded)
    if shaded:
        labels, votes, where = answers
        return Patch(where=where, labels=labels, shades=shades_of(knn, labels, votes))
    labels, where = answers
    return Patch(where=where, labels=labels, shades=None)
