"""Clickers, the blank screen and the outline."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from knngui.scene.scene import Scene, Step
from tests.ui.user import LEFT, pixels_of

CONTROLS = ("k", "playback")
LESSON = (
    Step(Scene(), "One", "First.", controls=CONTROLS, chapter="Near"),
    Step(Scene(), "Two", "Second.", question="Well?", controls=CONTROLS),
    Step(Scene(view="bayes.twice"), "Three & more", "Third.", chapter="Far"),
    Step(Scene(), "Four", "Fourth.", controls=CONTROLS, play=True),
)


@pytest.fixture
def lecturer(user):
    user.arrange(lesson=LESSON)
    user.keys("F5")
    user.settle()
    return user


def where(user):
    return user.window.player.step.title, user.window.player.asking


def screen(user):
    user.settle()
    return pixels_of(user.window.grab().toImage())


@pytest.mark.parametrize("focus", ["Playground canvas", "k slider", "k", "Next step"])
@pytest.mark.parametrize(("on", "back"), [("Right", "Left"), ("Down", "Up")])
def test_arrows_turn_the_pages_wherever_the_focus_is(lecturer, focus, on, back):
    seen = []
    for key in (on, on, back, back):
        lecturer.find(focus).setFocus()
        lecturer.keys(key)
        seen.append(where(lecturer))
    assert seen == [("Two", True), ("Two", False), ("Two", True), ("One", False)]
    assert lecturer.window.player.unkept == []


def test_outside_presenting_the_same_keys_act_on_the_picture(user):
    user.arrange(lesson=LESSON)
    user.keys("PgDown", "Right", "B", ".")
    assert where(user) == ("One", False)
    assert user.canvas().crosshair is not None
    assert user.scene.playground.rule.p > 2
    assert not user.find_all("Blank screen")


@pytest.mark.parametrize(
    "keys", [("B", "B"), (".", "."), ("B", "Right"), (".", "K"), ("B", "PgDown")]
)
def test_blanking_and_coming_back_change_nothing(lecturer, keys):
    before, scene = screen(lecturer), lecturer.scene
    lecturer.keys(keys[0])
    assert not screen(lecturer).any()
    lecturer.keys(keys[1])
    assert lecturer.scene is scene
    assert (screen(lecturer) == before).all()


def test_an_animation_waits_under_the_blank_screen_which_a_click_or_esc_ends(lecturer):
    lecturer.window.player.jump(3)
    lecturer.keys("Right")
    lecturer.hold("B", 3)
    assert not lecturer.window.playback.playing
    QTest.mouseClick(lecturer.find("Blank screen"), LEFT)
    assert lecturer.window.playback.playing
    lecturer.keys("B", "Esc")
    assert not lecturer.find_all("Blank screen")
    assert not lecturer.window.player.presenting


def test_a_field_keeps_the_full_stop_and_while_half_typed_the_arrows(lecturer):
    field = lecturer.find("k", QLineEdit)
    field.setFocus()
    field.selectAll()
    lecturer.keys("1", ".", "Left", "3")
    assert (field.text(), lecturer.find_all("Blank screen")) == ("13.", [])


def test_shift_f5_presents_from_the_step_at_hand(user):
    user.keys("Shift+F5", "Right", "Right", "Right", "Shift+F5")
    player = user.window.player
    assert (player.presenting, player.built_in, player.index) == (True, True, 2)
    user.keys("Esc")
    assert (player.presenting, player.step) == (False, None)
    user.keys("Shift+F5")
    assert (player.presenting, player.index) == (True, 2)


def test_the_outline_jumps_by_mouse_and_by_keys_and_lets_no_key_through(lecturer):
    lecturer.press("Outline")
    assert {"Near", "Far"} <= set(lecturer.words.split("\n"))
    lecturer.press("3. Three & more")
    assert lecturer.find("Step number").text() == "Step 3 of 4  ·  Far"
    lecturer.keys("O", "Left", "Down", "K", "Return")
    assert where(lecturer) == ("Two", True)
    lecturer.keys("O", "Right", "Esc")
    assert (where(lecturer), lecturer.window.player.presenting) == (("Two", True), True)
    assert not lecturer.find_all("Outline of the lesson")
    assert lecturer.window.player.unkept == []


def test_the_outline_starts_a_chapter_from_outside_the_lesson(user):
    user.keys("O", "Right", "Right", "Return")
    assert user.window.player.step.chapter == "What is near?"


def test_esc_gives_back_the_view_at_which_each_panel_was_left(user):
    user.keys("Ctrl+2", "V", "Ctrl+1")
    user.arrange(lesson=LESSON)
    user.window.player.jump(2)
    user.keys("Esc", "Ctrl+2")
    assert user.scene.view == "bayes.knn"
