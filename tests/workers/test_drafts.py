"""Lines and edges that are drawn from samples some pixels apart."""

import numpy as np
import pytest

from knngui.workers.drafts import draft_area, draft_ink

SIDE, RADIUS = 480, 171.3


def beyond_the_circle(step):
    """How many pixels each sample lies outside a circle."""
    places = (np.arange(SIDE // step) + 0.5) * step
    return np.hypot(places - 236.4, places[:, None] - 243.1) - RADIUS


@pytest.mark.parametrize("step", [2, 3, 4, 6, 8])
@pytest.mark.parametrize("width", [1.6, 3.2, 6.4])
def test_a_draft_line_is_whole_and_has_the_right_place_and_width(step, width):
    ink = draft_ink((beyond_the_circle(step) > 0).astype(np.uint8), width, step) / 255
    assert ink.sum() / (2 * np.pi * RADIUS) == pytest.approx(width, rel=0.1)
    assert np.abs(beyond_the_circle(1)[ink > 0.5]).max() < width / 2 + step / 2 + 0.3
    for half in (ink[80:400, :240], ink[80:400, 240:]):
        assert half.max(axis=1).min() > 0.7


@pytest.mark.parametrize("step", [4, 8])
def test_a_draft_area_is_nearer_to_the_truth_than_blocks_are(step):
    samples, truth = beyond_the_circle(step) < 0, beyond_the_circle(1) < 0
    blocks = samples.repeat(step, axis=0).repeat(step, axis=1)
    assert (draft_area(samples, step) != truth).sum() < 0.6 * (blocks != truth).sum()


def test_one_class_has_no_line():
    assert not draft_ink(np.ones((5, 7), np.uint8), 1.6, 4).any()
