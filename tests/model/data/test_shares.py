import numpy as np
import pytest

from knngui.model import Rule
from knngui.model.data.shares import column_shares, spreads, table_shares, voter_shares
from knngui.model.knn.holding_out import work_out
from knngui.model.knn.task import Task


@pytest.mark.parametrize(
    ("p", "first"), [(0, 1 / 2), (1, 3 / 7), (2, 9 / 25), (1e4, 0), (np.inf, 0)]
)
def test_shares_are_those_of_the_sum_of_powers_and_distance_0_has_no_say(p, first):
    gaps = np.array([[3.0, 4, 0], [0, 0, 0]])
    assert column_shares(gaps, p) == pytest.approx([first, 1 - first, 0])


def test_a_voter_s_word_counts_1_and_its_gap_is_filled():
    task = Task([[np.nan, 9], [2, 9], [4, 9]], [0, 0, 0], words=(1,))
    (working,) = work_out(task, Rule(3, 1), [[3, 0]])
    assert voter_shares(working) == pytest.approx([1 / 3, 2 / 3])


@pytest.mark.parametrize("p", [0, 0.5, 1, 2, 3])
@pytest.mark.parametrize("scaling", ["none", "standardised"])
@pytest.mark.parametrize(("n", "error"), [(30, 1e-9), (300, 0.01)])
def test_a_table_s_shares_are_those_of_all_its_pairs(p, scaling, n, error):
    points = np.random.default_rng(0).integers(4, size=(n, 3)) * [1.0, 0.3, 50]
    points[::4, 0], points[::3, 2] = np.nan, np.nan
    task = Task(points, np.zeros(n), scaling=scaling, words=(2,))
    gaps = np.abs(task.measured(points)[:, None] - task.measured(points))
    gaps[..., 2] = gaps[..., 2] > 0
    totals = (gaps**p * (gaps > 0)).sum(axis=(0, 1))
    assert table_shares(task, p) == pytest.approx(totals / totals.sum(), abs=error)


def test_at_p_infinity_a_share_is_how_often_the_column_has_the_largest_gap():
    task = Task([[0, 0], [1, 0], [0, 9]], [0, 0, 0])
    assert table_shares(task, np.inf) == pytest.approx([1 / 3, 2 / 3])


@pytest.mark.parametrize("p", [0, 2, np.inf])
@pytest.mark.parametrize("n", [1, 3])
def test_rows_that_are_all_alike_have_no_shares(p, n):
    assert table_shares(Task(np.full((n, 2), 0.1), np.zeros(n)), p).tolist() == [0, 0]


def test_spreads_survive_narrow_types_far_origins_and_huge_values():
    assert spreads(Task(np.array([[100], [-100]], np.int8), [0, 0])).tolist() == [100]
    assert spreads(Task([[1e12, 0], [1e12 + 2, 2e200]], [0, 0])) == pytest.approx([1, 1e200])
