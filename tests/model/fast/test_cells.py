import math

import numpy as np
import pytest

from knngui.model import KNNClassifier
from knngui.model.fast import cells
from tests.model import literal


@pytest.mark.parametrize("layout", [literal.scattered, literal.gridded, literal.stretched])
@pytest.mark.parametrize(("p", "k"), [(0.7, 1), (1, 3), (2, 9), (math.inf, 2)])
def test_cells_find_what_a_whole_scan_finds(layout, p, k, monkeypatch):
    rng = np.random.default_rng(k)
    points = layout(rng, 4500, 3) + rng.integers(3, size=(4500, 3))
    queries = 1.2 * layout(rng, 4500, 3) + rng.integers(3, size=(4500, 3))
    monkeypatch.setattr(cells, "CELL", 150)
    served = [each.rows for each in cells.from_cells(points, queries, k, p, extent=20)]
    assert len(np.concatenate(served)) > 2000

    knn = KNNClassifier(points, rng.integers(9, size=len(points)), k, p)
    np.testing.assert_allclose(knn.vote_shares(queries)[::4], knn.vote_shares(queries[::4]))
