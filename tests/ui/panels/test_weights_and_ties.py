"""Weighted votes and shared places, as each view shows them."""

import numpy as np
import pytest

from knngui.model import KNNClassifier, KNNRegressor
from knngui.model.knn.holding_out import work_out
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.scene.base import Box
from knngui.scene.classes import named_classes
from knngui.scene.points import Points
from knngui.ui.panels.common.votes import vote_sentence
from knngui.ui.plot.marks import Areas, CardTable, Curve, Segments, Text
from knngui.ui.plot.row_figures import share_text
from tests.ui.reading import marks, share

EXERCISE = Points(
    [(1, 1), (2, 1), (1, 3), (2, 4), (4, 4), (4, 1), (5, 2), (5, 4), (3, 3), (6, 1)],
    [0] * 5 + [1] * 5,
)
PAIRS = Points([(1, 2), (2, 4), (4, 5), (7, 12)])


@pytest.mark.parametrize(
    ("places", "text"),
    [
        (0, "0"),
        (3, "3"),
        (2 / 3, "⅔"),
        (1 + 1 / 3 + 1 / 3, "1⅔"),
        (1 - 1e-15, "1"),
        (2 / 7, "0.286"),
    ],
)
def test_shares_are_written_as_fractions(places, text):
    assert share_text(places) == text


@pytest.mark.parametrize(
    ("xs", "labels", "rule", "sentence"),
    [
        ([1, 2], "AB", Rule(1), "The nearest point decides: A"),
        ([1, 2, 3], "ABB", Rule(9), "The 3 nearest points vote 2–1: B"),
        ([1, 2], "BA", Rule(2), "k = 2 ties 1–1, so k = 1 decides: B"),
        ([1, 2, 3], "ABC", Rule(3), "k = 3 ties 1–1–1, and so does k = 2, so k = 1 decides: A"),
        (
            [1, 1, 1],
            "ABB",
            Rule(1),
            "3 points tie in distance, and share the last place. k = 1 votes ⅔–⅓: B",
        ),
        (
            [1, 2, 3, 3, -3],
            "ABABB",
            Rule(3),
            "3 points tie in distance, and share the last place. k = 3 votes 1⅔–1⅓: B",
        ),
        (
            [1, -1],
            "BA",
            Rule(1),
            "2 points tie in distance, and share the last place."
            " k = 1 ties ½–½, so the earliest nearest point decides: B",
        ),
        (
            [1, -1],
            "AB",
            Rule(2),
            "k = 2 ties 1–1, and so does k = 1, so the earliest nearest point decides: A",
        ),
        (
            [1, 3, -3],
            "ABB",
            Rule(3, weights="distance"),
            "Weighted by 1/d, the 3 nearest points vote 1–0.667: A",
        ),
        (
            [1, -1.0001],
            "AB",
            Rule(2, weights="squared"),
            "Weighted by 1/d², the 2 nearest points vote 1–0.9998: A",
        ),
        ([0, 1, 1], "ABB", Rule(2, weights="distance"), "A point at distance 0 votes alone: A"),
        (
            [0, 0, 0, 1],
            "ABBA",
            Rule(4, weights="squared"),
            "Only the 3 points at distance 0 vote, 2–1: B",
        ),
    ],
)
def test_the_sentence_says_what_decides(xs, labels, rule, sentence):
    (working,) = work_out(Task(np.c_[xs], ["ABC".index(label) for label in labels]), rule, [[0]])
    assert vote_sentence(working, named_classes(tuple("ABC"))) == sentence


@pytest.fixture
def student(user):
    """With the probe at (3, 2), where four points tie for the fifth place."""
    user.arrange(
        playground__points=EXERCISE, playground__camera=Box(0, 7, 0, 5), playground__probe=(3, 2)
    )
    user.press("Voronoi cells, grid and more")
    user.press("List the neighbours")
    return user


def tables(user):
    neighbours, vote = (marks(user, CardTable, plot)[0].rows for plot in (1, 2))
    return [(row[0], row[-1]) for row in neighbours], [(key.text, total) for key, total in vote]


def test_the_probe_lists_tied_points_with_their_shares_and_then_their_weights(student):
    neighbours, vote = tables(student)
    assert neighbours[3:] == [("4", "1"), *[("=5", "¼")] * 4]
    assert vote == [("Orange", "3"), ("Blue", "2")]
    spokes = [(line.dash, len(line.ends)) for line in marks(student, Segments)]
    assert spokes == [("solid", 4), ("dash", 4)]
    student.press("Weights: 1/d")
    neighbours, vote = tables(student)
    assert neighbours[2:5] == [("3", "0.707"), ("4", "0.5"), ("=5", "¼ × 0.447")]
    assert vote == [("Orange", "2.21"), ("Blue", "1.15")]
    widths = [line.width for line in marks(student, Segments) for _ in line.ends]
    assert widths[3] == pytest.approx(widths[0] / 2)
    student.press("Weights: 1/d²")
    assert tables(student)[1] == [("Orange", "1.75"), ("Blue", "0.7")]
    assert "Weights: 1/d²" in student.find("Figures").text()


