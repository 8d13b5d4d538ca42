import numpy as np
import pytest

from knngui.model.datasets.shares import column_shares


@pytest.mark.parametrize(
    ("p", "first"), [(0, 1 / 2), (1, 3 / 7), (2, 9 / 25), (1e4, 0), (np.inf, 0)]
)
def test_shares_are_those_of_the_sum_of_powers_and_distance_0_has_no_say(p, first):
    gaps = np.array([[3.0, 4, 0], [0, 0, 0]])
    assert column_shares(gaps, p, np.arange(3)) == pytest.approx([first, 1 - first, 0])


def test_the_dimensions_of_a_column_of_words_add_up():
    assert column_shares(np.ones((1, 3)), 2, np.array([0, 1, 1])) == pytest.approx([1 / 3, 2 / 3])
    assert column_shares(np.zeros((1, 3)), 2, np.array([0, 1, 1])).tolist() == [0, 0]
