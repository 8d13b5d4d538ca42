"""A plot that is exported alone keeps its legend, its k and its warnings."""

from xml.etree import ElementTree

import numpy as np
import pytest

from knngui.scene.base import put
from knngui.scene.scene import Scene
from knngui.ui.export import export
from knngui.ui.export.offscreen import Output, offscreen_page
from knngui.ui.theme import Theme
from tests.ui.user import pixels_of

pytestmark = pytest.mark.usefixtures("qapp")

SEVEN = put(Scene(), "playground.rule.k", 7)
PICKED = put(put(SEVEN, "playground.picked_from", 2000), "playground.layers.curve", True)
CUBE = put(Scene(view="curse.neighbourhood"), "curse.d", 10.0)


@pytest.mark.parametrize(
    ("scene", "plot", "kept", "left_out"),
    [
        (SEVEN, "canvas", ["Blue", "Orange", "k = 7, Euclidean distance"], "optimistic"),
        (SEVEN, "loss_chart", ["k = 7", "best k is optimistic"], "Blue"),
        (PICKED, "canvas", ["picked from 2,000 columns"], "best k"),
        (CUBE, "canvas", ["outside in some", "d = 10", "not the true distances"], "simulated edge"),
        (CUBE, "edge_chart", ["simulated edge", "k = 10"], "outside in some"),
    ],
)
def test_a_plot_keeps_what_it_needs_and_no_more(tmp_path, scene, plot, kept, left_out):
    export(scene, tmp_path / "a.svg", (1000, 600), plot=plot)
    lines = ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}text")
    words = " ".join(" ".join(line.text for line in lines).split())
    for each in kept:
        assert each in words
    assert left_out not in words


def test_a_long_footnote_wraps_under_the_plot_and_stays_in_the_picture():
    with offscreen_page(Output((1000, 600), Theme(), plot="loss_chart")) as offscreen:
        (plot,) = offscreen.settle(PICKED).plots
        image = offscreen.image()
    _, top, _, height = plot.geometry
    inked = pixels_of(image)[top + height :, :, :3].min(axis=2) < 128
    rows, columns = np.nonzero(inked)
    assert np.ptp(rows) > 30
    assert rows.max() < len(inked) - 2
    assert columns.max() < 990
