"""What a student hears who uses only the keyboard and a screen reader."""

import math

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAccessible, QAccessibleActionInterface
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from knngui.exercises import KINDS, exercise
from knngui.files.scenes import write_scene
from knngui.scene.base import put
from knngui.scene.scene import Scene, Slip, Step
from knngui.text.speech import signs_in_words
from knngui.ui.shell.narrator import PAUSE
from tests.ui.listener import Listener, accessible, description, exposed, name_heard, value
from tests.ui.user import LEFT

SEED = 7
WORKING = {
    "classify": "Point 2: d = the square root of 0 squared + 1 squared, end of root, = 1.",
    "metric": "Point 5: d = 4 + 0 = 4.",
    "weights": "Totals at k = 5: B 1.125, C 0.311111.",
    "scaling": "Scaled query = (1, 0.4).",
    "leave-one-out": "point 1, class is A, voters (class, distance) is 5 (B, 1), answer is B",
    "regression": "Pair 4: d = the absolute value of 11 minus 10, = 1.",
    "bayes": "interval x is greater than 2, answer is Orange",
    "cube": "ell = (81/375), all to the power (1/3) = 0.6.",
}
"""A piece of the working of each kind's first exercise at that seed."""


@pytest.fixture
def listener(user, monkeypatch):
    return Listener(user, monkeypatch)


def key_in(user, text):
    QTest.keyClicks(QApplication.focusWidget(), str(text))
    user.keys("Return")


def practise(user, listener, kind):
    """Go to a kind by keys, and return its exercise and what is announced of it."""
    user.window.practice.seed = SEED
    user.keys("Ctrl+R", *["Ctrl+Shift+R"] * KINDS.index(kind))
    return exercise(kind, SEED, 1), listener.hear()


def points_in_words(problem):
    """The end of the sentence about each point, made from the exercise's givens."""
    givens = problem.givens
    for number, point in enumerate(givens.get("points", ()), 1):
        if problem.kind == "regression":
            yield f"number {number}, x is {point[0]}, y is {problem.table[number][-1]}."
        else:
            label = givens["labels"][number - 1]
            yield f"number {number}, x 1 is {point[0]}, x 2 is {point[1]}, class is {label}."


@pytest.mark.parametrize("kind", KINDS)
def test_a_whole_exercise_is_done_by_keyboard_and_speech(user, listener, kind):
    problem, asked = practise(user, listener, kind)
    for given in (*problem.question.splitlines(), *points_in_words(problem)):
        assert asked.count(signs_in_words(given)) == 1
    assert name_heard(QApplication.focusWidget()) == "Your answer"

    user.keys("F6")
    assert listener.hear() == asked
    before_the_answer = asked + exposed(user.window)
    secrets = [WORKING[kind], "distance is", "vote is", " wins", "Answer:", "goes to"]
    figure = user.page.figures[problem.staging.answer_figure]
    if kind in ("leave-one-out", "regression", "bayes", "cube"):  # A class's name is a given.
        secrets.append(figure)
    assert [secret for secret in secrets if secret in before_the_answer] == []

    slip = problem.slips[0] if problem.slips else Slip("B", problem.hint)
    key_in(user, slip.answer)
    assert listener.hear() == signs_in_words(f"Not {slip.answer}. {slip.sentence}")
    key_in(user, problem.answer)
    result = listener.hear()
    assert result.startswith("Right, at the second try.")
    assert figure in result
    assert WORKING[kind] in result

    user.keys("Return")
    following = exercise(kind, SEED, 2)
    assert signs_in_words(following.question.splitlines()[0]) in listener.hear()


def test_the_points_are_heard_one_by_one_while_an_answer_is_half_typed(user, listener):
    problem, _ = practise(user, listener, "classify")
    user.keys("B")
    lines = []
    for key in ["F8"] * 15 + ["F7"]:
        user.keys(key)
        lines.append(listener.hear())
    assert set(points_in_words(problem)) <= set(lines)
    assert lines[-1] == lines[-3]
    assert QApplication.focusWidget().text() == "b"


def test_reading_the_table_of_an_open_question_brings_no_complaint(user, listener):
    practise(user, listener, "classify")
    table = user.find("Points table")
    table.setFocus()
    user.keys("Down", "Down", "Right")
    assert table.currentIndex().row() > 0
    assert listener.hear() == ""
    user.keys("Del")
    assert "stays as it was set" in listener.hear()


