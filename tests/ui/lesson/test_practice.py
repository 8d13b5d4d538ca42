"""Practice, and any other question that names its answer, as a student meets them."""

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from knngui.exercises import KINDS, choices, exercise, exercises, step_of
from knngui.files.opening import Opened
from knngui.files.scenes import write_scene
from knngui.scene.scene import Scene, Step
from knngui.ui.shell.session import Session
from knngui.ui.shell.window import MainWindow
from tests.ui.user import User

SEED = 7


def practise(user, kind="classify"):
    """Begin to practise a kind, and return the exercise that is set."""
    user.window.practice.seed = SEED
    user.press("Practise")
    if kind != KINDS[0]:
        user.press(kind.capitalize())
    user.settle()
    return exercise(kind, SEED, 1)


def key_in(user, text):
    """Type wherever the focus is, and press Enter."""
    QTest.keyClicks(QApplication.focusWidget(), str(text))
    user.keys("Return")


def feedback(user):
    return user.find("Feedback").text()


def wrong_class(problem):
    return next(name for name in choices(step_of(problem)) if name != problem.answer)


def open_lesson(user, path, *steps):
    write_scene(path, Scene(lesson=steps))
    user.window.open(path)
    user.keys("PgDown")


@pytest.fixture
def run(qtbot, tmp_path):
    """Ends any earlier run of the program, and starts another with the same settings."""
    sessions = []

    def end():
        if sessions:
            assert sessions[-1].window.close()
            sessions[-1].end()
            sessions.pop().window.deleteLater()

    def begin():
        end()
        sessions.append(Session(Opened(Scene()), tmp_path))
        user = User(sessions[-1].window)
        user.come_back()
        return user

    yield begin
    end()


def test_every_kind_can_be_done_by_keyboard_alone(user):
    user.window.practice.seed = SEED
    user.keys("Ctrl+R")
    for kind in KINDS:
        assert QApplication.focusWidget() is user.find("Your answer")
        key_in(user, exercise(kind, SEED, 1).answer)
        assert feedback(user).startswith("Right."), kind
        assert not user.window.player.asking
        assert user.find(kind.capitalize()).text().endswith("1/1")
        user.keys("Return")
        assert user.scene == step_of(exercise(kind, SEED, 2)).scene
        assert user.find("Your answer").text() == ""
        user.keys("Ctrl+Shift+R")
    for kind in KINDS:
        tab = user.find(kind.capitalize())
        assert tab.width() >= tab.sizeHint().width(), "the tallies leave room for every name"


def test_a_usual_slip_is_named_and_a_second_wrong_answer_shows_the_working(user):
    problem = practise(user, "regression")
    slip, picture = problem.slips[0], user.canvas().geometry()
    key_in(user, slip.answer)
    assert slip.sentence in feedback(user)
    user.keys("Return")
    assert user.window.player.asking, "the same answer again is no second try"
    assert user.canvas().geometry() == picture
    key_in(user, 9999)
    assert not user.window.player.asking
    assert feedback(user).startswith("The answer is")
    assert user.find("Regression").text().endswith("0/1")


def test_a_wrong_answer_gets_the_hint_and_only_the_first_try_counts(user):
    problem = practise(user, "regression")
    key_in(user, 9999)
    assert problem.hint in feedback(user)
    key_in(user, problem.answer)
    assert feedback(user).startswith("Right, at the second try.")
    assert user.find("Regression").text().endswith("0/1")


@pytest.mark.parametrize("kind", ["classify", "cube"])
def test_what_is_no_answer_costs_no_try(user, kind):
    problem = practise(user, kind)
    for text in "", "what", "<b>?":
        key_in(user, text)
        assert user.window.player.asking
    key_in(user, problem.answer)
    assert feedback(user).startswith("Right.")


def test_an_answer_that_was_revealed_first_does_not_count(user):
    problem = practise(user)
    user.keys("PgDown", "PgUp")
    user.press(f"Answer {problem.answer}")
    assert user.find("Classify").text() == "Classify"


def test_a_held_enter_does_not_skip_the_working(user):
    problem = practise(user)
    QTest.keyClicks(user.find("Your answer"), problem.answer)
    user.hold("Return", 3)
    assert feedback(user).startswith("Right.")


def test_nothing_changes_or_uncovers_the_picture_before_the_answer(user):
    problem = practise(user, "metric")
    before = user.scene
    user.click((1.5, 1.5))
    user.drag(tuple(user.canvas().shown.handles[0]), (0.5, 0.5))
    user.keys("K", "P", "V", "Ctrl+2", "Ctrl+N", "Space", "Ctrl+Z")
    user.press("All controls")
    assert user.scene == before
    assert user.window.player.asking
    assert "stays as it was set" in user.words
    assert not user.find_all("k slider")
    QApplication.clipboard().setText("nothing")
    user.press("Copy the working as text")
    assert QApplication.clipboard().text() == "nothing"
    user.hover((0.5, 0.5))
    user.press(f"Answer {problem.answer}")
    assert feedback(user).startswith("Right.")


def test_practice_leaves_no_work_to_save_and_the_own_scene_as_it_was(user):
    own = user.scene
    problem = practise(user)
    user.press(f"Answer {problem.answer}")
    as_set = user.scene
    user.drag(tuple(user.canvas().shown.handles[0]), (0.5, 0.5))
    assert user.scene.playground.points != as_set.playground.points
    assert not user.window.isWindowModified()
    assert not user.window.player.unkept
    user.keys("PgUp")
    assert user.scene == as_set
    user.keys("Esc")
    assert user.scene is own
    assert user.window.store.undo_text is None


