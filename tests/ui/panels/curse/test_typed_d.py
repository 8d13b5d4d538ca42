"""A typed d is kept, and every figure is for that very d."""

import numpy as np
import pytest

from knngui.model import KNNClassifier, distances
from knngui.model.curse.concentration import QUERIES
from knngui.model.curse.dimensions import uniform_coordinates
from knngui.model.curse.padded_error import padded
from knngui.model.curse.padding import Padding
from knngui.model.knn.task import Task
from knngui.ui.plot.marks import Dots, Segments
from knngui.ui.theme.numbers import number
from tests.ui.reading import marks, share

N = 200


def typed(user, view, d, **settings):
    user.arrange(view=view, curse__n=N, **settings)
    user.type("d", str(d))
    assert user.scene.curse.d == d
    assert user.page.figures["d"] == str(d)


def uniform(n, d, stream=0):
    ((_, points),) = uniform_coordinates(n, 0, [d], stream)
    return points


@pytest.mark.parametrize(("d", "edge"), [(64, "0.954"), (784, "0.9962")])
def test_the_cube(user, d, edge):
    typed(user, "curse.neighbourhood", d)
    inside = (np.abs(uniform(N, d) - 0.5) <= (10 / N) ** (1 / d) / 2).all(axis=1)
    assert user.page.figures["edge"] == edge
    assert user.page.figures["inside"] == f"{inside.sum()} of {N}"
    assert marks(user, Dots, plot=1)[0].xy[0] == pytest.approx((d, (10 / N) ** (1 / d)))


def test_the_shell(user):
    typed(user, "curse.surface", 64, curse__near_surface="shell", curse__thickness=0.005)
    outer = (np.abs(uniform(N, 64) - 0.5) >= 0.495).any(axis=1)
    assert user.page.figures["share"] == "47.4%"
    assert np.array_equal(marks(user, Dots)[0].labels, outer)


def test_the_distances(user):
    typed(user, "curse.distances", 784)
    found = distances(uniform(QUERIES, 784, stream=1), uniform(N, 784), 2)[0]
    assert f"The nearest point is {number(found.min())} away" in user.caption
    assert f"a mean of {number(found.mean())}" in user.caption
    assert [dots.xy[0][0] for dots in marks(user, Dots, plot=1)] == 4 * [784]


def test_the_error_and_the_neighbours(user):
    typed(user, "curse.failure", 64, curse__source="playground", curse__query=(0.0, 0.0))
    xy, labels = user.scene.playground.points.xy, user.scene.playground.points.labels
    knn = KNNClassifier(Padding().added_to(xy, xy, 0)[:, :64], labels, 10)
    draws = padded(Task(xy, labels), Padding()).asked_at(np.zeros(2))
    nearest = xy[knn.neighbours(draws[:, :64])]
    error = np.mean(knn.leave_one_out() != labels)
    assert share(user.page.figures["error"]) == pytest.approx(error, abs=0.005)
    assert marks(user, Dots, plot=1)[0].xy[0] == pytest.approx((64, error))
    assert (marks(user, Segments)[-1].ends == nearest).all(axis=(1, 2)).any()
    assert "With 62 noise coordinates" in user.caption


@pytest.mark.parametrize(("button", "d"), [("Step forward", 65), ("Step back", 60)])
def test_a_step_goes_to_the_next_round_value(user, button, d):
    typed(user, "curse.neighbourhood", 64)
    user.press(button)
    assert user.scene.curse.d == d
