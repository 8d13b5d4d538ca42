"""What each press of a clicker does, the extras, and what the hall sees."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from knngui.model.knn.rule import Rule
from knngui.scene.built_in import LESSON
from knngui.scene.built_in.scenes import showing
from knngui.scene.scene import Scene, Step
from knngui.ui.lesson.stage import printed_stages, staged, stages
from knngui.ui.plot.marks import Curve
from knngui.ui.shell.fading import Fading
from tests.ui.user import pixels_of

SURFACE = showing("curse.surface", "curse", d=10.0)
GROWING = Step(SURFACE, "Grow", "Text.", controls=("playback",), play=True, from_start=True)
SPLIT = Step(showing("loss.split", "loss.split", rule=Rule(9)), "Split", controls=("k", "uncover"))
LAST = Step(Scene(), "Last")


def present(user, *steps):
    user.arrange(lesson=steps)
    user.keys("F5")
    return user.window.player


def test_an_animation_waits_for_a_press_and_back_takes_the_same_stages(user):
    player, playback = present(user, GROWING.but(question="Well?"), LAST), user.window.playback
    first = playback.timeline.values[0]

    def after(key):
        user.keys(key)
        return player.index, player.asking, playback.playing, user.scene.curse.d

    assert after("Right") == (0, False, False, first)
    assert after("Right")[:3] == (0, False, True)
    assert after("Right") == (0, False, False, 10)
    assert after("Right")[0] == 1
    assert after("Left") == (0, False, False, 10)
    assert after("Left") == (0, False, False, first)
    assert after("Left") == (0, True, False, 10)
    assert player.unkept == []


def test_space_plays_a_waiting_animation_as_far_as_a_press_would(user):
    player = present(user, GROWING, LAST)
    user.keys("Space")
    user.window.playback.advance(1000)
    assert user.scene.curse.d == pytest.approx(10, abs=0.5)
    user.keys("Right")
    assert player.index == 1


def test_a_step_of_a_released_file_still_starts_by_itself(user):
    present(user, GROWING.but(plain=True))
    assert user.window.playback.playing


def test_keeping_a_change_to_a_waiting_step_keeps_where_its_animation_ends(user):
    user.arrange(lesson=(GROWING,))
    user.keys("PgDown")
    user.arrange(curse__n=77)
    user.press("Keep the changes")
    kept = user.window.store.own.lesson[0].scene.curse
    assert (kept.n, kept.d) == (77, 10)


@pytest.mark.parametrize("question", ["", "What will the test say?"])
def test_a_press_uncovers_the_test_set_for_the_chosen_k_alone(user, question):
    player = present(user, SPLIT.but(question=question), LAST)
    assert user.page.figures["test_loss"] == "covered"
    user.keys("Right")
    assert (player.index, player.unkept) == (0, [])
    assert "%" in user.page.figures["test_loss"]
    marks = [mark for plot in user.page.plots for mark in plot.marks]
    assert {mark.label for mark in marks if isinstance(mark, Curve)} == {"training", "validation"}
    user.keys("Left")
    assert user.page.figures["test_loss"] == "covered"
    user.keys("Right")
    user.type("k", "3")
    assert user.page.figures["test_loss"] == "covered"


def test_the_pdf_shows_the_test_uncovered_and_leaves_invitations_out():
    step = SPLIT.but(text="It is 3. [Click the [blue](blue) one.](hint)")
    (page,) = printed_stages(step)
    assert (page.words, staged(page, step.scene).loss.split.chosen) == ("It is 3.", 9)
    assert stages(step)[-1].words == "It is 3. Click the [blue](blue) one."
    assert printed_stages(step.but(plain=True))[0].words == step.text


def test_the_printed_words_of_the_built_in_lesson_never_say_click():
    for step in LESSON:
        words = [step.title, step.scene.slides.text, *(page.words for page in printed_stages(step))]
        assert "click" not in " ".join(words).lower(), step.title


def test_the_clicker_keeps_to_the_main_path_until_all_steps_are_taken(user):
    steps = [Step(Scene(), title, extra=title in "ACD") for title in "ABCDE"]
    player = present(user, *steps)

    def where():
        return player.step.title, user.find("Step number").text()

    assert where() == ("B", "Step 1 of 2")
    user.keys("Right")
    assert where() == ("E", "Step 2 of 2")
    user.keys("O")
    user.press("1.2 Extra: D")
    assert where() == ("D", "Step 1.2 of 2, an extra")
    user.keys("Left")
    assert player.step.title == "B"
    user.keys("O")
    user.press("Take the extra steps too")
    user.keys("Esc", "Right")
    assert player.step.title == "C"
    user.keys("O", "E", "Esc", "Right")
    assert player.step.title == "E"


def test_buttons_appear_while_the_mouse_moves_and_the_picture_stays_still(user):
    present(user, GROWING)
    user.settle()
    window = user.window

    def seen():
        screen, found = pixels_of(window.grab().toImage()), []
        for name in ("Next step", "Play or pause"):
            button = user.find(name)
            x, y = button.mapTo(window, QPoint()).toTuple()
            patch = screen[y : y + button.height(), x : x + button.width()]
            found.append(bool((patch != patch[0, 0]).any()))
        return found, window.page_widget.geometry()

    place = window.page_widget.geometry()
    assert seen() == ([False, False], place)
    QTest.mouseMove(window.windowHandle(), QPoint(40, 40))
    assert seen() == ([True, True], place)
    window.findChild(Fading).timer.timeout.emit()
    assert seen() == ([False, False], place)
    user.keys("O", "Esc")
    assert seen() == ([False, False], place)
    user.find("Next step").setFocus()
    user.settle()
    assert seen() == ([True, True], place)
