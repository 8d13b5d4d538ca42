"""What the playground shows, checked on rendered pixels."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt

from knngui.model import KNNClassifier, distances
from knngui.scene.base import Box
from knngui.scene.examples import EXAMPLES, Recipe
from knngui.scene.points import Points
from knngui.ui.plot.marks import Areas, CardTable, Curve, Hint, Shape
from knngui.ui.theme import LIGHT, Theme
from tests.ui.user import LEFT, rgb

PALE = np.array([rgb(Theme().pale(colour)) for colour in LIGHT.classes])


def place(user, xy, labels, k=1, p=2.0):
    user.arrange(
        playground__points=Points(xy, labels),
        playground__rule__k=k,
        playground__rule__p=p,
        playground__camera=Box(-3, 3, -3, 3),
    )


def marks(user, kind, name="Playground canvas"):
    user.settle()
    return [mark for mark in user.canvas(name).shown.marks if isinstance(mark, kind)]


def inside(user, on=None):
    """The rendered pixels within the frame, less its outline, and the places that they show."""
    picture, frame = user.pixels(on), user.canvas(on).shown.frame
    grid, (top, left) = frame.grid, (round(v * frame.ratio) for v in (frame.top, frame.left))
    picture = picture[top : top + grid.rows, left : left + grid.columns][::-1]
    return picture[3:-3, 3:-3], grid.xs[3:-3], grid.ys[3:-3]


def test_the_picture_is_the_right_way_round(user):
    place(user, [[0, 0], [1, 0], [0, 1]], [0, 1, 2])
    picture, _, _ = inside(user)
    rows, columns, _ = picture.shape
    assert picture[rows // 2, -1].tolist() == PALE[1].tolist()
    assert picture[-1, columns // 2].tolist() == PALE[2].tolist()
    assert picture[0, 0].tolist() == PALE[0].tolist()
    assert user.colour_at((1, 0)) == rgb(LIGHT.classes[1])


@pytest.mark.parametrize(("k", "p"), [(1, 2.0), (4, 1.0), (7, 0.5), (2, math.inf), (3, 0.0)])
def test_every_pixel_shows_what_predict_says(user, k, p):
    points = Recipe("blobs", 14).points()
    place(user, points.xy, points.labels, k, p)
    user.press("Voronoi cells, grid and more")
    user.press("Boundary")
    picture, xs, ys = inside(user)
    queries = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    bare = distances(queries, points.xy, 2).min(axis=1) > 13 * user.canvas().shown.frame.pixel[0]
    expected = KNNClassifier(points.xy, points.labels, k, p).predict(queries[bare])
    assert bare.mean() > 0.9
    assert (picture.reshape(-1, 3)[bare] == PALE[expected]).all()


def test_every_pixel_is_right_at_double_density_too(user):
    if user.window.devicePixelRatioF() == 1:
        tests = [
            f"{__file__}::test_every_pixel_{name}"
            for name in ("shows_what_predict_says[4-1.0]", "is_right_at_double_density_too")
        ]
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests]
        assert subprocess.run(command, env={**os.environ, "QT_SCALE_FACTOR": "2"}).returncode == 0
    else:
        (regions,) = marks(user, Areas)
        assert regions.grid.columns == round(
            user.canvas().shown.frame.width * user.window.devicePixelRatioF()
        )


def test_the_boundary_is_a_thin_line_in_the_right_place(user):
    place(user, [[-1, 0], [2, 0]], [0, 1])
    picture, xs, _ = inside(user)
    inked = np.flatnonzero(picture[10].sum(axis=1) < PALE[0].sum() - 30)
    assert 1 <= len(inked) / user.window.devicePixelRatioF() <= 3
    assert xs[inked].mean() == pytest.approx(0.5, abs=0.015)
    user.press("Voronoi cells, grid and more")
    user.press("Boundary")
    user.press("Regions")
    assert (inside(user)[0][10] == 255).all()


def test_shading_is_deeper_where_the_vote_is_clearer(user):
    place(user, [[-2, 0], [-1.9, 0], [-1, 0], [1, 0], [2.5, 0], [2.6, 0]], [0, 0, 0, 1, 1, 1], k=3)
    user.press("Vote shading")
    assert user.colour_at((-2.5, 1)) == rgb(Theme().pale(LIGHT.classes[0], 0.55))
    assert sum(user.colour_at((-0.1, 1))) > sum(user.colour_at((-2.5, 1))) + 60


def test_rings_and_figures_show_what_leave_one_out_gets_wrong(user):
    place(user, [[-2, 0], [-1.8, 0], [0, 0], [2, 2], [2.1, 2]], [0, 0, 1, 1, 1])
    user.press("Mistakes")
    picture, xs, ys = inside(user)
    rows, columns = np.nonzero((picture == rgb(LIGHT.alarm)).all(axis=2))
    assert len(rows) > 20
    assert np.hypot(xs[columns], ys[rows]).max() < 0.25
    assert (
        user.find("Figures")
        .text()
        .startswith("Leave-one-out error: 1 of 5. Training error: 0 of 5")
    )


def test_the_probe_shows_its_ball_its_neighbours_and_each_step_of_a_tie(user):
    place(user, [[0.5, 0], [0, 1], [-1.5, 0], [1, -1], [2.5, 2.5]], [0, 1, 1, 0, 2], k=4, p=1.0)
    user.press("Voronoi cells, grid and more")
    user.press("List the neighbours")
    user.hover((0, 0))
    assert user.caption == "k = 4 ties 2–2, so k = 3 decides: Orange."
    assert np.abs(marks(user, Shape)[0].xy).sum(axis=1) == pytest.approx(2)
    neighbours, vote = (marks(user, CardTable, name)[0].rows for name in ("Neighbours", "Vote"))
    assert [(key.text, far) for _, key, far in neighbours] == [
        ("Blue", "0.500"),
        ("Orange", "1.00"),
        ("Orange", "1.50"),
        ("Blue", "2.00"),
    ]
    assert vote[2:4] == [["k = 4", "2–2 tie"], ["k = 3", "2–1"]]
    assert user.colour_at((0, 0)) == rgb(LIGHT.accent)


def test_clicking_the_error_curve_sets_k(user):
    user.press("Error curve")
    user.click((12, 0.1), on="Loss over k")
    assert user.scene.playground.rule.k == 12
    left_out = marks(user, Curve, "Loss over k")[1]
    assert user.page.figures["leave_one_out_error"] == f"{left_out.y[11]:.1%}"


def test_compare_keeps_the_pinned_side_and_stripes_the_disagreement(user):
    place(user, [[-2, 0], [2, 0], [2.5, 0]], [0, 1, 1])
    user.press("Compare")
    user.keys("K", "K")
    assert user.colour_at((1, 2)) == user.colour_at((1, 2), "Pinned canvas") == tuple(PALE[1])
    assert float(user.page.figures["disagreement"][:-1]) == pytest.approx(50, abs=0.3)
    picture, xs, _ = inside(user, "Pinned canvas")
    assert len(np.unique(picture[10, xs < -0.2], axis=0)) == 2
    assert len(np.unique(picture[10, xs > 0.2], axis=0)) == 1


@pytest.mark.parametrize("name", list(EXAMPLES)[1:])
def test_each_example_opens_in_full_view(user, name):
    user.choose("Example", EXAMPLES[name].title)
    frame, points = user.page.plots[0].frame, user.scene.playground.points
    assert all(frame.rect.contains(x, y) for x, y in frame.to_pixels(points.xy))
    assert len(np.unique(marks(user, Areas)[0].labels)) == points.class_count


def test_an_example_follows_n_noise_and_resample(user):
    seen = [user.scene.playground.points]
    for change in (
        lambda: user.type("Points", "1,000"),
        lambda: user.slide("Noise slider", 1),
        lambda: user.press("Resample"),
    ):
        change()
        assert user.scene.playground.points not in seen
        seen.append(user.scene.playground.points)
    assert len(seen[-1]) == 1000


def test_lopsided_data_fills_the_view_and_the_caption_offers_the_switch(user):
    user.choose("Example", "Palmer penguins")
    assert "Body mass (g) spreads 147 times more" in user.caption
    before = float(user.page.figures["leave_one_out_error"][:-1])
    user.press("p: 0")
    assert "spreads" not in user.caption
    user.press("p: 2")
    user.press("Units, scaling and a line")
    user.press("Standardise axes")
    assert "spreads" not in user.caption
    assert float(user.page.figures["leave_one_out_error"][:-1]) < before / 2
    box = user.page.plots[0].frame.box
    user.click((58, 3000))
    playground = user.scene.playground
    assert playground.scale.unit == pytest.approx(playground.points.xy.std(axis=0))
    assert user.page.plots[0].frame.box == pytest.approx(tuple(box), rel=0.01)


@pytest.mark.parametrize(
    ("xy", "labels", "k", "said"),
    [
        ([[0, 0]], [0], 1, "One class wins everywhere"),
        ([[0, 0], [1, 1]], [0, 1], 5, "k = 5 is more than the 2 points"),
        ([[0, 0], [1, 1], [2, 0]], [0, 1, 1], 2, "gives k = 2 the regions of k = 1"),
        ([[0, 0], [0, 0]], [0, 1], 1, "nearest point"),
    ],
)
def test_odd_data_gets_a_picture_and_a_remark(user, xy, labels, k, said):
    place(user, xy, labels, k)
    assert said in user.caption
    assert user.colour_at((-2, -2)) == tuple(PALE[0])


def test_an_empty_canvas_says_what_to_do(user):
    user.keys("Ctrl+N")
    user.click((0, 0), modifier=Qt.ShiftModifier)
    assert "Click to place" in marks(user, Hint)[0].text
    assert user.colour_at((-2, -2)) == (255, 255, 255)


@pytest.mark.parametrize("notches", [20, -20])
def test_extreme_zoom_stops_at_a_limit_with_a_true_picture(user, notches):
    place(user, [[0, 0], [2, 0]], [0, 1])
    for _ in range(80):
        user.wheel((1, 0), notches)
    user.hover((1, 0))
    (regions,) = marks(user, Areas)
    row = np.column_stack([regions.grid.xs, np.full(regions.grid.columns, regions.grid.ys[0])])
    assert (
        regions.labels[0]
        == user.scene.playground.plane.knn(user.scene.playground.rule).predict(row)
    ).all()
    assert (np.diff(regions.grid.xs) > 0).all()
    assert user.pixels().size


def test_many_points_end_on_the_exact_picture(user):
    user.type("Points", "8000")
    (regions,) = marks(user, Areas)
    assert regions.grid == user.canvas().shown.frame.grid
    for colour in LIGHT.classes[:3]:
        assert (user.pixels() == rgb(colour)).all(axis=2).sum() > 5000


def test_after_each_move_of_a_drag_the_picture_is_that_of_the_model(user):
    start = user.scene.playground.points.xy[7]
    user.mouse(QEvent.MouseButtonPress, start, LEFT, LEFT)
    for step in range(1, 5):
        user.mouse(QEvent.MouseMove, start * (1 - step / 3), held=LEFT)
        (regions,) = marks(user, Areas)
        expected = user.scene.playground.plane.knn(user.scene.playground.rule).regions(
            regions.grid.xs, regions.grid.ys
        )
        assert (regions.labels == expected).all()


def test_compared_pictures_have_one_grid_at_any_width(user):
    user.press("Compare")
    for width in range(1100, 1106):
        user.window.resize(width, 700)
        live, pinned = user.page.plots[:2]
        assert live.frame == pinned.frame


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_the_picture_has_half_of_the_first_screen(user, size):
    user.window.resize(*size)
    user.hover((0, 0))
    assert len(user.page.plots) == 1
    canvas = user.find("Playground canvas")
    assert canvas.width() * canvas.height() >= size[0] * size[1] / 2


def test_the_bar_gives_each_class_its_share_of_the_vote(user):
    place(user, [[-2, -2], [-1, -2], [1, -2], [2, -2.5]], [0, 0, 1, 0], k=4)
    user.hover((0, -2))
    frame = user.page.plots[0].frame
    line = user.pixels()[round((frame.top + 48) * frame.ratio)]
    blue, orange = ((line == rgb(colour)).all(axis=1).sum() for colour in LIGHT.classes[:2])
    assert blue / frame.ratio == pytest.approx(225, abs=4)
    assert orange / frame.ratio == pytest.approx(75, abs=4)
