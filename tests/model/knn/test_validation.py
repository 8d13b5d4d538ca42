import numpy as np
import pytest
from sklearn import datasets, metrics, neighbors, preprocessing
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline

from knngui.model.interrupt import Interrupted, interruptible
from knngui.model.knn.holding_out import LeftOut, shuffled_folds, work_out
from knngui.model.knn.rule import Rule
from knngui.model.knn.validation import Task, by_folds, leave_one_out, on_test_set, on_training_set

EXERCISE = Task(
    [(1, 1), (2, 1), (1, 3), (2, 4), (4, 4), (4, 1), (5, 2), (5, 4), (3, 3), (6, 1)],
    list("AAAAABBBBB"),
)
SCALERS = {
    "none": preprocessing.FunctionTransformer,
    "standardised": preprocessing.StandardScaler,
    "min-max": preprocessing.MinMaxScaler,
}


def untied(regression=False, scaling="none", n=60):
    """Columns in unlike units with long tails, so that the scales depend on the rows."""
    rng = np.random.default_rng(n)
    points = rng.standard_t(2, (n, 3))
    values = points.sum(axis=1) + rng.normal(size=n)
    targets = values if regression else np.where(values > 0, "yes", "no")
    return Task(points * (1, 30, 0.1), targets, regression, scaling)


def peer(task, k, **settings):
    kind = neighbors.KNeighborsRegressor if task.regression else neighbors.KNeighborsClassifier
    return make_pipeline(SCALERS[task.scaling](), kind(k, **settings))


def test_the_worked_exercise():
    found = leave_one_out(EXERCISE, Rule(1))
    wrong = {k: (np.flatnonzero(found.wrong(k)) + 1).tolist() for k in found.ks}
    assert wrong[1] == [5, 8, 9]
    assert all(wrong[k] == [5, 9] for k in range(3, 9))
    assert found.ks.tolist() == list(range(1, 10))
    assert (found.count(), found.count(9), found.count(40)) == (3, 10, 10)
    assert found.errors[found.best_k - 1] == 0.2 < found.errors[: found.best_k - 1].min()
    assert found.classes.tolist() == ["A", "B"]
    assert found.confusion().tolist() == [[4, 1], [2, 3]]
    assert on_training_set(EXERCISE, Rule(1)).error() == 0


@pytest.mark.parametrize(
    ("name", "scaling", "p", "wrong"),
    [
        ("digits", "none", 2, {1: 21, 5: 22}),
        ("digits", "none", 1, {1: 26}),
        ("wine", "none", 2, {1: 41}),
        ("wine", "standardised", 2, {1: 8}),
        ("iris", "none", 2, {1: 6, 5: 5}),
    ],
)
def test_leave_one_out_on_real_data(name, scaling, p, wrong):
    task = Task(*getattr(datasets, f"load_{name}")(return_X_y=True), scaling=scaling)
    found = leave_one_out(task, Rule(1, p), k_max=5)
    assert {k: found.count(k) for k in wrong} == wrong


@pytest.mark.parametrize("regression", [False, True])
def test_leave_one_out_agrees_with_scikit_learn(regression):
    task = untied(regression, n=25)
    found = leave_one_out(task, Rule(3, 1, "distance"))
    for k in (3, 24):
        knn = peer(task, k, p=1, weights="distance")
        theirs = cross_val_predict(knn, task.points, task.targets, cv=LeaveOneOut())
        assert found.answers(k) == pytest.approx(theirs)


@pytest.mark.parametrize("scaling", SCALERS)
@pytest.mark.parametrize("regression", [False, True])
def test_folds_agree_with_a_pipeline_that_scales_by_the_training_rows(regression, scaling):
    task = untied(regression, scaling)
    found = by_folds(task, Rule(21), 7, k_max=9)
    loss = metrics.mean_squared_error if regression else metrics.zero_one_loss
    for k in (1, 9, 21):
        split = PredefinedSplit(shuffled_folds(len(task), 7))
        theirs = cross_val_predict(peer(task, k), task.points, task.targets, cv=split)
        assert found.answers(k) == pytest.approx(theirs)
        assert found.error(k) == pytest.approx(loss(task.targets, theirs))


