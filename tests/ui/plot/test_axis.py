import numpy as np
import pyqtgraph as pg
import pytest

from knngui.scene.base import Box
from knngui.ui.plot.axis import Axis
from knngui.ui.theme import LIGHT
from tests.ui.user import rgb

pytestmark = pytest.mark.usefixtures("qapp")


def labels(axis, length=600):
    item = pg.AxisItem("bottom")
    ticks, title = axis.marked(lambda low, high: item.tickValues(low, high, length)[0], length)
    return [text for _, text in ticks], title


@pytest.mark.parametrize(
    ("axis", "texts", "title"),
    [
        (Axis("x", -1, 1), ["−1", "−0.5", "0", "0.5", "1"], "x"),
        (Axis("x", 0, 0.3, percent=True), ["0%", "5%", "10%", "15%", "20%", "25%", "30%"], "x"),
        (Axis("x", 0, 1.3, percent=True), ["0%", "20%", "40%", "60%", "80%", "100%"], "x"),
        (Axis("x", 0, 2, ticks=((1, "in"), (3, "out"))), ["in"], "x"),
        (Axis("x", 0, 2, whole=True), ["0", "1", "2"], "x"),
        (Axis("k", 1, 100, log=True), ["1", "2", "5", "10", "20", "50", "100"], "k"),
        (Axis("n", 1, 1e8, log=True), ["1", "100", "10,000", "10⁶", "10⁸"], "n"),
        (Axis("t", 1.7e9, 1.7e9 + 4), ["0", "1", "2", "3", "4"], "t − 1700000000"),
        (Axis("x", 0, 4e-9), ["0", "1", "2", "3", "4"], "x  (×10⁻⁹)"),
    ],
)
def test_ticks_are_round_and_short(axis, texts, title):
    assert labels(axis) == (texts, title)


def test_ticks_stay_distinct_and_short_at_any_zoom():
    rng = np.random.default_rng(0)
    for _ in range(500):
        centre = rng.choice([-1, 0, 1]) * 10 ** rng.uniform(-90, 90)
        half = (abs(centre) or 1) * 10 ** rng.uniform(-10, 5)
        texts, _ = labels(Axis("x", centre - half, centre + half))
        assert 2 <= len(set(texts)) == len(texts) <= 8
        assert max(map(len, texts)) <= 6


def test_ticks_are_drawn_at_their_values(user):
    user.arrange(playground__camera=Box(0.7, 4.9, -3.2, 0.9))
    frame = user.canvas().shown.frame
    strokes = (user.pixels() == rgb(LIGHT.edge)).all(axis=2)
    below, beside = strokes[frame.top + frame.height + 2], strokes[:, frame.left - 2]
    x, y = frame.to_pixels([(2, -1)])[0]
    assert np.abs(np.flatnonzero(below) - x).min() <= 1
    assert np.abs(np.flatnonzero(beside) - y).min() <= 1
    assert 4 <= below.sum() <= 10


def test_a_narrow_axis_still_has_two_ticks():
    rng = np.random.default_rng(0)
    for low, width, length in rng.uniform((-9, 0.1, 8), (9, 30, 300), (300, 3)).tolist():
        assert 2 <= len(labels(Axis("x", low, low + width), length)[0]) <= 6


@pytest.mark.parametrize("title", ["<b>a</b> &amp; b", "wide " * 40])
def test_an_axis_title_is_plain_text_that_stays_on_the_canvas(user, title):
    user.arrange(playground__axes=(title, title))
    canvas = user.canvas()
    for item in canvas.scene().items():
        if isinstance(item, pg.AxisItem):
            assert item.label.toPlainText().startswith(title[:16])
            assert (
                canvas.rect()
                .adjusted(-9, -9, 9, 9)
                .contains(item.label.sceneBoundingRect().toRect())
            )
