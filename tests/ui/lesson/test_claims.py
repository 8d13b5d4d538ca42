"""Each built-in step shows what its words claim; where that rests on a sample, for any seed."""

import ast
import inspect
import re

import numpy as np
import pytest

from knngui.model import KNNClassifier, distances
from knngui.model.bayes.convergence import ONE, convergence
from knngui.model.knn import plain
from knngui.scene.base import put
from knngui.scene.playground import redrawn
from knngui.ui.jobs.slot import Answer
from knngui.ui.lesson.player import built_in_lesson
from knngui.ui.lesson.stage import Stage, at_end
from knngui.ui.panels.views import view_for
from knngui.ui.plot.marks import Areas, Bars, CardTable, Dots, Formula, Hatch, Shape, Text
from knngui.ui.plot.page import Page
from knngui.ui.theme import Theme
from tests.sweeps import SWEEPS_OVER_D
from tests.ui.invariants import AtOnce

pytestmark = pytest.mark.usefixtures("qapp")
STEPS = {step.title: step for step in built_in_lesson()}
any_seed = pytest.mark.parametrize("seed", [1, 2, 3])
SWEEPS = (*SWEEPS_OVER_D, "risk over n")


class WithoutSweeps(AtOnce):
    """Of a long sweep it takes only the first result that can be quoted."""

    def ask(self, name, request, pace=None):
        if name not in SWEEPS:
            return super().ask(name, request)
        job, arguments = request
        first = next(each for each in job(*arguments) if getattr(each, "has_enough", True))
        return Answer(first, fresh=True, final=True)


def page_of(title, scene=None, runner=None, **changes):
    """A step's page, with changes such as `bayes__seed=1`."""
    step = STEPS[title]
    scene, view = scene or step.scene, view_for(step.scene.view)
    for path, value in changes.items():
        scene = put(scene, path.replace("__", "."), value)
    layers = Stage(step, asking=False).hidden_layers
    page = Page(
        600, 400, 1.0, Theme(), runner or WithoutSweeps(), layers, None, view.contents.plots
    )
    view.draw(scene, page)
    return page


def numbers(title, **changes):
    """The number with which each figure begins; shares are in per cent."""
    found = {
        id: re.match(r"−?[\d,.]+", text) for id, text in page_of(title, **changes).figures.items()
    }
    return {id: float(m[0].replace(",", "").replace("−", "-")) for id, m in found.items() if m}


def marks(page, kind):
    return [mark for plot in page.plots for mark in plot.marks if isinstance(mark, kind)]


def edges(areas):
    """How many neighbouring pixels differ: up the picture, and across it."""
    return [np.count_nonzero(np.diff(areas.labels, axis=axis)) for axis in (0, 1)]


def resampled(title, seed):
    scene = STEPS[title].scene
    recipe = scene.playground.recipe.but(seed=seed)
    return page_of(title, scene.but(playground=redrawn(scene.playground, recipe)))


def test_three_voters_outvote_the_nearest_and_the_regions_agree():
    assert page_of("The nearest points vote").figures["answer"] == "Blue"
    assert page_of("The nearest points vote", playground__rule__k=1).figures["answer"] == "Orange"
    (areas,) = marks(page_of("The same vote at every place"), Areas)
    assert areas.labels[np.abs(areas.grid.ys).argmin(), np.abs(areas.grid.xs).argmin()] == 0


def test_the_vote_ties_and_the_farthest_voter_drops_out():
    page = page_of("When the vote ties")
    assert (page.figures["score"], page.figures["deciding_k"]) == ("2–2", "3")
    assert [(text.text, text.at) for text in marks(page, Text)] == [("drops out", (1.05, -0.7))]


def test_weights_change_the_answer():
    figures = page_of("Nearer points can count for more").figures
    assert (figures["equal_answer"], figures["answer"]) == ("Blue", "Orange")


def test_the_weights_add_up_to_the_score_as_they_are_written():
    page = page_of("Nearer points can count for more")
    weights = [float(text.text.removeprefix("weight ")) for text in marks(page, Text)]
    orange = weights[0] + weights[3]
    assert page.figures["score"] == f"{orange:.2f}–{sum(weights) - orange:.2f}"


