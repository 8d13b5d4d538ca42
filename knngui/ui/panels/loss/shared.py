"""What the panel's views have in common."""

from knngui.model.loss.losses import Estimate
from knngui.scene.loss import MAX_LOSS_POINTS
from knngui.ui.panels.common.sampling import sample_sizes
from knngui.ui.theme.numbers import with_error

SIZES = sample_sizes(MAX_LOSS_POINTS)
"""The stops of the sliders for the number of points."""
NOTHING = "–"
"""This dash stands for a figure that does not exist."""


def percent_with_error(loss: Estimate) -> str:
    """Return a mean as a percentage, with ± its standard error."""
    return with_error(loss.mean, loss.standard_error)