@pytest.mark.parametrize("scaling", SCALERS)
def test_a_test_set_has_no_say_in_the_scales(scaling):
    task, test = untied(scaling=scaling), untied(n=200)
    found = on_test_set(task, Rule(5), test.points, test.targets)
    theirs = peer(task, 5).fit(task.points, task.targets).predict(test.points)
    assert found.answers().tolist() == theirs.tolist()
    assert np.array_equal(found.confusion(), metrics.confusion_matrix(test.targets, theirs))


def test_folds_are_equal_shuffled_and_always_the_same():
    folds = shuffled_folds(len(EXERCISE), 3)
    assert np.bincount(folds).tolist() == [4, 3, 3]
    assert folds.tolist() == [0, 2, 1, 2, 0, 0, 1, 1, 2, 0]


def test_a_k_beyond_the_training_rows_uses_them_all():
    task = Task([[0], [1], [2], [3], [4]], [1, 2, 4, 8, 16], regression=True)
    found = by_folds(task, Rule(99), 2)
    fold_of = shuffled_folds(5, 2)
    means = [task.targets[fold_of != fold].mean() for fold in fold_of]
    assert found.answers() == pytest.approx(means)
    assert found.answers(3) == pytest.approx(means)


def test_a_class_that_only_the_test_set_has_is_always_wrong():
    found = on_test_set(EXERCISE, Rule(1), [(1, 1), (1, 1)], ["A", "Another"])
    assert found.classes.tolist() == ["A", "Another", "B"]
    assert found.confusion().tolist() == [[1, 0, 0], [1, 0, 0], [0, 0, 0]]


def test_a_rows_true_neighbours_give_its_answer():
    task, rule = untied(True, "standardised"), Rule(4)
    rows = np.arange(len(task))
    for folds, found in (None, leave_one_out(task, rule)), (3, by_folds(task, rule, 3)):
        for row, working in enumerate(work_out(task, rule, LeftOut(rows, folds))):
            assert task.targets[working.index].mean() == pytest.approx(found.answers()[row])
            assert row not in working.index
            fold_of = shuffled_folds(len(task), folds) if folds else rows
            places = rows[fold_of != fold_of[row]]
            others = task.with_rows(places).but(given_scales=None if folds else task.scales)
            voters = others.knn(rule).neighbours(others.measured(task.points[[row]]))[0]
            assert places[voters].tolist() == working.index.tolist()


@pytest.mark.parametrize("k", [3, 55])
def test_progress_rises_to_one(k):
    task, runs = untied(n=80), ([], [], [])
    leave_one_out(task, Rule(k), progress=runs[0].append)
    by_folds(task, Rule(k), 4, progress=runs[1].append)
    on_test_set(task, Rule(k), task.points, task.targets, progress=runs[2].append)
    for shares in runs:
        assert shares == sorted(shares)
        assert shares[-1] == 1
    assert {0.25, 0.5, 0.75} <= set(runs[1])


def test_it_can_be_interrupted_part_way():
    shares = []
    with interruptible(lambda: bool(shares)), pytest.raises(Interrupted):
        by_folds(untied(), Rule(), 4, progress=shares.append)
    assert max(shares) <= 0.25


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Task([1, 2], [1, 2]), "shapes"),
        (lambda: Task([[1], [2]], [1, 2], scaling="z").knn(Rule()), "scaling must"),
        (lambda: leave_one_out(Task([[1]], [1]), Rule()), "two points"),
        (lambda: leave_one_out(EXERCISE, Rule(), k_max=-1), "k_max must"),
        (lambda: leave_one_out(EXERCISE, Rule(), k_max=4).error(5), "k must be at most 4"),
        (lambda: leave_one_out(untied(True), Rule()).confusion(), "no classes"),
        (lambda: by_folds(EXERCISE, Rule(), 1), "folds must"),
        (lambda: by_folds(EXERCISE, Rule(), 11), "folds must"),
        (lambda: on_test_set(EXERCISE, Rule(), [(1, 2, 3)], ["A"]), "test points must"),
        (lambda: on_test_set(EXERCISE, Rule(), [(1, 2)], ["A", "B"]), "shapes"),
        (lambda: on_test_set(EXERCISE, Rule(), [(1, 2)], [0]), "both be words"),
    ],
)
def test_bad_arguments_are_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()
