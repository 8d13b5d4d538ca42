"""An exported picture cannot be clicked, so its caption invites no click, drag or change."""

import re

import pytest

from knngui.model import Rule
from knngui.scene.base import put
from knngui.scene.scene import Scene
from knngui.ui.export.offscreen import Output, offscreen_page
from knngui.ui.theme import Theme


@pytest.mark.parametrize(
    ("view", "path", "value", "said"),
    [
        ("loss.regression", "loss.regression.rule.k", 30, "noise floor"),
        ("loss.regression", "loss.regression.both", True, "Mean and median differ"),
        ("playground", "playground.rival", Rule(5, 2.0), "Both sides are the same"),
    ],
)
def test_an_export_keeps_the_finding_and_drops_the_invitation(qapp, view, path, value, said):
    with offscreen_page(Output((1000, 600), Theme())) as room:
        sentence = room.settle(put(Scene(view=view), path, value)).sentence
    assert said in sentence
    assert not re.search("Click|Drag|Change", sentence)
