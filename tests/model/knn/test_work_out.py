"""The working that a task gives: its rows, their names, and rows that are left out."""

import numpy as np
import pytest

from knngui.model.knn.holding_out import LeftOut, shuffled_folds, work_out
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task

TASK = Task([[0], [1], [3], [-1], [7]], [0, 1, 1, 0, 1], lines=np.array([2, 3, 5, 8, 9]))


def test_the_rows_have_names_distances_and_votes():
    (working,) = work_out(TASK, Rule(2), [[0]], every_row=True)
    rows = [(row.name, row.distance, row.vote) for row in working.rows()]
    assert rows == [(2, 0, 1), (3, 1, 0.5), (8, 1, 0.5), (5, 3, 0), (9, 7, 0)]
    assert [row.name for row in working.voters()] == [2, 3, 8]


@pytest.mark.parametrize("folds", [None, 2])
def test_rows_that_are_left_out_are_not_listed(folds):
    (working,) = work_out(TASK, Rule(1), LeftOut([2], folds), every_row=True)
    fold_of = shuffled_folds(5, folds or 5)
    assert {row.place for row in working.rows()} == set(np.flatnonzero(fold_of != fold_of[2]))
    assert (working.left_out, working.query.tolist()) == (2, [3])


def test_the_deciding_voters_are_those_of_the_last_round():
    rng = np.random.default_rng(0)
    task, rows = Task(rng.integers(0, 5, (30, 2)), rng.integers(0, 3, 30)), np.arange(30)
    tied = [each for each in work_out(task, Rule(6), LeftOut(rows)) if each.tied]
    assert tied
    for working in tied:
        last = task.knn(Rule(working.rounds[-1].k)).working_without(working.left_out)
        assert working.deciding == len(last.index)
