"""Everything that a picture of a known distribution needs, in one call."""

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

Axes = tuple[Floats, Floats]


def map_pixels(
    mixture: GaussianMixture,
    places: Axes,
    cells: Axes,
    steps: tuple[int, int],
    line: float,
    shading: str,
) -> tuple[Bytes, Bytes, dict[int, Bytes], float]:
    """The best answers and their boundary's ink, the layers of shading, and the Bayes error.

    The answers are for the `places`, and the shading is for the `cells`, which may be coarser.
    The `steps` are the pixels from one place to the next, and from one cell to the next.
    """
    step, cell_step = steps
    found = evaluate_grid(mixture, *cells)
    labels = best_answers(found.posterior)
    layers = _shade(mixture, found, labels, shading)
    if cell_step > step:
        labels = refined_answers(mixture, labels, *places, cell_step // step)
    return labels, boundary_ink(labels, line, step), layers, mixture.bayes_error()


def _shade(
    mixture: GaussianMixture, found: Evaluation, best: Bytes, shading: str
) -> dict[int, Bytes]:
    live, peak = mixture.priors.nonzero()[0], typical_peak(mixture)
    if shading == "densities":
        # The root keeps a wide component in sight beside a narrow one.
        roots = np.sqrt(found.joint[live] / peak) + 1e-9
        shares = roots * (np.tanh(roots.sum(axis=0)) / roots.sum(axis=0))
        # A lower layer is made stronger by what those above it hide, so that no class is favoured.
        above = shares.sum(axis=0) - shares.cumsum(axis=0)
        return dict(zip(live.tolist(), _steps(shares / (1 - DEEPEST * above)), strict=True))
    if shading == "posterior":
        lead = 1 - found.wrong / (1 - 1 / max(2, len(live)))
        return {0: best * np.uint8(SHADES) + _steps(lead, SHADES)}
    error = found.error_density
    return {0: _steps(error / max(error.max(), 1e-3 * peak))}


def _steps(shares: Floats, count: int = 256) -> Bytes:
    return np.clip(shares * count, 0, count - 1).astype(np.uint8)
