"""Pictures that are painted by their tiles, and the grids of drafts."""

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from knngui.scene.base import Box
from knngui.ui.plot.frame import FEWEST_SAMPLES, Frame, Grid
from knngui.ui.plot.marks import Areas, Boundary
from knngui.ui.plot.marks.context import PaintContext, paint_marks
from knngui.ui.theme import Theme
from tests.ui.user import pixels_of

BOX = Box(0, 1, 0, 1)


def painted(frame, mark):
    """The red of every real pixel, with row 0 lowest."""
    image = QImage(frame.grid.columns, frame.grid.rows, QImage.Format_RGB32)
    image.setDevicePixelRatio(frame.ratio)
    image.fill("white")
    with QPainter(image) as painter:
        paint_marks(PaintContext(painter, frame, Theme()), [mark])
    return pixels_of(image)[::-1, :, 0].astype(int)


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
@pytest.mark.parametrize("inked_share", [0, 0.001, 1])
def test_every_pixel_of_ink_lands_in_its_place(qapp, ratio, inked_share):
    frame = Frame(BOX, 0, 0, 724, 444, ratio)  # At scale 2, its tiles need several images.
    rng, shape = np.random.default_rng(0), (frame.grid.rows, frame.grid.columns)
    ink = rng.integers(1, 256, shape, dtype=np.uint8) * (rng.random(shape) < inked_share)
    line = Boundary(frame.grid, np.zeros(shape, np.uint8), "#000000", ink)
    assert np.abs(painted(frame, line) - (255 - ink)).max() <= 1


def test_a_class_that_has_no_colour_leaves_the_paper_in_sight(qapp):
    frame = Frame(BOX, 0, 0, 3, 1)
    areas = Areas(frame.grid, np.array([[0, 1, 2]]), ("#100000", "#200000"))
    assert painted(frame, areas).tolist() == [[0x10, 0x20, 0xFF]]


@pytest.mark.parametrize("step", [2, 3, 8])
def test_a_drafts_samples_keep_their_places_all_through_a_pan(step):
    pixel, lattice = 0.0137, None
    for shift in range(-20, 20, 3):
        left = 0.4 + shift * pixel
        grid = Grid(Box(left, left + 901 * pixel, -3, -3 + 700 * pixel), 901, 700)
        draft = grid.at_step(step)
        assert draft.box.left <= left < left + 901 * pixel <= draft.box.right
        lattice = draft.xs[0] if lattice is None else lattice
        steps = (draft.xs - lattice) / (step * pixel)
        assert steps == pytest.approx(steps.round(), abs=1e-6)


def test_a_small_picture_keeps_enough_samples_and_a_line_keeps_all():
    draft = Grid(BOX, 400, 700).at_step(16)
    assert draft.step > 1
    assert len(draft.xs) * len(draft.ys) >= FEWEST_SAMPLES
    assert Grid(BOX, 90_000, 1).at_step(4) == Grid(BOX, 90_000, 1)
