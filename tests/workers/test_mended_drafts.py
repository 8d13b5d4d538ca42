"""A draft's line is mended only near a change, and must equal a line that is drawn afresh."""

import numpy as np
import pytest

from knngui.workers.ink import boundary_ink, mended_ink


@pytest.mark.parametrize("step", [2, 3, 8])
@pytest.mark.parametrize("width", [1.6, 6.4])
@pytest.mark.parametrize("corner", [0, 17, 37])
def test_a_mended_draft_has_the_ink_of_a_fresh_one(step, width, corner):
    before = np.random.default_rng(1).integers(0, 3, (10, 10), np.uint8).repeat(4, 0).repeat(4, 1)
    after = before.copy()
    after[corner : corner + 3, corner : corner + 3] = 3
    mended = mended_ink(boundary_ink(before, width, step), after, width, after != before, step)
    assert np.array_equal(mended, boundary_ink(after, width, step))
