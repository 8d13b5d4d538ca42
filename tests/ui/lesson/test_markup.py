"""Captions and text steps take formulas, bold type and colours. Released captions take none."""

import json

import numpy as np
import pypdfium2
import pytest
from PySide6.QtGui import QImage, QPainter

from knngui.files.scenes import read_scene
from knngui.scene.base import Box
from knngui.scene.blocks import Block, blocks_in
from knngui.scene.markup import Stretch, replace_figures, runs_in, with_markup
from knngui.scene.scene import Scene, Step
from knngui.scene.slides import Slides
from knngui.ui.lesson.pdf import write_lesson
from knngui.ui.lesson.stage import Stage
from knngui.ui.lesson.words import StepCaption
from knngui.ui.panels.unknown_names import unknown_names, unknown_names_in_step
from knngui.ui.plot.frame import Frame
from knngui.ui.plot.marks.context import PaintContext, paint_marks
from knngui.ui.plot.marks.text_page import TextPage
from knngui.ui.plot.speech import plot_lines
from knngui.ui.theme import LIGHT, Theme
from tests.ui.listener import description
from tests.ui.user import pixels_of, rgb

pytestmark = pytest.mark.usefixtures("qapp")
MARKED = r"$x$, **y**, [z](accent) and \$"


def painted(mark, width=800, height=100, margin=0):
    image = QImage(width + 2 * margin, height + 2 * margin, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        frame = Frame(Box(0, 1, 1, 0), margin, margin, width, height)
        paint_marks(PaintContext(painter, frame, Theme()), [mark])
    return pixels_of(image)


def caption(text, plain=False, **figures):
    return painted(StepCaption(Stage(Step(Scene(), "One", text, plain=plain), False), figures))


def columns_in(pixels, colour):
    """The columns that hold a pixel of nearly this colour."""
    near = np.abs(pixels[..., :3].astype(int) - rgb(colour)).max(axis=2) < 30
    return near.nonzero()[1]


def released(tmp_path, *steps):
    path = tmp_path / "released.knn"
    saved = {"format": "knngui scene", "version": 2, "scene": {"lesson": steps}}
    path.write_text(json.dumps(saved))
    return path


def test_markup_nests_and_braces_in_a_formula_are_no_figure():
    assert runs_in(r"**a** [$\frac{k}{n}$ {k}](best)") == (
        Stretch("a", bold=True),
        Stretch(" "),
        Stretch(r"\frac{k}{n}", "formula", True, "best"),
        Stretch(" ", "words", True, "best"),
        Stretch("k", "figure", True, "best"),
    )
    assert replace_figures("$x^{k}$ {k}", str.upper) == "$x^{k}$ K"
    assert unknown_names_in_step(Step(Scene(), text=r"$\frac{one}{two}$")) == []


@pytest.mark.parametrize(
    "text",
    [
        *("$5", "$5 or $6", "$5-$10", "$5 or 5$", "$5 (US$)", "5$ and 6$", "$ x $"),
        *("2**3 + 2**4", "a ** b ** c", "**open", "[page](page.html)", "<b>x</b>"),
    ],
)
def test_prices_powers_links_and_html_are_text(text):
    assert runs_in(text) == (Stretch(text),)


def test_a_faulty_formula_shows_as_its_text():
    assert np.array_equal(caption(r"So $\left($."), caption(r"So $\left($.", plain=True))
    assert not np.array_equal(caption("So $x$."), caption("So $x$.", plain=True))


def test_a_name_in_a_figure_is_never_markup():
    assert np.array_equal(caption("{a}", a=MARKED), caption("{a}", plain=True, a=MARKED))
    assert not len(columns_in(caption("{a}", a=MARKED), LIGHT.accent))


@pytest.mark.parametrize(("first", "last", "sign"), [("one", "two", 1), ("אחת", "שתיים", -1)])
def test_a_formula_has_its_own_room_between_coloured_words(first, last, sign):
    pixels = caption(f"[{first}](blue) [$a + b + c$](alarm) [{last}](accent)")
    colours = LIGHT.classes[0], LIGHT.alarm, LIGHT.accent
    before, formula, after = (sign * columns_in(pixels, colour) for colour in colours)
    assert 0 < formula.min() - before.max() < 20
    assert 0 < after.min() - formula.max() < 20
    assert np.ptp(formula) > 60


def test_a_released_caption_stays_plain_and_looks_the_same_once_it_takes_markup(tmp_path):
    (step,) = read_scene(released(tmp_path, {"scene": {}, "text": MARKED})).lesson
    assert runs_in(step.text, step.plain) == (Stretch(MARKED),)
    edited = with_markup(step)
    assert not edited.plain
    assert np.array_equal(caption(edited.text), caption(MARKED, plain=True))


def test_the_released_title_and_summary_open_as_text_steps(user, tmp_path):
    title = {"scene": {"view": "slides.title"}, "hidden": ["name_card"]}
    path = released(tmp_path, {"scene": {"view": "slides.summary"}}, title)
    assert unknown_names(read_scene(path)) == []
    user.window.open(path)
    user.keys("PgDown")
    user.settle()
    assert "Risk, Judge a model on points that it has never seen." in description(user.canvas())
    assert "assumes one thing" in user.find("Step text").text()
    user.keys("PgDown", "PgDown")
    user.settle()
    picture, words = user.page.plots
    assert picture.is_a_plane
    assert plot_lines(words) == ["k-nearest neighbours", "Learning from what is near"]


def test_each_line_of_a_text_step_is_a_block():
    assert blocks_in("# A\n\n- b\n2. c\n$$d$$\n| $P(y|x)$ | e |\n|--|--|\n| f |\n**g**") == [
        Block("heading", ("A",)),
        Block("item", ("b",), "•"),
        Block("item", ("c",), "2."),
        Block("formula", ("d",)),
        Block("header", ("$P(y|x)$", "e")),
        Block("row", ("f",)),
        Block("paragraph", ("**g**",)),
    ]


@pytest.mark.parametrize(
    "text",
    ["- A short line\n" * 6, "- line\n" * 60, "word " * 390, "| wide cell " * 12 + "\n| |\n" * 9],
    ids=["short", "tall", "long", "table"],
)
def test_a_text_step_fills_its_card_and_stays_inside(text):
    rows, columns = (painted(TextPage(text), 900, 500, margin=50).min(axis=2) < 230).nonzero()
    assert 49 <= rows.min() < rows.max() <= 551
    assert 49 <= columns.min() < columns.max() <= 951
    assert np.ptp(rows) > 0.7 * 500


def test_the_pdf_has_coloured_words_as_text_and_formulas_as_outlines(tmp_path):
    scene = Scene("slides.text", slides=Slides(text="[Bayes](best)\n$$x^2$$"))
    path = tmp_path / "lesson.pdf"
    write_lesson([Step(scene, "One", "**Wrong** at [$S_x$](alarm)")], path)
    assert b"/Subtype /Image" not in path.read_bytes()
    with pypdfium2.PdfDocument(path) as document:
        assert document[0].get_textpage().get_text_range().split()[-3:] == ["Bayes", "Wrong", "at"]
        pixels = np.array(document[0].render(scale=3).to_pil())
    assert len(columns_in(pixels, LIGHT.best))
    assert len(columns_in(pixels, LIGHT.alarm))
