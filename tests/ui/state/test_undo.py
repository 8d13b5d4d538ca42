"""What makes one undo step, and what undo brings back."""

import pytest
from PySide6.QtCore import QEvent

from tests.ui.user import LEFT, RIGHT


def undone(user):
    """The scenes that Ctrl+Z goes through, up to the first."""
    scenes = []
    while user.window.store.undo_text:
        user.keys("Ctrl+Z")
        scenes.append(user.scene)
    return scenes


def k_and_n(scenes):
    return [(scene.playground.rule.k, len(scene.playground.points)) for scene in scenes]


def test_a_held_key_is_one_step_and_each_press_another(user):
    user.click((2, 2))
    user.hold("K", 234)
    user.hold("K", 3)
    assert user.scene.playground.rule.k == 5 + 235 + 4
    assert k_and_n(undone(user)) == [(240, 61), (5, 61), (5, 60)]


def test_a_key_held_on_a_slider_is_one_step(user):
    user.find("k slider").setFocus()
    user.hold("Right", 10)
    assert user.scene.playground.rule.k == 16
    assert k_and_n(undone(user)) == [(5, 60)]


def sweep_k(user):
    user.press("Sweep: Sweep k")
    user.keys("Space")
    user.window.playback.advance(2)
    assert user.scene.playground.rule.k > 5


def test_a_sweep_is_a_step_of_its_own_whatever_is_done_while_it_plays(user):
    sweep_k(user)
    user.mouse(QEvent.MouseButtonPress, (2, 2), LEFT, LEFT)
    for x in (1.8, 1.5, 1.2):
        user.window.playback.advance(0.5)
        user.mouse(QEvent.MouseMove, (x, 2), held=LEFT)
    user.mouse(QEvent.MouseButtonRelease, (1.2, 2), LEFT)
    user.window.playback.advance(0.5)
    assert k_and_n(undone(user)) == [(5, 61), (5, 60)]
    assert not user.window.playback.playing


def test_a_sweep_after_an_undo_ends_the_redo(user):
    user.click((2, 2))
    user.keys("Ctrl+Z")
    sweep_k(user)
    user.keys("Space", "Ctrl+Shift+Z")
    assert len(user.scene.playground.points) == 60
    assert k_and_n(undone(user)) == [(5, 60)]


def test_undoing_a_delete_does_not_hand_the_selection_to_another_point(user):
    xy = user.scene.playground.points.xy
    user.click(xy[3], RIGHT)
    user.click(xy[40])
    selected = user.scene
    user.keys("Ctrl+Z")
    assert user.scene.playground.selection() is None
    user.keys("Ctrl+Shift+Z")
    assert user.scene == selected


def test_undo_leaves_the_view_and_the_selection_where_they_are(user):
    user.keys("K")
    user.click(user.scene.playground.points.xy[40])
    user.wheel((0, 0), 2)
    before = user.scene.playground
    user.keys("Ctrl+Z")
    assert user.scene.playground == before.with_rule(k=5)


def spreads(user):
    playground = user.scene.playground
    return playground.plane.measured(playground.points.xy).std(axis=0)


def test_the_scales_wait_for_the_end_of_a_drag_and_share_its_step(user):
    user.press("Units, scaling and a line")
    user.press("Standardise axes")
    before = user.scene.playground
    user.mouse(QEvent.MouseButtonPress, (2, 2), LEFT, LEFT)
    user.mouse(QEvent.MouseMove, (2.5, -2), held=LEFT)
    assert user.scene.playground.scale == before.scale
    user.mouse(QEvent.MouseButtonRelease, (2.5, -2), LEFT)
    assert spreads(user) == pytest.approx([1, 1], abs=1e-12)
    user.keys("Ctrl+Z")
    assert user.scene.playground == before


@pytest.mark.parametrize(
    "edit",
    [
        lambda user: user.click((2, 2)),
        lambda user: user.click(user.scene.playground.points.xy[0], RIGHT),
        lambda user: user.press("Resample"),
        lambda user: user.slide("Noise slider", 0.5, 0.9),
    ],
    ids=["add", "delete", "resample", "noise"],
)
def test_standardised_points_are_so_after_every_edit(user, edit):
    user.press("Units, scaling and a line")
    user.press("Standardise axes")
    before = user.scene.playground.points
    user.press("Examples")
    edit(user)
    assert user.scene.playground.points != before
    assert spreads(user) == pytest.approx([1, 1], abs=1e-12)
