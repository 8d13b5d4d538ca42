import numpy as np
import pytest

from knngui.model.data.diagnosis import baseline_error, deciding_column, gives_label_away
from knngui.model.knn.holding_out import HoldOut
from knngui.model.knn.task import Task


def test_a_column_decides_with_over_80_per_cent_of_the_variance_unless_scaled_or_alone():
    task = Task([[0, 0], [1, 3]], [0, 1])
    assert deciding_column(task) == (1, pytest.approx(0.9))
    assert deciding_column(task.but(points=[[0, 0], [1, 1.9]])) is None
    assert deciding_column(task.but(scaling="min-max")) is None
    assert deciding_column(task.but(points=[[0], [3]])) is None
    assert deciding_column(task.but(points=np.ones((2, 2)))) is None


def test_a_word_s_code_has_no_say_in_which_column_decides():
    assert deciding_column(Task([[0, 0], [3, 900]], [0, 1], words=(1,))) == (0, pytest.approx(0.9))


def test_a_column_gives_the_label_away_if_no_two_classes_overlap_or_touch():
    labels = np.arange(3000) % 3
    points = np.tile(10.0 * ((labels + 1) % 3) + np.arange(3000) % 5, (7, 1)).T
    points[1, 1] = 4  # One row, which the first look misses, touches another class.
    points[labels == 0, 2] -= 8  # Two classes overlap, and the third stays apart.
    points[::7, 3] = np.nan
    points[labels == 1, 4] = np.nan
    points[:, 6] = 1
    task = Task(points, labels, words=(5,))
    assert gives_label_away(task) == (0, 3)
    assert 0 in gives_label_away(task.with_rows(np.arange(31)))
    assert gives_label_away(task.with_rows(np.arange(30))) == ()
    assert gives_label_away(task.but(regression=True)) == ()
    assert gives_label_away(task.but(targets=0 * labels)) == ()


@pytest.mark.parametrize("folds", [0, 2, 10, 60])
def test_guessing_among_three_equal_classes_is_wrong_twice_in_three(folds):
    task = Task(np.zeros((60, 1)), np.arange(60) % 3)
    assert baseline_error(task, HoldOut(folds)) == pytest.approx(2 / 3)


def test_test_rows_are_guessed_from_the_training_rows_even_beside_folds():
    task, test = Task(np.zeros((3, 1)), [0, 0, 3]), Task(np.zeros((4, 1)), [0, 3, 3, 3])
    assert baseline_error(task, HoldOut(3, test=test)) == 0.75
    assert baseline_error(task.but(regression=True), HoldOut(test=test)) == 13 / 4
