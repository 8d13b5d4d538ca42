import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from knngui.model.loss.splits import NAMES, sets_of
from knngui.scene.base import put
from knngui.scene.loss import MAX_LOSS_POINTS
from knngui.scene.points import Points
from knngui.scene.scene import Scene
from knngui.scene.split import rule_of, sample_of, three_sets
from knngui.ui.panels.loss.split import averaging
from knngui.ui.panels.loss.split.averaging import outcomes_of
from knngui.ui.plot.marks import Bars, Curve, Dots, InfiniteLine
from tests.ui.reading import marks, share

UNCOVER = "k is chosen: uncover the test"


@pytest.fixture
def user(user):
    user.keys("Ctrl+4")
    return user


def sizes(user):
    return [user.page.figures[f"{name}_size"] for name in ("training", "validation", "test")]


def peer_loss(user, name, k):
    sets = sets_of(three_sets(user.scene))
    peer = KNeighborsClassifier(k).fit(sets["training"].points, sets["training"].targets)
    return 1 - peer.score(sets[name].points, sets[name].targets)


def test_the_test_set_stays_covered_until_k_is_chosen(user):
    user.type("k", "7")
    assert user.page.figures["test_loss"] == "covered"
    assert [curve.label for curve in marks(user, Curve, -1)] == ["training", "validation"]
    assert marks(user, Dots, 2)[0].labels is None
    user.press(UNCOVER)
    for name in ("training", "validation", "test"):
        assert share(user.page.figures[f"{name}_loss"]) == pytest.approx(peer_loss(user, name, 7))
    assert [curve.label for curve in marks(user, Curve, -1)] == ["training", "validation"]
    assert marks(user, Dots, -1)[-1].xy == [(7, pytest.approx(peer_loss(user, "test", 7)))]
    assert "played no part" in user.caption
    user.keys("K", "K")
    assert "uncovered at k = 7, and k is now 9" in user.caption
    assert user.page.figures["test_loss"] == "covered"
    user.press(UNCOVER)
    user.press("Resample")
    assert user.page.figures["test_loss"] == "covered"


def test_the_k_with_least_training_loss_is_a_bad_choice(user):
    user.press("k with least validation loss")
    user.press(UNCOVER)
    good = user.page.figures
    assert good["k"] == good["best_k"] != "1"
    user.press("k with least training loss")
    user.press(UNCOVER)
    bad = user.page.figures
    assert (bad["k"], bad["training_loss"]) == ("1", "0.0%")
    assert share(bad["risk"]) > share(good["risk"]) + 0.02
    user.press(UNCOVER)
    assert "training loss is a bad guide" in user.caption


def test_a_click_on_the_curves_sets_k(user):
    user.settle()
    user.click((15, 0.05), on="Loss over k")
    assert user.scene.loss.split.rule.k == 15


def test_the_shares_always_add_up_and_a_drag_is_one_undo_step(user):
    user.type("Test", "10")
    assert sizes(user) == ["130", "50", "20"]
    user.type("Training", "30")
    assert sizes(user) == ["60", "100", "40"]
    user.slide("Validation slider", 0.6, 0.8, 1.0)
    assert sizes(user) == ["0", "200", "0"]
    user.keys("Ctrl+Z")
    assert sizes(user) == ["60", "100", "40"]


def test_one_set_alone_has_its_mistakes_ringed(user):
    user.choose("Show", "Validation set")
    points, rings = marks(user, Dots)
    assert len(points.xy) == 50
    assert len(rings.xy) == round(50 * peer_loss(user, "validation", 1))
    assert f"gets {len(rings.xy)} of 50 validation points wrong" in user.caption
    user.choose("Show", "Test set")
    assert len(marks(user, Dots)) == 1


@pytest.mark.parametrize("name", ["training", "validation", "test"])
def test_an_empty_share_is_explained(user, name):
    user.type(name.capitalize(), "0")
    assert f"The {name} set is empty" in user.caption
    assert user.page.figures[f"{name}_loss"] == "–"


def test_a_missing_class_and_too_large_a_k_are_explained(user):
    user.choose("Data", "The playground")
    user.arrange(playground__points=Points([(0, 0), (1, 0), (0, 1)], [0, 1, 2]))
    user.type("k", "5")
    assert "no point of" in user.caption
    assert "k = 5 is more than the training set holds, so its one point votes" in user.caption


def test_the_playground_may_be_empty_or_huge(user):
    user.choose("Data", "The playground")
    user.arrange(playground__points=Points())
    assert "no points to split" in user.caption
    user.press("Stage: Test again")
    assert "no points to split" in user.caption
    user.press("Stage: Choose k")
    xy = np.random.default_rng(0).normal(size=(200_000, 2))
    user.arrange(playground__points=Points(xy, (xy[:, 0] > 0).astype(int)))
    assert sum(int(size.replace(",", "")) for size in sizes(user)) == MAX_LOSS_POINTS
    assert "A random 5,000 of its 200,000 points" in user.words


