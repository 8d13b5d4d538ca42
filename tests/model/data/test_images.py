import numpy as np
import pytest

from knngui.model import KNNClassifier
from knngui.model.knn.task import Task
from knngui.scene.tables import built_in
from knngui.table import images as table_images
from knngui.table.roles import plain_roles
from knngui.table.table import table_of
from knngui.table.tasks import task_of
from tests.model.data.strokes import PRACTICE, UNSEEN, written

DIGITS = task_of(built_in("digits"), plain_roles(built_in("digits")))


def table(points):
    return Task(points, np.resize(DIGITS.targets, len(points)))


def images_of(task):
    whole = table_of("images", task.points, task.targets)
    return table_images.images_of(whole, plain_roles(whole))


def recognised(data, styles, each):
    """The share of each style's drawings that k = 3 gets right."""
    images, knn = images_of(data), KNNClassifier(data.points, data.targets, k=3)
    generator = np.random.default_rng(7)
    drawings = [written(style, generator) for style in styles.values() for _ in range(each)]
    answers = knn.predict([images.inked(strokes) for strokes in drawings]).reshape(-1, each)
    return {name: np.mean(row == int(name[0])) for name, row in zip(styles, answers, strict=True)}


def test_most_drawings_in_styles_that_had_no_say_in_the_inking_are_recognised():
    shares = recognised(DIGITS, UNSEEN, 30)
    assert np.mean([*shares.values()]) > 0.85, shares


def test_a_drawing_is_inked_like_its_table_whatever_the_size_margin_or_paper():
    enlarged = DIGITS.points.reshape(-1, 8, 8).repeat(2, axis=1).repeat(2, axis=2)
    on_white = 1 - np.pad(enlarged, ((0, 0), (6, 6), (6, 6))).reshape(-1, 784) / 16
    images = images_of(data := table(on_white))
    assert (images.side, images.paper, images.ink) == (28, 1, 0)
    assert np.mean([*recognised(data, PRACTICE, 4).values()]) > 0.8


def test_where_and_how_large_one_draws_does_not_matter():
    images, strokes = images_of(DIGITS), written(PRACTICE["4 open"], np.random.default_rng(0))
    inked = images.inked(strokes)
    assert np.abs(images.inked([0.3 * stroke - 5 for stroke in strokes]) - inked).max() <= 1
    assert (inked == inked.round()).all()
    assert inked.min() == 0 < 12 < inked.max() <= 16
    assert inked.reshape(8, 8).any(axis=1).all()


@pytest.mark.parametrize("stroke", [[(0, 0)], [(0, 0), (1, 0)], [(0, 0), (0, 1e-9)]])
def test_a_stroke_that_has_only_begun_leaves_ink(stroke):
    assert 0 < images_of(DIGITS).inked([stroke]).sum() < 16 * 20


def test_a_shift_moves_the_pixels_and_brings_in_paper():
    image = DIGITS.points[3].reshape(8, 8)
    moved = images_of(DIGITS).shifted(DIGITS.points[3], 2, -1).reshape(8, 8)
    assert (moved[:7, 2:] == image[1:, :6]).all()
    assert not moved[7].any()
    assert not moved[:, :2].any()


def test_only_a_square_of_bytes_or_shares_is_taken_for_an_image():
    random = np.random.default_rng(0).random
    others = random((9, 4)), random((9, 65)), 1000 * random((9, 64)), np.zeros((9, 64))
    assert [images_of(table(features)) for features in others] == [None] * 4
    assert images_of(table(random((1, 64)))).side == 8
