import numpy as np
import pytest

from knngui.model import edge_length
from knngui.model.curse.cube import (
    count_spread,
    cube_sweep,
    points_needed,
    share_with_error,
    shell_share,
    surface_count,
    surface_share,
)
from knngui.model.curse.dimensions import DIMENSIONS, around, uniform_coordinates, up_to, whole


@pytest.fixture(scope="module")
def samples():
    return dict(cube_sweep(1000, seed=3))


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


def test_inside_means_inside_in_every_coordinate(samples):
    ((_, points),) = uniform_coordinates(1000, 3, [1000])
    assert np.array_equal(points[:, :3], samples[1].first)
    for d, sample in (samples | dict(cube_sweep(1000, 3, up_to(784)))).items():
        edge = edge_length(10, 1000, d)
        inside = (np.abs(points[:, :d] - 0.5) <= edge / 2).all(axis=1)
        assert np.array_equal(sample.inside(edge), inside)
        assert abs(inside.sum() - 10) < 4 * count_spread(10, 1000)


def test_the_simulated_edge_holds_exactly_k(samples):
    for sample in samples.values():
        assert sample.inside(sample.edge_holding(7)).sum() == 7


def test_simulated_shares_agree_with_the_formula(samples):
    for d, sample in samples.items():
        share, error = share_with_error(sample.in_shell(0.05))
        assert abs(share - shell_share(0.05, d)) < 4 * error


@pytest.mark.parametrize("d", [1, 2, 3])
def test_a_pick_touches_the_surface_when_its_sub_cube_is_first_or_last(samples, d):
    outer = np.isin(np.floor(5 * samples[d].first[:, :d]), [0, 4]).any(axis=1)
    assert np.array_equal(samples[d].in_shell(1 / 5), outer)


def test_true_depth_is_the_plain_picture_in_the_plane_and_true_beyond(samples):
    assert samples[2].at_true_depth() == pytest.approx(samples[2].first[:, :2])
    depths = np.abs(samples[50].at_true_depth() - 0.5).max(axis=1)
    assert depths == pytest.approx(samples[50].offsets)


def test_a_whole_d_stands_for_itself_and_any_other_lies_between_round_values():
    assert [whole(d) for d in (784.0, 784.5, 1.4, 1.5)] == [784, 800, 1, 2]
    assert around(2**0.5) == (1, 2, pytest.approx(0.5))
    assert around(64.0) == (64, 64, 0)
    assert up_to(64)[-3:] == (55, 60, 64)
    assert up_to(1000) == DIMENSIONS
