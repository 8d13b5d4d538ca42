"""A table's own row means the same when it is typed, is in a test file, or has been saved."""

import csv
import io
import random

import numpy as np
import pytest

from knngui.files.scenes import read_scene, write_scene
from knngui.files.tables.testing import read_test
from knngui.model import Rule
from knngui.scene.data import OWN, DataSettings
from knngui.scene.scene import Scene
from knngui.table.errors import FileError
from knngui.table.queries import query_text, typed_query
from tests.files.tables.reader import read_whole, written

TO_GERMAN = str.maketrans(",.", ".,")
WAYS_TO_WRITE = {
    "plain": lambda value: (f"{value:.2f}", round(value, 2)),
    "three decimals": lambda value: (f"{value:.3f}", round(value, 3)),
    "thousands": lambda value: (f"{round(value * 900) + 1_000:,}", round(value * 900) + 1_000),
    "money": lambda value: (f"${value * 900:,.2f}", round(value * 900, 2)),
    "unit": lambda value: (f"{value:.1f} cm", round(value, 1)),
    "per cent": lambda value: (f"{round(value * 10)}%", round(value * 10) / 100),
    "date": lambda value: (f"{1 + round(value * 3)}/1/1970", round(value * 3)),
}


def random_table(chance):
    """The header and rows of a table, its separator, and the values that its cells stand for."""
    ways = ["plain", *chance.sample(list(WAYS_TO_WRITE), 3)]
    is_german = chance.random() < 0.5
    rows, values = [], []
    for at in range(24):
        cells = [WAYS_TO_WRITE[way](chance.uniform(0, 9)) for way in ways]
        if at % 5 == 4:
            cells[chance.randrange(1, 4)] = chance.choice(["", "NA", "?"]), np.nan
        texts = [text.translate(TO_GERMAN) if is_german else text for text, _ in cells]
        rows.append([*texts, chance.choice(["3+", "01", "1", "a, b"]), chance.choice("pqr")])
        values.append([value for _, value in cells])
    return [*"abcde", "label"], rows, ";" if is_german else chance.choice(",\t"), values


def as_text(rows, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("seed", range(12))
def test_a_row_gets_one_answer_however_it_arrives(tmp_path, seed):
    chance = random.Random(seed)
    header, rows, separator, values = random_table(chance)
    reading = read_whole(tmp_path, as_text([header, *rows], separator), features=header[:-1])
    rule = Rule(3, chance.choice([0, 1, 2]), "distance")
    settings = DataSettings(
        OWN, reading.table, roles=reading.roles, rule=rule, scaling="standardised"
    )
    write_scene(tmp_path / "a.knn", Scene(data=settings))
    own = settings.setup.task
    assert np.array_equal(own.points[:, :4], values, equal_nan=True)
    answers = own.knn(rule).predict(own.queries(own.points))

    for data in (settings, read_scene(tmp_path / "a.knn").data):
        task, columns = data.setup.task, data.columns[:-1]
        for at in chance.sample(range(len(rows)), 4):
            path = written(tmp_path, as_text([header, rows[at]], separator), "test.csv")
            shown = [
                each.written(value) for each, value in zip(columns, own.points[at], strict=True)
            ]
            for query in (
                typed_query(as_text([rows[at][:-1]], ";"), columns),
                typed_query(query_text(shown), columns),
                read_test(path, data.table, data.roles).task.points[0],
            ):
                assert np.array_equal(query, own.points[at], equal_nan=True)
                assert task.knn(rule).predict(task.queries([query]))[0] == answers[at]


def test_a_saved_table_remembers_its_unit(tmp_path):
    reading = read_whole(tmp_path, "size,label\n4 cm,a\n5 cm,b\n")
    write_scene(tmp_path / "a.knn", Scene(data=DataSettings(OWN, reading.table)))
    data = read_scene(tmp_path / "a.knn").data
    with pytest.raises(FileError, match=r'"size" in mm.* in cm'):
        read_test(written(tmp_path, "size,label\n40 mm,a\n"), data.table, data.roles_in_use)
    with pytest.raises(ValueError, match="must be a number in cm"):
        typed_query("40 mm", data.columns[:1])


@pytest.mark.parametrize(
    ("cells", "query", "value"),
    [
        (["950", "12,000", "25,000", "61,000"], "75,000; 1", 75_000),
        (["950", "12,000", "25,000", "61,000"], "75,000, 1", 75_000),
        (["950,5", "12.000"], "52.000; 1", 52_000),
        (["0.25", "3"], "1/2, 1", 0.5),
    ],
)
def test_a_query_is_read_as_its_column_is_written(tmp_path, cells, query, value):
    text = "pay\tage\tlabel\n" + "".join(f"{cell}\t3\ta\n" for cell in cells)
    assert typed_query(query, read_whole(tmp_path, text).table.columns[:2]).tolist() == [value, 1]