def test_the_remark_on_an_even_k_is_for_equal_votes_only(student):
    student.type("k", "4")
    assert "the regions of k = 3, except where distances tie" in student.caption
    student.press("Weights: 1/d")
    assert "k = 3" not in student.caption
    student.arrange(playground__probe=None)
    assert "most common" not in student.caption
    assert "weight 1/d" in student.caption


def test_compare_pins_the_weights_too(student):
    student.press("Weights: 1/d²")
    student.press("Compare")
    student.press("Weights: Equal votes")
    titles = [plot.title for plot in student.page.plots]
    assert titles == ["Live: k = 5, p = 2", "Pinned: k = 5, p = 2, 1/d²"]
    assert student.caption.count("1.75–0.7") == student.caption.count("3–2") == 1


def test_the_bayes_panel_scores_the_weighted_classifier_and_hands_it_to_the_playground(user):
    user.arrange(view="bayes.knn", bayes__n=40, bayes__rule__k=30, bayes__probe=(0, 0.5))
    equal = share(user.page.figures["risk"])
    user.press("Weights: 1/d²")
    points, figures = user.scene.bayes.points, user.page.figures
    knn = KNNClassifier(points.xy, points.labels, 30, weights="squared")
    assert share(figures["risk"]) == pytest.approx(user.scene.bayes.mixture().risk(knn), abs=0.002)
    assert share(figures["risk"]) < equal - 0.03
    assert figures["training_error"] == "0.0%"
    assert "regions of k" not in user.caption
    shown = [share(row[1]) for row in marks(user, CardTable, 1)[0].rows]
    assert shown == pytest.approx(knn.vote_shares([(0, 0.5)])[0], abs=0.005)
    user.press("Edit in playground")
    assert user.scene.playground.rule == knn.rule


def test_regression_works_out_a_weighted_answer_and_draws_no_steps(user):
    user.arrange(
        view="loss.regression", loss__regression__points=PAIRS, loss__regression__probe=(3, 1)
    )
    assert user.page.figures["answer"] == "3.667"
    user.press("Weights: 1/d")
    assert user.page.figures["answer"] == "4"
    assert sorted(label.text for label in marks(user, Text)) == ["0.5", "1", "1", "1/d"]
    model = marks(user, Curve)[-1]
    knn = KNNRegressor(PAIRS.xy[:, :1], PAIRS.xy[:, 1], 3, weights="distance")
    xs = np.arange(0.05, 10, 0.1)
    assert np.interp(xs, model.x, model.y) == pytest.approx(knn.predict(xs[:, None]), abs=0.01)


def test_regression_withholds_what_holds_only_for_equal_votes(user):
    user.arrange(
        view="loss.regression", loss__regression__points=PAIRS, loss__regression__rule__k=9
    )
    assert "h is flat" in user.caption
    user.press("Weights: 1/d")
    assert "flat" not in user.caption
    user.arrange(loss__regression__rule__k=2, loss__regression__both=True)
    assert "even the median follows" in user.caption
    user.press("Weights: Equal votes")
    assert "Mean and median are the same" in user.caption
    user.arrange(loss__regression__points=Points([(1, 0), (1, 0), (1, 9), (5, 5)]))
    assert "differ by up to 3" in user.caption


def test_regression_shows_the_shares_of_pairs_that_tie(user):
    user.arrange(
        view="loss.regression", loss__regression__points=PAIRS, loss__regression__probe=(4, 1)
    )
    assert user.page.figures["answer"] == "5.333"
    assert sorted(label.text for label in marks(user, Text)) == ["1", "1", "vote", "½", "½"]
    assert user.caption.startswith("2 pairs tie in distance, and share the last place.")


def test_the_sites_say_that_one_random_draw_answers(user):
    user.arrange(view="bayes.twice", bayes__coins__step="sites", bayes__rule__weights="squared")
    assert "one picked at random answers. If they shared the vote" in user.words
    assert share(user.page.figures["simulated"]) > share(user.page.figures["bayes_error"]) + 0.05


def test_the_regions_on_screen_follow_the_weights(student):
    for button, weights in (("1/d²", "squared"), ("Equal votes", "uniform")):
        student.press(f"Weights: {button}")
        (areas,) = marks(student, Areas)
        places = np.dstack(np.meshgrid(areas.grid.xs[::9], areas.grid.ys[::9])).reshape(-1, 2)
        answers = KNNClassifier(EXERCISE.xy, EXERCISE.labels, 5, weights=weights).predict(places)
        assert (areas.labels[::9, ::9].ravel() == answers).all()
