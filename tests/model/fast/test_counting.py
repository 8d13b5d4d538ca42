import numpy as np
import pytest

from knngui.model.fast.counting import votes_over_k
from knngui.model.knn import plain
from tests.model import literal


@pytest.mark.parametrize(
    ("labels", "winner"), [([1, 0], 1), ([0, 1], 0), ([0, 1, 1, 0], 1), ([0, 1, 2, 2, 1, 0], 2)]
)
def test_a_tie_drops_the_farthest(labels, winner):
    assert votes_over_k(np.array([labels]))[0, -1] == winner


@pytest.mark.parametrize("names", [[0], [0, 1], [99, 100], range(10), range(40), [3, 2**40, 7]])
@pytest.mark.parametrize("k", [1, 7, 8, 70])
def test_agrees_with_voting_again(names, k):
    labels = np.random.default_rng(k).choice(names, size=(15, k))
    expected = [[literal.winner(row[:j]) for j in range(1, k + 1)] for row in labels.tolist()]
    assert votes_over_k(labels).tolist() == expected


@pytest.mark.parametrize("dtype", [bool, np.uint8])
def test_counts_outgrow_the_labels_type(dtype):
    labels = np.array([[0] * 200 + [1] * 300], dtype=dtype)
    assert votes_over_k(labels)[0].tolist() == [0] * 400 + [1] * 100


@pytest.mark.parametrize("k", [1, 2, 6, 15])
def test_counting_gives_the_plain_vote_in_each_of_many_rows(k):
    labels = np.random.default_rng(k).integers(4, size=(9000, k))
    ranks, ones = np.tile(np.arange(k), (9000, 1)), np.ones_like(labels)
    expected = plain.winners(ranks, ones, ones, labels, k)
    np.testing.assert_array_equal(votes_over_k(labels)[:, -1], expected)
