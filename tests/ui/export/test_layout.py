"""What an export leaves out, and how the rest fills the picture."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from knngui.scene.base import put
from knngui.scene.playground import Layers
from knngui.scene.scene import Scene
from knngui.table.errors import FileError
from knngui.ui.export import export
from knngui.ui.export.formats import picture
from knngui.ui.export.offscreen import Output, offscreen_page
from knngui.ui.plot.page import HiddenLayers
from knngui.ui.theme import Theme
from tests.ui.documents.dialogs import answering

pytestmark = pytest.mark.usefixtures("qapp")

BESIDE = put(Scene(), "playground.layers", Layers(neighbours=True, curve=True))
OUTPUT = Output((1000, 600), Theme())


def texts(path):
    return {text.text.strip() for text in ElementTree.parse(path).iterfind(".//{*}text")}


@pytest.mark.parametrize(
    ("scene", "omitted"),
    [
        (Scene(), ()),
        (put(BESIDE, "playground.probe", (0.0, 0.0)), ()),
        (BESIDE, ()),
        (Scene(view="loss.regression"), ("loss_chart",)),
        (Scene(view="bayes.knn"), ()),
    ],
)
def test_the_plots_cover_the_page_once_and_none_is_blank(scene, omitted):
    covered = np.zeros((600, 1000), int)
    with offscreen_page(Output((1000, 600), Theme(), HiddenLayers((), omitted))) as offscreen:
        for plot in offscreen.settle(scene).plots:
            left, top, width, height = plot.geometry
            covered[top : top + height, left : left + width] += bool(plot.marks)
    assert covered.max() == 1
    assert covered[60:548, :990].mean() > 0.99


@pytest.mark.parametrize(
    ("view", "selected"), [("playground", "playground"), ("bayes.distribution", "bayes")]
)
def test_an_export_does_not_show_what_is_selected(view, selected):
    first, second = (put(Scene(view=view), f"{selected}.selected", index) for index in (0, 1))
    assert picture(first, OUTPUT) == picture(second, OUTPUT)


def test_one_plot_alone_fills_the_picture(tmp_path):
    for name in ("a.svg", "a.png"):
        export(Scene(), tmp_path / name, (1000, 600), plot="loss_chart")
    words = {text for text in texts(tmp_path / "a.svg") if not text.rstrip("%").isdigit()}
    (best,) = (text for text in words if text.startswith("best k"))
    # The note is whole sentences, and the font decides where its lines break.
    notes = {text for text in words if text.endswith(".") or ". " in text}
    assert words - notes == {best, "Error over k", "Error", "k", "training", "leave-one-out"}
    with Image.open(tmp_path / "a.png") as image:
        rows, columns = np.nonzero(np.asarray(image.convert("L")) < 250)
    assert np.ptp(rows) > 560
    assert np.ptp(columns) > 940


@pytest.mark.parametrize(
    ("name", "plot", "cause"),
    [("a.png", "curve", "no plot 'curve'.* canvas, loss_chart"), ("a.csv", "canvas", "no curve")],
)
def test_a_plot_that_cannot_be_written_is_refused(tmp_path, name, plot, cause):
    with pytest.raises(FileError, match=cause):
        export(BESIDE, tmp_path / name, plot=plot)
    assert not list(tmp_path.iterdir())


def test_the_dialog_offers_each_plot_that_shows_something(user, tmp_path):
    def choose(dialog):
        assert dialog.find("Show").count() == 3
        dialog.choose("Show", "Only: Playground canvas")
        dialog.choose("Format", "SVG drawing")
        dialog.press("Export")

    user.press("Error curve")
    with answering(user.window, choose, tmp_path / "a.svg"):
        user.keys("Ctrl+E")
    assert "−1" in texts(tmp_path / "a.svg")
    assert "Blue" in texts(tmp_path / "a.svg")
    assert not {"Error", "Training error"} & texts(tmp_path / "a.svg")
