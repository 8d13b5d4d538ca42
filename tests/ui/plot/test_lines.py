import numpy as np
import pytest

from knngui.ui.plot.marks import Curve, lines
from tests.ui.plot.test_labels import inked

X = np.linspace(0, 1, 9_000)
NOISE = np.random.default_rng(0).normal(size=len(X))


def grown(ink):
    return np.any([np.roll(ink, (i, j), (0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1)], axis=0)


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (X, 0.5 + 0.4 * np.sin(30 * X)),
        (X, 0.1 + 0.8 * np.abs(2 * X - 1)),
        (X, 0.5 + 0.1 * NOISE),
        (X, 0.1 + 0.8 * (NOISE > 3)),
        (X, np.where(X % 0.2 < 0.1, X, np.nan)),
        (0.5 + 0.4 * np.cos(7 * X), 0.5 + 0.4 * np.sin(7 * X)),
    ],
    ids=["smooth", "corner", "noisy", "spikes", "gaps", "circle"],
)
def test_a_dense_curve_is_within_a_pixel_of_one_through_all_its_corners(qapp, monkeypatch, x, y):
    curve = [Curve(x, y, "#000000")]
    thinned = inked(curve)
    monkeypatch.setattr(lines, "_thinned", lambda places, _: places)
    whole = inked(curve)
    assert whole.sum() > 500
    assert not (thinned & ~grown(whole)).any()
    assert not (whole & ~grown(thinned)).any()
