import numpy as np
import pytest

from knngui.model.datasets.dataset import Column, Dataset

COLUMNS = (Column("heat"), Column("sky", ("sun", "fog")), Column("wind"))
FEATURES = np.array([[20.0, 1, 0, 3], [5, 0, 1, 9], [7, 0, 1, 2]])


def walks(target=(1, 0, -1)):
    return Dataset(FEATURES, np.array(target), np.array([2, 3, 5]), COLUMNS, "go", ("no", "yes"))


def test_a_column_of_words_is_kept_or_dropped_whole():
    fewer = walks().with_columns([2, 1])
    assert fewer.dimensions == ("wind", "sky = sun", "sky = fog")
    assert fewer.features[0].tolist() == [3, 1, 0]
    assert fewer.column_of.tolist() == [0, 1, 1]


def test_rows_without_a_target_are_in_no_class():
    dataset = walks()
    assert dataset.counts == {"no": 1, "yes": 1}
    assert dataset.with_rows(~dataset.labelled).lines.tolist() == [5]
    assert walks((0.5, np.nan, 2)).labelled.tolist() == [True, False, True]


def test_it_is_read_only_and_its_parts_must_agree():
    with pytest.raises(ValueError, match="read-only"):
        walks().features[0, 0] = 1
    with pytest.raises(ValueError, match="each row"):
        walks((0, 1))
