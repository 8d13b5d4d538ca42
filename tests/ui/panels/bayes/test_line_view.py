"""The view "On a line", driven as a student with an exercise drives it."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from knngui.files.opening import open_file
from knngui.model.knn.rule import Rule
from knngui.scene.base import Box
from knngui.scene.line import Line, with_line_preset
from knngui.scene.line_classes import LINE_PRESETS, LineClass, line_mixture
from knngui.scene.scene import Scene, Step
from knngui.ui.export.offscreen import Output, offscreen_page
from knngui.ui.lesson.covering import with_question
from knngui.ui.panels.bayes.line.handles import marker_place
from knngui.ui.panels.views import view_for
from knngui.ui.plot.marks import Text
from knngui.ui.plot.page import HiddenLayers, Page
from knngui.ui.theme import Theme
from tests.ui.reading import marks
from tests.ui.user import rgb


@pytest.fixture
def user(user):
    user.arrange(view="bayes.line")
    return user


def line_of(user):
    return user.scene.bayes.line


def has_area(user, at, colour):
    shade = rgb(Theme().pale(getattr(Theme().colours, colour), 0.6))
    return user.colour_at(at) == pytest.approx(shade, abs=3)


def test_the_panel_still_opens_on_the_plane():
    assert view_for("bayes").key == "bayes.distribution"


@pytest.mark.parametrize("rival", ["Nothing", "Your threshold", "k-NN on a sample"])
def test_the_presets_give_the_reference_answers_in_one_look(user, rival):
    user.choose("Compare", rival)
    for name, *wanted in [
        ("2x and 2 − 2x", "0.5", "25.00%", "33.33%"),
        ("Two uniforms", "2", "16.67%", "20.00%"),
        ("Unequal variances", "3.05586;  26.9441", "14.08%", "20.25%"),
        ("Unequal priors", "1.54931", "12.70%", "18.31%"),
    ]:
        user.choose("Preset", name)
        error, thresholds, limit = (readout.value for readout in user.page.readouts[:3])
        assert [thresholds, error, limit] == wanted


def test_a_risk_below_the_limit_is_explained(user):
    user.arrange(bayes__line=Line(rival="knn", n=1000))
    assert "Risk of this sample's 1-NN" in [readout.label for readout in user.page.readouts]
    assert user.page.figures["risk"] < user.page.figures["limit"]
    assert "lucky sample" in user.caption
    user.type("k", "15")
    assert "A vote of 15 can beat" in user.caption


def test_a_threshold_out_of_view_names_the_class_beyond_it(user):
    user.choose("Preset", "Unequal variances")
    assert "Threshold at 26.9441 →\nBlue wins beyond it" in [t.text for t in marks(user, Text)]
    user.arrange(bayes__line__camera=Box(30, 40, 0, 1))
    words = "← Threshold at 26.9441\nOrange wins up to the next"
    assert words in [text.text for text in marks(user, Text)]


def test_the_class_fields_stay_still_when_compare_changes(user):
    before = user.find("Mean").mapToGlobal(QPoint())
    for rival in ("Your threshold", "k-NN on a sample"):
        user.choose("Compare", rival)
        user.settle()
        assert user.find("Mean").mapToGlobal(QPoint()) == before


@pytest.mark.parametrize("preset", LINE_PRESETS)
def test_each_marker_has_a_place_of_its_own_on_its_curve(preset):
    classes = LINE_PRESETS[preset]
    places = [marker_place(each) for each in classes]
    xs, heights = zip(*places, strict=True)
    assert line_mixture(classes).joint(xs).diagonal() == pytest.approx(heights)
    assert len(set(places)) == len(classes)


def test_an_exercise_is_typed_as_it_is_given_and_its_working_is_copied(user):
    user.type("Mean", "0")
    user.type("Variance", "10")
    user.press("Class: Orange")
    user.type("Mean", "6")
    user.type("Std. dev.", "sqrt(6)")
    assert "0.140814" in user.caption
    assert user.canvas().shown.frame.box.right > 6 + 3 * math.sqrt(6)
    user.press("Copy the working as text")
    assert "26.944" in QApplication.clipboard().text()
    user.press("Copy the working as LaTeX")
    assert "\\" in QApplication.clipboard().text()


def test_ends_and_points_can_be_typed_wherever_the_shape_was(user):
    user.choose("Density", "Uniform")
    user.type("From", "10")
    user.type("Up to", "12")
    user.type("Prior", "1/3")
    user.come_back()
    user.keys("2")
    user.choose("Density", "Straight pieces")
    user.type("Points", "(11, 1/3), (sqrt(196), 1/3)")
    assert "0.166667" in user.caption
    before = user.scene
    for text, reason in [("(1, 2) (3)", "(x, height)"), ("(2, 1) (1, 1)", "left to right")]:
        user.type("Points", text)
        assert reason in user.words
        assert user.scene == before


def test_a_drag_moves_or_stretches_a_bell_as_one_undo_step(user):
    box, height = user.canvas().shown.frame.box, line_of(user).classes[1].peak[1]
    user.drag((1, height), (1.5, height), (2, height))
    assert line_of(user).classes[1].mean == pytest.approx(2, abs=0.01)
    user.drag((3, 0.6065 * height), (4, height))
    assert line_of(user).classes[1].deviation == pytest.approx(2, abs=0.02)
    assert user.canvas().shown.frame.box == box
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert line_of(user).classes == Line().classes


def test_a_dragged_point_stays_under_the_pointer(user):
    user.choose("Preset", "2x and 2 − 2x")
    user.drag((0, 0), (0, 0.25))
    assert line_of(user).mixture().joint([1e-9, 1 - 1e-9])[0] == pytest.approx([0.25, 0.75], 0.02)


def test_a_threshold_of_your_own_adds_an_area_and_never_wins(user):
    user.choose("Preset", "Two uniforms")
    user.choose("Compare", "Your threshold")
    user.type("Threshold", "3")
    assert user.page.figures["risk"] == "33.33%"
    assert has_area(user, (1.5, 0.08), "best")
    assert has_area(user, (2.7, 0.08), "alarm")
    assert not has_area(user, (3.5, 0.08), "alarm")
    for x in (0.5, 1.5, 2.5):
        user.click((x, 0.03))
        assert line_of(user).threshold == pytest.approx(x, abs=0.01)
        assert float(user.page.figures["risk"].rstrip("%")) > 16.67
    user.type("Threshold", "2")
    assert "No place does better" in user.caption


def test_the_extra_error_lies_only_between_the_two_thresholds(user):
    user.choose("Compare", "Your threshold")
    assert has_area(user, (0.7, 0.12), "alarm")
    assert has_area(user, (-0.3, 0.03), "best")
    assert not has_area(user, (-1.5, 0.04), "alarm")


def test_a_small_sample_is_said_to_be_above_the_bound_and_play_lets_it_grow(user):
    user.choose("Compare", "k-NN on a sample")
    user.type("n", "1")
    assert user.page.figures["risk"] == "50.00%"
    assert "above twice the Bayes error" in user.caption
    user.come_back()
    user.keys("Space")
    user.window.playback.advance(20)
    assert user.page.figures["n"] == "2,000"
    assert float(user.page.figures["risk"].rstrip("%")) == pytest.approx(22.48, abs=1.5)
    assert "above twice" not in user.caption


def test_classes_come_and_go_and_one_may_have_no_prior(user):
    user.press("Add class")
    assert [each.prior for each in line_of(user).classes] == pytest.approx([1 / 3] * 3)
    user.type("Prior", "1")
    user.choose("Compare", "Your threshold")
    assert user.page.figures["thresholds"] == "none"
    user.press("Remove last")
    assert user.page.figures["bayes_error"] == "15.87%"


def test_the_wheel_zooms_both_plots_along_x_only(user):
    before = user.canvas().shown.frame.box
    user.wheel((0, 0.1), 3)
    main, posterior = (plot.frame.box for plot in user.page.plots)
    assert before.left < main.left
    assert main[:2] == posterior[:2]
    assert main[2:] == before[2:]


def test_the_settings_are_saved(user, tmp_path):
    line = with_line_preset(Line(rival="knn", rule=Rule(3)), "Three classes")
    user.arrange(bayes__line=line)
    user.save_as(tmp_path / "line.knn")
    assert open_file(tmp_path / "line.knn").scene.bayes.line == line


@pytest.mark.parametrize("rival", ["none", "threshold", "knn"])
def test_a_question_gives_no_answer_away(qapp, rival):
    line = with_line_preset(Line(rival=rival), "Unequal priors")
    scene = Scene("bayes.line", bayes=Scene().bayes.but(line=line))
    with offscreen_page(Output((900, 600), Theme())) as offscreen:
        answers = offscreen.settle(scene).answers
    hidden = HiddenLayers(with_question(Step(scene), "What is the Bayes error?").hidden)
    page = Page(900, 600, 1, Theme(), answers, hidden)
    view_for(scene.view).draw(scene, page)
    assert {readout.value for readout in page.readouts} == {"?"}
    assert page.working is None
    assert "0." not in page.sentence
    assert "%" not in page.sentence
    assert len(page.plots) == 1
    assert not {"Band", "Bars", "Text"} & {type(mark).__name__ for mark in page.plots[0].marks}


@pytest.mark.parametrize(
    ("places", "heights", "reason"),
    [
        ((0, 1), (1,), "each with a height"),
        ((0, 1), (0, 0), "area"),
        ((0, np.nan), (1, 1), "within"),
    ],
)
def test_an_impossible_density_is_refused(places, heights, reason):
    with pytest.raises(ValueError, match=reason):
        LineClass("pieces", places=places, heights=heights)
