"""Finds points that coincide, which tables of rounded values are full of."""

import numpy as np

from knngui.model.arrays import Floats, Ints


def copies(axes: Floats, least: int) -> tuple[Ints, Ints] | None:
    """The points (d, n) grouped by place: their indices (n,), ascending within each group, and
    how many of the same group come before each (n,).

    None if hardly any has `least` such, which is much quicker to find out.
    """
    # Copies agree in any mix of their coordinates, and one quick sort shows whether some do.
    mixed = axes[0] + axes[-1] * (np.pi / 7)
    ordered = np.sort(mixed)
    if np.count_nonzero(ordered[least:] == ordered[:-least]) <= len(mixed) // 50:
        return None
    order = np.lexsort(axes)
    grouped = axes.take(order, axis=1)
    places = np.arange(len(order))
    starts = np.append(True, (grouped[:, 1:] != grouped[:, :-1]).any(axis=0))
    return order, places - np.maximum.accumulate(places * starts)
