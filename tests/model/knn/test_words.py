"""Words and gaps, against the literal rule and against exercises with known answers."""

import math
import statistics
from collections import Counter

import numpy as np
import pytest

from knngui.model import KNNClassifier, KNNRegressor, Rule, distances
from knngui.model.fast import one_hot
from knngui.model.knn.holding_out import LeftOut, shuffled_folds, work_out
from knngui.model.knn.task import Names, Task
from knngui.model.knn.validation import by_folds, leave_one_out, on_test_set
from tests.model import literal

NAN = math.nan
WEIGHTS = ["uniform", "distance", "squared"]


def gaps_to(points, query, words):
    """The rule for words, written out. The literal rule takes these as points around the origin."""
    return [
        [float(x != y) if at in words else abs(x - y) for at, (x, y) in enumerate(zip(row, query))]  # noqa: B905
        for row in np.asarray(points).tolist()
    ]


def literal_answer(points, labels, query, words, rule, without=None):
    gaps, origin = gaps_to(points, query, words), [0] * len(query)
    return literal.predict(gaps, labels, origin, rule.k, rule.p, rule.weights, without)


def mixed(rng, n, d, words, layout=literal.gridded, codes=(0, 1, 2, 7)):
    points = layout(rng, n, d)
    points[:, words] = rng.choice(codes, (n, len(words)))
    return points


def whole(rng, n, d):
    return rng.integers(4, size=(n, d)).astype(float)


@pytest.mark.parametrize("p", literal.EVERY_KIND_OF_P)
@pytest.mark.parametrize(
    ("d", "words"), [(1, [0]), (2, [1]), (2, [0, 1]), (4, [0, 2]), (10, [*range(1, 10)])]
)
def test_answers_and_votes_are_those_of_the_literal_rule(p, d, words):
    rng = np.random.default_rng([d, len(words), literal.EVERY_KIND_OF_P.index(p)])
    for weights, layout in zip(
        WEIGHTS, rng.permutation([literal.gridded, literal.scattered, whole]), strict=True
    ):
        points, labels = mixed(rng, 24, d, words, layout), rng.integers(3, size=24)
        queries = mixed(rng, 4, d, words, layout, codes=(0, 1, 7, -1, 900))
        rule = Rule(int(rng.integers(1, 8)), p, weights)
        knn = KNNClassifier(points, labels, words=words).using(rule)
        wanted = [literal_answer(points, labels, query, words, rule) for query in queries]
        assert knn.predict(queries).tolist() == wanted
        assert knn.predict_over_k(queries, 8)[:, rule.k - 1].tolist() == wanted
        left_out = [literal_answer(points, labels, points[at], words, rule, at) for at in range(3)]
        assert knn.leave_one_out()[:3].tolist() == left_out

        values, origin = rng.normal(size=24), [0] * d
        gaps = gaps_to(points, queries[0], words)
        assert knn.using(Rule(24, p)).neighbours(queries[:1])[0].tolist() == literal.order(
            gaps, origin, p
        )
        for loss in "squared", "absolute":
            regressor = KNNRegressor(points, values, loss=loss, words=words).using(rule)
            average = literal.average(gaps, values, origin, rule.k, p, loss, weights)
            assert regressor.predict(queries[:1])[0] == pytest.approx(average, rel=1e-6)


@pytest.mark.parametrize(
    ("p", "one_hot_axes"), [(0, 0), (0.5, 0), (1, 0), (2, 0), (2, 40), (3, 0), (math.inf, 0)]
)
@pytest.mark.parametrize("size", [1e-9, 1, 1e6])
@pytest.mark.parametrize("layout", [literal.scattered, whole])
def test_every_scan_of_a_long_table_finds_the_nearest(p, one_hot_axes, size, layout, monkeypatch):
    monkeypatch.setattr(one_hot, "AXES_FOR_A_COLUMN", one_hot_axes)
    rng, words = np.random.default_rng(0), [1, 3, 4]
    rows = mixed(rng, 1080, 6, words, lambda *args: size * layout(*args), codes=range(6))
    points, queries = rows[:1000], rows[1000:]
    queries[::5, 3] = 200
    found = KNNClassifier(points, np.zeros(1000), 5, p, words=words).neighbours(queries)
    differences = np.abs(queries[:, None] - points)
    differences[..., words] = differences[..., words] > 0
    far = np.linalg.norm(differences, p, axis=-1)
    assert np.take_along_axis(far, found, 1) == pytest.approx(np.sort(far)[:, :5], rel=1e-11, abs=0)


def test_a_word_is_still_a_gap_of_1_beside_huge_numbers():
    points = [[0, 0], [1.5, 5], [0.5, 5], [1e305, 5]]
    knn = KNNRegressor(points, [0, 0, 3, 0], k=2, p=1, weights="distance", words=[1])
    assert knn.predict([[0, 5]]) == pytest.approx([2])


@pytest.mark.parametrize("p", [0, 1])
def test_on_words_alone_the_distance_is_hamming_s(p):
    rows = [[1, 1, 1], [1, 0, 0], [0, 1, 1], [0, 1, 0], [1, 0, 0]]
    assert distances([[0, 9, 9]], np.multiply(rows, 9), p, words=[0, 1, 2]).tolist() == [
        [1, 3, 0, 1, 3]
    ]


