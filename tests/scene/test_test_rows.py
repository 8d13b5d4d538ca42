"""The test share of Real data, and when its figure is covered."""

import numpy as np
import pytest

from knngui.files.migrations import migrate
from knngui.files.scenes import read_scene, write_scene
from knngui.model.data.noise import Noisy
from knngui.model.knn.holding_out import share_of_each_class
from knngui.model.knn.validation import validated
from knngui.scene.data import OWN, DataSettings
from knngui.scene.dimensions import added_on_show, noisy_setup
from knngui.scene.scene import Scene
from knngui.scene.unused import without_unused_data
from knngui.table.table import table_of

SPLIT = DataSettings("iris").with_share(0.2)


@pytest.mark.parametrize(
    ("sizes", "share", "counts"),
    [([549, 342], 0.2, [110, 68]), ([1, 2, 10], 0.99, [0, 1, 9]), ([3, 4], 0.01, [0, 1])],
)
def test_each_class_gives_its_share_and_keeps_a_row(sizes, share, counts):
    classes = np.repeat(np.arange(len(sizes)), sizes)
    held_out = share_of_each_class(classes, share, np.random.default_rng(0).random(len(classes)))
    assert np.bincount(classes[held_out]).tolist() == counts


def test_the_seed_chooses_the_rows_and_the_features_do_not():
    fewer = SPLIT.with_roles(SPLIT.roles_in_use.but(features=(0,)))
    assert fewer.rows.test.tolist() == SPLIT.rows.test.tolist()
    assert SPLIT.but(split_seed=1).rows.test.tolist() != SPLIT.rows.test.tolist()
    assert len(validated(*SPLIT.setup).truth) == 120
    assert not fewer.with_share(0).has_test_rows


def test_the_test_figure_is_uncovered_for_one_set_up_alone():
    shown = SPLIT.uncovering()
    assert not SPLIT.is_uncovered
    assert shown.but(measure="folds", row=3).is_uncovered
    others = [shown.with_rule(k=4), shown.but(split_seed=1), shown.with_share(0.3)]
    others += [shown.but(scaling="min-max"), shown.with_cosine(True)]
    assert not any(each.is_uncovered for each in others)


def test_a_released_scene_that_showed_its_test_error_opens_uncovered():
    scene = {"data": {"k": 7, "standardise": True, "measure": "test"}}
    migrate(scene, 2)
    wanted = {"rule": {"k": 7}, "uncovered": {"k": 7}, "scaling": "standardised"}
    assert scene["data"] == wanted | {"measure": "leave-one-out"}


def test_noise_has_no_part_in_the_length_of_a_row():
    settings = SPLIT.with_cosine(True).but(added=10, scaling="min-max")
    on_show = Noisy.of(settings.setup.task, settings.spread, settings.seed)
    task = noisy_setup(settings).task
    assert task.measured(task.points) == pytest.approx(on_show.points(added_on_show(settings)))


def test_a_saved_scene_keeps_its_split_and_trims_the_rows_to_answer(tmp_path):
    iris = SPLIT.table
    roles = SPLIT.roles_in_use.but(features=(1, 3), share=None)
    to_answer = table_of("new", np.ones((2, 4)), [0, 0], iris.titles[:4], "species", ("?",))
    data = DataSettings(OWN, iris, to_answer=to_answer, roles=roles).with_share(0.2).uncovering()
    write_scene(tmp_path / "a.knn", without_unused_data(Scene(data=data)))
    again = read_scene(tmp_path / "a.knn").data
    assert again.is_uncovered
    assert again.rows.test.tolist() == data.rows.test.tolist()
    assert len(again.to_answer.columns) == len(again.table.columns) == 3
