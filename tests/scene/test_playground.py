import math

import numpy as np
import pytest

from knngui.model import Rule
from knngui.scene import playground as edits
from knngui.scene.classes import extended, named_classes
from knngui.scene.examples import EXAMPLES, Recipe
from knngui.scene.playground import Playground
from knngui.scene.points import Points

SEEDED = [name for name, example in EXAMPLES.items() if example.shape]


@pytest.mark.parametrize("name", SEEDED)
@pytest.mark.parametrize("n", [2, 3, 57])
def test_a_seeded_example_has_n_points_and_depends_on_its_seed_alone(name, n):
    points = Recipe(name, n, 0.3, seed=4).points()
    assert len(points) == n
    assert points == Recipe(name, n, 0.3, seed=4).points()
    assert points != Recipe(name, n, 0.3, seed=5).points()


@pytest.mark.parametrize(("name", "counts"), [("iris", [50, 50, 50]), ("penguins", [151, 123, 68])])
def test_the_real_examples_are_whole(name, counts):
    playground = edits.with_example(Playground(), name)
    assert np.bincount(playground.points.labels).tolist() == counts
    assert len(playground.classes) == 3


def test_p_changes_the_answer_in_the_handful():
    playground = edits.with_example(Playground(), "handful")
    answers = [
        playground.plane.knn(playground.rule.but(p=p)).predict([[0, 0]])[0]
        for p in (1, 2, math.inf)
    ]
    assert answers == [0, 1, 2]


def test_standardising_lets_the_small_axis_speak():
    raw = edits.with_data(Playground(rule=Rule(1)), Points([[20, 50_000], [60, 51_000]], [0, 1]))
    query = np.array([[21.0, 50_900]])
    answers = [
        p.plane.knn(p.rule).predict(p.plane.measured(query))[0]
        for p in (raw, edits.standardised(raw))
    ]
    assert raw.stretched
    assert answers == [1, 0]


def test_removing_a_class_keeps_the_others_names_and_points():
    playground = Playground(points=Points([[0, 0], [1, 1], [2, 2]], [0, 1, 2]), label=1)
    left = edits.without_class(playground)
    assert left.points == Points([[0, 0], [2, 2]], [0, 1])
    assert [style.name for style in left.classes] == ["Blue", "Green"]
    assert edits.with_class_chosen(left, 2).classes[2].name == "Orange"


def test_a_new_class_takes_no_name_that_is_in_use():
    classes = extended(named_classes(["Green", "Green 2"]), 4)
    assert [style.name for style in classes] == ["Green", "Green 2", "Green 3", "Pink"]


def test_other_data_are_standardised_too_but_clearing_starts_afresh():
    penguins = edits.with_example(edits.standardised(Playground()), "penguins")
    assert penguins.plane.measured(penguins.points.xy).std(axis=0) == pytest.approx([1, 1])
    assert edits.cleared(penguins).scale is None


@pytest.mark.parametrize(("name", "label"), [("AA", 0), ("Aa", 1), ("aa", 2), ("BB", 3)])
def test_a_class_s_exact_name_comes_before_its_other_cases(name, label):
    points = Points(np.zeros((4, 2)), range(4))
    playground = edits.with_data(Playground(), points, ("AA", "Aa", "aa", "bb"))
    assert edits.with_class_named(playground, name).label == label
