"""The built-in lesson, taken with one key."""

import re

import pytest
from PySide6.QtWidgets import QAbstractButton

from knngui.scene.lesson import chapters, position_in
from knngui.scene.new_window import for_a_new_window
from knngui.scene.scene import Scene
from knngui.ui.controls.base import ControlWidget, walk
from knngui.ui.lesson.footing import StepControls
from knngui.ui.lesson.player import built_in_lesson
from knngui.ui.panels.view import CONTROLS, PLAYBACK
from knngui.ui.panels.views import view_for
from knngui.ui.plot.marks import Areas
from knngui.ui.plot.marks.formula import typeset
from knngui.ui.plot.marks.paragraphs import filled_in

LESSON = built_in_lesson()


def words(user):
    user.settle()
    return user.find("Step text").text().replace("\xa0", " ").replace("\N{WORD JOINER}", "")


def ink(page):
    return sum(len(plot.marks) for plot in page.plots)


def shown_controls(user):
    widgets = user.window.findChildren(StepControls)[0].findChildren(ControlWidget)
    return {widget.control.name for widget in widgets if widget.isVisible()}


def go_to(user, title):
    user.window.player.start(True, [step.title for step in LESSON].index(title))


def test_the_chapters_follow_the_story_and_the_steps_are_short(qapp):
    assert [LESSON[index].scene.view for index in (0, 1, 2, -1)] == [
        "slides.text",
        "slides.text",
        "slides.vote",
        "slides.text",
    ]
    for chapter in chapters(LESSON):
        assert 1 <= sum(not LESSON[index].extra for index in chapter.steps) <= 7
    for step in LESSON:
        assert step.text or step.scene.slides.text, step.title
        assert len(step.text.splitlines()) <= 3, step.title
        assert not re.search(r"\d%|\d\.\d", step.text + step.question), "figures must be live"
        assert not step.formula or typeset(step.formula, "#000000")
        known = {control.name for control in walk(view_for(step.scene.view).controls)}
        assert set(step.controls) <= known | {PLAYBACK}, step.title


@pytest.mark.usefixtures("short_sweeps")
def test_page_down_walks_the_whole_lesson_and_esc_gives_the_user_s_scene_back(user):
    user.click((2, 2))
    own = user.scene
    user.keys("F5")
    user.window.player.all_steps = True
    for index, step in enumerate(LESSON):
        user.keys("PgDown")
        assert user.window.view.key == step.scene.view
        covered = None
        if step.question:
            covered = user.page
            assert words(user).endswith(filled_in(step.question, covered.figures).splitlines()[-1])
            assert (user.caption, user.window.playback.playing) == ("", False)
            assert ("?" in user.find("Figures").text()) == bool(
                set(step.hidden) & set(covered.figures)
            )
            assert CONTROLS not in step.hidden or not shown_controls(user)
            user.keys("PgDown")
        assert (user.window.player.waiting, user.window.playback.playing) == (step.play, False)
        if step.play:
            user.keys("PgDown")
            assert user.window.playback.playing
            user.keys("PgDown")
        page = user.page
        assert user.find("Step number").text().startswith(position_in(LESSON, index))
        if step.text:
            assert words(user).startswith(filled_in(step.text, {}).split("{")[0])
            assert not re.search(r"[{…]|\s–[\s.,]", words(user)), words(user)
        assert len(page.readouts) <= 2, step.title
        assert "?" not in user.find("Figures").text()
        assert {*step.hidden, *step.omitted} <= {*page.layers, CONTROLS}, step.title
        assert covered is None or ink(covered) < ink(page), step.title
        picked = [each for each in walk(user.window.view.controls) if each.name in step.controls]
        leaves = {each.name for each in walk(picked) if not each.parts and each.visible(user.scene)}
        groups = {each.name for each in walk(user.window.view.controls) if each.parts}
        assert shown_controls(user) - groups == leaves, step.title
        assert bool(user.find_all("Play or pause")) == (PLAYBACK in step.controls)
        assert user.page.height > 0.7 * user.window.height(), step.title
    user.keys("PgDown")
    assert "last step" in user.find("Notice").text()
    user.keys("Esc")
    assert user.scene is own
    user.keys("Ctrl+Z")
    assert len(user.scene.playground.points) == len(own.playground.points) - 1


def test_the_edge_is_covered_then_given_and_follows_the_scene(user):
    go_to(user, "How near is near?")
    assert words(user).endswith("How long is its edge in dimension d = 100?")
    assert "0.955" not in user.words
    user.keys("PgDown")
    assert "has edge 0.955" in words(user)
    user.type("d", "10")
    assert "has edge 0.63" in words(user)


def test_the_lesson_opens_with_a_vote_that_a_click_moves(user):
    user.keys(*["PgDown"] * 4)
    assert "The vote is 2–1, so k-NN answers Blue." in words(user)
    user.click((2, 0))
    assert "The vote is 3–0, so k-NN answers Orange." in words(user)


def test_page_up_covers_the_answer_again_and_then_goes_back(user):
    go_to(user, "Millimetres against grams")
    user.keys("PgDown")
    assert any(isinstance(mark, Areas) for mark in user.page.plots[0].marks)
    user.keys("PgUp")
    assert not any(isinstance(mark, Areas) for mark in user.page.plots[0].marks)
    user.keys("PgUp")
    assert user.find("Step title").text() == "Real pixels help, and noise undoes that"


def test_a_step_plays_from_the_start_and_rests_where_it_was_written(user):
    go_to(user, "A larger k smooths the boundary")
    assert (user.scene.playground.rule.k, user.window.playback.playing) == (1, False)
    user.keys("PgDown")
    user.window.playback.advance(60)
    assert (user.scene, user.window.playback.playing) == (user.window.player.step.scene, False)


def test_play_is_kept_across_steps_until_reset_which_can_be_undone(user):
    go_to(user, "When the vote ties")
    user.keys(*["Shift+K"] * 3, "PgDown", "PgUp")
    assert "decides for Orange" in words(user)
    user.press("Reset the step")
    assert "decides for Blue" in words(user)
    user.keys("Ctrl+Z")
    assert user.scene.playground.rule.k == 1


def test_the_first_screen_offers_the_lesson_and_all_controls_are_a_click_away(user):
    user.press("Take the lesson")
    user.press("Next step")
    go_to(user, "Millimetres against grams")
    assert not user.find_all("Compare", QAbstractButton)
    user.press("All controls")
    assert user.find_all("Compare", QAbstractButton)
    user.press("Leave the lesson")
    assert user.scene == for_a_new_window(Scene())
    user.keys("PgDown")
    assert user.find("Step number").text().startswith("Step 23 of")


@pytest.mark.parametrize(
    "titles",
    [
        ("The nearest points vote", "When the vote ties", "The same vote at every place"),
        ("A label can be a number", "A loss scores one answer"),
    ],
)
def test_the_picture_stays_still_between_related_steps(user, titles):
    places = []
    for title in titles:
        go_to(user, title)
        user.settle()
        places.append(user.canvas().mapTo(user.window, user.position((1, 1)).toPoint()))
    assert all((place - places[0]).manhattanLength() <= 1 for place in places), places


def test_a_click_moves_the_new_point_to_whole_coordinates_and_the_working_follows(user):
    go_to(user, "How far apart are two points?")
    user.click((4.8, 2.1))
    assert user.scene.playground.probe == (5, 2)
    assert "The straight line has length 2" in words(user)