def test_the_code_is_the_function_that_answers():
    page = page_of("The rule is three lines of code")
    (code,) = page.plots[0].marks
    assert inspect.getsource(plain.classify).endswith("\n    ".join(code.lines) + "\n")
    assert len(ast.parse("\n".join(code.lines)).body) == 3
    assert page.figures["answer"] == page_of("The nearest points vote").figures["answer"]


@pytest.mark.parametrize("k", [1, 2, 4, 7])
def test_the_three_lines_answer_as_the_classifier_does(k):
    random = np.random.default_rng(k)
    (points, queries), labels = random.random((2, 60, 3)), random.integers(3, size=60)
    answers = [plain.classify(x, points, labels, k) for x in queries]
    assert answers == KNNClassifier(points, labels, k).predict(queries).tolist()


def test_the_cost_is_the_number_of_gaps_and_doubles_with_n_or_with_d():
    def work(n, d):
        return numbers("Each answer costs n × d", slides__n=n, slides__d=d)["work"]

    assert work(50, 10) == (np.ones((50, 10)) - np.ones(10)).size
    assert work(100, 10) == work(50, 20) == 2 * work(50, 10)


@any_seed
def test_a_larger_k_has_a_shorter_boundary(seed):
    one, more = marks(resampled("A larger k smooths the boundary", seed), Areas)
    assert sum(edges(more)) < 0.75 * sum(edges(one))


@any_seed
def test_boundaries_vary_far_more_at_k_1(seed):
    found = numbers("Restless at k = 1, calm at large k", bayes__seed=seed)
    assert found["varies_1"] > 2 * found["varies"]


def test_the_stripes_lie_where_two_samples_disagree_and_are_fewer_at_large_k():
    one, more = (
        np.count_nonzero(stripes.inside)
        for stripes in marks(page_of("Restless at k = 1, calm at large k"), Hatch)
    )
    assert one > more > 0


@any_seed
def test_at_k_n_the_larger_class_wins_everywhere_and_at_small_k_not(seed):
    one, every = marks(resampled("The largest k", seed), Areas)
    assert one.labels.any()
    assert not every.labels.any()


def test_one_distance_is_worked_out_from_the_coordinates():
    title = "How far apart are two points?"
    page = page_of(title)
    assert (page.figures["euclidean"], page.figures["manhattan"]) == ("5", "7")
    assert [formula.latex for formula in marks(page, Formula)] == [
        r"5 - 1 = 4, \quad 4 - 1 = 3",
        r"\sqrt{4^2 + 3^2} = 5",
        "4 + 3 = 7",
    ]
    moved = numbers(title, playground__probe=(0.0, -8.0))
    assert (moved["euclidean"], moved["manhattan"]) == (13, 17)


def test_at_k_1_each_place_has_the_class_of_the_point_whose_cell_it_is_in():
    title = "At k = 1, each point owns a cell"
    page, points = page_of(title), STEPS[title].scene.playground.points
    (areas,) = marks(page, Areas)
    places = np.dstack(np.meshgrid(areas.grid.xs, areas.grid.ys)).reshape(-1, 2)
    owners = distances(places, points.xy, 2).argmin(axis=1)
    assert (areas.labels.ravel() == points.labels[owners]).mean() > 0.999
    assert "voronoi" in page.layers


def test_each_ball_lies_at_distance_1():
    balls = [shape for shape in marks(page_of("One formula, many distances"), Shape) if shape.fill]
    for ball, p in zip(balls, (1, np.inf, 0), strict=True):
        rim = ball.xy[np.abs(ball.xy).max(axis=1) > 1e-6]
        assert distances(rim, [[0, 0]], p) == pytest.approx(1)


def test_each_p_has_another_nearest_point_and_other_regions():
    texts = [text.text for text in marks(page_of("Another p, another nearest point"), Text)]
    nearest, headings = texts[::2], texts[1::2]
    assert [text.split()[2] for text in nearest] == ["Blue", "Orange", "Green"]
    assert headings == ["p = 1: Blue", "p = 2: Orange", "p = ∞: Green"]
    maps = [areas.labels for areas in marks(page_of("p shapes the regions too"), Areas)]
    assert all((maps[a] != maps[a - 1]).mean() > 0.05 for a in range(3))


