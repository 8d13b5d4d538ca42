import numpy as np
import pytest

from knngui.model.curse.padding import Padding
from knngui.scene.points import bounds
from knngui.ui.panels.curse.curved_sheet import CurvedSheet
from knngui.ui.plot.marks import Dots, Shape
from knngui.ui.theme import Theme
from tests.ui.reading import marks

POINTS = np.random.default_rng(0).normal((50, -3), (4, 9), (40, 2))


@pytest.mark.parametrize("seed", range(5))
def test_the_sheet_is_the_one_that_the_points_lie_on_and_no_part_hides_another(seed):
    padding = Padding(True, 1.5, seed)
    sheet = CurvedSheet(bounds(POINTS), padding.first_wave(POINTS), bend=1)
    third = padding.added_to(POINTS, POINTS, stream=0)[:, 2]
    assert sheet.wave.heights(POINTS) == pytest.approx(third)
    back = np.array([sheet.place(seen) for seen in sheet.seen(POINTS)])
    assert back == pytest.approx(POINTS)


@pytest.mark.parametrize("seed", range(5))
def test_the_bands_of_shade_run_from_edge_to_edge_and_into_every_corner(seed):
    box = bounds(POINTS)
    sheet = CurvedSheet(box, Padding(True, 1.5, seed).first_wave(POINTS), bend=1)
    outlines = np.vstack([mark.xy for mark in sheet.surface(Theme()) if isinstance(mark, Shape)])
    low, high = np.reshape(box, (2, 2)).T
    places = (2 * np.array([*map(sheet.place, outlines)]) - low - high) / (high - low)
    assert np.abs(places).max(axis=1) == pytest.approx(1)
    assert {(-1, -1), (-1, 1), (1, -1), (1, 1)} <= {*map(tuple, places.round(6))}


def test_the_sheet_bends_at_d_3_and_a_click_on_it_puts_the_query_there(user):
    user.arrange(view="curse.failure", curse__n=100, curse__extra="surface")
    flat = marks(user, Dots)[0].xy
    user.press("d: 3")
    bent = marks(user, Dots)[0].xy
    assert bent[:, 0] == pytest.approx(flat[:, 0])
    assert np.abs(bent - flat).max() > 1
    user.click(tuple(bent[7]))
    assert marks(user, Dots)[-1].xy[0] == pytest.approx(bent[7], abs=0.05)