def test_the_same_feedback_is_heard_again(user, listener):
    practise(user, listener, "cube")
    for _ in range(2):
        user.keys("Return")
        assert listener.hear() == "Give an answer first."


def test_a_new_answer_is_announced_by_itself_and_only_what_changed_is_said(user, listener, qtbot):
    listener.timer.setInterval(PAUSE)
    user.type("Query", "0, 0")
    answer = user.page.figures["answer"]
    qtbot.waitUntil(lambda: answer in "".join(listener.announcements))
    listener.hear()
    user.keys("K")
    heard = listener.hear()
    assert "Neighbours k: 6." in heard
    assert "Metric p" not in heard


def test_a_drag_is_announced_once_and_an_animation_when_it_stops(user, listener):
    user.arrange(playground__probe=(0.0, 0.0))
    listener.hear()
    start = tuple(user.scene.playground.points.xy[0])
    user.mouse(QEvent.MouseButtonPress, start, LEFT, LEFT)
    for x in 1.0, 0.5, 0.1:
        user.mouse(QEvent.MouseMove, (x, 0.0), Qt.NoButton, LEFT)
        user.settle()
    user.mouse(QEvent.MouseButtonRelease, (0.1, 0.0), LEFT)
    assert listener.announcements == []
    assert listener.hear().count(signs_in_words(user.page.sentence.splitlines()[0])) == 1

    user.keys("Space")
    user.window.playback.advance(1)
    user.window.page_widget.flush()
    assert not listener.timer.isActive()
    user.keys("Space")
    assert listener.hear().count("Metric p") == 1


def test_a_notice_and_a_refusal_expose_their_words_and_are_announced_once(user, listener):
    for _ in range(3):
        user.window.notify("wrote a.png")
    assert listener.hear() == "Wrote a.png."
    notice = user.find("Notice")
    assert (name_heard(notice), description(notice)) == ("Wrote a.png", "Notice")
    user.type("k", "many")
    assert listener.hear() == name_heard(notice) == "k: Type a whole number from 1 to 1,000."


def test_a_step_is_announced_with_its_number_and_its_formulas_in_words(user, listener, tmp_path):
    text = "# Cubes\n$$x^2$$\n| p | name |\n|---|---|\n| $\\infty$ | Chebyshev |"
    steps = (
        Step(Scene(), "First", r"With k = {k}, $\ell^d$ grows.", formula=r"\sqrt{n}"),
        Step(put(Scene(view="slides.text"), "slides.text", text), "Second"),
    )
    write_scene(tmp_path / "two.knn", Scene(lesson=steps))
    user.window.open(tmp_path / "two.knn")
    listener.hear()
    user.keys("PgDown")
    caption = "With k = 5, ell to the power d grows."
    assert listener.hear().startswith(f"Step 1 of 2. First. {caption} the square root of n")
    assert name_heard(user.find("Step number")) == "Step 1 of 2"
    assert name_heard(user.find("Step text")) == f"{caption}\nthe square root of n, end of root"
    user.keys("PgDown")
    page = "Cubes. x squared. p, name. p infinity, name is Chebyshev."
    assert listener.hear() == f"Step 2 of 2. Second. {page}"
    assert description(user.canvas()) == page


def test_a_slider_gives_its_real_value_and_can_be_set_by_it(user):
    k, p = user.find("k slider"), user.find("p slider")
    assert (value(k), value(p)) == (("5", 5), ("2", 2))
    p.setFocus()
    user.keys("End")
    assert value(p) == ("infinity", math.inf)
    user.type("p", "1.234")
    assert value(p) == ("1.234", 1.234)
    accessible(k).valueInterface().setCurrentValue(9)
    assert user.scene.playground.rule.k == 9
    for action in QAccessibleActionInterface.setFocusAction(), "Increase", "Increase", "Decrease":
        accessible(k).actionInterface().doAction(action)
    assert k.hasFocus()
    assert value(k) == ("10", 10)


def test_a_slider_has_none_of_the_other_interfaces_that_a_screen_reader_asks_for(user):
    slider = accessible(user.find("k slider"))
    assert slider.role() == QAccessible.Role.Slider
    assert slider.textInterface() is slider.selectionInterface() is None
