import json
import math
from pathlib import Path

import numpy as np
import pytest

from knngui.files.errors import FileError
from knngui.files.scenes import VERSION, read_scene, write_scene
from knngui.scene.base import put
from knngui.scene.playground import Rival, standardised
from knngui.scene.points import Points
from knngui.scene.scene import Scene, Step

FORMATS = Path(__file__).parent / "formats"


def test_a_scene_reopens_exactly(tmp_path):
    random = np.random.default_rng(0)
    xy = random.normal(size=(10_000, 2)) * 10.0 ** random.integers(-320, 99, size=(10_000, 2))
    points = Points(xy, random.integers(3, size=10_000))
    playground = Scene().playground.but(p=math.inf, rival=Rival(3, math.inf), axes=("inf", 'é"<'))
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
    old, new = (json.loads(each.read_bytes())["scene"] for each in (path, tmp_path / "again.knn"))
    assert holds(new, old)


def file_with(scene, version=VERSION):
    return json.dumps({"format": "knngui scene", "version": version, "scene": scene})


def with_points(**changes):
    return file_with({"playground": {"points": {"x": [1], "y": [2], "labels": [0], **changes}}})


REFUSALS = {
    "cut short": (file_with({})[:-3], "damaged"),
    "a table": ("x,y,label\n1,2,a", "not a knngui scene"),
    "other JSON": ('{"a": 1}', "not a knngui scene"),
    "newer": (file_with({"new": 1}, VERSION + 1), "newer format 2.*Update"),
    "k": (file_with({"playground": {"k": 0}}), r">= 1, at playground\.k"),
    "huge k": (file_with({"playground": {"k": 10**30}}), r"playground\.k"),
    "p": (file_with({"playground": {"p": "nan"}}), r"playground\.p"),
    "misspelt": (file_with({"playgruond": {}}), "unknown field playgruond"),
    "work": (file_with({"playground": {"recipe": {"n": 10**9}}}), r"recipe\.n"),
    "label": (with_points(labels=[7]), "class that the scene does not have"),
    "huge label": (with_points(labels=[10**30]), "labels must be"),
    "lengths": (with_points(y=[]), "differ in length"),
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
    monkeypatch.setattr("knngui.files.source.MAX_BYTES", 1_000)
    with pytest.raises(FileError, match="limit"):
        write_scene(tmp_path / "a.knn", Scene())
    assert not list(tmp_path.iterdir())


def test_the_manual_s_example_opens(tmp_path, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/files.md").read_text(encoding="utf-8")
    (tmp_path / "a.knn").write_text(manual.split("```json")[1].split("```")[0])
    playground = read_scene(tmp_path / "a.knn").playground
    assert (playground.points.xy.tolist(), playground.p) == ([[0, 0], [1.5, 2]], math.inf)
