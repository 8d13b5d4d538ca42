"""Labels that look like numbers."""

import pytest

from tests.files.tables.reader import read_whole


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("labels", ["1,000 2,000", "1 2 1,000 2,000", "1 1.000", "500 1.000"])
def test_a_thousand_is_not_one(tmp_path, separator, labels):
    rows = "".join(f'{at}{separator}"{label}"\n' for at, label in enumerate(labels.split()))
    found = read_whole(tmp_path, f"x{separator}label\n{rows}").task
    assert [found.target_name(code) for code in found.targets] == labels.split()


def test_whole_labels_saved_with_three_decimals(tmp_path):
    assert read_whole(tmp_path, "x,label\n0.500,0.000\n1.500,1.000\n").task.names.classes == (
        "0",
        "1",
    )
