"""Lessons saved in format 1, which named things in English, hide and show what they did."""

import json
from pathlib import Path

import pytest

from knngui.files.scenes import read_scene
from knngui.scene.base import put
from knngui.ui.export.offscreen import Output, offscreen_page
from knngui.ui.panels.unknown_names import unknown_names
from knngui.ui.plot.page import HiddenLayers
from knngui.ui.theme import Theme

FORMATS = Path(__file__).parents[2] / "files" / "formats"
EVERY_NAME = FORMATS / "version-1-names.knn"
"""A step for each view of format 1, with every layer and control that it had."""


@pytest.mark.parametrize("path", [EVERY_NAME, FORMATS / "version-1.knn"], ids=lambda p: p.name)
def test_every_name_is_still_known_and_no_two_have_merged(path):
    scene, saved = read_scene(path), json.loads(path.read_bytes())["scene"]["lesson"]
    assert unknown_names(scene) == []
    for step, old in zip(scene.lesson, saved, strict=True):
        for field in ("hidden", "omitted", "controls"):
            # The five controls for the selected point became the one table.
            merged = 4 * (step.scene.view == "playground" and "table" in getattr(step, field))
            assert len(set(getattr(step, field))) == len(set(old[field])) - merged


@pytest.mark.parametrize(
    ("view", "omitted", "plots", "figures"),
    [
        (
            "loss.regression",
            ["test_loss", "training_loss", "floor", "side plots", "caption", "true curve"],
            ["canvas"],
            0,
        ),
        (
            "loss.regression",
            ["test_loss", "floor", "Loss over k", "true curve"],
            ["canvas", "prediction_card"],
            1,
        ),
        (
            "bayes.knn",
            ["bayes_error", "test_error", "test curve", "Vote and posterior", "probe"],
            ["canvas", "loss_chart"],
            2,
        ),
        ("playground", ["Vote", "p"], ["canvas", "neighbours_card", "loss_chart"], 3),
    ],
)
def test_a_step_leaves_out_what_it_did(qapp, tmp_path, view, omitted, plots, figures):
    lesson = [{"scene": {"view": view}, "omitted": omitted}]
    saved = {"format": "knngui scene", "version": 1, "scene": {"lesson": lesson}}
    (tmp_path / "old.knn").write_text(json.dumps(saved))
    (step,) = read_scene(tmp_path / "old.knn").lesson
    with offscreen_page(Output((500, 320), Theme(), HiddenLayers((), step.omitted))) as offscreen:
        page = offscreen.settle(put(step.scene, "playground.probe", (0, 0)))
    assert ([plot.id for plot in page.plots], len(page.readouts)) == (plots, figures)
    labelled = [
        *(key.text for key in page.keys),
        *(getattr(m, "label", "") for m in page.plots[-1].marks),
    ]
    assert not {"true curve", "test"} & set(labelled)
