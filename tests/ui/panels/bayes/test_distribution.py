import numpy as np
import pytest
from PySide6.QtCore import Qt

from knngui.scene.base import MAX_SEED
from knngui.scene.bayes import BayesSettings, with_preset
from knngui.scene.mixtures import MANY, PRESETS
from tests.ui.user import RIGHT


@pytest.fixture
def teacher(user):
    user.arrange(view="bayes", bayes=with_preset(BayesSettings(), "Two Gaussians"))
    return user


def test_the_panel_opens_on_ripleys_mixture(user):
    user.keys("Ctrl+2")
    assert user.page.figures["bayes_error"] == "8.93%"
    assert "8.93%" in user.caption
    user.choose("Preset", "Nested")
    assert user.page.figures["bayes_error"] == "26.38%"


def test_the_bayes_error_follows_a_drag_which_is_one_undo_step(teacher):
    teacher.drag((1, 0), (2, 1), (2, 0))
    assert teacher.page.figures["bayes_error"] == "6.68%"  # Φ(−1.5), for centres 3 apart.
    teacher.keys("Ctrl+Z")
    assert teacher.page.figures["bayes_error"] == "15.87%"


@pytest.mark.parametrize(
    ("grip", "to", "expected"),
    [
        ((0, 0), (0.5, 2), (2.5, 1, 53.13)),
        ((-1, 1), (-1, 0.5), (1, 0.5, 0)),
        ((-2, 0), (-1, -2), (2, 1, 90)),
        ((-1, -1), (-1, 0), (1, 0.001, None)),
    ],
)
def test_a_grip_stretches_and_turns_the_ellipse(teacher, grip, to, expected):
    teacher.drag(grip, to)
    part = teacher.scene.bayes.components[0]
    assert (part.x, part.y, part.length, part.width) == pytest.approx((-1, 0, *expected[:2]))
    assert expected[2] is None or part.angle == pytest.approx(expected[2], abs=0.01)
    assert 0 < float(teacher.page.figures["bayes_error"][:-1]) < 50


def test_a_collapsed_ellipse_can_be_opened_again(teacher):
    teacher.type("σ across", "0.001")
    x, y = teacher.page.plots[0].handles[1]
    teacher.drag((x, y), (x, y + 1))
    assert teacher.scene.bayes.components[0].width == pytest.approx(1.001)


def test_components_are_added_classed_and_removed(teacher):
    teacher.click((0, 2.5))
    teacher.keys("3")
    assert [part.label for part in teacher.scene.bayes.components] == [0, 1, 2]
    teacher.click((1, 0), RIGHT)
    teacher.press("Remove")
    assert [part.label for part in teacher.scene.bayes.components] == [2]
    assert teacher.page.figures["bayes_error"] == "0.00%"
    assert "one class" in teacher.caption
    teacher.press("Remove")
    assert "needs at least one component" in teacher.words
    teacher.press("Add")
    assert len(teacher.scene.bayes.components) == 2


def test_typed_numbers_are_used_or_refused_at_the_control(teacher):
    teacher.type("Weight", "4")
    assert teacher.page.figures["bayes_error"] == "11.21%"
    teacher.type("σ across", "0")
    assert "Type a number from 0.001 to 100" in teacher.words
    teacher.type("Weight", "0")
    teacher.choose("Selected", "2: Orange")
    teacher.type("Weight", "0")
    assert "needs a weight above 0" in teacher.words
    assert [part.weight for part in teacher.scene.bayes.components] == [0, 1]


def test_the_cursor_shows_the_best_answer_and_its_chance_of_error(teacher):
    teacher.hover((0.5, 2))
    assert (teacher.page.figures["answer"], teacher.page.figures["wrong"]) == ("Orange", "26.9%")
    teacher.click((-1, 2), modifier=Qt.ShiftModifier)
    teacher.hover((2, 2))
    assert "best answer is Blue, and it is wrong 11.9%" in teacher.caption


def test_each_shading_paints_what_it_names(teacher):
    def blueness(at):
        red, _, blue = teacher.colour_at(at)
        return blue - red

    assert blueness((-1.4, 0.3)) > blueness((-1.4, 2)) > 0 > blueness((1.4, 0.3))
    teacher.press("Shading: P(y|x)")
    assert blueness((-3, 2)) > blueness((-0.3, 2)) > 0 > blueness((0.3, 2))
    teacher.press("Shading: Error")
    assert blueness((0.2, 0.4)) < blueness((0.2, 2)) < blueness((3.2, 2.5)) == 0
    line = np.array(teacher.colour_at((0, 2.5)))
    assert line.argmax() == 1


def test_another_mixture_takes_the_next_seed_and_after_the_last_the_first(user):
    last = with_preset(BayesSettings(preset_seed=MAX_SEED), MANY)
    user.arrange(view="bayes", bayes=last)
    user.press("Another mixture")
    assert user.scene.bayes.components == PRESETS[MANY](0) != last.components
