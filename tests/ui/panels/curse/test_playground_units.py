"""The view "k-NN fails" measures the playground's points as the playground does."""

import numpy as np
import pytest

from knngui.scene.playground import scaled
from knngui.scene.points import Points
from tests.ui.reading import share


@pytest.fixture
def user(user):
    xy = np.random.default_rng(0).normal(size=(200, 2))
    points = Points(xy, (xy[:, 0] > 0).astype(int))
    user.arrange(playground__points=points, curse__source="playground", view="curse.failure")
    return user


def axis_titles(user):
    return [axis.title for axis in user.page.plots[0].axes]


def test_a_factor_on_the_useless_axis_drowns_the_useful_one(user):
    assert share(user.page.figures["error"]) < 0.1
    user.arrange(playground__factors=(1.0, 1000.0))
    assert share(user.page.figures["error"]) > 0.35
    assert axis_titles(user) == ["x₁", "x₂ times 1000"]


def test_scaled_axes_are_named_for_their_scaling(user):
    for scaling, units in ("min-max", "min–max scaled"), ("standardised", "standardised"):
        user.arrange(playground=scaled(user.scene.playground, scaling))
        assert axis_titles(user) == [f"x₁, {units}", f"x₂, {units}"]