def test_grams_make_stripes_and_scaling_more_than_halves_the_error():
    raw, scaled = "Millimetres against grams", "Scaling gives each axis a say"
    (up, across), (scaled_up, scaled_across) = (
        edges(marks(page_of(t), Areas)[0]) for t in (raw, scaled)
    )
    assert up > 10 * across
    assert scaled_up < 3 * scaled_across
    assert numbers(scaled)["leave_one_out_error"] < numbers(raw)["leave_one_out_error"] / 2


def test_the_model_is_the_mean_of_the_nearest_pairs_and_the_loss_its_squared_miss():
    found = numbers("A loss scores one answer")
    x, y = STEPS["A label can be a number"].scene.loss.regression.points.xy.T
    mean = y[np.argsort(np.abs(x - found["x"]))[: int(found["k"])]].mean()
    assert found["answer"] == pytest.approx(mean, abs=1e-3)
    assert found["probe_loss"] == pytest.approx((found["y"] - mean) ** 2, abs=1e-2)


@any_seed
def test_1_nn_has_no_training_error_and_much_risk(seed):
    found = numbers("Training error and risk", bayes__seed=seed)
    assert found["training_error"] == 0 < found["bayes_error"] < found["risk"]


def test_k_is_the_validation_set_s_choice_and_only_a_press_uncovers_the_test_set():
    title = "The validation set chooses k"
    figures, step = page_of(title).figures, STEPS[title]
    assert (figures["k"], figures["test_loss"]) == (figures["best_k"], "covered")
    assert "%" in page_of(title, at_end(step, step.scene)).figures["test_loss"]


def test_cross_validation_chooses_the_k_on_show():
    title = "Every point can take a turn"
    found = numbers(title)
    others = [numbers(title, playground__rule__k=k)["leave_one_out_error"] for k in (1, 5, 25)]
    assert found["k"] == found["best_k"]
    assert found["leave_one_out_error"] < min(others)


@any_seed
def test_only_the_test_loss_meets_the_risk(seed):
    found = numbers("Which loss tells the truth?", loss__split__seed=seed)
    assert found["test_loss"] == pytest.approx(found["risk"], abs=1)
    assert max(found["training_loss"], found["validation_loss"]) < found["risk"] - 2


@any_seed
def test_test_losses_pile_up_round_the_risk_and_closer_for_larger_sets(seed):
    small, large = (
        numbers("Why a test set works", loss__split__seed=seed, loss__split__test_size=size)
        for size in (25, 100)
    )
    assert large["mean_loss"] == pytest.approx(large["risk"], abs=0.5)
    assert large["spread"] < 0.7 * small["spread"]


@any_seed
def test_mixed_labels_leave_only_guessing(seed):
    found = numbers("No free lunch", loss__lunch__seed=seed)
    assert found["smooth"] < 10
    assert found["chance"] == pytest.approx(50, abs=5)


def test_the_bayes_error_of_two_gaussians_is_the_normal_tail():
    for title in ("Even the best rule errs", "The same in the plane"):
        assert numbers(title)["bayes_error"] == 15.87


@any_seed
def test_two_tosses_differ_at_most_twice_as_often_as_the_best_guess_errs(seed):
    found = numbers("Labels are like tosses of a coin", bayes__coins__seed=seed)
    assert found["simulated"] == pytest.approx(found["exact"], abs=4)
    assert found["bayes_error"] < found["exact"] == 32 < found["twice"]


@any_seed
def test_1_nn_is_wrong_at_just_the_sites_whose_tosses_differ(seed):
    page = page_of("One neighbour is a second toss", bayes__coins__seed=seed)
    verdicts = [text.text for text in marks(page, Text) if text.text in ("right", "wrong")]
    differ = [len(set(dots.labels)) == 2 for dots in marks(page, Dots)]
    assert verdicts == ["wrong" if each else "right" for each in differ] != []
    assert page.figures["exact"] == page_of("Labels are like tosses of a coin").figures["exact"]


