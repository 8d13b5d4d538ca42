import json
import random

import pytest
from PIL import Image

from knngui.cli import main
from knngui.files.scenes import read_scene, write_scene
from knngui.model import Rule
from knngui.scene.loss import (
    MAX_LOSS_POINTS,
    LossSettings,
    NoFreeLunch,
    Regression,
    Split,
    resampled,
)
from knngui.scene.points import Points
from knngui.scene.scene import Scene
from knngui.table.errors import FileError
from knngui.ui.panels.loss import VIEWS


def test_the_settings_survive_a_file(tmp_path):
    settings = LossSettings(
        Split("repeat", "playground", chosen=7, shown="test"),
        Regression(Points([(1, 2)]), None, loss="absolute", probe=(1.0, 0.5)),
        NoFreeLunch("lattice", level=17),
    )
    write_scene(tmp_path / "a.knn", Scene(loss=settings))
    assert read_scene(tmp_path / "a.knn").loss == settings


def pairs(count, y=0):
    return {"points": {"x": [0] * count, "y": [y] * count, "labels": [0] * count}}


@pytest.mark.parametrize(
    "loss",
    [
        {"split": {"n": 10**9}},
        {"split": {"test_size": 10**9}},
        {"split": {"validation": 60, "test": 60}},
        {"regression": {"curve": "unheard of"}},
        {"regression": pairs(MAX_LOSS_POINTS + 1)},
        {"regression": pairs(1, 1e99)},
        {"lunch": {"side": 10**6}},
        {"lunch": {"level": 18}},
        {"lunch": {"k": 10**6}},
    ],
)
def test_a_file_cannot_ask_for_too_much(tmp_path, loss):
    path = tmp_path / "a.knn"
    path.write_text(json.dumps({"format": "knngui scene", "version": 1, "scene": {"loss": loss}}))
    with pytest.raises(FileError, match=rf"at loss\.{next(iter(loss))}"):
        read_scene(path)


@pytest.mark.parametrize("which", ["--panel=loss", *(f"--view={view.key}" for view in VIEWS[1:])])
def test_each_view_exports_a_picture_and_its_curves(qapp, tmp_path, which):
    for name in ("a.png", "a.csv"):
        assert main(["export", which, "-o", str(tmp_path / name)]) == 0
    assert len(Image.open(tmp_path / "a.png").getcolors(10**6)) > 100
    assert "training" in (tmp_path / "a.csv").read_text(encoding="utf-8-sig")


def test_the_smallest_and_emptiest_settings_all_get_a_plain_sentence(user):
    pick = random.Random(0).choice
    for _ in range(16):
        n, k = pick([1, 2, 3, 8]), pick([1, 2, 101])
        split = Split(
            pick(["choose", "choose", "repeat"]),
            n=n,
            validation=pick([0, 50]),
            test=pick([0, 25, 50]),
            rule=Rule(k),
            chosen=pick([None, k]),
            test_size=pick([1, 2]),
            shown=pick(["all", "training", "validation", "test"]),
            repeats=pick([1, 2, 500]),
        )
        regression = resampled(Regression(rule=Rule(k), both=True), n=n, noise=pick([0.0, 1.0]))
        regression = regression.but(curve=pick([None, "wave"]), probe=pick([None, (1.0, 1.0)]))
        worlds = NoFreeLunch(pick(["scattered", "lattice"]), pick([0, 9, 17]), n, 4, rule=Rule(k))
        for view in VIEWS:
            user.arrange(view=view.key, loss=LossSettings(split, regression, worlds))
            assert user.caption.endswith(".")
            assert "nan" not in f"{user.caption} {user.page.figures}"
