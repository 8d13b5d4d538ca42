"""Whatever the damage, a reader gives a usable result or a refusal of one line."""

import json
import zipfile
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knngui.files.csv_out import write_points
from knngui.files.opening import open_file
from knngui.files.scenes import read_scene, write_scene
from knngui.model.knn.validation import AT_THE_RULE, on_training_set
from knngui.scene.points import Points
from knngui.scene.scene import Scene
from knngui.table.errors import FileError
from tests.files.tables.test_forms import NAMED, UNNAMED
from tests.files.tables.test_workbook import TABLE, with_part, workbook

quick = settings(max_examples=200, deadline=None, derandomize=True, database=None)

TABLES = [form for form in [*NAMED.values(), *UNNAMED.values()] if isinstance(form, str)]
WORKBOOK = workbook({"Data": TABLE})
PIECES = [*',;\t |"\n\r#.-\0', "", "1", "1,234", "1e999", "NA", "a", "é", "\ufeff", "²", "٣", "(1)"]
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    0.5,
    10**6,
    10**30,
    1e308,
    "inf",
    "-inf",
    "nan",
    "",
    [],
    [0],
    {},
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("damage")


@pytest.fixture(scope="module")
def saved(folder):
    write_scene(folder / "whole.knn", Scene())
    return (folder / "whole.knn").read_bytes()


@st.composite
def damaged(draw, content):
    pieces = st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=2)
    for _ in range(draw(st.integers(1, 6))):
        at, cut = draw(st.integers(0, len(content))), draw(st.sampled_from([0, 0, 1, 3, 40]))
        content = content[:at] + draw(pieces) + content[at + cut :]
    return content


def check(path, content):
    path.write_bytes(content)
    try:
        opened = open_file(path)
    except FileError as error:
        refusal = str(error)
    else:
        playground = opened.scene.playground
        task, rule, _ = playground.setup
        assert len(task) == len(playground.points)
        if len(task):
            assert 0 <= on_training_set(task, rule, AT_THE_RULE).error() <= 1
        if reading := opened.reading:
            assert len(reading.task) + len(reading.skipped) == len(reading.table)
        return opened.scene
    assert refusal.startswith(path.name)
    assert refusal.isprintable()
    return None


@quick
@given(st.sampled_from(TABLES).map(str.encode).flatmap(damaged))
def test_damaged_tables(folder, content):
    check(folder / "t.csv", content)


@quick
@given(st.lists(st.sampled_from([*PIECES, *"\n,1" * 6]), max_size=40))
def test_jumbles(folder, pieces):
    check(folder / "t.csv", "".join(pieces).encode())


@quick
@given(st.data())
def test_damaged_workbooks(folder, data):
    name = "xl/worksheets/sheet1.xml"
    sheet = damaged(zipfile.ZipFile(BytesIO(WORKBOOK)).read(name))
    inside = sheet.map(lambda xml: with_part(WORKBOOK, name, xml))
    check(folder / "t.xlsx", data.draw(damaged(WORKBOOK) | inside))


@quick
@given(st.data())
def test_damaged_scenes(folder, saved, data):
    check(folder / "t.knn", data.draw(damaged(saved)))


@quick
@given(st.data())
def test_scenes_with_an_odd_value(folder, saved, data):
    document = json.loads(saved)
    parent, key = document, data.draw(st.sampled_from(["scene", "scene", "data"]))
    while (child := parent[key]) and isinstance(child, dict | list):
        parent = child
        key = data.draw(st.sampled_from(list(child) if isinstance(child, dict) else [0, -1]))
        if data.draw(st.integers(0, 4)) == 4:
            break
    parent[key] = data.draw(st.sampled_from(ODD_VALUES))
    if scene := check(folder / "t.knn", json.dumps(document).encode()):
        write_scene(folder / "again.knn", scene)
        assert read_scene(folder / "again.knn") == scene


@quick
@given(st.lists(st.tuples(*[st.floats(-1e100, 1e100) | st.integers(0, 3)] * 2), min_size=1))
def test_any_points_read_back_exactly(folder, xy):
    playground = Scene().playground.but(points=Points(xy, np.arange(len(xy)) % 3))
    write_points(folder / "points.csv", playground)
    assert open_file(folder / "points.csv").scene.playground.points == playground.points
