import base64
import json
import math
import zlib
from pathlib import Path

import numpy as np
import pytest

from knngui.files.migrations import migrate
from knngui.files.scenes import VERSION, read_scene, write_scene
from knngui.model import Rule
from knngui.scene.base import put
from knngui.scene.playground import standardised
from knngui.scene.points import Points
from knngui.scene.scene import Scene, Step
from knngui.table.errors import FileError

FORMATS = Path(__file__).parent / "formats"


@pytest.mark.parametrize("n", [10_000, 30_000])
def test_a_scene_reopens_exactly(tmp_path, n):
    random = np.random.default_rng(0)
    xy = random.normal(size=(n, 2)) * 10.0 ** random.integers(-320, 99, size=(n, 2))
    points = Points(xy, random.integers(3, size=n))
    playground = Scene().playground.but(
        rule=Rule(5, math.inf), rival=Rule(3, math.inf), axes=("inf", 'é"<')
    )
    inner = Scene(playground=standardised(playground))
    scene = Scene(playground=playground.but(points=points), lesson=(Step(inner, "One"),))
    write_scene(tmp_path / "a.knn", scene)
    assert read_scene(tmp_path / "a.knn") == scene
    saved = json.loads((tmp_path / "a.knn").read_bytes())
    assert saved["version"] == VERSION
    assert saved["scene"]["lesson"][0]["scene"]["playground"]["rival"]["p"] == "inf"


def test_a_scene_without_points_reopens(tmp_path):
    scene = put(Scene(), "playground.points", Points())
    write_scene(tmp_path / "a.knn", scene)
    assert read_scene(tmp_path / "a.knn") == scene


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_there_is_a_file_of_each_format(version):
    assert json.loads((FORMATS / f"version-{version}.knn").read_bytes())["version"] == version


