import numpy as np
import pytest
from sklearn import datasets
from sklearn.decomposition import PCA

from knngui.model import distances
from knngui.model.data.components import principal_components
from knngui.model.knn.task import Task


def task_of(points, **more):
    return Task(points, np.zeros(len(points)), **more)


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_the_components_are_those_of_scikit_learn_however_far_from_0(name):
    points = getattr(datasets, f"load_{name}")().data
    peer, found = PCA(2, svd_solver="full").fit(points), principal_components(task_of(points + 1e9))
    assert found.shares == pytest.approx(peer.explained_variance_ratio_, rel=1e-5)
    wanted = np.abs(peer.transform(points))
    assert np.abs(found.project(points + 1e9)) == pytest.approx(wanted, abs=1e-3 * wanted.max())


@pytest.mark.parametrize(
    ("points", "shares"),
    [([[1], [3]], [1, 0]), ([[14.62] * 3] * 1000, [0, 0]), ([[1, 2, 3]], [0, 0])],
)
def test_a_table_with_little_to_show_still_has_a_plane(points, shares):
    found = principal_components(task_of(points))
    assert found.shares == pytest.approx(shares)
    assert found.project(np.array(points, float)).shape == (len(points), 2)


def test_a_map_that_shows_everything_keeps_the_distances_of_words_and_filled_numbers():
    task = task_of([[0, 3], [8, 40], [np.nan, 3], [2, np.nan]], scaling="min-max", words=(1,))
    found = principal_components(task)
    xy, measured = found.project(task.points), task.measured(task.points)
    assert found.shares.sum() == pytest.approx(1)
    assert distances(xy, xy, 2) == pytest.approx(distances(measured, measured, 2, words=[1]))
