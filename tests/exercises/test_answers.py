"""Exercises from 2,000 seeds, each solved again from its JSON by a literal rule or a formula."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from statistics import median

import numpy as np
import pytest

from knngui.exercises import KINDS, as_json, exercise, mark
from tests.model import literal

SEEDS_OF_A_KIND = 250
VOTES = ("classify", "metric", "weights", "scaling")


@cache
def samples(kind):
    """Pairs of an exercise and its JSON. No two kinds share a seed."""
    first = KINDS.index(kind) * SEEDS_OF_A_KIND
    made = [exercise(kind, seed) for seed in range(first, first + SEEDS_OF_A_KIND)]
    return [(each, json.loads(json.dumps(as_json(each), allow_nan=False))) for each in made]


def untied_answer(given, without=None, **changes):
    """The literal rule's class. This fails if the k-th place or the vote is a tie."""
    given = given | changes
    points, query = np.array(given["points"], float), np.array(given["query"], float)
    if given["scaling"] == "min-max":
        least, span = points.min(axis=0), np.ptp(points, axis=0)
        points, query = (points - least) / span, (query - least) / span
    k, p = given["k"], float(given["p"])
    far = np.linalg.norm(points - query, p, axis=1)
    far = np.sort(far if without is None else np.delete(far, without))
    assert far[k] > 1.02 * far[k - 1]
    totals = literal.totals(points, given["labels"], query, k, p, given["weights"], without)
    (winner, most), (_, rival), *_ = [*totals.most_common(), (None, 0)]
    assert most > 1.05 * rival
    return winner


def slip_for(made, typed):
    verdict = mark(str(typed), figure_of(made), made.slips)
    assert not verdict.is_right
    return verdict.slip


def figure_of(made):
    return f"{made.answer:.6g}" if isinstance(made.answer, float) else made.answer_text


@pytest.mark.parametrize("kind", VOTES)
def test_a_query_gets_the_class_of_the_literal_rule(kind):
    for _, given in samples(kind):
        assert given["answer"] == untied_answer(given)


@pytest.mark.parametrize(
    ("kind", "slip", "words"),
    [
        ("metric", {"p": 2}, "wins with the Euclidean distance"),
        ("weights", {"weights": "uniform"}, "equal votes"),
        ("scaling", {"scaling": "none"}, "no scaling"),
    ],
)
def test_the_plain_rule_gives_another_class_and_is_named(kind, slip, words):
    for made, given in samples(kind):
        assert words in slip_for(made, untied_answer(given, **slip))


def test_the_nearest_point_is_often_outvoted_and_often_not():
    agree = [untied_answer(given, k=1) == given["answer"] for _, given in samples("classify")]
    assert 0.25 < np.mean(agree) < 0.55


def test_leave_one_out_counts_the_points_that_the_others_outvote():
    for made, given in samples("leave-one-out"):
        wrong = flattered = 0
        for row, (point, label) in enumerate(zip(given["points"], given["labels"], strict=True)):
            wrong += untied_answer(given, without=row, query=point) != label
            flattered += untied_answer(given, query=point) != label
        assert given["answer"] == wrong
        assert "votes on itself" in slip_for(made, flattered)


def test_regression_is_the_mean_of_the_nearest():
    for made, given in samples("regression"):
        points, values, query, k = (given[name] for name in ("points", "labels", "query", "k"))
        far = sorted(abs(x - query[0]) for (x,) in points)
        assert 0 < far[k - 1] < far[k]
        mean = literal.average(points, values, query, k, 2, "squared")
        assert given["answer"] == pytest.approx(mean)
        nearest = [values[row] for row in literal.order(points, query, 2)[:k]]
        assert k == 2 or "median" in slip_for(made, median(nearest))


def test_the_bayes_error_is_the_area_under_the_lower_curve():
    xs = np.arange(0.25, 20, 0.5)  # Between half numbers, the lower curve is straight.
    for made, given in samples("bayes"):
        densities = np.array([np.interp(xs, *each, left=0, right=0) for each in given["densities"]])
        assert densities.sum(axis=1) / 2 == pytest.approx([1, 1])
        assert sum(given["priors"]) == pytest.approx(1)
        joint = np.array(given["priors"])[:, None] * densities
        assert given["answer"] == pytest.approx(joint.min(axis=0).sum() / 2)
        assert given["answer"] < min(given["priors"])
        assert not np.isclose(*joint)[joint.all(axis=0)].any()
        assert "equal priors" in made.slips[0].sentence


def test_the_cube_holds_k_of_n_points_exactly():
    asked = Counter()
    for made, given in samples("cube"):
        k, n, d, edge = (given[name] for name in ("k", "n", "d", "edge"))
        assert Fraction(edge).limit_denominator(10) ** d == Fraction(k, n)
        unknown = "n" if given["question"].endswith("What is n?") else "edge"
        assert given["answer"] == given[unknown]
        assert slip_for(made, k / edge if unknown == "n" else f"{k}/{n}")
        asked[unknown] += 1
    assert min(asked["n"], asked["edge"]) > 80


@pytest.mark.parametrize("kind", KINDS[:6])
def test_the_points_are_few_and_whole_and_leave_room_for_their_numbers(kind):
    for made, given in samples(kind):
        marks = given["points"] + ([given["query"]] if kind in VOTES else [])
        if kind == "regression":
            marks = [[x, y] for (x,), y in zip(given["points"], given["labels"], strict=True)]
        assert len(made.table) - 1 == len(given["points"]) <= 9
        assert all(isinstance(value, int) for place in marks for value in place)
        step = np.ptp(given["points"], axis=0) / 5 if kind == "scaling" else 1
        for left, right in combinations(sorted(marks), 2):
            assert (np.subtract(right, left) / step).tolist() not in ([0, 0], [1, 0], [1, 1])


@pytest.mark.parametrize("kind", KINDS)
def test_answers_vary(kind):
    counts = Counter(given["answer"] for _, given in samples(kind))
    assert len(counts) >= 3
    assert max(counts.values()) < SEEDS_OF_A_KIND * (0.55 if kind in VOTES else 0.35)


@pytest.mark.parametrize("kind", ["regression", "bayes", "cube"])
def test_a_rounded_answer_is_right_and_a_rounded_slip_is_not(kind):
    for made, _ in samples(kind):
        for typed in (f"{made.answer:.2f}", f"{made.answer:.3f}", made.answer_text.split()[0]):
            assert mark(typed, figure_of(made), made.slips).is_right
        for slip in made.slips:
            assert slip_for(made, slip.answer)
            for decimals in (2, 3):
                rounded = round(float(slip.answer), decimals)
                assert not mark(str(rounded), figure_of(made)).is_right
