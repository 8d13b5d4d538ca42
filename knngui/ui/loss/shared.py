"""What the panel's views have in common."""

import math

from knngui.model.losses import Estimate
from knngui.scene.classes import MARKER_NAMES
from knngui.scene.loss import MOST_K, MOST_POINTS
from knngui.ui.numbers import percent
from knngui.ui.pieces.metric import K_VALUES
from knngui.ui.view import Timeline

SIZES = (
    *range(1, 20),
    *range(20, 200, 10),
    *range(200, 1000, 50),
    *range(1000, MOST_POINTS + 1, 500),
)
CROSS = MARKER_NAMES.index("Cross")
"""The marker of a test point."""
NOTHING = "–"
"""Stands for a figure that does not exist."""


def k_sweep(path: str, n: int) -> Timeline:
    """Runs the k at `path` from 1 to as far as n training points allow."""
    most = min(max(n, 2), MOST_K)
    values = [*(k for k in K_VALUES if k < most), most]
    return Timeline("k", path, values, min(12, 0.6 * len(values)))


def percent_with_error(found: Estimate, decimals: int = 1) -> str:
    """Such as 12.5% ± 1.1%, with the standard error if there is one."""
    mean = percent(found.mean, decimals)
    if math.isnan(found.standard_error):
        return mean
    return f"{mean} ± {percent(found.standard_error, decimals)}"
