"""The pixels that change when one point moves. A drag computes and sends no others."""

from typing import NamedTuple

from knngui.model.arrays import Bools, Bytes, Floats
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.workers.ink import mended_ink
from knngui.workers.pixels import Pixels, measured_axes, shades_of


class Patch(NamedTuple):
    """New `labels` (m,) and `shades` (m,), for the m pixels that are marked in `where`."""

    where: Bools
    labels: Bytes
    shades: Bytes | None

    def over(self, old: Pixels, line: float | None, step: int = 1) -> Pixels:
        """A mended copy of the picture from before the move."""
        labels, ink, shades = old.labels.copy(), None, None
        labels[self.where] = self.labels
        if line and old.ink is not None:
            ink = mended_ink(old.ink, labels, line, labels != old.labels, step)
        if self.shades is not None and old.shades is not None:
            shades = old.shades.copy()
            shades[self.where] = self.shades
        return Pixels(labels, ink, shades)


def patch_after(
    move: Floats, task: Task, rule: Rule, xs: Floats, ys: Floats, shaded: bool
) -> Patch:
    """What a point's `move` (2, 2), from one place to another, did to the `region_pixels`."""
    knn, axes = task.classifier(rule), measured_axes(task, xs, ys)
    labels, *votes, where = knn.regions_around(task.measured(move), *axes, shaded)
    return Patch(where, labels, shades_of(knn, labels, *votes) if shaded else None)
