import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from knngui.model.loss.worlds import GUESSING, lattice, scattered, true_labels


@pytest.mark.parametrize("seed", range(4))
def test_on_fixed_points_training_error_stays_0_while_test_error_rises_to_guessing(seed):
    outcomes = scattered(200, 1, seed)
    errors = [outcome.test.error() for outcome in outcomes]
    assert not any(outcome.training.count() for outcome in outcomes)
    assert all(
        np.array_equal(o.world.training.points, outcomes[0].world.training.points) for o in outcomes
    )
    assert errors[0] < 0.06 < errors[3] < errors[7] < errors[-1]
    assert errors[-3:] == pytest.approx([GUESSING] * 3, abs=0.05)


def test_the_mistakes_are_those_of_a_fitted_classifier():
    for (training, test), on_training, on_test in scattered(80, 5, 0)[::4]:
        peer = KNeighborsClassifier(5).fit(training.points, training.targets)
        assert np.array_equal(on_test.wrong(), peer.predict(test.points) != test.targets)
        assert np.array_equal(on_training.answers(), peer.predict(training.points))


def test_a_checkerboard_alternates():
    centres = np.array([1, 3, 5]) / 6
    assert true_labels(centres, centres[:, None], 3).tolist() == [[0, 1, 0], [1, 0, 1], [0, 1, 0]]


@pytest.mark.parametrize("side", [4, 7, 12, 40])
def test_on_the_lattice_1nn_is_wrong_wherever_an_adjacent_site_is_left_to_train_on(side):
    for seed in range(5):
        world, training, test = lattice(side, 1, seed)
        gaps = (
            np.abs(world.test.points[:, None] - world.training.points).sum(axis=2).min(axis=1)
            * side
        )
        assert gaps.min() == pytest.approx(1)
        assert test.wrong()[gaps < 1.5].all()
        assert test.error() > 0.6
        assert not training.count()