def holds(new, old):
    """Whether JSON `new` has every value of `old`; it may have more settings."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("path", sorted(FORMATS.iterdir()), ids=lambda path: path.name)
def test_every_kept_file_still_opens_whole(path, tmp_path):
    write_scene(tmp_path / "again.knn", read_scene(path))
    kept = with_data_in_place(path)
    migrate(kept, json.loads(path.read_bytes())["version"])
    assert holds(with_data_in_place(tmp_path / "again.knn"), kept)


def test_a_table_of_format_2_keeps_its_words_its_ticks_and_its_query():
    data = read_scene(FORMATS / "version-2-table.knn").data
    task, _, hold_out = data.setup
    assert (task.names.columns, task.names.words[2]) == (
        ("height", "weight", "soil"),
        ("clay", "sand", "loam"),
    )
    assert task.points[:3].tolist() == [[9.02, 295, 0], [9.54, 320, 1], [11.59, 347, 2]]
    assert [task.target_name(each) for each in task.targets[:3]] == ["ash", "birch", "cedar"]
    assert (len(task), len(hold_out.test), data.table.titles[3]) == (36, 9, "noise")
    assert data.typed == ("11", "310", "sand", "0.5", "")


def with_data_in_place(path):
    data = json.loads(path.read_bytes()).get("data", {})

    def placed(fields):
        return {k: data.get(v, v) if isinstance(v, str) else v for k, v in fields.items()}

    return json.loads(path.read_bytes(), object_hook=placed)["scene"]


def large_points():
    return Points(np.random.default_rng(0).normal(size=(200_000, 2)), np.arange(200_000) % 3)


def test_equal_data_are_stored_once_and_shared_when_read(tmp_path):
    alone = put(Scene(), "playground.points", large_points())
    steps = tuple(Step(put(Scene(), "playground.points", large_points())) for _ in range(8))
    write_scene(tmp_path / "alone.knn", alone)
    write_scene(tmp_path / "lesson.knn", alone.but(lesson=steps))
    sizes = [(tmp_path / name).stat().st_size for name in ("alone.knn", "lesson.knn")]
    assert sizes[1] < 1.02 * sizes[0] < 5e6
    scene = read_scene(tmp_path / "lesson.knn")
    assert scene == alone.but(lesson=steps)
    assert all(step.scene.playground.points is scene.playground.points for step in scene.lesson)


def test_a_data_folder_gets_new_data_only_and_loses_the_old(tmp_path):
    path, first = tmp_path / "a.knn", put(Scene(), "playground.points", large_points())
    write_scene(path, first, tmp_path)
    large = max(tmp_path.iterdir(), key=lambda each: each.stat().st_size)
    written = large.stat()
    write_scene(path, put(first, "playground.rule.k", 9), tmp_path)
    assert (large.stat().st_ino, large.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)
    assert read_scene(path, tmp_path) == put(first, "playground.rule.k", 9)
    write_scene(path, Scene(), tmp_path)
    assert not large.exists()


def test_scales_that_were_saved_for_other_points_are_taken_again(tmp_path):
    points = {"x": [0, 4], "y": [1, 2], "labels": [0, 1]}
    stale = {"playground": {"points": points, "scale": {"unit": [9, 9]}}}
    (tmp_path / "a.knn").write_text(file_with({**stale, "lesson": [{"scene": stale}]}, 1))
    scene = read_scene(tmp_path / "a.knn")
    assert scene.playground.scale.unit == scene.lesson[0].scene.playground.scale.unit == (2, 0.5)


def file_with(scene, version=VERSION):
    return json.dumps({"format": "knngui scene", "version": version, "scene": scene})


def with_points(**changes):
    return file_with({"playground": {"points": {"x": [1], "y": [2], "labels": [0], **changes}}})


def compressed(content, count):
    text = base64.b64encode(zlib.compress(content)).decode()
    return {"type": "float64", "shape": [count], "zlib": text}


REFUSALS = {
    "cut short": (file_with({})[:-3], "damaged"),
    "a table": ("x,y,label\n1,2,a", "not a knngui scene"),
    "other JSON": ('{"a": 1}', "not a knngui scene"),
    "newer": (file_with({"new": 1}, VERSION + 1), f"newer format {VERSION + 1}.*Update"),
    "k": (file_with({"playground": {"k": 0}}, 2), r"at least 1, not 0, at playground\.rule"),
    "huge k": (file_with({"playground": {"rule": {"k": 10**9}}}), "k can be at most 1,000"),
    "p": (file_with({"playground": {"rule": {"p": "nan"}}}), r"p must be .*playground\.rule"),
    "misspelt": (file_with({"playgruond": {}}), "unknown field playgruond"),
    "work": (file_with({"playground": {"recipe": {"n": 10**9}}}), r"recipe\.n"),
    "label": (with_points(labels=[7]), "class that the scene does not have"),
    "huge label": (with_points(labels=[10**30]), "labels must be"),
    "lengths": (with_points(y=[]), "differ in length"),
    "no such data": (file_with({"playground": {"points": "abc"}}), "no data called 'abc'"),
    "cut array": (with_points(x=compressed(bytes(7), 1)), "stated shape"),
    "swollen array": (with_points(x=compressed(bytes(10**7), 1)), "stated shape"),
    "huge array": (with_points(x=compressed(b"", 10**12)), "more rows than the limit"),
    "not zlib": (with_points(x={**compressed(b"", 1), "zlib": "AAAA"}), "array is damaged"),
    "far point": (with_points(x=[1e200]), "coordinates"),
    "deep": (file_with({}).replace("{}", "[" * 100_000), "damaged"),
    "endless lesson": (file_with({"lesson": [{"scene": {}}] * 100_000}), "limit"),
}


@pytest.mark.parametrize("kind", REFUSALS)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, kind):
    content, cause = REFUSALS[kind]
    (tmp_path / "a.knn").write_text(content)
    with pytest.raises(FileError, match=rf"^a\.knn: .*{cause}"):
        read_scene(tmp_path / "a.knn")


def test_a_scene_too_large_to_reopen_is_not_saved(tmp_path, monkeypatch):
    monkeypatch.setattr("knngui.files.scenes.MAX_BYTES", 1_000)
    with pytest.raises(FileError, match="limit"):
        write_scene(tmp_path / "a.knn", Scene())
    assert not list(tmp_path.iterdir())


def test_the_manual_s_example_opens(tmp_path, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/files.md").read_text(encoding="utf-8")
    (tmp_path / "a.knn").write_text(manual.split("```json")[1].split("```")[0])
    playground = read_scene(tmp_path / "a.knn").playground
    assert (playground.points.xy.tolist(), playground.rule.p) == ([[0, 0], [1.5, 2]], math.inf)
