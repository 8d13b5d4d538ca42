"""A user's table in a scene file."""

import json

import numpy as np
import pytest

from knngui.files.scenes import read_scene, write_scene
from knngui.model import Rule
from knngui.scene.data import OWN, DataSettings
from knngui.scene.scene import Scene, Step
from knngui.scene.tables import built_in
from knngui.table.errors import FileError
from knngui.table.roles import Roles, plain_roles
from knngui.table.table import Table, number_column, table_of, word_column
from knngui.table.tasks import task_of

SIZE, SKY = number_column("size", [1.5, np.nan]), word_column("sky", ("sun", "rain"), [0, 1])
SMALL = Table("a.csv", [SIZE, SKY, word_column("go", ("no", "yes"), [1, 0])], np.array([2, 5]))
AMOUNTS = Table("a.csv", [SIZE, SKY, number_column("go", [2.5, -0.0])])


def showing(table, **fields):
    return Scene(view="data", data=DataSettings(OWN, table, **fields))


@pytest.mark.parametrize("factor", [1, -1, 10**5, 1e12, 1 / 3])
def test_a_large_table_comes_back_exactly_and_whole_numbers_take_little_room(tmp_path, factor):
    digits, path = task_of(built_in("digits"), plain_roles(built_in("digits"))), tmp_path / "a.knn"
    points = factor * digits.points
    scene = showing(table_of("a.csv", points, digits.targets, classes=digits.names.classes))
    write_scene(path, scene)
    back = read_scene(path)
    assert back == scene
    assert np.array_equal(back.data.setup.task.points, points)
    assert path.stat().st_size < (110_000 if factor == 1 else 300_000)


@pytest.mark.parametrize("data", [SMALL, AMOUNTS])
def test_steps_share_one_table_in_the_file_and_in_memory(tmp_path, data):
    roles = Roles((1,), 2, regression=data is AMOUNTS)
    scene, path = showing(data, roles=roles, strokes=(((0.1, 0.2),),)), tmp_path / "a.knn"
    write_scene(path, scene.but(lesson=(Step(scene), Step(showing(data)))))
    assert sum("cells" in each for each in json.loads(path.read_bytes())["data"].values()) == 1
    back = read_scene(path)
    assert back.data == scene.data
    assert back.data.setup == scene.data.setup
    assert all(step.scene.data.own is back.data.own for step in back.lesson)


def test_tables_that_differ_in_one_value_are_not_equal():
    other = [number_column("size", [1.5, 0]), *SMALL.columns[1:]]
    assert showing(SMALL) != showing(Table("a.csv", other, SMALL.lines))


def test_a_built_in_table_is_stored_by_name(tmp_path):
    write_scene(tmp_path / "a.knn", Scene(view="data"))
    assert (tmp_path / "a.knn").stat().st_size < 12_000


def test_recovery_writes_a_table_only_once(tmp_path):
    scene = showing(built_in("digits"))

    def written(scene):
        write_scene(tmp_path / "work.knn", scene, tmp_path)
        return {path: path.stat().st_mtime_ns for path in tmp_path.glob("*.json")}

    changed = scene.but(data=scene.data.but(rule=Rule(9), roles=Roles((3, 4), 64)))
    assert written(scene) == written(changed)
    assert read_scene(tmp_path / "work.knn", tmp_path) == changed


@pytest.mark.parametrize(
    "damage",
    [
        {"cells": [[1, 0, 0], [1, 0, 2]]},
        {"cells": [[1, 0, 0], [1, 0, 0.5]]},
        {"cells": [[1, 0, 0], [1, 0, None]]},
        {"cells": [[1, 0], [1, 0]]},
        {"cells": [[1, 0, 0], [1]]},
        {"cells": [[1e200, 0, 0], [0, 0, 0]]},
        {"cells": [], "lines": []},
        {"lines": [1]},
        {"columns": []},
    ],
    ids=str,
)
def test_a_damaged_table_is_refused(tmp_path, damage):
    write_scene(path := tmp_path / "a.knn", showing(SMALL))
    document = json.loads(path.read_bytes())
    document["data"][document["scene"]["data"]["own"]] |= damage
    path.write_text(json.dumps(document), encoding="utf-8")
    with pytest.raises(FileError, match="cannot be used"):
        read_scene(path)


def declaring(path, *shapes):
    """A scene whose steps hold a table of each shape, with nothing sound to unpack."""
    write_scene(path, showing(SMALL))
    document = json.loads(path.read_bytes())
    table = document["data"][document["scene"]["data"]["own"]]
    for number, shape in enumerate(shapes):
        cells = {"type": "uint8", "shape": shape, "zlib": ""}
        document["data"][f"table {number}"] = table | {"cells": cells}
        step = {"scene": {"data": {"own": f"table {number}"}}}
        document["scene"]["lesson"].append(step)
    path.write_text(json.dumps(document), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("shapes", "cause"),
    [
        ([[10**8, 1]], "rows than the limit of 1,000,000"),
        ([[10, 10**7]], "10,000 columns"),
        ([[60_000, 1_000]] * 12, "720,000,000 values together"),
        ([[-(10**4), -(10**4)]], "cannot be used"),
    ],
)
def test_declared_sizes_are_checked_before_anything_is_unpacked(tmp_path, shapes, cause):
    with pytest.raises(FileError, match=cause):
        read_scene(declaring(tmp_path / "a.knn", *shapes))
