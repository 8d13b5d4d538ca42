"""The built-in lesson, taken with one key."""

import re

from PySide6.QtWidgets import QAbstractButton, QScrollArea

from knngui.ui.controls.base import ControlWidget, walk
from knngui.ui.lesson.player import built_in_lesson
from knngui.ui.panels.view import CONTROLS, PLAYBACK
from knngui.ui.panels.views import panel_of, view_for
from knngui.ui.plot.marks import Areas
from knngui.ui.plot.marks.formula import typeset

LESSON = built_in_lesson()


def words(user):
    user.settle()
    return user.find("Step text").text().replace("\xa0", " ")


def ink(page):
    return sum(len(plot.marks) for plot in page.plots)


def shown_controls(user):
    widgets = user.find("Controls").findChildren(ControlWidget)
    return {widget.control.name for widget in widgets if widget.isVisible()}


def go_to(user, title):
    user.window.player.start(True, [step.title for step in LESSON].index(title))


def test_the_steps_follow_the_lecture_and_are_short(qapp):
    panels = [panel_of(step.scene.view) for step in LESSON]
    assert list(dict.fromkeys(reversed(panels))) == ["curse", "bayes", "playground", "loss"]
    for step in LESSON:
        assert 1 <= len(re.findall(r"[.?!](?: |$)", step.text)) <= 3, step.title
        assert not re.search(r"\d%|\d\.\d", step.text + step.question), "figures must be live"
        assert not step.formula or typeset(step.formula, "#000000")
        known = {control.name for control in walk(view_for(step.scene.view).controls)}
        assert set(step.controls) <= known | {PLAYBACK}, step.title


def test_page_down_walks_the_whole_lesson_and_esc_gives_the_user_s_scene_back(user):
    user.click((2, 2))
    own = user.scene
    user.keys("F5")
    for number, step in enumerate(LESSON, 1):
        user.keys("PgDown")
        assert user.window.view.key == step.scene.view
        covered = None
        if step.question:
            covered = user.page
            assert words(user).endswith(step.question.split("}")[-1])
            assert (user.caption, user.window.playback.playing) == ("", False)
            assert ("?" in user.find("Figures").text()) == bool(
                set(step.hidden) & set(covered.figures)
            )
            assert CONTROLS not in step.hidden or not shown_controls(user)
            user.keys("PgDown")
        assert user.window.playback.playing == step.play
        user.window.playback.pause()
        page = user.page
        assert user.find("Step number").text() == f"Step {number} of {len(LESSON)}"
        assert words(user).startswith(step.text.split("{")[0])
        assert not re.search(r"[{…]|\s–[\s.,]", words(user)), words(user)
        assert "?" not in user.find("Figures").text()
        assert {*step.hidden, *step.omitted} <= {*page.layers, CONTROLS}, step.title
        assert covered is None or ink(covered) < ink(page), step.title
        picked = [each for each in walk(user.window.view.controls) if each.name in step.controls]
        leaves = {each.name for each in walk(picked) if not each.parts and each.visible(user.scene)}
        groups = {each.name for each in walk(user.window.view.controls) if each.parts}
        assert shown_controls(user) - groups == leaves, step.title
        assert bool(user.find_all("Play or pause")) == (PLAYBACK in step.controls)
        assert user.find("Controls", QScrollArea).verticalScrollBar().maximum() == 0, step.title
    user.keys("PgDown")
    assert "last step" in user.find("Notice").text()
    user.keys("Esc")
    assert user.scene is own
    user.keys("Ctrl+Z")
    assert len(user.scene.playground.points) == len(own.playground.points) - 1


def test_the_edge_is_covered_then_given_and_follows_the_scene(user):
    go_to(user, "How near is near?")
    assert words(user).endswith("How long is its edge at d = 100?")
    assert "0.955" not in user.words
    user.keys("PgDown")
    assert words(user).startswith("At d = 100 its edge is 0.955")
    user.type("d", "10")
    assert words(user).startswith("At d = 10 its edge is 0.63")


def test_page_up_covers_the_answer_again_and_then_goes_back(user):
    go_to(user, "The neighbours vote")
    user.keys("PgDown")
    assert "the answer here is Blue" in words(user)
    user.keys("PgUp")
    assert not any(isinstance(mark, Areas) for mark in user.page.plots[0].marks)
    user.keys("PgUp")
    assert user.find("Step title").text() == "No free lunch"


def test_play_is_kept_across_steps_until_reset_which_can_be_undone(user):
    go_to(user, "When the vote ties")
    user.keys(*["Shift+K"] * 3, "PgDown", "PgUp")
    assert "the answer is Orange" in words(user)
    user.press("Reset the step")
    assert "the answer is Blue" in words(user)
    user.keys("Ctrl+Z")
    assert user.scene.playground.k == 1


def test_the_first_screen_offers_the_lesson_and_all_controls_are_a_click_away(user):
    user.press("Take the lesson")
    assert not user.find_all("Resample", QAbstractButton)
    user.press("All controls")
    assert user.find_all("Resample", QAbstractButton)
    user.press("Next step")
    user.press("Leave the lesson")
    assert user.scene.view == "playground"
    user.keys("PgDown")
    user.settle()
    assert user.find("Step number").text().startswith("Step 2 of")
