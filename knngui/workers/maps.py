"""Computes everything that a picture of a known distribution needs, in one call to a worker.

The distribution is a mixture of bell-shaped clouds, its *components*. Its *density* says how likely
a point is near a position, and the *posterior* is the chance of each class there. The best answer
is the likeliest class, and its overall error is the Bayes error.

The picture shows the best answer at each place, a line (the *ink*) where that answer changes, and
shading. The shading comes in *layers*: images of bytes, which are painted one over another.
"""

import numpy as np

from knngui.model.arrays import Bytes, Floats
from knngui.model.bayes.maps import (
    Evaluation,
    best_answers,
    evaluate_grid,
    refined_answers,
    typical_peak,
)
from knngui.model.bayes.mixture import GaussianMixture
from knngui.workers.ink import boundary_ink
from knngui.workers.pixels import SHADES

DEEPEST = 0.8
"""The opacity of the deepest shade."""
TINY = 1e-9
"""Added to each class's shade, so that their sum is never 0 and we can divide by it."""
FAINT = 1e-3
"""An error density below this share of a typical peak is never stretched to the deepest shade."""

Axes = tuple[Floats, Floats]
"""The xs and the ys of a grid."""


def map_pixels(
    mixture: GaussianMixture,
    places: Axes,
    cells: Axes,
    steps: tuple[int, int],
    line: float,
    shading: str,
) -> tuple[Bytes, Bytes, dict[int, Bytes], float]:
    """Return the best answers, their boundary's ink, the layers of shading, and the Bayes error.

    The answers are for the grid `places`, and the shading for the grid `cells`, which may be
    coarser. The `steps` are the pixels from one place to the next, and from one cell to the next.
    The boundary is `line` pixels wide, and `shading` names what the shades show: see `_layers`.
    """
    step, cell_step = steps
    evaluation = evaluate_grid(mixture, *cells)
    labels = best_answers(evaluation.posterior)
    layers = _layers(mixture, evaluation, labels, shading)
    if cell_step > step:  # The cells' answers are too coarse, so compute more near the boundary.
        labels = refined_answers(mixture, labels, *places, cell_step // step)
    return labels, boundary_ink(labels, line, step), layers, mixture.bayes_error()


def _layers(
    mixture: GaussianMixture, evaluation: Evaluation, best: Bytes, shading: str
) -> dict[int, Bytes]:
    """Return the layers of shading, by their numbers.

    - "densities" gives a layer for each class, which shows where its points are likely to lie.
    - "posterior" gives one layer, whose bytes hold the `best` class and how far that leads.
    - Anything else gives one layer, which shows where the best answer's errors happen.
    """
    classes = mixture.priors.nonzero()[0]  # those that can occur
    peak = typical_peak(mixture)
    if shading == "densities":
        # `joint` is each class's part of the density. Its root keeps a wide, low component
        # visible beside a narrow, high one.
        roots = np.sqrt(evaluation.joint[classes] / peak) + TINY
        total = roots.sum(axis=0)
        shares = roots * (np.tanh(total) / total)  # They add up to tanh(total), which is below 1.
        # A lower layer is made stronger by what those above it hide, so that no class is favoured.
        above = shares.sum(axis=0) - shares.cumsum(axis=0)
        layers = _as_levels(shares / (1 - DEEPEST * above))
        return dict(zip(classes.tolist(), layers, strict=True))
    if shading == "posterior":
        # `wrong` is the chance that the best answer is wrong. It is greatest if all classes tie.
        wrong_in_a_tie = 1 - 1 / max(2, len(classes))
        lead = 1 - evaluation.wrong / wrong_in_a_tie
        # Each byte is class × `SHADES` + a level for the lead, from 0 (a tie) up to certainty.
        return {0: best * np.uint8(SHADES) + _as_levels(lead, count=SHADES)}
    error = evaluation.error_density
    return {0: _as_levels(error / max(error.max(), FAINT * peak))}


def _as_levels(shares: Floats, count: int = 256) -> Bytes:
    """Turn shares from 0 to 1 into whole numbers from 0 to `count` − 1."""
    return np.clip(shares * count, 0, count - 1).astype(np.uint8)