def test_tallies_and_the_place_in_the_lesson_survive_a_restart(run, qtbot):
    user = run()
    user.press("Take the lesson")
    user.keys("PgDown", "PgDown", "PgDown", "PgDown")
    title = user.window.player.step.title
    assert user.window.player.index > 0
    user.keys("Esc")
    user.press(f"Answer {practise(user).answer}")
    user.keys("PgDown")
    user.press(f"Answer {wrong_class(exercise('classify', SEED, 2))}")

    user = run()
    user.press("Take the lesson")
    assert user.window.player.step.title == title
    user.keys("Ctrl+R")
    assert user.find("Classify").text().endswith("1/2")

    from_python = MainWindow()
    qtbot.addWidget(from_python)
    assert from_python.practice.progress.tally("classify") == (0, 0)
    assert from_python.player.index == 0

    user.window.menus.actions["clear_tallies"].trigger()
    assert user.find("Classify").text() == "Classify"


def test_damaged_progress_counts_as_none(run, tmp_path):
    damaged = "[progress]\nbuilt_in_step=9999\nclassify\\answered=x\nclassify\\right=-3\n"
    (tmp_path / "settings.ini").write_text(damaged)
    user = run()
    user.press("Take the lesson")
    assert user.window.player.index == 0
    user.keys("Ctrl+R")
    assert user.find("Classify").text() == "Classify"


def test_a_file_of_exercises_is_marked_and_stays_unchanged(user, tmp_path):
    first, second = exercises(["weights", "bayes"], 2, SEED)
    open_lesson(user, tmp_path / "homework.knn", step_of(first), step_of(second))
    key_in(user, first.answer)
    assert feedback(user).startswith("Right.")
    user.click((0.5, 0.5))
    user.keys("PgDown")
    key_in(user, f"{100 * second.answer:.2f}%")
    assert feedback(user).startswith("Right.")
    assert not user.window.player.unkept
    assert not user.window.store.dirty


def test_a_lecturer_names_the_figure_that_answers_a_question(user):
    user.arrange(playground__rule__k=7)
    user.keys("Ctrl+L")
    assert not user.find_all("Answering figure")
    user.type("Question", "How many neighbours vote?")
    user.choose("Answering figure", user.window.view.contents.figures["k"])
    user.type("Hint", "Count them.")
    user.press("Close")
    user.come_back()
    user.keys("PgDown")
    key_in(user, 5)
    assert feedback(user) == "Not 5. Count them."
    key_in(user, 7)
    assert feedback(user).startswith("Right")
    user.keys("K")
    assert user.scene.playground.rule.k > 7
    assert not user.window.player.unkept


def test_a_question_with_controls_is_marked_as_it_was_set(user, tmp_path):
    step = Step(Scene(), question="What is k?", answer_figure="k", controls=("k",))
    open_lesson(user, tmp_path / "own.knn", step)
    user.slide("k slider", 0.9)
    assert user.scene.playground.rule.k != step.scene.playground.rule.k
    user.type("Your answer", str(step.scene.playground.rule.k))
    assert feedback(user).startswith("Right.")


def test_in_the_hall_a_clicker_simply_reveals_a_marked_step(user, tmp_path):
    steps = [step_of(each) for each in exercises(["classify"], 2, SEED)]
    open_lesson(user, tmp_path / "hall.knn", *steps)
    user.keys("F5")
    user.come_back()
    user.keys("B")
    assert user.find_all("Blank screen")
    user.keys("B", "Right")
    assert not user.window.player.asking
    user.keys("Right")
    assert user.window.player.index == 1


@pytest.mark.parametrize("size", [(800, 600), (1024, 768), (1280, 720)])
def test_the_practise_button_leaves_the_panels_their_names(user, size):
    user.window.resize(*size)
    user.settle()
    for name in "Practise", "Curse of dimensionality":
        assert user.find(name).width() >= user.find(name).sizeHint().width()


def test_the_working_shows_small_weights_in_full(user):
    practise(user, "weights")
    user.keys("PgDown")
    user.arrange(playground__rule__k=7)
    table = user.find("Points table")
    column = table.model().columnCount() - 1
    votes = [table.model().index(row, column).data() or "" for row in range(7)]
    assert any(vote.startswith("0.0") for vote in votes)
    assert table.columnWidth(column) >= table.sizeHintForColumn(column)


def test_a_table_that_is_held_still_does_not_invite_a_new_row(user):
    problem = practise(user, "leave-one-out")
    assert "In the last row" not in user.words
    key_in(user, problem.answer)
    assert "In the last row" in user.words


def test_the_working_gives_the_scaled_query(user):
    problem = practise(user, "scaling")
    key_in(user, problem.answer)
    points, query = np.array(problem.givens["points"]), problem.givens["query"]
    x, y = (query - points.min(axis=0)) / np.ptp(points, axis=0)
    assert f"({x:g}, {y:g})" in user.words


def test_the_working_adds_the_bayes_error_up(user):
    problem = practise(user, "bayes")
    key_in(user, problem.answer)
    terms = user.page.figures["error_sum"]
    parts = [float(term.rstrip("%")) / 100 for term in terms.split(" + ")]
    assert len(parts) > 1
    assert sum(parts) == pytest.approx(problem.answer, abs=2e-4)
    assert terms in user.words