def test_the_playgrounds_distance_is_used(user):
    user.arrange(loss__split__source="playground")
    xy = np.random.default_rng(0).normal(size=(200, 2)) * (1, 1000)
    user.arrange(playground__points=Points(xy, (xy[:, 0] > 0).astype(int)))
    assert share(user.page.figures["validation_loss"]) > 0.3
    user.keys("Ctrl+1")
    user.press("Units, scaling and a line")
    user.press("Standardise axes")
    user.keys("Ctrl+4")
    assert share(user.page.figures["validation_loss"]) < 0.1


def test_fresh_test_losses_pile_up_around_the_true_risk_and_narrow(user):
    user.press("Stage: Test again")
    small, axis = user.page.figures, user.page.plots[0].axes[0]
    assert share(small["mean_loss"]) == pytest.approx(marks(user, InfiniteLine)[0].value, abs=0.005)
    user.type("Test size", "400")
    assert share(user.page.figures["spread"]) == pytest.approx(share(small["spread"]) / 2, rel=0.2)
    assert user.page.plots[0].axes[0].high == pytest.approx(axis.high, abs=0.002)


def test_playing_builds_the_histogram_on_still_axes(user):
    user.press("Stage: Test again")
    axes, playback = user.page.plots[0].axes, user.window.playback
    user.keys("Space")
    playback.advance(6)
    playback.pause()
    count = user.scene.loss.split.repeats
    assert 1 < count < 500
    assert marks(user, Bars)[0].top.sum() == count
    assert user.page.plots[0].axes == axes
    rings = marks(user, Dots, 1)[1]
    assert user.page.plots[1].title == f"Test set {count}: {len(rings.xy)} of 100 wrong"


def test_stepping_adds_one_test_set_at_a_time(user):
    user.press("Stage: Test again")
    user.slide("Animation position", 0)
    for count in (2, 3, 4):
        user.press("Step forward")
        assert marks(user, Bars)[0].top.sum() == count


def test_without_p_it_resplits_and_draws_no_true_risk(user):
    user.choose("Data", "The playground")
    user.press("Stage: Test again")
    assert marks(user, Bars)[0].top.sum() == 500
    assert not marks(user, InfiniteLine)
    assert "risk" not in user.page.figures
    assert "no true risk" in user.caption


def test_two_test_sets_have_the_standard_error_of_their_pooled_draws(user):
    user.press("Stage: Test again")
    user.arrange(loss__split__repeats=2)
    figures = user.page.figures
    mean, _, error = figures["mean_loss"].rstrip("%").split()
    loss = float(mean) / 100
    assert float(error) == pytest.approx(100 * (loss * (1 - loss) / 200) ** 0.5, abs=0.5)
    assert figures["spread"] == "–"


def test_each_set_has_a_picture_in_which_markers_mean_only_classes(user):
    user.press(UNCOVER)
    for plot, (name, held) in enumerate(sets_of(three_sets(user.scene)).items()):
        points, rings = marks(user, Dots, plot)
        assert user.page.plots[plot].title.lower().startswith(name)
        assert (points.marker, points.hollow) == ((0, 1), False)
        assert np.array_equal(points.xy, held.points)
        assert len(rings.xy) == round(len(held) * peer_loss(user, name, 1))


@pytest.mark.parametrize("seed", range(3))
def test_over_many_samples_only_the_test_loss_meets_the_true_risk(seed):
    scene = put(Scene(), "loss.split.seed", seed)
    request = sample_of(scene), rule_of(scene), scene.loss.split.shares, scene.bayes.components
    *_, (losses, risks) = outcomes_of(*request)
    training, validation, test = losses.mean(axis=0) - risks.mean()
    assert max(training, validation) < -0.02
    assert abs(test) < 0.01


def test_the_means_start_from_the_sample_on_show(user, monkeypatch):
    monkeypatch.setattr(averaging, "SAMPLES", 40)
    user.press("k with least validation loss")
    expected = [peer_loss(user, name, user.scene.loss.split.rule.k) for name in NAMES[::-1]]
    user.press("Stage: Many samples")
    assert "its own loss is too low" in user.caption
    user.slide("Animation position", 0)
    assert [bars.top[0] for bars in marks(user, Bars)] == pytest.approx(expected)
    user.choose("Data", "The playground")
    assert "no true risk" in user.caption
    assert not marks(user, InfiniteLine)
