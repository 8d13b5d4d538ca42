import numpy as np
import pytest

from knngui.scene.base import MAX_POINTS, Box, get, put, same_work, travel
from knngui.scene.points import Points, bounds
from knngui.scene.scene import Scene, Step


def test_a_path_reaches_into_tuples_and_leaves_the_original_alone():
    scene = Scene()
    renamed = put(scene, "playground.classes.1.name", "Cats")
    assert get(renamed, "playground.classes.1.name") == "Cats"
    assert [style.name for style in scene.playground.classes] == ["Blue", "Orange", "Green"]


def test_fleeting_fields_are_not_work():
    scene = Scene()
    looked = put(put(scene, "playground.camera", Box(0, 1, 0, 1)), "view", "bayes")
    assert same_work(scene, looked)
    assert not same_work(scene, put(looked, "playground.rule.k", 9))


def test_undo_keeps_the_camera_unless_the_step_itself_moved_it():
    before, far, near = Scene(), Box(5, 6, 5, 6), Box(0, 1, 0, 1)
    after = put(before, "playground.rule.k", 9)
    undone = travel(put(after, "playground.camera", far), after, before)
    assert (undone.playground.rule.k, undone.playground.camera) == (5, far)
    after = put(after, "playground.camera", near)
    assert travel(put(after, "playground.camera", far), after, before) == before


@pytest.mark.parametrize(
    ("xy", "labels", "cause"),
    [
        ([[0, np.nan]], [0], "coordinates"),
        ([[0, 1e200]], [0], "coordinates"),
        ([[0, 1, 2]], [0], "two coordinates"),
        ([[0, 1]], [10], "labels"),
        ([[0, 1]], [0.5], "labels"),
        ([[0, 1]], [0, 1], "one label"),
        (np.zeros((MAX_POINTS + 1, 2)), None, "at most 200,000"),
    ],
)
def test_bad_points_are_refused_with_the_cause(xy, labels, cause):
    with pytest.raises(ValueError, match=cause):
        Points(xy, labels)


@pytest.mark.parametrize("xy", [[[1, 2]], [[1, 2], [1, 2]], [[1, 2], [5, 2]], [[1e90, -1e90]]])
def test_bounds_hold_the_points_strictly_inside(xy):
    box = bounds(np.array(xy, float))
    assert all(box.left < x < box.right and box.bottom < y < box.top for x, y in xy)


def test_lessons_do_not_nest():
    with pytest.raises(ValueError, match="lesson of its own"):
        Step(Scene(lesson=(Step(Scene()),)))
