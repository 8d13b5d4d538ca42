import numpy as np
import pytest
from sklearn.decomposition import PCA

from knngui.model.datasets.components import principal_components
from knngui.scene.tables import BUILT_IN, built_in


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_components_are_those_of_scikit_learn_however_far_from_0(name):
    points = built_in(name).features
    peer, found = PCA(2, svd_solver="full").fit(points), principal_components(points + 1e9)
    assert found.shares == pytest.approx(peer.explained_variance_ratio_, rel=1e-5)
    wanted = np.abs(peer.transform(points))
    assert np.abs(found.project(points + 1e9)) == pytest.approx(wanted, abs=1e-3 * wanted.max())


@pytest.mark.parametrize(
    ("points", "shares"),
    [([[1], [3]], [1, 0]), ([[14.62] * 3] * 1000, [0, 0]), ([[1, 2, 3]], [0, 0])],
)
def test_a_table_with_little_to_show_still_has_a_plane(points, shares):
    found = principal_components(np.array(points, float))
    assert found.shares == pytest.approx(shares)
    assert found.project(np.array(points, float)).shape == (len(points), 2)
