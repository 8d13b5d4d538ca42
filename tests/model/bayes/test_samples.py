import numpy as np
import pytest

from knngui.model import GaussianMixture, KNNClassifier, Rule
from knngui.model.bayes.convergence import CHOSEN, HALF, MORE, ONE, ROOT, convergence
from knngui.model.bayes.samples import errors_over_k, fresh_sample, training_sample
from knngui.model.knn.task import Task
from knngui.scene.mixtures import RIPLEY, mixture_of

MIXTURE = mixture_of(RIPLEY)


def test_the_curves_agree_with_a_classifier_fitted_for_each_k():
    points, labels = training_sample(MIXTURE, 30, seed=1)
    rough, *_, final = errors_over_k(MIXTURE, Task(points, labels), Rule(50, p=1), seed=1)
    assert rough.progress < final.progress == 1
    assert len(final.risk) == 30
    test_points, test_labels = fresh_sample(MIXTURE, 1)
    for k in (1, 4, 9):
        knn = KNNClassifier(points, labels, k, p=1)
        assert final.training[k - 1] == np.mean(knn.predict(points) != labels)
        assert final.test[k - 1] == np.mean(knn.predict(test_points) != test_labels)
    assert final.risk[8] == pytest.approx(MIXTURE.risk(knn), abs=5e-4)


def test_the_test_sample_shares_no_point_with_training():
    for resample in range(3):
        training, _ = training_sample(MIXTURE, 2000, 0, resample)
        assert not np.isin(fresh_sample(MIXTURE, 0)[0], training).any()


def test_with_more_data_each_choice_of_k_goes_where_the_theory_says():
    results = list(convergence(MIXTURE, Rule(5), seed=0, sizes=(20, 2000), repeats=2))
    assert [result.progress for result in results] == [0, 0.5, 1]
    risks = np.nanmean(results[-1].risks, axis=0)[:, -1]
    assert risks[ONE] == pytest.approx(MIXTURE.limit_risk(1), abs=0.012)
    assert risks[CHOSEN] == pytest.approx(MIXTURE.limit_risk(5), abs=0.008)
    assert risks[ROOT] == pytest.approx(MIXTURE.bayes_error(), abs=0.005)
    assert risks[HALF] > 0.15
    few, many = np.nanmean(results[-1].distances, axis=0)
    assert many < few / 5


def test_weights_leave_1nn_alone_and_save_a_k_that_is_too_large():
    rings = GaussianMixture([(0, 0)] * 2, [np.eye(2), 4 * np.eye(2)], [1, 1], [0, 1])
    equal, weighted = (
        list(convergence(rings, Rule(5, weights=weights), 0, (400,), 2))[-1].risks[::MORE, :, 0]
        for weights in ("uniform", "squared")
    )
    assert np.array_equal(weighted[:, ONE], equal[:, ONE])
    assert (weighted[:, HALF] < equal[:, HALF] - 0.03).all()


def test_a_label_that_p_never_draws_is_always_wrong_and_words_are_refused():
    for label in (-1, 7):
        assert MIXTURE.risk(KNNClassifier([(0, 0)], [label])) == pytest.approx(1, abs=1e-3)
    with pytest.raises(ValueError, match="knn must be fitted to numbered classes"):
        MIXTURE.risk(KNNClassifier([(0, 0)], ["a"]))


@pytest.mark.parametrize("seed", range(5))
def test_on_ripleys_mixture_the_mean_of_1nn_falls_through_twice_the_bayes_error(seed):
    *_, runs = convergence(MIXTURE, Rule(), seed, sizes=(10, 100))
    few, many = runs.risks[:, ONE].mean(axis=0)
    assert few > 2 * MIXTURE.bayes_error() > many > MIXTURE.limit_risk(1)