@any_seed
@pytest.mark.usefixtures("few_samples")
def test_1_nn_starts_above_the_bound_and_settles_under_it(seed):
    title = "In the limit, at most twice the best"
    exact, bayes = numbers(title), STEPS[title].scene.bayes
    *_, start = convergence(bayes.mixture(), bayes.rule, seed, sizes=(10,))
    late = numbers("Training error and risk", bayes__seed=seed, bayes__n=2000)
    assert exact["bayes_error"] == late["bayes_error"] < exact["limit"] < exact["twice"]
    assert exact["twice"] < 100 * start.risks[:, ONE].mean()
    assert late["risk"] == pytest.approx(exact["limit"], abs=1.5)


@any_seed
def test_more_votes_near_the_bayes_error_and_too_many_leave_it(seed):
    vote = numbers("More votes come nearer to the best", bayes__coins__seed=seed)
    assert vote["bayes_error"] <= vote["simulated"] < vote["bayes_error"] + 1 > vote["exact"]
    many, few = (
        numbers("Too many voters reach too far", bayes__seed=seed, bayes__rule__k=k)
        for k in (99, 15)
    )
    assert many["risk"] > few["risk"] + 2


def test_the_surface_takes_over_and_the_cube_fills_the_space():
    shares = [
        numbers("Nearly all is near the surface", curse__d=d)["share"] for d in (1.0, 3.0, 10.0)
    ]
    assert shares == [50, 87.5, 99.9]
    assert numbers("How near is near?")["edge"] == 0.955
    (table,) = marks(page_of("How near is near?"), CardTable)
    assert [edge for _, edge in table.rows] == ["0.1", "0.63", "0.955", "0.9954"]


def test_in_the_square_the_shaded_share_is_the_share_that_is_quoted():
    page = page_of("Nearly all is near the surface", curse__d=2.0)
    whole, inside = (shape for shape in marks(page, Shape) if shape.fill)
    areas = [np.ptp(np.reshape(shape.xy, (-1, 2)), axis=0).prod() for shape in (whole, inside)]
    assert (page.figures["share"], 1 - areas[1] / areas[0]) == ("75%", 0.75)


@any_seed
def test_the_nearest_is_nearly_as_far_as_the_farthest(seed):
    assert numbers("All distances look alike", curse__seed=seed)["contrast"] > 0.85
    assert (
        numbers("All distances look alike", curse__seed=seed, curse__rule__p=0.1)["contrast"] > 0.75
    )


@any_seed
def test_noise_leaves_guessing_and_the_sheet_leaves_the_error_near_the_best(seed):
    noise = numbers("Coordinates of noise defeat k-NN", curse__seed=seed)
    sheet = numbers("The way out: data on a sheet", curse__seed=seed)
    assert noise["error"] > noise["baseline"] - 6
    assert sheet["error"] < sheet["bayes_error"] + 5


def test_a_stored_digit_and_a_drawn_one_are_read():
    figures = page_of("A picture is a point too").figures
    assert (figures["answer"], figures["d"]) == (figures["truth"], "64")
    assert page_of("Now try your own handwriting").figures["answer"] == "7"


def test_digits_have_near_neighbours_until_noise_is_added():
    real, noisy = (
        numbers("Handwritten digits escape the curse"),
        numbers("Real pixels help, and noise undoes that"),
    )
    assert real["error"] < 2 < 20 < noisy["error"]
    assert real["nearest"] < real["uniform_nearest"] / 2


def test_the_bars_are_the_quoted_distances_and_no_noise_is_named_before_it_is_added():
    title = "Handwritten digits escape the curse"
    (errors, distances), found = page_of(title).plots, numbers(title)
    lengths = [100 * mark.right for mark in distances.marks if isinstance(mark, Bars)]
    assert lengths == pytest.approx([found["nearest"], found["uniform_nearest"]], abs=0.5)
    assert "noise" not in errors.title
    assert errors.axes[0].high < 2 * found["d"]