@pytest.mark.parametrize(("p", "distance"), [(0, 2), (1, 2), (2, math.sqrt(2))])
def test_two_words_that_differ_are_nearer_than_three_numbers(p, distance):
    task = Task([[0, 0, 0, 0, 0], [4, 3, 1, 1, 1]], ["A", "B"], words=(0, 1))
    (working,) = work_out(task, Rule(1, p), [[0, 0, 1, 1, 1]], every_row=True)
    assert (working.answer, working.distances[0]) == ("B", pytest.approx(distance))
    assert working.all_distances[1] == pytest.approx(distance)
    assert working.gaps(working.row(1)).tolist() == [1, 1, 0, 0, 0]


def prepared(training, rows, words, scaling):
    """Rows that are filled and then scaled by the training rows, one column at a time."""
    columns = []
    for at, (own, column) in enumerate(zip(training.T, rows.T, strict=True)):
        known = sorted(own[~np.isnan(own)])
        fill = Counter(known).most_common(1)[0][0] if at in words else statistics.median(known)
        own, column = np.nan_to_num(own, nan=fill), np.nan_to_num(column, nan=fill)
        if at not in words and scaling == "standardised":
            column = (column - own.mean()) / own.std()
        if at not in words and scaling == "min-max":
            column = (column - own.min()) / np.ptp(own)
        columns.append(column)
    return np.array(columns).T


@pytest.mark.parametrize("scaling", ["none", "standardised", "min-max"])
@pytest.mark.parametrize("seed", range(3))
def test_gaps_are_filled_by_the_rows_that_answer_and_before_the_scales(scaling, seed):
    rng, words, rule = np.random.default_rng(seed), (1, 2), Rule(3, 1, "distance")
    points = mixed(rng, 24, 4, words, literal.scattered)
    points[rng.random(points.shape) < 0.25] = NAN
    before, values = points.copy(), rng.normal(size=24)
    task = Task(points, values, True, scaling, words=words)

    def answer(training, row):
        known = prepared(points[training], points[training], words, scaling)
        (query,) = prepared(points[training], points[[row]], words, scaling)
        gaps, without = gaps_to(known, query, words), row if training.all() else None
        return literal.average(
            gaps, values[training], [0] * 4, 3, 1, "squared", "distance", without
        )

    rows, folds = np.arange(24), shuffled_folds(24, 3)
    wanted = [answer(folds != folds[row], row) for row in rows]
    assert by_folds(task, rule, 3).answers() == pytest.approx(wanted)
    assert [each.answer for each in work_out(task, rule, LeftOut(rows, 3))] == pytest.approx(wanted)
    wanted = [answer(rows >= 0, row) for row in rows]
    assert leave_one_out(task, rule).answers() == pytest.approx(wanted)
    tested = on_test_set(task.with_rows(rows[:16]), rule, points[16:], values[16:])
    assert tested.answers() == pytest.approx([answer(rows < 16, row) for row in rows[16:]])
    assert np.array_equal(points, before, equal_nan=True)


def test_a_fold_s_working_shows_the_values_that_filled_its_gaps():
    points = np.array([[NAN], [NAN], [1], [2], [4], [8], [16], [32]])
    folds = shuffled_folds(8, 4)
    fill = np.nanmedian(points[folds != folds[0]])
    assert fill != np.nanmedian(points)
    (working,) = work_out(Task(points, [0] * 8), Rule(1), LeftOut([0], 4), every_row=True)
    assert (working.filled, working.query.tolist()) == ((0,), [fill])
    assert working.row(1).point.tolist() == [fill]


def test_a_table_with_gaps_equals_its_copy_and_one_without_is_not_copied():
    assert Task([[NAN], [1]], [0, 1], ids=["a", "b"]) == Task([[NAN], [1]], [0, 1], ids=["a", "b"])
    task = Task(np.ones((3, 2)), [0, 1, 1])
    assert task.measured(task.points) is task.points


def test_a_column_of_gaps_alone_still_gives_answers():
    task = Task([[NAN, 0], [NAN, 5]], ["a", "b"], scaling="standardised")
    assert [each.answer for each in work_out(task, Rule(1), [[3, 4], [NAN, 1]])] == ["b", "a"]


def test_rows_go_by_their_ids_in_any_part_of_a_task():
    names = Names(row="row", id="Obs")
    task = Task(
        [[0], [1], [2]], [0, 0, 1], names=names, ids=["5", "", "x"], lines=np.array([2, 3, 4])
    )
    part = task.with_rows(np.array([1, 2]))
    assert [part.row_name(at) for at in (0, 1)] == [3, "x"]
    assert [task.row_title(at) for at in (0, 1)] == ["Obs 5", "row 3"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Task([[0]], [0], words=(1,)), "words must be among"),
        (lambda: KNNClassifier([[0.5]], [0], words=[0]), "points must give the words"),
        (lambda: KNNClassifier([[0]], [0], words=[0]).predict([[0.5]]), "queries must give"),
        (lambda: KNNClassifier([[0, 0]], [0], words=[0]).regions([0], [0]), "not words"),
        (lambda: Task([[0]], [0]).queries([[math.inf]]), "infinity"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
