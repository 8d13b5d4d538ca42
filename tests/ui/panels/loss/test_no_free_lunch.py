import pytest

from knngui.model.loss.worlds import CHANCE, SQUARES
from knngui.scene.loss import NoFreeLunch
from knngui.ui.panels.loss.no_free_lunch.captions import caption
from knngui.ui.panels.loss.no_free_lunch.jobs import worlds_of
from knngui.ui.theme import Theme
from tests.ui.user import rgb

SLIDER = "Squares along a side slider"


@pytest.fixture
def user(user):
    user.keys("Ctrl+4")
    user.press("No free lunch")
    user.settle()
    return user


def error(user):
    return float(user.page.figures["test_error"].split()[0].rstrip("%"))


def test_one_slider_takes_the_test_error_to_that_of_guessing(user):
    errors = []
    for fraction in (0, 0.3, 0.5, 1):
        user.slide(SLIDER, fraction)
        errors.append(error(user))
        assert user.page.figures["training_error"] == "0.0%"
    assert errors == sorted(errors)
    assert errors[0] < 5
    assert errors[-1] == pytest.approx(50, abs=4)
    assert user.page.figures["labels"] == "chance"
    assert "as guessing would" in user.caption


def test_the_labels_are_set_by_typing_by_the_chart_and_by_playing(user):
    user.type("Squares along a side", "inf")
    assert user.page.figures["labels"] == "chance"
    user.click((16, 0.2), on="Error by world")
    assert user.page.figures["labels"] == "16 × 16"
    user.keys("Space")
    user.window.playback.advance(60)
    assert user.scene.loss.lunch.level == CHANCE


def test_the_square_shows_the_true_labels_or_the_answers(user):
    user.arrange(loss__lunch__n=1, loss__lunch__level=1)
    user.press("Test mistakes")
    corners, theme = [(0.02, 0.02), (0.98, 0.02), (0.98, 0.98)], Theme()
    blue, orange = (rgb(theme.pale(colour)) for colour in theme.colours.classes[:2])
    assert [user.colour_at(corner) for corner in corners] == [blue, orange, blue]
    user.choose("Colours", "k-NN's answers")
    assert len({user.colour_at(corner) for corner in corners}) == 1


def test_on_the_lattice_1nn_is_nearly_always_wrong(user):
    user.press("World: Lattice")
    user.type("Sites along a side", "20")
    assert error(user) > 95
    assert user.page.figures["training_error"] == "0.0%"
    assert "of 80 held-out sites wrong" in user.caption
    assert "The opposite answer errs on 0% here" in user.caption


def test_a_k_that_beats_guessing_on_the_lattice_is_explained(user):
    user.arrange(loss__lunch__world="lattice", loss__lunch__rule__k=9)
    assert error(user) < 30
    assert "farther sites that share the label" in user.caption


def test_too_large_a_k_is_explained(user):
    user.type("Points", "5")
    user.type("k", "9")
    assert "k = 9 is more than the 5 points" in user.caption


def test_luck_with_labels_by_chance_is_never_called_better_or_worse_than_guessing():
    samples = (worlds_of(200, 4, 1, seed) for seed in range(40))
    said = " ".join(
        caption(NoFreeLunch(level=CHANCE), each, each.levels[CHANCE]) for each in samples
    )
    assert "off 50% only by luck" in said
    assert "than guessing" not in said


@pytest.mark.parametrize("n", [200, 190])
def test_about_one_point_to_a_square_is_in_the_singular(user, n):
    user.arrange(loss__lunch__level=SQUARES.index(14), loss__lunch__n=n)
    assert "A square holds about one training point." in user.caption
