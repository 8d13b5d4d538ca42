"""The theme for print: nothing rests on colour."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from knngui.cli import main
from knngui.model import Rule
from knngui.scene.base import Box, put
from knngui.scene.classes import DEFAULT_CLASSES, named_classes
from knngui.scene.playground import Playground
from knngui.scene.points import Points
from knngui.scene.scene import Scene, Step
from knngui.ui.export import export
from knngui.ui.export.offscreen import Output, offscreen_page
from knngui.ui.theme import PRINT, Theme
from tests.ui.documents.dialogs import answering
from tests.ui.user import pixels_of

pytestmark = pytest.mark.usefixtures("qapp")

FOR_PRINT = Theme(printed=True)


def row_of(classes):
    """One point of each class, side by side, so that each has an upright strip as its region."""
    labels = list(range(len(classes)))
    points = Points([[label, 0] for label in labels], labels)
    camera = Box(-0.5, len(classes) - 0.5, -2, 2)
    return Scene(playground=Playground(points=points, classes=classes, rule=Rule(1), camera=camera))


def words_in(path):
    return " ".join(" ".join(ElementTree.parse(path).getroot().itertext()).split())


def is_grey(picture):
    return np.ptp(np.asarray(picture.convert("RGB")), axis=2).max() == 0


def texture(patch):
    """How much of a patch's ink repeats at each spacing and direction, whatever its grey."""
    window = np.outer(*map(np.hanning, patch.shape))
    strengths = np.abs(np.fft.fft2((patch - patch.mean()) * window)).ravel() ** 2
    return strengths / np.linalg.norm(strengths)


def test_in_grey_the_regions_of_any_two_classes_differ_and_one_region_looks_the_same_all_over():
    with offscreen_page(Output((2000, 1200), FOR_PRINT)) as offscreen:
        offscreen.settle(row_of(DEFAULT_CLASSES))
        grey = pixels_of(offscreen.image()).mean(axis=2)
        canvas = offscreen.page_widget.canvases[0]
        corner, frame = canvas.pos().toTuple(), canvas.shown.frame

    def texture_at(place):
        x, y = (2 * (frame.to_pixels(place)[0] + corner)).astype(int)
        patch = grey[y - 40 : y + 40, x - 40 : x + 40]
        assert np.ptp(patch) > 80
        return texture(patch)

    above = [texture_at((label, 1.2)) for label in range(10)]
    below = [texture_at((label, -1.2)) for label in range(10)]
    assert min(one @ other for one, other in zip(above, below, strict=True)) > 0.9
    assert max(one @ other for one, other in combinations(above, 2)) < 0.6


def test_no_two_meanings_share_a_grey():
    greys = [*PRINT[:-1], *PRINT.classes]
    assert len(set(greys)) == len(greys)


def test_colours_become_letters_own_names_stay_and_hatching_is_vector(tmp_path):
    scene = row_of(named_classes(["Blue", "Orange", "A", "Blue whale", "Red"]))
    export(put(scene, "playground.probe", (0.1, 0.1)), tmp_path / "a.svg", (1000, 600), FOR_PRINT)
    words = words_in(tmp_path / "a.svg")
    assert "B C A Blue whale Red" in words
    assert "Blue" not in words.replace("Blue whale", "")
    assert "Orange" not in words
    assert "<image" not in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_a_view_whose_legend_needs_no_colours_explains_its_letters(tmp_path):
    export(Scene("bayes.line"), tmp_path / "a.svg", (1000, 600), FOR_PRINT)
    assert "A B Bayes error" in words_in(tmp_path / "a.svg")


def test_the_dialog_offers_it(user, tmp_path):
    def choose_print(dialog):
        dialog.find("Width").setValue(500)
        dialog.find("Height").setValue(300)
        dialog.press("For print")
        dialog.press("Export")

    with answering(user.window, choose_print, tmp_path / "a.png"):
        user.keys("Ctrl+E")
    with Image.open(tmp_path / "a.png") as picture:
        assert is_grey(picture)


def test_the_lessons_pdf_is_grey_and_its_captions_use_the_letters(user, tmp_path):
    import pypdfium2

    user.arrange(lesson=(Step(Scene(), "One", "Count [Orange](orange) for Mr Brown."),))

    def choose_print(dialog):
        dialog.press("For print")
        dialog.press("Export")

    with answering(user.window, choose_print, tmp_path / "a.pdf"):
        user.window.menus.actions["export_lesson"].trigger()
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as pdf:
        assert is_grey(pdf[0].render().to_pil())
        assert "Count B for Mr Brown." in " ".join(pdf[0].get_textpage().get_text_range().split())


def test_the_command_offers_it(tmp_path):
    assert main(["export", "--print", "--size", "500x300", "-o", str(tmp_path / "a.png")]) == 0
    with Image.open(tmp_path / "a.png") as picture:
        assert is_grey(picture)
