"""What the views of the panel Loss and risk share: sample sizes, and ways to write a loss.

A *loss* is the cost of an answer, such as 1 for a wrong class and 0 for the right one.
"""

from knngui.model.loss.losses import Estimate
from knngui.scene.loss import MAX_LOSS_POINTS
from knngui.ui.panels.common.sampling import sample_sizes
from knngui.ui.theme.numbers import with_error

SIZES = sample_sizes(MAX_LOSS_POINTS)
"""The stops of the sliders for the number of points."""
NOTHING = "–"
"""This dash stands for a figure that does not exist."""


def percent_with_error(loss: Estimate) -> str:
    """Return a mean loss as a percentage with its standard error.

    The standard error tells how far the mean may be off by chance, because it comes from a sample.
    """
    return with_error(loss.mean, loss.standard_error)
