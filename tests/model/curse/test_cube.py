import numpy as np
import pytest

from knngui.model import edge_length
from knngui.model.curse.cube import (
    count_spread,
    cube_sample,
    points_needed,
    share_with_error,
    shell_share,
    surface_count,
    surface_share,
)
from knngui.model.curse.dimensions import DIMENSIONS, between, position, rung, uniform_coordinates


@pytest.fixture(scope="module")
def sample():
    return cube_sample(1000, seed=3)


@pytest.mark.parametrize(
    ("d", "edge"), [(2, 0.1), (10, 0.630957), (100, 0.954993), (1000, 0.995405)]
)
def test_the_lectures_table(d, edge):
    assert edge_length(10, 1000, d) == pytest.approx(edge, abs=1e-6)


def test_k_above_n_needs_the_whole_cube():
    assert edge_length(20, 10, 3) == 1


@pytest.mark.parametrize(
    ("arguments", "name"),
    [((0, 10, 2), "k"), ((1, 0, 2), "n"), ((1, 10, 0), "d"), ((np.nan, 10, 2), "k")],
)
def test_edge_length_names_a_bad_argument(arguments, name):
    with pytest.raises(ValueError, match=f"^{name} "):
        edge_length(*arguments)


def test_points_needed_keep_the_edge_at_a_tenth_and_never_overflow():
    assert edge_length(10, points_needed(10, 7), 7) == pytest.approx(0.1)
    assert len(str(points_needed(10, 1000))) == 1002


def test_shell_share():
    assert shell_share(0.05, [2, 10, 100]) == pytest.approx([0.19, 0.651322, 0.999973], abs=1e-6)


def test_surface_share():
    assert surface_share(4, [1, 2, 3]) == pytest.approx([2 / 4, 12 / 16, 56 / 64])
    assert [surface_count(4, d) for d in (1, 2, 3)] == [(2, 4), (12, 16), (56, 64)]


def test_a_unanimous_share_still_has_an_error():
    share, error = share_with_error(np.ones(20, bool))
    assert share == 1
    assert 0.03 < error < 0.08


def test_inside_means_inside_in_every_coordinate(sample):
    points = np.vstack(list(uniform_coordinates(1000, seed=3))).T
    assert np.array_equal(points[:, :3], sample.first)
    for index, d in enumerate(DIMENSIONS):
        edge = edge_length(10, 1000, d)
        inside = (np.abs(points[:, :d] - 0.5) <= edge / 2).all(axis=1)
        assert np.array_equal(sample.inside(edge, index), inside)
        assert abs(inside.sum() - 10) < 4 * count_spread(10, 1000)


def test_the_simulated_edge_holds_exactly_k(sample):
    for index, edge in enumerate(sample.edges_holding(7, list(range(len(DIMENSIONS))))):
        assert sample.inside(edge, index).sum() == 7


def test_simulated_shares_agree_with_the_formula(sample):
    share, error = share_with_error(sample.in_shell(0.05))
    assert (np.abs(share - shell_share(0.05, DIMENSIONS)) < 4 * error).all()


@pytest.mark.parametrize("d", [1, 2, 3])
def test_a_pick_touches_the_surface_when_its_sub_cube_is_first_or_last(sample, d):
    outer = np.isin(np.floor(5 * sample.first[:, :d]), [0, 4]).any(axis=1)
    assert np.array_equal(sample.in_shell(1 / 5)[rung(d)], outer)


def test_true_depth_is_the_plain_picture_in_the_plane_and_true_beyond(sample):
    assert sample.at_true_depth(2) == pytest.approx(sample.first[:, :2])
    assert np.abs(sample.at_true_depth(50) - 0.5).max(axis=1) == pytest.approx(
        sample.reach[rung(50)]
    )


def test_any_d_finds_its_place_on_the_ladder():
    assert [rung(d) for d in DIMENSIONS] == list(range(len(DIMENSIONS)))
    assert position(2**0.5) == (0, 1, pytest.approx(0.5))
    assert position(500, rungs=3) == (2, 2, 0)
    assert between(np.log(DIMENSIONS), 333) == pytest.approx(np.log(333))
