import numpy as np
import pytest
from PySide6.QtCore import Qt

from knngui.model.knn.rule import Rule
from knngui.scene.loss import Regression
from knngui.scene.points import Points
from knngui.ui.panels.loss.regression.probe import probe_of, worked
from knngui.ui.plot.marks import Curve, InfiniteLine, Segments
from knngui.ui.theme import LIGHT
from knngui.ui.theme.numbers import number
from tests.ui.reading import marks
from tests.ui.user import RIGHT, rgb

PAIRS = Points([(1, 0), (3, 1), (5, -1), (7, 0.5), (9, 0)])


@pytest.fixture
def user(user):
    user.keys("Ctrl+4")
    user.press("Regression")
    user.settle()
    return user


def drawn_in(colour):
    return pytest.approx(rgb(colour), abs=25)


def test_pairs_are_added_moved_and_deleted(user):
    user.keys("Ctrl+N")
    assert "no pairs yet" in user.caption
    user.click((2, 1))
    assert user.page.figures["test_loss"] == "–"
    user.click((8, -1))
    user.drag((8, -1), (7, 0), (6, 2))
    assert user.scene.loss.regression.points.xy == pytest.approx(np.array([(2, 1), (6, 2)]))
    assert "k = 3 is more than the 2 pairs" in user.caption
    assert user.colour_at((9, 1.5)) == drawn_in(LIGHT.accent)
    user.click((2, 1), RIGHT)
    assert user.colour_at((9, 2)) == drawn_in(LIGHT.accent)
    user.keys("Ctrl+Z")
    assert user.page.figures["n"] == "2"


def test_an_outlier_drags_the_mean_and_not_the_median(user):
    user.arrange(loss__regression__points=PAIRS, loss__regression__probe=(5.2, 0.0))
    user.drag((3, 1), (3, 2), (3, 3.5))
    assert user.page.figures["answer"] == "1"
    user.press("Loss: Absolute")
    assert user.page.figures["answer"] == "0.5"
    assert user.colour_at((4.5, 0.5)) == drawn_in(LIGHT.accent)
    user.press("Both mean and median")
    assert user.colour_at((4.5, 1)) == drawn_in(LIGHT.ink)


def test_the_probe_scores_one_prediction(user):
    user.arrange(loss__regression__points=PAIRS, loss__regression__rule__k=2)
    user.click((2.2, 3), modifier=Qt.ShiftModifier)
    figures = user.page.figures
    assert [figures[name] for name in ("answer", "residual", "probe_loss")] == [
        "0.5",
        "2.5",
        "6.25",
    ]
    band = [user.colour_at((x, -2.5)) != rgb(LIGHT.paper) for x in (0.8, 1.2, 3.2, 3.6)]
    assert band == [False, True, True, False]
    user.press("Loss: Absolute")
    assert "has absolute loss 2.5" in user.caption


def test_residuals_join_each_pair_to_the_model(user):
    user.arrange(loss__regression__points=PAIRS)
    (residuals,) = marks(user, Segments)
    assert residuals.ends[:, 1] == pytest.approx([0, 0, 1 / 6, -1 / 6, -1 / 6])
    user.press("Residuals")
    assert not marks(user, Segments)


@pytest.mark.parametrize(("loss", "floor"), [("Squared", 0.36), ("Absolute", 0.478731)])
def test_training_loss_dips_under_the_noise_floor_and_test_loss_does_not(user, loss, floor):
    user.type("Noise", "0.6")
    user.press(f"Loss: {loss}")
    training, test = marks(user, Curve, 2)
    assert marks(user, InfiniteLine, 2)[1].value == pytest.approx(floor, abs=1e-6)
    assert training.y[2] < floor < test.y.min()
    assert "is under the noise floor" in user.caption


def test_an_unknown_curve_has_no_floor_and_leaves_one_out(user):
    user.choose("Curve", "Unknown")
    assert user.page.figures["n"] == "40"
    assert "floor" not in user.page.figures
    assert [curve.label for curve in marks(user, Curve, 2)] == ["training", "leave-one-out"]
    user.choose("Curve", "Step")
    user.type("Noise", "0")
    assert set(user.scene.loss.regression.points.xy[:, 1]) == {-1, 1}
    assert "the floor is 0" in user.caption


@pytest.mark.parametrize(("loss", "power"), [("squared", 2), ("absolute", 1)])
def test_the_sum_at_the_probe_can_be_checked_by_hand(loss, power):
    for x, y in np.random.default_rng(0).uniform((0, -3), (10, 3), (100, 2)).tolist():
        probe = probe_of(Regression(points=PAIRS, loss=loss).task, Rule(3), x, y)
        shown = worked(probe)
        y, answer, residual = (
            float(shown[name].replace("−", "-")) for name in ("y", "answer", "residual")
        )
        assert y - answer == pytest.approx(residual, abs=1e-12)
        assert number(abs(residual) ** power) == shown["probe_loss"] == number(probe.cost)
