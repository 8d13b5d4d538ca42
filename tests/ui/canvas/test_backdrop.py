"""A plot paints only what moves, and looks as if it had painted everything."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QPainter

from knngui.ui.plot.marks import Areas
from tests.ui.user import LEFT, pixels_of


def differing_pixels(canvas):
    """How many pixels of a canvas are not those of a drawing from scratch."""
    shown = canvas.viewport().grab().toImage()
    wanted = shown.copy()
    wanted.fill(canvas.theme.colours.paper)
    with QPainter(wanted) as painter:
        canvas.draw(painter)
    gaps = np.abs(pixels_of(shown).astype(int) - pixels_of(wanted))
    return int((gaps.max(axis=2) > 2).sum())


@pytest.fixture
def canvas(user):
    """The playground's picture, after the probe has followed the mouse over it for a while."""
    for x in (0.1, 0.2, 0.3, 0.4, 0.5):
        user.hover((x, 0.2))
        user.pixels()
    return user.canvas()


def test_a_move_of_the_probe_does_not_paint_the_regions_again(user, canvas, monkeypatch):
    before, painted, paint = user.pixels(), [], Areas.paint
    monkeypatch.setattr(Areas, "paint", lambda *given: painted.append(1) or paint(*given))
    user.hover((0.9, 0.4))
    assert not np.array_equal(user.pixels(), before)
    assert not painted
    assert differing_pixels(canvas) == 0


@pytest.mark.parametrize(
    "change",
    [
        lambda user: user.arrange(playground__rule__k=1),
        lambda user: user.wheel((0, 0), 1),
        lambda user: user.window.resize(1100, 650),
    ],
    ids=["another k", "a zoom", "another size"],
)
def test_nothing_is_left_of_the_still_part_once_it_changes(user, canvas, change):
    change(user)
    user.settle()
    assert differing_pixels(canvas) == 0


def test_the_figures_catch_up_while_the_mouse_still_holds_a_marker(user, qtbot):
    user.arrange(view="curse.neighbourhood")
    chart, figures = user.page.plots[1].name, user.find("Figures")
    user.mouse(QEvent.MouseButtonPress, (3, 0.5), LEFT, LEFT, on=chart)
    for d in (10, 50, 200):
        user.mouse(QEvent.MouseMove, (d, 0.5), held=LEFT, on=chart)
    qtbot.waitUntil(lambda: user.window.page_widget.page.figures["d"] == "200")
    qtbot.waitUntil(lambda: ": 200" in figures.text())
