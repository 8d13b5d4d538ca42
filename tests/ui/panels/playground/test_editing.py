"""Placing and changing points, by mouse and by keyboard."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtWidgets import QPushButton

from knngui.scene.base import Box
from knngui.scene.points import Points
from tests.ui.user import LEFT, MIDDLE, RIGHT, rgb


@pytest.fixture
def user(user):
    points = Points([[-1, 0], [1, 0]], [0, 1])
    user.arrange(
        playground__points=points, playground__rule__k=1, playground__camera=Box(-3, 3, -3, 3)
    )
    return user


def xy(user):
    return user.scene.playground.points.xy


def labels(user):
    return user.scene.playground.points.labels.tolist()


def test_a_click_adds_a_point_of_the_class_that_a_digit_chose(user):
    user.keys("3")
    user.click((0.5, 2))
    assert xy(user)[-1] == pytest.approx((0.5, 2))
    assert labels(user) == [0, 1, 2]


def test_zero_chooses_the_tenth_class_and_all_ten_look_different(user):
    user.keys("0")
    user.click((0, 1))
    classes = user.scene.playground.classes
    assert labels(user)[-1] == 9
    assert len({c.colour for c in classes}) == len({c.marker for c in classes}) == 10
    user.press("Classes")
    assert not user.find("Add a class").isEnabled()


def test_a_quick_second_click_and_a_slip_each_add_one_point_where_pressed(user):
    user.mouse(QEvent.MouseButtonDblClick, (0, 2), LEFT, LEFT)
    user.mouse(QEvent.MouseMove, user.position((0, 2)) + QPointF(2, 1), held=LEFT)
    user.mouse(QEvent.MouseButtonRelease, (0, 2), LEFT)
    assert xy(user)[2:] == pytest.approx(np.array([[0, 2]]))


def test_a_drag_is_one_undo_step_and_leaves_the_view_still(user):
    frame = user.canvas().shown.frame
    user.drag((-1, 0), (-1.5, 1), (-2, 2))
    assert xy(user)[0] == pytest.approx((-2, 2))
    assert user.page.plots[0].frame == frame
    user.keys("Ctrl+Z")
    assert xy(user).tolist() == [[-1, 0], [1, 0]]
    user.keys("Ctrl+Shift+Z")
    assert xy(user)[0] == pytest.approx((-2, 2))


def test_right_click_deletes_a_point_and_nothing_else(user):
    user.click((0, 2), RIGHT)
    assert labels(user) == [0, 1]
    user.click((-1, 0), RIGHT)
    assert labels(user) == [1]


def test_clearing_is_immediate_and_can_be_undone(user):
    user.keys("Ctrl+N")
    assert labels(user) == []
    assert "no points" in user.caption
    user.keys("Ctrl+Z")
    assert labels(user) == [0, 1]


@pytest.mark.parametrize("chord", ["Ctrl+N", "Ctrl+Z"])
def test_a_key_that_takes_the_point_away_ends_its_drag(user, chord):
    user.mouse(QEvent.MouseButtonPress, (0, 2), LEFT, LEFT)
    user.keys(chord)
    left = user.scene.playground.points
    user.mouse(QEvent.MouseMove, (2, 2), held=LEFT)
    assert user.scene.playground.points == left


def test_spray_relabel_and_erase_are_one_step_each(user):
    user.press("Tool: Spray")
    user.drag((-2, 2), (2, 2))
    sprayed = xy(user)[2:]
    assert len(sprayed) > 20
    assert np.abs(sprayed[:, 1] - 2).max() < 0.6
    user.keys("3")
    user.press("Tool: Relabel")
    user.drag((-2, 0), (2, 0))
    assert labels(user)[:3] == [2, 2, 0]
    user.press("Tool: Eraser")
    user.drag((-2, 0), (2, 0))
    assert xy(user).tolist() == sprayed.tolist()
    user.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert labels(user) == [0, 1]


def test_each_class_button_shows_its_key_and_there_is_no_other(user):
    def buttons():
        found = user.window.findChildren(QPushButton)
        return [b.text() for b in found if b.isVisible() and b.accessibleName()[:6] == "Class:"]

    user.press("Classes")
    user.press("Add a class")
    assert (buttons(), user.scene.playground.label) == (["1", "2", "3", "4"], 3)
    for _ in range(2):
        user.press("Remove class")
    assert buttons() == ["1", "2"]


def test_a_class_can_be_renamed_and_takes_over_another_s_colour(user):
    user.press("Classes")
    user.type("Name", "<b>Cats</b>")
    user.choose("Colour", "Orange")
    first, second, _ = user.scene.playground.classes
    assert (first.name, first.colour, second.name, second.colour) == ("<b>Cats</b>", 1, "Blue", 0)
    user.type("Name", "green")
    assert "Another class has that name" in user.words
    user.hover((-2, 1))
    assert user.caption == "The nearest point decides: <b>Cats</b>."


def test_a_new_colour_never_gives_a_class_another_s_name(user):
    user.press("Classes")
    user.type("Name", "pink")
    user.keys("2")
    user.choose("Colour", "Pink")
    assert [style.name for style in user.scene.playground.classes] == ["pink", "Orange", "Green"]


def test_two_classes_that_swap_colours_swap_the_names_of_those_colours(user):
    user.press("Classes")
    user.choose("Colour", "Green")
    assert [style.name for style in user.scene.playground.classes] == ["Green", "Orange", "Blue"]


def test_zoom_holds_the_place_under_the_cursor_and_makes_no_undo_step(user):
    position, last_step = user.position((1, 1)), user.window.store.undo_text
    before = user.canvas().shown.frame
    user.wheel((1, 1), 3)
    after = user.canvas().shown.frame
    assert after.to_data(position.x(), position.y()) == pytest.approx((1, 1))
    assert after.pixel == pytest.approx(before.pixel / 1.2**3)
    assert after.pixel[0] == pytest.approx(-after.pixel[1])
    assert user.window.store.undo_text == last_step


@pytest.mark.parametrize("button", [MIDDLE, LEFT])
def test_panning_carries_the_picture_and_fit_brings_it_back(user, button):
    if button == LEFT:
        user.press("Tool: Pan")
    target = user.position((2, 1))
    user.drag((0, 0), (2, 1), button=button)
    assert (user.position((0, 0)) - target).manhattanLength() < 1e-6
    user.keys("F")
    box = user.canvas().shown.frame.box
    assert (box.bottom, box.top) == pytest.approx((-1, 1))
    assert box.left == pytest.approx(-box.right)
    assert labels(user) == [0, 1]


@pytest.mark.parametrize("at", [(0.312, 0.77), (0.317, 0.773), (0.322, 0.777)])
def test_the_four_arms_of_the_keyboard_s_cursor_are_alike(user, at):
    user.arrange(playground__points=Points([at]))
    user.keys("Ctrl+=", "N", "Delete")
    x, y = user.canvas().crosshair.toPoint().toTuple()
    around = user.pixels()[y - 30 : y + 30, x - 30 : x + 30]
    arms = (around == rgb(user.page.theme.colours.accent)).all(axis=2)
    assert arms.sum() >= 4 * 12 * 2
    assert (arms == np.rot90(arms)).all()


def test_points_can_be_placed_moved_and_deleted_by_keyboard_alone(user):
    user.keys("Up", "Up", "Return")
    assert xy(user)[2, 0] == pytest.approx(0)
    assert xy(user)[2, 1] > 0
    user.keys("N", "Return", "Down", "Down", "Return", "Down")
    assert xy(user)[0] == pytest.approx((-1, -xy(user)[2, 1]))
    user.keys("N", "Delete")
    assert labels(user) == [0, 0]
    user.keys("Shift+Return")
    assert user.scene.playground.probe == pytest.approx((1, 0))


def test_shift_click_pins_the_probe_and_frees_it(user):
    user.click((0.5, 1), modifier=Qt.ShiftModifier)
    user.hover((-2, -2))
    assert user.caption.endswith("Orange.")
    user.click((0.5, 1), modifier=Qt.ShiftModifier)
    user.hover((-2, -2))
    assert user.caption.endswith("Blue.")
    assert labels(user) == [0, 1]
